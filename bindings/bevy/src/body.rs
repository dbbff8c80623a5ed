//! Bodies as components.

use bevy::prelude::*;
use woundline::{BodyDef, BodyId, Creature, Pose, Posture, Vitals};

use crate::simulation::{EntityMap, Refused, Simulation};

/// A creature whose feet follow this entity's place. It joins the world at the next tick, with the
/// entity as its tag, and leaves when this is removed or replaced, or the entity is despawned.
#[derive(Clone, Debug, Component)]
#[component(immutable)]
#[require(Transform)]
pub struct Body {
    creature: Creature,
    def: BodyDef,
}

impl Body {
    /// A whole, healthy and unnamed body.
    pub fn new(creature: &Creature) -> Self {
        Self::with_def(creature, BodyDef::new())
    }

    /// A body with a name, or with parts left out. Its tag is still the entity.
    pub fn with_def(creature: &Creature, def: BodyDef) -> Self {
        Self { creature: creature.clone(), def }
    }
}

/// The plug-in adds this to each [`Body`] and [`RemoteBody`](crate::RemoteBody), and updates it at
/// each tick. It is removed if the world loses the body, as a `load` can make it.
#[derive(Clone, Debug, PartialEq, Component)]
#[non_exhaustive]
pub struct BodyState {
    /// For calls on the world, or on the client.
    pub id: BodyId,
    /// The body's vitals.
    pub vitals: Vitals,
}

/// How a [`Body`] faces and holds itself. The body follows this as it follows its `Transform`;
/// without one, it stays as the game last [posed](woundline::World::pose_body) it.
///
/// The plug-in adds and updates one on each [`RemoteBody`](crate::RemoteBody), if the server sends poses.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[non_exhaustive]
pub struct Stance {
    /// In [degrees](Pose::facing), such as [`Pose::LEFT`].
    pub facing: f32,
    /// Standing, crouching, prone or lying.
    pub posture: Posture,
}

impl Stance {
    /// With this facing, in degrees, and this posture.
    pub fn new(facing: f32, posture: Posture) -> Self {
        Self { facing, posture }
    }

    fn of(simulation: &Simulation, body: BodyId) -> Option<Self> {
        Some(Self::new(simulation.facing(body).ok()?, simulation.posture(body).ok()?))
    }
}

/// Computes the global transform here, since Bevy's own lags a frame behind.
pub(crate) fn placement(entity: Entity, transforms: &TransformHelper) -> GlobalTransform {
    transforms.compute_global_transform(entity).unwrap_or_default()
}

pub(crate) fn spawn_new(
    mut commands: Commands,
    new: Query<(Entity, &Body), Changed<Body>>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut entities: ResMut<EntityMap>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, body) in &new {
        let feet = placement(entity, &transforms).translation().xy().to_array();
        let spawned = simulation.spawn(&body.creature, feet, body.def.tag(entity.to_bits()));
        match spawned.and_then(|id| Ok(BodyState { id, vitals: simulation.bodies()?.vitals(id)? }))
        {
            Ok(state) => {
                entities.bodies.insert(state.id, entity);
                commands.entity(entity).try_insert(state);
            }
            Err(error) => _ = refusals.write(Refused::new(entity, error)),
        }
    }
}

/// Checks the body's tag, since after a `load` its id may belong to another body.
fn vitals_if_owned(simulation: &Simulation, entity: Entity, id: BodyId) -> Option<Vitals> {
    simulation.bodies().ok()?.vitals(id).ok().filter(|vitals| vitals.tag == entity.to_bits())
}

pub(crate) fn follow(
    bodies: Query<(Entity, &BodyState, Option<&Stance>), With<Body>>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, state, stance) in &bodies {
        let feet = placement(entity, &transforms).translation().xy().to_array();
        // Skipping what has not changed keeps it out of replays and off the network.
        let has_moved = simulation.body_position(state.id).is_ok_and(|now| now != feet);
        let stance = stance.filter(|stance| Stance::of(&simulation, state.id) != Some(**stance));
        if !(has_moved || stance.is_some())
            || vitals_if_owned(&simulation, entity, state.id).is_none()
        {
            continue;
        }
        let outcome = match stance {
            Some(&Stance { facing, posture }) => {
                simulation.pose_body(state.id, Pose::new(feet).facing(facing).posture(posture))
            }
            None => simulation.move_body(state.id, feet),
        };
        if let Err(error) = outcome {
            refusals.write(Refused::new(entity, error));
        }
    }
}

pub(crate) fn refresh(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut BodyState), With<Body>>,
    simulation: Res<Simulation>,
    mut entities: ResMut<EntityMap>,
) {
    for (entity, mut state) in &mut bodies {
        if let Some(vitals) = vitals_if_owned(&simulation, entity, state.id) {
            state.set_if_neq(BodyState { id: state.id, vitals });
        } else {
            entities.bodies.retain(|_, each| *each != entity);
            commands.entity(entity).try_remove::<BodyState>();
        }
    }
}

pub(crate) fn remove(
    removed: On<Discard, Body>,
    mut commands: Commands,
    states: Query<&BodyState>,
    simulation: Option<ResMut<Simulation>>,
    mut entities: ResMut<EntityMap>,
) {
    // A body that was spawned in this tick has no `BodyState` yet.
    let newest =
        || entities.bodies.iter().find(|(_, each)| **each == removed.entity).map(|(id, _)| *id);
    let id = states.get(removed.entity).ok().map(|state| state.id).or_else(newest);
    let Some((id, mut simulation)) = id.zip(simulation) else { return };
    if vitals_if_owned(&simulation, removed.entity, id).is_some() {
        entities.bodies.remove(&id);
        simulation.despawn(id).expect("it is there");
    }
    commands.entity(removed.entity).try_remove::<BodyState>();
}
