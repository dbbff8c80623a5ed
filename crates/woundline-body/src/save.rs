//! The state as a whole: copied for a rollback, written, and read back with every link checked.

use woundline_core::{
    Error, ErrorKind, Result,
    codec::{Reader, Writer, corrupt, ensure},
};

use crate::{
    Anatomy, Bodies, BodyId,
    anatomy::{MAX_BPM, MAX_PARTS},
    assembly::ROOM_FOR_WEAPONS,
    attachment::Carried,
    state::{Holder, Origin, is_plausible},
};

/// Far more names than any game uses, and few enough that a file cannot exhaust the memory.
const MOST_NAMES: u32 = 1 << 20;

/// For the `woundline` crate, which owns the files.
#[doc(hidden)]
impl Bodies {
    /// Takes the state of a pool with the same settings.
    pub fn copy_from(&mut self, other: &Self) {
        self.anatomies.clone_from(&other.anatomies);
        self.kinds.clone_from(&other.kinds);
        let (state, other) = (&mut self.state, &other.state);
        (state.tick, state.refused_wounds) = (other.tick, other.refused_wounds);
        state.bodies.copy_from(&other.bodies);
        state.loose.copy_from(&other.loose);
        state.parts.copy_from(&other.parts);
        state.attachments.copy_from(&other.attachments);
        state.wounds.copy_from(&other.wounds);
        state.origins.copy_from(&other.origins);
        state.names.clone_from(&other.names);
        state.dormant.clone_from(&other.dormant);
    }

    /// Refuses the state of a pool that runs an effect whose code this one lacks.
    pub fn check_effects_of(&self, other: &Self) -> Result<()> {
        other
            .state
            .attachments
            .iter()
            .try_for_each(|(_, attachment)| self.check_known(&attachment.what))
    }

    /// Registers the code that another pool has.
    pub fn learn_effects(&mut self, other: &Self) {
        self.effect_code = other.effect_code.clone();
    }

    /// The digest of the anatomy that a body was made from.
    pub fn anatomy_digest(&self, body: BodyId) -> Result<u64> {
        Ok(self.anatomies[self.state.bodies[self.body_slot(body)?].anatomy as usize].0.digest)
    }

    /// Starts the clock of an empty pool late.
    pub fn skip_to(&mut self, tick: u64) {
        self.state.tick = tick;
    }

    /// `place_of` gives the place of an anatomy among those that [`read`](Self::read) will be given.
    pub fn write(&self, out: &mut Writer, place_of: impl Fn(&Anatomy) -> u32) {
        let state = &self.state;
        out.put(&Vec::from_iter(self.anatomies.iter().map(|(anatomy, _)| place_of(anatomy))));
        out.put(&(state.tick, state.refused_wounds));
        out.put(&state.names);
        state.bodies.write(out);
        state.loose.write(out);
        state.parts.write(out);
        state.attachments.write(out);
        state.wounds.write(out);
        state.origins.write(out);
    }

    /// Fills an empty pool. After an error it must be dropped.
    pub fn read(&mut self, input: &mut Reader<'_>, anatomies: &[&Anatomy]) -> Result<()> {
        let mut places: Vec<u32> = Vec::new();
        input.take_list(&mut places, anatomies.len() as u32)?;
        for (index, place) in (0..).zip(places) {
            let anatomy =
                anatomies.get(place as usize).ok_or_else(|| corrupt("an anatomy is missing"))?;
            ensure(self.register(anatomy) == index, "an anatomy is there twice")?;
        }
        let state = &mut self.state;
        (state.tick, state.refused_wounds) = input.take()?;
        ensure(state.tick.max(state.refused_wounds) < 1 << 62, "a count is out of range")?;
        input.take_list(&mut state.names, MOST_NAMES)?;
        state.names.reserve(ROOM_FOR_WEAPONS);
        state.bodies.read(input)?;
        state.loose.read(input)?;
        state.parts.read(input)?;
        state.attachments.read(input)?;
        state.wounds.read(input)?;
        state.origins.read(input)?;
        state.dormant.resize(state.bodies.end() as usize, false);
        Audit::run(self)
    }

    /// An empty pool that is large enough for any one body, to read it into.
    pub fn ward(&self) -> Result<Self> {
        let mut settings = self.settings.clone().with_capacity(1, 9 * MAX_PARTS as u32);
        settings.bodies.wound_capacity = self.settings.bodies.wound_capacity.max(1 << 16);
        settings.bodies.attachment_capacity = self.settings.bodies.attachment_capacity.max(1 << 16);
        let mut ward = Self::new(&settings)?;
        ward.learn_effects(self);
        Ok(ward)
    }

    fn check_known(&self, carried: &Carried) -> Result<()> {
        let why = match carried {
            Carried::Effect { name, .. } if self.effect_names().all(|known| known != name) => {
                format!(
                    "a part has the effect `{name}`, which is neither in the settings nor registered"
                )
            }
            Carried::Dose { drug, .. } if !self.settings.drugs.contains_key(drug) => {
                format!("a body has a dose of `{drug}`, which is not in the settings")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::UnknownName, why))
    }
}

