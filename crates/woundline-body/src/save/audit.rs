//! Checking a state that was read from a file, since a checksum catches only accidents.

use woundline_core::{
    Error, ErrorKind, Result,
    codec::{corrupt, ensure},
};

use crate::{
    anatomy::{MAX_BPM, MAX_PARTS},
    injury::effect::{self, EffectCode},
    settings::Settings,
    state::{AttachmentKind, Holder, Origin, State, Step, Worn},
    values::is_plausible,
};

/// Follows every link from the bodies and loose parts, and must reach each thing exactly once.
pub(crate) fn audit(state: &State, settings: &Settings, code: &EffectCode) -> Result<()> {
    let [parts, wounds, attachments, tracks] =
        [state.parts.end(), state.wounds.end(), state.attachments.end(), state.tracks.end()]
            .map(|end| Visited(vec![false; end as usize]));
    let mut audit = Audit {
        state,
        settings,
        code,
        parts,
        wounds,
        attachments,
        tracks,
        origin_users: vec![0; state.origins.end() as usize],
    };
    state.bodies.iter().try_for_each(|(slot, _)| audit.body(slot))?;
    for (slot, loose) in state.loose.iter() {
        audit.origin(loose.origin)?;
        audit.tree(loose.root, Holder::Loose(slot))?;
    }
    ensure(
        [&audit.parts, &audit.wounds, &audit.attachments, &audit.tracks].map(Visited::count)
            == [
                state.parts.count(),
                state.wounds.count(),
                state.attachments.count(),
                state.tracks.count(),
            ],
        "a part, wound, item or track belongs to nothing",
    )?;
    let used = |(slot, origin): (u32, &Origin)| {
        origin.users > 0 && origin.users == audit.origin_users[slot as usize]
    };
    ensure(state.origins.iter().all(used), "the pieces of a body are miscounted")
}

/// Refuses an effect or a dose that has no definition.
pub(crate) fn check_known(
    settings: &Settings,
    code: &EffectCode,
    attachment: &AttachmentKind,
) -> Result<()> {
    let why = match attachment {
        AttachmentKind::Effect { name, .. }
            if effect::names(settings, code).all(|known| known != name) =>
        {
            format!(
                "a part has the effect `{name}`, which is neither in the settings nor registered"
            )
        }
        AttachmentKind::Dose { drug, .. } if !settings.drugs.contains_key(drug) => {
            format!("a body has a dose of `{drug}`, which is not in the settings")
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::UnknownName, why))
}

struct Audit<'a> {
    state: &'a State,
    settings: &'a Settings,
    code: &'a EffectCode,
    parts: Visited,
    wounds: Visited,
    attachments: Visited,
    tracks: Visited,
    origin_users: Vec<u32>,
}

/// By slot, whether a link has led there.
struct Visited(Vec<bool>);

impl Visited {
    fn visit<T>(&mut self, slot: u32, found: Option<T>) -> Result<T> {
        let found = found.ok_or_else(|| corrupt("a link leads to nothing"))?;
        ensure(!std::mem::replace(&mut self.0[slot as usize], true), "two links lead to one thing")
            .map(|()| found)
    }

    fn count(&self) -> u32 {
        self.0.iter().filter(|visited| **visited).count() as u32
    }
}

