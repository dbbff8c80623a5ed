//! Putting bodies together, and setting them up.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use woundline_core::{Error, ErrorKind, Name, Result, check};

use crate::{
    Air, Anatomy, Bodies, BodyId, PartId,
    anatomy::{MAX_BPM, MAX_PARTS, Model, PartKind},
    autopsy::Record,
    damage::Damage,
    physiology::Inner,
    pulse::oxygen_capacity,
    state::{Blood, Body, Holder, Origin, Owner, Part, Rhythm},
};

/// Kept free among the names, so that the first wound from a weapon allocates nothing.
pub(crate) const ROOM_FOR_WEAPONS: usize = 256;

/// Which of its anatomy's parts something starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Assembly {
    /// A body has every part but the spares, and a single part has its organs.
    #[default]
    Whole,
    /// The same without the organs.
    WithoutOrgans,
    /// Only the root.
    RootOnly,
}

/// How to spawn a body, or a loose part.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BodyDef {
    name: Name,
    tag: u64,
    assembly: Assembly,
    suspended: bool,
}

impl BodyDef {
    /// Whole, unnamed and running.
    pub fn new() -> Self {
        Self::default()
    }

    /// A name for events and the console. It need not be unique.
    #[must_use]
    pub fn name(self, name: Name) -> Self {
        Self { name, ..self }
    }

    /// The game's own number, which events hand back.
    #[must_use]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Leaves parts out, to be attached later.
    #[must_use]
    pub fn assembly(self, assembly: Assembly) -> Self {
        Self { assembly, ..self }
    }

    /// Whether a body starts with its metabolism stopped; see [`Bodies::set_suspended`].
    #[must_use]
    pub fn suspended(self, suspended: bool) -> Self {
        Self { suspended, ..self }
    }
}

/// Indices into an anatomy's parts, each parent before its children.
type Selection = ArrayVec<u32, MAX_PARTS>;

impl Bodies {
    /// Adds a healthy body.
    pub fn spawn(&mut self, anatomy: &Anatomy, def: BodyDef) -> Result<BodyId> {
        let selection = select_body(anatomy, def.assembly);
        if self.state.bodies.room() == 0 {
            return Err(Error::full("bodies", self.state.bodies.capacity(), "bodies.capacity"));
        }
        self.check_room(&selection)?;

        let origin = self.add_origin(def, 1)?;
        let volume_ml = anatomy.plan.full_blood_ml;
        let oxygen_mmol = match &anatomy.plan.model {
            Model::Pulse(circulation) => oxygen_capacity(circulation, volume_ml),
            Model::Pressure(_) => 0.0,
        };
        let body = Body {
            name: def.name,
            tag: def.tag,
            anatomy: self.register(anatomy),
            origin,
            root: None,
            brains: ArrayVec::new(),
            death: None,
            suspended: def.suspended,
            faulted: false,
            air: Air::default(),
            blood: Blood { volume_ml, lost_ml: 0.0, gained_ml: 0.0, oxygen_mmol, beat: 0.0 },
            inner: Inner::at_rest(anatomy.plan.physiology()),
            record: Record::default(),
            supply: None,
            asleep: false,
        };
        let key = self.state.bodies.insert(body);
        self.state.origins[origin].owner.body = Some(BodyId(key));
        self.state.dormant.resize(self.state.bodies.end() as usize, false);
        self.state.dormant[key.index as usize] = false;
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
        let origin = self.add_origin(def, 0)?;
        let holder = self.state.add_loose(0, origin);
        let root = self.build(anatomy, &selection, holder);
        if let Holder::Loose(loose) = holder {
            self.state.loose[loose].root = root;
        }
        Ok(self.part_id(root))
    }