/// Walks every link from the bodies and loose parts, and meets each thing exactly once.
struct Audit<'a> {
    bodies: &'a Bodies,
    parts: Met,
    wounds: Met,
    attachments: Met,
    origin_users: Vec<u32>,
}

struct Met(Vec<bool>);

impl Met {
    fn meet<T>(&mut self, slot: u32, found: Option<T>) -> Result<T> {
        let found = found.ok_or_else(|| corrupt("a link leads to nothing"))?;
        ensure(!std::mem::replace(&mut self.0[slot as usize], true), "two links lead to one thing")
            .map(|()| found)
    }

    fn count(&self) -> u32 {
        self.0.iter().filter(|met| **met).count() as u32
    }
}

impl Audit<'_> {
    fn run(bodies: &Bodies) -> Result<()> {
        let state = &bodies.state;
        let [parts, wounds, attachments] =
            [state.parts.end(), state.wounds.end(), state.attachments.end()]
                .map(|end| Met(vec![false; end as usize]));
        let mut audit = Audit {
            bodies,
            parts,
            wounds,
            attachments,
            origin_users: vec![0; state.origins.end() as usize],
        };
        state.bodies.iter().try_for_each(|(slot, _)| audit.body(slot))?;
        for (slot, loose) in state.loose.iter() {
            audit.origin(loose.origin)?;
            audit.tree(loose.root, Holder::Loose(slot))?;
        }
        ensure(
            [&audit.parts, &audit.wounds, &audit.attachments].map(Met::count)
                == [state.parts.count(), state.wounds.count(), state.attachments.count()],
            "a part, wound or item belongs to nothing",
        )?;
        let used = |(slot, origin): (u32, &Origin)| {
            origin.users > 0 && origin.users == audit.origin_users[slot as usize]
        };
        ensure(state.origins.iter().all(used), "the pieces of a body are miscounted")
    }

    fn origin(&mut self, origin: u32) -> Result<()> {
        ensure(self.bodies.state.origins.get(origin).is_some(), "a link leads to nothing")?;
        self.origin_users[origin as usize] += 1;
        Ok(())
    }

    fn body(&mut self, slot: u32) -> Result<()> {
        let (bodies, state) = (self.bodies, &self.bodies.state);
        let (body, id) = (&state.bodies[slot], Some(bodies.body_id(slot)));
        ensure((body.anatomy as usize) < bodies.anatomies.len(), "an anatomy is missing")?;
        self.origin(body.origin)?;
        ensure(state.origins[body.origin].owner.body == id, "a body has another's origin")?;
        let lives_in = |brain: &u32| state.parts.get(*brain).is_some_and(|part| part.mind == id);
        ensure(body.brains.iter().all(lives_in), "a body's brain is not its own")?;
        ensure(
            body.blood.is_valid(bodies.plan(slot).full_blood_ml)
                && body.inner.is_valid()
                && body.air.checked().is_ok()
                && body.record.last_attack.is_none_or(|blame| blame.is_valid(state)),
            "a body's blood, circulation, air or attacker is out of range",
        )?;
        self.wound_chain(body.record.past_wounds)?;
        body.root.map_or(Ok(()), |root| self.tree(root, Holder::Body(slot)))
    }

    fn tree(&mut self, root: u32, holder: Holder) -> Result<()> {
        let (bodies, state) = (self.bodies, &self.bodies.state);
        let (mut waiting, mut count) = (vec![(root, None)], 0);
        while let Some((slot, parent)) = waiting.pop() {
            let part = self.parts.meet(slot, state.parts.get(slot))?;
            count += 1;
            ensure(
                count <= MAX_PARTS
                    && part.parent == parent
                    && part.holder == holder
                    && (parent.is_some() || part.next_sibling.is_none()),
                "the parts of a body do not form a tree",
            )?;
            ensure(
                (part.kind as usize) < bodies.kinds.len()
                    && (part.name as usize) < state.names.len()
                    && part.damage.is_valid()
                    && (0.0..=MAX_BPM).contains(&part.heart_bpm),
                "a part's kind, name, damage or pulse is out of range",
            )?;
            let spent_s = bodies.kinds[part.kind as usize].reserve_s - part.reserve_s;
            ensure(is_plausible(spent_s), "a part's oxygen is out of range")?;
            waiting.extend(part.next_sibling.map(|sibling| (sibling, parent)));
            waiting.extend(part.first_child.map(|child| (child, Some(slot))));
            self.wound_chain(part.first_wound)?;
            let mut next = part.first_attachment;
            while let Some(at) = next {
                let attachment = self.attachments.meet(at, state.attachments.get(at))?;
                bodies.check_known(&attachment.what)?;
                if let Carried::Dose { age_s, .. } = attachment.what {
                    ensure(is_plausible(age_s), "a dose's age is out of range")?;
                }
                next = attachment.next;
            }
        }
        Ok(())
    }

    fn wound_chain(&mut self, mut next: Option<u32>) -> Result<()> {
        let state = &self.bodies.state;
        while let Some(at) = next {
            let wound = self.wounds.meet(at, state.wounds.get(at))?;
            ensure(wound.is_valid(state), "a wound is out of range")?;
            next = wound.next;
        }
        Ok(())
    }
}