impl Audit<'_> {
    fn origin(&mut self, origin: u32) -> Result<()> {
        ensure(self.state.origins.get(origin).is_some(), "a link leads to nothing")?;
        self.origin_users[origin as usize] += 1;
        Ok(())
    }

    fn body(&mut self, slot: u32) -> Result<()> {
        let state = self.state;
        let (body, id) = (&state.bodies[slot], Some(state.body_id(slot)));
        ensure((body.anatomy as usize) < state.anatomies.iter().len(), "an anatomy is missing")?;
        self.origin(body.origin)?;
        ensure(state.origins[body.origin].owner.body == id, "a body has another's origin")?;
        let lives_in =
            |brain: &u32| state.parts.get(*brain).is_some_and(|part| part.brain_of == id);
        ensure(body.brains.iter().all(lives_in), "a body's brain is not its own")?;
        ensure(
            body.blood.is_valid(state.plan(slot).full_blood_ml)
                && body.physiology.is_valid()
                && body.air.checked().is_ok()
                && body.history.last_attack.is_none_or(|source| source.is_valid(&state.names)),
            "a body's blood, circulation, air or attacker is out of range",
        )?;
        ensure(body.conditions.is_valid(), "a body's condition is out of range")?;
        self.wound_list(body.history.past_wounds)?;
        self.track_list(body.history.first_track)?;
        body.root.map_or(Ok(()), |root| self.tree(root, Holder::Body(slot)))
    }

    fn tree(&mut self, root: u32, holder: Holder) -> Result<()> {
        let state = self.state;
        let (mut waiting, mut count) = (vec![(root, None)], 0);
        while let Some((slot, parent)) = waiting.pop() {
            let part = self.parts.visit(slot, state.parts.get(slot))?;
            count += 1;
            ensure(
                count <= MAX_PARTS
                    && part.parent == parent
                    && part.holder == holder
                    && (parent.is_some() || part.next_sibling.is_none()),
                "the parts of a body do not form a tree",
            )?;
            ensure(
                (part.kind as usize) < state.anatomies.kind_count()
                    && (part.name as usize) < state.names.len()
                    && part.damage.is_valid()
                    && (0.0..=MAX_BPM).contains(&part.heart_bpm),
                "a part's kind, name, damage or pulse is out of range",
            )?;
            let worn = part.armour;
            let names_a_kind = worn == Worn::default()
                || (worn.durability > 0.0 && (worn.kind as usize) < state.names.len());
            ensure(names_a_kind, "a part's armour is out of range")?;
            state
                .armour_on(slot)
                .map(|armour| self.settings.armour.get(&armour.kind))
                .transpose()?;
            let spent_s = state.anatomies.kind(part.kind).reserve_s - part.reserve_s;
            ensure(is_plausible(spent_s), "a part's oxygen is out of range")?;
            waiting.extend(part.next_sibling.map(|sibling| (sibling, parent)));
            waiting.extend(part.first_child.map(|child| (child, Some(slot))));
            self.wound_list(part.first_wound)?;
            let mut next = part.first_attachment;
            while let Some(at) = next {
                let attachment = self.attachments.visit(at, state.attachments.get(at))?;
                check_known(self.settings, self.code, &attachment.kind)?;
                let culprit_is_valid =
                    attachment.culprit.is_none_or(|each| each.source.is_valid(&state.names));
                ensure(culprit_is_valid, "an effect's source is out of range")?;
                if let AttachmentKind::Dose { age_s, .. } = attachment.kind {
                    ensure(is_plausible(age_s), "a dose's age is out of range")?;
                }
                next = attachment.next;
            }
        }
        Ok(())
    }

    fn track_list(&mut self, mut next: Option<u32>) -> Result<()> {
        let state = self.state;
        let step_is_valid = |&Step { kind, structure, .. }: &Step| {
            let structures = || state.anatomies.kind(kind).solid.structures.len();
            (kind as usize) < state.anatomies.kind_count()
                && structure.is_none_or(|index| usize::from(index) < structures())
        };
        while let Some(at) = next {
            let track = self.tracks.visit(at, state.tracks.get(at))?;
            ensure(
                track.source.is_valid(&state.names)
                    && track.armour.is_none_or(|name| usize::from(name) < state.names.len())
                    && track.steps.iter().all(step_is_valid)
                    && [track.at_s.abs(), track.energy_j].into_iter().all(is_plausible),
                "a track is out of range",
            )?;
            next = track.next;
        }
        Ok(())
    }

    fn wound_list(&mut self, mut next: Option<u32>) -> Result<()> {
        let state = self.state;
        while let Some(at) = next {
            let wound = self.wounds.visit(at, state.wounds.get(at))?;
            ensure(wound.is_valid(&state.names), "a wound is out of range")?;
            next = wound.next;
        }
        Ok(())
    }
}
