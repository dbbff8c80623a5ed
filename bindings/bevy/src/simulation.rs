//! The world as a resource, and its events as messages.

use std::collections::BTreeMap;

use bevy::prelude::*;
use woundline::{
    Attack, BodyEvent, BodyId, Error, Event, EventKind, LevelElement, MeshId, ShapeId, Source,
};

use crate::tracers::Tracers;

/// The world. Call any method but the steps and `clear_events`, which the plug-in calls.
#[derive(Debug, Resource, Deref, DerefMut)]
pub struct Simulation(pub woundline::World);

/// One of the world's events, on a server and on its clients alike.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct Happened {
    /// The event, with its tick.
    pub event: Event,
    /// The entity of the body, hit shape or damaged mesh that the event is about, if it has one.
    pub entity: Option<Entity>,
    /// The entity that is [to blame](attack_by). A client does not know the server's entities, and has `None`.
    pub attacker: Option<Entity>,
}

/// The world has refused a component. It is also logged.
#[derive(Clone, Debug, Message)]
#[non_exhaustive]
pub struct Refused {
    /// The entity that has the component.
    pub entity: Entity,
    /// Why it was refused.
    pub error: Error,
}

impl Refused {
    pub(crate) fn new(entity: Entity, error: Error) -> Self {
        log::warn!("Woundline cannot follow {entity}: {error}");
        Self { entity, error }
    }
}

/// An attack that [`Happened::attacker`] and autopsies attribute to this entity.
pub fn attack_by(entity: Entity) -> Attack {
    Attack::by(entity.to_bits())
}

/// As [`attack_by`], for a [blow](woundline::Blow::source) and for calls such as
/// [`kill_by`](woundline::World::kill_by).
pub fn source_by(entity: Entity) -> Source {
    Source::direct(entity.to_bits(), 0)
}

/// The entity of each body, shape and mesh.
#[derive(Default, Resource)]
pub(crate) struct EntityMap {
    pub(crate) bodies: BTreeMap<BodyId, Entity>,
    pub(crate) shapes: BTreeMap<ShapeId, Entity>,
    pub(crate) meshes: BTreeMap<MeshId, Entity>,
}

impl EntityMap {
    pub(crate) fn message_for(&self, event: Event) -> Happened {
        let (body, shape) = match &event.kind {
            EventKind::Body(event) => (event.body(), None),
            EventKind::Hit { hit, part, .. } => (part.and_then(|part| part.body), Some(hit.shape)),
            EventKind::ArmourLost { shape, part, .. } => {
                (part.and_then(|part| part.body), Some(*shape))
            }
            EventKind::WeaponLost { part, .. } => (part.body, None),
            _ => (None, None),
        };
        let entity = body
            .and_then(|body| self.bodies.get(&body))
            .or(shape.and_then(|shape| self.shapes.get(&shape)));
        let entity = entity.or_else(|| match event.kind {
            EventKind::LevelDamaged(damage) => match damage.element {
                LevelElement::Triangle(mesh, _) => self.meshes.get(&mesh),
                _ => None,
            },
            _ => None,
        });
        Happened { event, entity: entity.copied(), attacker: None }
    }
}

fn attacker(kind: &EventKind) -> Option<Entity> {
    let source = match *kind {
        EventKind::Explosion(blast) => blast.source,
        EventKind::Shot(shot) => shot.source,
        EventKind::Impact(impact) => impact.source,
        EventKind::Thrown(thrown) => thrown.source,
        EventKind::TileDamaged(damage) => damage.source,
        EventKind::LevelDamaged(damage) => damage.source,
        EventKind::Blast { source, .. } => source,
        EventKind::Hit { hit, .. } => hit.source,
        EventKind::Body(
            BodyEvent::Wounded { source, .. }
            | BodyEvent::WoundOpened { source, .. }
            | BodyEvent::Track { source, .. },
        ) => source,
        EventKind::Body(BodyEvent::Died { source, .. } | BodyEvent::Downed { source, .. }) => {
            source?
        }
        _ => return None,
    };
    Entity::try_from_bits(source.instigator).filter(|_| source.instigator != 0)
}

/// Bevy keeps a step in whole nanoseconds, so 60 Hz comes back as 59.9999988, and is rounded again here.
pub(crate) fn rate_of(time: &Time<Fixed>) -> f64 {
    (1e3 / time.timestep().as_secs_f64()).round() / 1e3
}

pub(crate) fn warn_of_rate_mismatch(
    time: Res<Time<Fixed>>,
    simulation: Res<Simulation>,
    mut warned: Local<bool>,
) {
    let (schedule, world) = (rate_of(&time), simulation.settings().tick_rate());
    if schedule != world && !std::mem::replace(&mut *warned, true) {
        log::warn!(
            "Woundline's world ticks at {world} Hz and its schedule at {schedule} Hz, so its time runs wrong. \
             Insert `Time<Fixed>` before the app runs, and slow things down with `Time<Virtual>`"
        );
    }
}

pub(crate) fn fly(mut simulation: ResMut<Simulation>) {
    // This fails only for a world that was loaded in the middle of a tick, and `land` finishes that
    // tick.
    _ = simulation.begin_step();
}

pub(crate) fn land(mut simulation: ResMut<Simulation>) {
    simulation.step();
}

pub(crate) fn report(
    mut simulation: ResMut<Simulation>,
    entities: Res<EntityMap>,
    mut tracers: ResMut<Tracers>,
    mut messages: MessageWriter<Happened>,
) {
    let each = simulation.events().iter().map(|event| Happened {
        attacker: attacker(&event.kind),
        ..entities.message_for(event.clone())
    });
    messages.write_batch(each);
    tracers.add(&simulation);
    simulation.clear_events();
}