    /// Attaches a loose part to `parent`, or puts a loose organ into it. The parent may itself be
    /// loose. A cycle, a repeated name or a second parent is refused.
    ///
    /// It closes the stump that it, or a part that it `replaces`, left there. A part whose bone is
    /// spent stays on until that bone is hurt again.
    pub fn attach(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let (part, parent) = (self.part_slot(part)?, self.part_slot(parent)?);
        let (name, holder) = (self.name(part), self.state.parts[part].holder);
        if self.state.parts[part].parent.is_some() || matches!(holder, Holder::Body(_)) {
            let why = format!("`{name}` is not loose, and a part cannot have a second parent");
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        if self.state.parts[parent].holder == holder {
            let why = format!("attaching `{name}` to `{}` would make a cycle", self.name(parent));
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        self.check_fit(self.state.subtree(part).map(|each| self.name(each)), parent)?;
        self.state.unlink(part);
        self.state.link(part, parent);
        self.adopt_brains(part);
        self.cover_stump(part, parent);
        Ok(())
    }

    /// Makes one of an anatomy's parts, with its organs, and attaches it to `parent`.
    pub fn attach_new(&mut self, anatomy: &Anatomy, part: &str, parent: PartId) -> Result<PartId> {
        let parent = self.part_slot(parent)?;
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
        Ok(self.part_id(root))
    }

    /// Gives a part another name, so that one body can have two of a kind.
    pub fn rename(&mut self, part: PartId, name: Name) -> Result<()> {
        let part = self.part_slot(part)?;
        // Refuses the empty name, by which no command could reach the part.
        Name::new(&name)?;
        if *self.name(part) != name {
            self.check_unique(&name, self.state.parts[part].holder)?;
        }
        self.state.parts[part].name = self.state.intern(name);
        Ok(())
    }

    /// Sets the game's own number for a part, which events hand back.
    pub fn set_part_tag(&mut self, part: PartId, tag: u64) -> Result<()> {
        let part = self.part_slot(part)?;
        self.state.parts[part].tag = tag;
        Ok(())
    }

    /// Stops or restarts a body's metabolism, so that organs which arrive late do no harm.
    pub fn set_suspended(&mut self, body: BodyId, suspended: bool) -> Result<()> {
        let body = self.body_slot(body)?;
        self.state.bodies[body].suspended = suspended;
        Ok(())
    }

    /// Sets a heart's beats a minute, and holds them there until it starves or is
    /// [restarted](crate::Treatment::Restart).
    pub fn set_heart_rate(&mut self, heart: PartId, bpm: f64) -> Result<()> {
        let heart = self.part_slot(heart)?;
        check::within("the heart rate", bpm, 0.0..=MAX_BPM)?;
        if self.kind(heart).heart_bpm.is_none() {
            let why = format!("`{}` is not a heart", self.name(heart));
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        // Rates too low ever to beat become 0, which keeps denormals out of the state.
        self.set_rhythm(heart, Rhythm::Held, if bpm < 1e-6 { 0.0 } else { bpm });
        Ok(())
    }

    /// A heart that had stopped gets its reserve back, to last until its own flow feeds it.
    pub(crate) fn set_rhythm(&mut self, heart: u32, rhythm: Rhythm, bpm: f64) {
        let (part, kind) = (&self.state.parts[heart], self.kind(heart));
        if bpm > 0.0 && part.heart_bpm == 0.0 && kind.arrests_at.is_some() {
            self.state.parts[heart].reserve_s = kind.reserve_s;
        }
        let part = &mut self.state.parts[heart];
        (part.rhythm, part.heart_bpm) = (rhythm, bpm);
        self.state.wake(heart);
    }

    /// Sets what a body has to breathe, until it is set again.
    pub fn set_air(&mut self, body: BodyId, air: Air) -> Result<()> {
        let body = self.body_slot(body)?;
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
        if self.kind(parent).organ {
            let why =
                format!("`{}` is an organ, and nothing attaches to an organ", self.name(parent));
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
        if self.state.subtree(self.state.root_of(holder)).any(|each| self.name(each) == name) {
            let why = format!("repeated name: there is already a part called `{name}` there");
            return Err(Error::new(ErrorKind::Anatomy, why));
        }
        Ok(())
    }

    /// Returns the anatomy's index, adding it if it is new.
    pub(crate) fn register(&mut self, anatomy: &Anatomy) -> u32 {
        let known = self.anatomies.iter().position(|(known, _)| known.digest == anatomy.digest);
        known.unwrap_or_else(|| {
            self.anatomies.push((anatomy.clone(), self.kinds.len() as u32));
            self.kinds.extend_from_slice(&anatomy.plan.parts);
            self.anatomies.len() - 1
        }) as u32
    }

    pub(crate) fn add_origin(&mut self, def: BodyDef, users: u32) -> Result<u32> {
        let origins = &mut self.state.origins;
        if origins.room() == 0 {
            let what = "bodies and spawned parts, counting those of which only pieces remain";
            return Err(Error::full(what, origins.capacity(), "bodies.capacity"));
        }
        Ok(origins
            .insert(Origin { owner: Owner { body: None, name: def.name, tag: def.tag }, users })
            .index)
    }

    /// Makes the selected parts, joined as in their anatomy, and returns the first.
    fn build(&mut self, anatomy: &Anatomy, selection: &Selection, holder: Holder) -> u32 {
        let registered = self.register(anatomy);
        let first_kind = self.anatomies[registered as usize].1;
        let mut slots = [None; MAX_PARTS];
        for &index in selection {
            let kind = &anatomy.plan.parts[index as usize];
            let part = Part {
                kind: first_kind + index,
                name: self.state.intern(kind.name),
                tag: 0,
                holder,
                parent: None,
                first_child: None,
                next_sibling: None,
                first_attachment: None,
                first_wound: None,
                rhythm: Rhythm::Free,
                tourniquet: false,
                mind: None,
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
        let wanted = self.plan(body).brains as usize;
        while self.state.bodies[body].death.is_none()
            && self.state.bodies[body].brains.len() < wanted
        {
            let vacant =
                |part: &u32| self.kind(*part).brain && self.state.parts[*part].mind.is_none();
            let Some(brain) = self.state.subtree(root).find(vacant) else { return };
            self.state.parts[brain].mind = Some(self.body_id(body));
            self.state.bodies[body].brains.push(brain);
        }
    }
}

impl Anatomy {
    /// The places among its names of the parts that spawning a body, or one `part`, would make.
    #[doc(hidden)]
    pub fn parts_made(
        &self,
        part: Option<&str>,
        def: BodyDef,
    ) -> Result<impl Iterator<Item = u32>> {
        let selection = match part {
            Some(part) => select_with_organs(self, part, def.assembly)?,
            None => select_body(self, def.assembly),
        };
        Ok(selection.into_iter())
    }
}

fn select_body(anatomy: &Anatomy, assembly: Assembly) -> Selection {
    select(anatomy, 0, assembly, |kind| !kind.spare)
}

fn select_with_organs(anatomy: &Anatomy, part: &str, assembly: Assembly) -> Result<Selection> {
    let top = anatomy.find(part)?;
    let spare = anatomy.plan.parts[top as usize].spare;
    Ok(select(anatomy, top, assembly, |kind| kind.organ && kind.spare == spare))
}

fn select(
    anatomy: &Anatomy,
    top: u32,
    assembly: Assembly,
    wanted: impl Fn(&PartKind) -> bool,
) -> Selection {
    let mut selection = Selection::from_iter([top]);
    for (index, kind) in (0..).zip(&anatomy.plan.parts) {
        let included = match assembly {
            Assembly::Whole => true,
            Assembly::WithoutOrgans => !kind.organ,
            Assembly::RootOnly => false,
        };
        if included && wanted(kind) && kind.parent.is_some_and(|parent| selection.contains(&parent))
        {
            selection.push(index);
        }
    }
    selection
}
