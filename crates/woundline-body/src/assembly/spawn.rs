//! Putting bodies together, and setting them up.

use arrayvec::ArrayVec;
use woundline_core::{Error, ErrorKind, Name, Result, check};

use crate::{
    anatomy::{
        Anatomy, CirculationModel, MAX_BPM, MAX_PARTS, Selection, select_body, select_with_organs,
    },
    bodies::Bodies,
    circulation::pulse::oxygen_capacity,
    state::{
        Blood, Body, History, Holder, Part, PhysiologyState, ROOM_FOR_WEAPONS, Rhythm, intern,
    },
    values::{Air, Assembly, BodyDef, BodyId, Damage, PartId},
};

impl Bodies {
    /// Adds a healthy body.
    pub fn spawn(&mut self, anatomy: &Anatomy, def: BodyDef) -> Result<BodyId> {
        let selection = select_body(anatomy, def.assembly);
        if self.state.bodies.room() == 0 {
            return Err(Error::full("bodies", self.state.bodies.capacity(), "bodies.capacity"));
        }
        self.check_room(&selection)?;

        let origin = self.state.add_origin(def.name, def.tag, 1)?;
        let volume_ml = anatomy.plan.full_blood_ml;
        let oxygen_mmol = match &anatomy.plan.model {
            CirculationModel::Pulse(circulation) => oxygen_capacity(circulation, volume_ml),
            CirculationModel::Pressure(_) => 0.0,
        };
        let body = Body {
            name: def.name,
            tag: def.tag,
            anatomy: self.state.anatomies.register(anatomy),
            origin,
            root: None,
            brains: ArrayVec::new(),
            death: None,
            suspended: def.suspended,
            faulted: false,
            air: Air::default(),
            blood: Blood { volume_ml, lost_ml: 0.0, gained_ml: 0.0, oxygen_mmol, beat: 0.0 },
            physiology: PhysiologyState::at_rest(anatomy.plan.physiology()),
            history: History::default(),
            summary: None,
            steady: false,
        };
        let key = self.state.add_body(body).0;
        let root = self.build(anatomy, &selection, Holder::Body(key.index));
        self.state.bodies[key.index].root = Some(root);
        self.adopt_brains(root);
        Ok(BodyId(key))
    }

    /// Adds one of an anatomy's parts, loose, with the organs that belong in it. It starts to use
    /// up its reserve at once. The name and tag of `def` stand in for a body's in its events.
    pub fn spawn_part(&mut self, anatomy: &Anatomy, part: &str, def: BodyDef) -> Result<PartId> {
        let selection = select_with_organs(anatomy, part, def.assembly)?;
        self.check_room(&selection)?;
        let origin = self.state.add_origin(def.name, def.tag, 0)?;
        let holder = self.state.add_loose(0, origin);
        let root = self.build(anatomy, &selection, holder);
        if let Holder::Loose(loose) = holder {
            self.state.loose[loose].root = root;
        }
        Ok(self.state.part_id(root))
    }

