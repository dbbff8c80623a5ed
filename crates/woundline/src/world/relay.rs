//! Carries each half's events to the other and to the game: hits become wounds, and parts that
//! leave take their shapes with them.

use woundline_ballistics as ballistics;
use woundline_body::{BodyEvent, ItemFate, PartRef};

use crate::{ArmourFate, Event, EventKind, World, journal::Entry, wounding::Wounding};

pub(super) struct Relay {
    /// Each with the part that its shape stood for before any of these hits had landed.
    waiting: Vec<(ballistics::Event, Option<PartRef>)>,
    wounding: Wounding,
}

impl Relay {
    pub(super) fn new(room: usize) -> Self {
        Self { waiting: Vec::with_capacity(room), wounding: Wounding::new() }
    }
}

impl World {
    pub(crate) fn collect_events(&mut self) {
        self.collect_from_bodies();
        let Some(half) = &mut self.ballistics else { return };
        if let Some(journal) = &mut self.journal {
            journal.entries.extend(half.drain_changes().map(Entry::Change));
        }
        if let Some(particles) = &mut self.particles {
            let cold = half.is_cold();
            let (terrain, cues) = half.drain_cues();
            cues.for_each(|cue| particles.show(terrain, &cue, cold));
        }
        self.relay.waiting.extend(half.drain_events().map(|event| {
            let shape = match event {
                ballistics::Event::Hit(hit) => Some(hit.shape),
                ballistics::Event::ArmourWornOut(shape, _) => Some(shape),
                _ => None,
            };
            let part =
                shape.and_then(|shape| self.bodies.as_ref()?.part(self.rigs.owner(shape)?).ok());
            (event, part.map(|info| info.part))
        }));

        let mut terrain_changed = false;
        for index in 0..self.relay.waiting.len() {
            let (event, part) = self.relay.waiting[index];
            self.emit(match event {
                ballistics::Event::Explosion(detonation) => EventKind::Explosion(detonation),
                ballistics::Event::Shot(fired) => EventKind::Shot(fired),
                ballistics::Event::TileDamaged(damage) => EventKind::TileDamaged(damage),
                ballistics::Event::TerrainChanged(rect) => EventKind::TerrainChanged(rect),
                ballistics::Event::Hit(hit) => EventKind::Hit { hit, part },
                ballistics::Event::ArmourWornOut(shape, armour) => {
                    EventKind::ArmourLost { shape, part, armour, fate: ArmourFate::WornOut }
                }
            });
            terrain_changed |= matches!(event, ballistics::Event::TerrainChanged(_));
            if let (ballistics::Event::Hit(hit), Some(part), Some(bodies)) =
                (event, part, &mut self.bodies)
                && bodies.has_part(part.id)
            {
                let wounded = self.relay.wounding.inflict(
                    bodies,
                    &self.rigs,
                    self.settings.world.seed,
                    &hit,
                    part.id,
                );
                wounded.expect("the part exists, and the damage is within range");
                self.collect_from_bodies();
            }
        }
        self.relay.waiting.clear();
        if let Some(bodies) = self.bodies.as_ref().filter(|_| terrain_changed) {
            self.rigs.unsettle(bodies);
        }
    }

    fn collect_from_bodies(&mut self) {
        let mut next = 0;
        while let Some(event) = self.bodies.as_ref().and_then(|bodies| bodies.events().get(next)) {
            let kind = event.kind.clone();
            let departure = match kind {
                BodyEvent::Severed { part, .. } => Some((part, ArmourFate::Dropped)),
                BodyEvent::Destroyed { part, .. } | BodyEvent::Despawned { part, .. } => {
                    Some((part, ArmourFate::Destroyed))
                }
                _ => None,
            };
            self.emit(EventKind::Body(kind));
            if let Some((part, fate)) = departure {
                self.see_off(part, fate);
            }
            next += 1;
        }
        if let Some(bodies) = &mut self.bodies {
            bodies.clear_events();
        }
    }

    fn see_off(&mut self, part: PartRef, fate: ArmourFate) {
        if let Some((shape, armour)) =
            self.ballistics.as_mut().and_then(|half| self.rigs.strip(half, part.id))
        {
            self.emit(EventKind::ArmourLost { shape, part: Some(part), armour, fate });
        }
        if let Some(weapon) = self.weapon_in(part.id) {
            self.rigs.placed_mut(part.id).weapon = None;
            let fate =
                if fate == ArmourFate::Dropped { ItemFate::Dropped } else { ItemFate::Destroyed };
            self.emit(EventKind::WeaponLost { part, weapon, fate });
        }
        if fate == ArmourFate::Destroyed {
            self.rigs.discharge(self.ballistics.as_mut(), part.id);
        } else if let Some(bodies) = self.bodies.as_ref().filter(|bodies| bodies.has_part(part.id))
        {
            // It may have been severed and then destroyed in one tick; that event is still to come.
            let placed = *self.rigs.placed(part.id);
            let refitted = self.rigs.refit(
                bodies,
                self.ballistics.as_mut(),
                part.id,
                placed.anchor,
                placed.mask,
            );
            refitted.expect("the part exists");
        }
    }

    pub(crate) fn emit(&mut self, kind: EventKind) {
        use EventKind::{ArmourLost, Body, Explosion, Hit, Shot, WeaponLost};
        // An explicit replica makes no shards, so it cannot count them.
        let counted = matches!(kind, Explosion(_) | Shot(_))
            && self.journal.as_ref().is_some_and(|journal| journal.explicit);
        if counted || matches!(kind, Body(_) | Hit { .. } | ArmourLost { .. } | WeaponLost { .. }) {
            self.log(|| Entry::Event(kind.clone()));
        }
        self.events.push(Event { tick: self.tick, kind });
    }
}
