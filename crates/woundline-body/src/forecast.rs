//! A body's future, found by running a copy of it.

use std::collections::BTreeMap;

use woundline_core::{Error, ErrorKind, Result, check};

use crate::{
    Bodies, BodyId, DeathCause, Faculty, PartId, Treatment,
    attachment::Attachment,
    state::{Body, Holder, Origin, Owner, Part},
};

/// About 116 days.
const LONGEST_HORIZON_S: f64 = 1e7;

/// What becomes of a body if nothing more is done to it. Times are from now, and are those at which
/// the real body would raise the events.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// When it is first not conscious: 0 if it is not now, and `None` if not within the horizon.
    pub collapse_s: Option<f64>,
    /// When it dies: 0 if it is dead, and `None` if not within the horizon.
    pub death_s: Option<f64>,
    /// What it dies of.
    pub cause: Option<DeathCause>,
}

impl Bodies {
    /// Gives a copy of a body the treatments, and runs it until it dies or `horizon_s` have passed.
    /// The body itself is untouched. It allocates, and costs what those ticks would.
    pub fn forecast(
        &self,
        body: BodyId,
        treatments: &[(PartId, Treatment)],
        horizon_s: f64,
    ) -> Result<Forecast> {
        check::within("the horizon", horizon_s, 0.0..=LONGEST_HORIZON_S)?;
        let mut copy = Twin::of(self, self.body_slot(body)?, treatments.len() as u32)?;
        for &(part, treatment) in treatments {
            let slot = self.part_slot(part)?;
            let Some(&twin) = copy.slots.get(&slot) else {
                return Err(Error::new(
                    ErrorKind::NotApplicable,
                    format!("`{}` is not in that body", self.name(slot)),
                ));
            };
            copy.bodies.treat(copy.bodies.part_id(twin), treatment)?;
        }

        let (mut future, mut collapse_s) = (copy.bodies, None);
        for tick in 0.. {
            let (body, seconds) = (&future.state.bodies[BODY], self.seconds_at(tick));
            if body.death.is_some() || !body.record.has(Faculty::Consciousness) {
                collapse_s.get_or_insert(seconds);
            }
            if body.death.is_some() {
                return Ok(Forecast { collapse_s, death_s: Some(seconds), cause: body.death });
            }
            let settled = (body.asleep || body.suspended || future.state.dormant[0])
                && future.state.loose.count() == 0;
            if settled || seconds >= horizon_s {
                break;
            }
            future.step();
            future.clear_events();
        }
        Ok(Forecast { collapse_s, death_s: None, cause: None })
    }
}

/// The slot of a copy's only body, and of its only origin.
const BODY: u32 = 0;

struct Twin<'a> {
    from: &'a Bodies,
    bodies: Bodies,
    /// From the original's parts to the copy's.
    slots: BTreeMap<u32, u32>,
}

impl<'a> Twin<'a> {
    /// One body, with each loose part that holds a brain of its.
    fn of(from: &'a Bodies, slot: u32, spare_attachments: u32) -> Result<Self> {
        let (state, original) = (&from.state, &from.state.bodies[slot]);
        let mut roots = Vec::from_iter(original.root);
        for &brain in &original.brains {
            let holder = state.parts[brain].holder;
            if matches!(holder, Holder::Body(other) if other != slot) {
                let why = "its brain is in another body, and shares that body's future";
                return Err(Error::new(ErrorKind::NotApplicable, why));
            }
            roots.extend(state.root_of(holder).filter(|root| !roots.contains(root)));
        }
        let parts = || roots.iter().flat_map(|root| state.subtree(*root));
        let wounds = parts().flat_map(|part| state.wounds_on(part)).count() as u32;
        let mut settings = from.settings.clone().with_capacity(1, parts().count() as u32);
        // Each part may yet leave a stump, and each wound a record.
        settings.bodies.wound_capacity = 2 * (wounds + settings.bodies.part_capacity);
        settings.bodies.attachment_capacity =
            parts().flat_map(|part| from.carried(part)).count() as u32 + spare_attachments;

        let mut bodies = Bodies::new(&settings)?;
        (bodies.anatomies, bodies.kinds) = (from.anatomies.clone(), from.kinds.clone());
        (bodies.effect_code, bodies.state.names) = (from.effect_code.clone(), state.names.clone());
        bodies.state.tick = state.tick;
        let mut body =
            Body { origin: BODY, root: None, supply: None, asleep: false, ..original.clone() };
        body.record.past_wounds = None;
        let id = BodyId(bodies.state.bodies.insert(body));
        let owner = Owner { body: Some(id), ..from.owner(Holder::Body(slot)) };
        bodies.state.origins.insert(Origin { owner, users: 1 });
        bodies.state.dormant.push(false);

        let mut copy = Self { from, bodies, slots: BTreeMap::new() };
        for &root in &roots {
            let twin = copy.add_tree(root);
            if Some(root) == original.root {
                copy.bodies.state.bodies[BODY].root = Some(twin);
            } else {
                let holder = copy.bodies.state.add_loose(twin, BODY);
                copy.bodies.state.set_holder(twin, holder);
            }
        }
        let brains = original.brains.iter().map(|brain| copy.slots[brain]);
        brains.clone().for_each(|brain| copy.bodies.state.parts[brain].mind = Some(id));
        copy.bodies.state.bodies[BODY].brains = brains.collect();
        Ok(copy)
    }

    fn add_tree(&mut self, root: u32) -> u32 {
        let (from, into) = (&self.from.state, &mut self.bodies.state);
        for slot in from.subtree(root) {
            let mut part = Part {
                holder: Holder::Body(BODY),
                parent: None,
                first_child: None,
                next_sibling: None,
                first_attachment: None,
                first_wound: None,
                mind: None,
                ..from.parts[slot].clone()
            };
            for (_, &what) in Vec::from_iter(self.from.carried(slot)).into_iter().rev() {
                part.first_attachment = Some(
                    into.attachments.insert(Attachment { next: part.first_attachment, what }).index,
                );
            }
            for (_, wound) in Vec::from_iter(from.wounds_on(slot)).into_iter().rev() {
                part.first_wound =
                    Some(into.wounds.insert(wound.linked_to(part.first_wound)).index);
            }
            let twin = into.parts.insert(part).index;
            self.slots.insert(slot, twin);
            if let Some(parent) = from.parts[slot].parent {
                into.link(twin, self.slots[&parent]);
            }
        }
        self.slots[&root]
    }
}