    /// Attaches a loose part to `parent`, or puts a loose organ into it. The parent may itself be
    /// loose. A cycle, a repeated name or a second parent is refused.
    ///
    /// It closes the stump that it, or a part that it `replaces`, left there. A part whose bone is
    /// spent stays on until that bone is hurt again.
    pub fn attach(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let (part, parent) = (self.state.part_slot(part)?, self.state.part_slot(parent)?);
        let (name, holder) = (self.state.name(part), self.state.parts[part].holder);
        if self.state.parts[part].parent.is_some() || matches!(holder, Holder::Body(_)) {
            let why = format!("`{name}` is not loose, and a part cannot have a second parent");
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        if self.state.parts[parent].holder == holder {
            let why =
                format!("attaching `{name}` to `{}` would make a cycle", self.state.name(parent));
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        self.check_fit(self.state.subtree(part).map(|each| self.state.name(each)), parent)?;
        self.state.unlink(part);
        self.state.link(part, parent);
        self.adopt_brains(part);
        self.cover_stump(part, parent);
        Ok(())
    }

    /// Makes one of an anatomy's parts, with its organs, and attaches it to `parent`.
    pub fn attach_new(&mut self, anatomy: &Anatomy, part: &str, parent: PartId) -> Result<PartId> {
        let parent = self.state.part_slot(parent)?;
        let selection = select_with_organs(anatomy, part, Assembly::Whole)?;
        self.check_fit(
            selection.iter().map(|each| &anatomy.plan.parts[*each as usize].name),
            parent,
        )?;
        self.check_room(&selection)?;
        let root = self.build(anatomy, &selection, self.state.parts[parent].holder);
        self.state.link(root, parent);
        self.cover_stump(root, parent);
        self.adopt_brains(root);
        Ok(self.state.part_id(root))
    }

    /// Gives a part another name, so that one body can have two of a kind.
    pub fn rename(&mut self, part: PartId, name: Name) -> Result<()> {
        let part = self.state.part_slot(part)?;
        // Refuses the empty name, by which no command could reach the part.
        Name::new(&name)?;
        if *self.state.name(part) != name {
            self.check_unique(&name, self.state.parts[part].holder)?;
        }
        self.state.parts[part].name = intern(&mut self.state.names, name);
        Ok(())
    }

    /// Sets the game's own number for a part, which events hand back.
    pub fn set_part_tag(&mut self, part: PartId, tag: u64) -> Result<()> {
        let part = self.state.part_slot(part)?;
        self.state.parts[part].tag = tag;
        Ok(())
    }

    /// Stops or restarts a body's metabolism, so that organs which arrive late do no harm.
    pub fn set_suspended(&mut self, body: BodyId, suspended: bool) -> Result<()> {
        let body = self.state.body_slot(body)?;
        self.state.bodies[body].suspended = suspended;
        Ok(())
    }

    /// Sets a heart's beats a minute, and holds them there until it starves or is
    /// [restarted](crate::Treatment::Restart).
    pub fn set_heart_rate(&mut self, heart: PartId, bpm: f64) -> Result<()> {
        let heart = self.state.part_slot(heart)?;
        check::within("the heart rate", bpm, 0.0..=MAX_BPM)?;
        if self.state.kind(heart).heart_bpm.is_none() {
            let why = format!("`{}` is not a heart", self.state.name(heart));
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        // Rates too low ever to beat become 0, which keeps denormals out of the state.
        self.set_rhythm(heart, Rhythm::Held, if bpm < 1e-6 { 0.0 } else { bpm });
        Ok(())
    }

    /// A heart that had stopped gets its reserve back, to last until its own flow feeds it.
    pub(crate) fn set_rhythm(&mut self, heart: u32, rhythm: Rhythm, bpm: f64) {
        let (part, kind) = (&self.state.parts[heart], self.state.kind(heart));
        if bpm > 0.0 && part.heart_bpm == 0.0 && kind.arrests_at.is_some() {
            self.state.parts[heart].reserve_s = kind.reserve_s;
        }
        let part = &mut self.state.parts[heart];
        (part.rhythm, part.heart_bpm) = (rhythm, bpm);
        self.state.wake(heart);
    }

    /// Sets what a body has to breathe, until it is set again.
    pub fn set_air(&mut self, body: BodyId, air: Air) -> Result<()> {
        let body = self.state.body_slot(body)?;
        self.state.bodies[body].air = air.checked()?;
        self.state.invalidate(Holder::Body(body));
        Ok(())
    }

    fn check_room(&self, selection: &Selection) -> Result<()> {
        if (self.state.parts.room() as usize) < selection.len() {
            return Err(Error::full("parts", self.state.parts.capacity(), "bodies.part_capacity"));
        }
        Ok(())
    }

    fn check_fit<'a>(
        &self,
        names: impl Iterator<Item = &'a Name> + Clone,
        parent: u32,
    ) -> Result<()> {
        if self.state.kind(parent).organ {
            let why = format!(
                "`{}` is an organ, and nothing attaches to an organ",
                self.state.name(parent)
            );
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        let holder = self.state.parts[parent].holder;
        if self.state.subtree(self.state.root_of(holder)).count() + names.clone().count()
            > MAX_PARTS
        {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("a body has at most {MAX_PARTS} parts"),
            ));
        }
        names.into_iter().try_for_each(|name| self.check_unique(name, holder))
    }

    fn check_unique(&self, name: &Name, holder: Holder) -> Result<()> {
        if self.state.subtree(self.state.root_of(holder)).any(|each| self.state.name(each) == name)
        {
            let why = format!("repeated name: there is already a part called `{name}` there");
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        Ok(())
    }

    /// Makes the selected parts, joined as in their anatomy, and returns the first.
    fn build(&mut self, anatomy: &Anatomy, selection: &Selection, holder: Holder) -> u32 {
        let first_kind = self.state.anatomies.register_kinds(anatomy);
        let mut slots = [None; MAX_PARTS];
        for &index in selection {
            let kind = &anatomy.plan.parts[index as usize];
            let part = Part {
                kind: first_kind + index,
                name: intern(&mut self.state.names, kind.name),
                tag: 0,
                holder,
                parent: None,
                first_child: None,
                next_sibling: None,
                first_attachment: None,
                first_wound: None,
                rhythm: Rhythm::Free,
                tourniquet: false,
                brain_of: None,
                reserve_s: kind.reserve_s,
                heart_bpm: kind.heart_bpm.unwrap_or(0.0),
                starving: None,
                bleeding: false,
                faulted: false,
                perfused: false,
                damage: Damage::default(),
            };
            let slot = self.state.parts.insert(part).index;
            slots[index as usize] = Some(slot);
            if let Some(parent) = kind.parent.and_then(|parent| slots[parent as usize]) {
                self.state.link(slot, parent);
            }
        }
        self.state.names.reserve(ROOM_FOR_WEAPONS);
        slots[selection[0] as usize].expect("the first part was just made")
    }

    /// A living body takes up vacant brains until it has as many as its anatomy. So one that is
    /// built in stages gets a mind, and a new head does not save a beheaded one.
    fn adopt_brains(&mut self, root: u32) {
        let Holder::Body(body) = self.state.parts[root].holder else { return };
        let wanted = self.state.plan(body).brains as usize;
        while self.state.bodies[body].death.is_none()
            && self.state.bodies[body].brains.len() < wanted
        {
            let vacant = |part: &u32| {
                self.state.kind(*part).brain && self.state.parts[*part].brain_of.is_none()
            };
            let Some(brain) = self.state.subtree(root).find(vacant) else { return };
            self.state.parts[brain].brain_of = Some(self.state.body_id(body));
            self.state.bodies[body].brains.push(brain);
        }
    }
}
