//! What becomes of each body in one run.

use std::collections::BTreeMap;

use woundline::{Autopsy, BodyEvent, BodyId, EventKind, Faculty, Result, World, console::Console};
use woundline_core::text::path_key;

/// One body's fate in one run.
#[derive(Clone, Default)]
pub(super) struct Fate {
    pub(super) name: String,
    pub(super) hurt: bool,
    /// When it first went down, even if it got up again.
    pub(super) down_s: Option<f64>,
    pub(super) death: Option<Death>,
}

#[derive(Clone)]
pub(super) struct Death {
    pub(super) cause: &'static str,
    pub(super) killer: Option<String>,
    pub(super) seconds: f64,
}

/// Follows every body of a run. One that is despawned keeps the fate that it had then.
#[derive(Default)]
pub(super) struct FateTracker {
    now: Fates,
    /// The fates at each `save`, by its path, for a later `load` to go back to.
    saved: BTreeMap<String, Fates>,
}

#[derive(Clone, Default)]
struct Fates {
    /// In the order in which the bodies appeared.
    list: Vec<Fate>,
    index_of: BTreeMap<BodyId, usize>,
}

impl Fates {
    fn of(&mut self, body: BodyId) -> Option<&mut Fate> {
        self.list.get_mut(*self.index_of.get(&body)?)
    }
}

impl FateTracker {
    /// Reads the world's events, and clears them.
    pub(super) fn take_events(&mut self, world: &mut World) {
        for event in world.events() {
            let EventKind::Body(kind) = &event.kind else { continue };
            if let BodyEvent::Downed { body, .. } = kind
                && let Some(fate) = self.now.of(*body)
            {
                fate.down_s.get_or_insert(event.tick as f64 / world.settings().tick_rate());
            }
            if let Some(fate) = body_hurt_by(kind).and_then(|body| self.now.of(body)) {
                fate.hurt = true;
            }
        }
        world.clear_events();
    }

    /// Finds new bodies, and what events do not tell: slow harm, and the past of a loaded body.
    pub(super) fn examine(&mut self, world: &World, console: &Console) -> Result<()> {
        let Ok(bodies) = world.bodies() else { return Ok(()) };
        for body in bodies.bodies() {
            let Fates { list, index_of } = &mut self.now;
            let (index, vitals) =
                (*index_of.entry(body).or_insert(list.len()), bodies.vitals(body)?);
            if index == list.len() {
                let name = match vitals.name.as_str() {
                    "" => format!("body#{}", body.index()),
                    name => name.to_owned(),
                };
                let down_s = down_since(&bodies.autopsy(body)?);
                list.push(Fate { name, down_s, ..Fate::default() });
            }
            let fate = &mut list[index];
            fate.hurt |= vitals.damage > 0.0 || vitals.blood_lost_ml > 0.0;
            if !vitals.alive
                && fate.death.is_none()
                && let Some((cause, seconds)) = bodies.autopsy(body)?.death
            {
                let killer = console.killer(world, body)?;
                fate.death = Some(Death { cause: cause.name(), killer, seconds });
            }
        }
        Ok(())
    }

    pub(super) fn save(&mut self, path: &str) {
        self.saved.insert(path_key(path), self.now.clone());
    }

    pub(super) fn load(&mut self, path: &str) {
        self.now = self.saved.get(&path_key(path)).cloned().unwrap_or_default();
    }

    pub(super) fn into_fates(self) -> Vec<Fate> {
        self.now.list
    }
}

/// When a body from a saved world went down, as far as the save tells. Events are not saved.
fn down_since(autopsy: &Autopsy) -> Option<f64> {
    let fainted = autopsy.failures.iter().find(|(faculty, _)| *faculty == Faculty::Consciousness);
    fainted.map(|(_, seconds)| *seconds).or(autopsy.death.map(|(_, seconds)| seconds))
}

fn body_hurt_by(event: &BodyEvent) -> Option<BodyId> {
    let part = match event {
        BodyEvent::Wounded { part, damage, .. } if *damage > 0.0 => part,
        BodyEvent::WoundOpened { part, .. }
        | BodyEvent::Severed { part, .. }
        | BodyEvent::Destroyed { part, .. } => part,
        _ => return None,
    };
    part.body.filter(|_| part.attached)
}
