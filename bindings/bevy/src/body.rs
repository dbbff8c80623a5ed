//! Bodies as components.

use bevy::prelude::*;
use woundline::{BodyDef, BodyId, Creature, Pose, Pose3d, Posture, Vitals};

use crate::simulation::{EntityMap, Refused, Simulation};

/// A creature whose feet follow this entity's place. In 3D it looks the entity's way, unless it has a
/// [`Stance`]. It joins the world at the next tick, with the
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

/// The plug-in adds this to each [`Body`], [`AdoptedBody`](crate::AdoptedBody) and
/// [`RemoteBody`](crate::RemoteBody), and updates it at each tick. It is removed if the world loses the body, as a `load` can make it.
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

/// Marks a body that its rig poses.
#[derive(Component)]
pub(crate) struct Rigged;

/// The facing, in degrees, of a body in a 3D world that looks this way.
pub(crate) fn facing_of(forward: Vec3) -> f32 {
    forward.xz().to_angle().to_degrees()
}

/// Moves an entity to a body's feet. A 2D one keeps its z, and a 3D one turns to its facing.
pub(crate) fn place_at(
    mut transform: Transform,
    (flat, solid): (Option<[f32; 2]>, Option<[f32; 3]>),
    facing: Option<f32>,
) -> Transform {
    if let Some(feet) = solid {
        transform.translation = feet.into();
        let turn = facing.map(|degrees| Quat::from_rotation_y(-(degrees + 90.0).to_radians()));
        transform.rotation = turn.unwrap_or(transform.rotation);
    } else if let Some(feet) = flat {
        transform.translation = Vec2::from(feet).extend(transform.translation.z);
    }
    transform
}

/// Brings a body to an entity's place. Skipping what has not changed keeps it out of replays and off
/// the network.
pub(crate) fn pose(
    simulation: &mut Simulation,
    body: BodyId,
    at: GlobalTransform,
    stance: Option<Stance>,
) -> woundline::Result<()> {
    let (feet, now) = (at.translation(), Stance::of(simulation, body));
    let own_way = || Some(Stance { facing: facing_of(at.rotation() * Vec3::NEG_Z), ..now? });
    let stance = if simulation.is_3d() { stance.or_else(own_way) } else { stance };
    let (flat, solid) = (feet.xy().to_array(), feet.to_array());
    match (stance.filter(|stance| now != Some(*stance)), simulation.is_3d()) {
        (Some(Stance { facing, posture }), true) => {
            simulation.pose_body_3d(body, Pose3d::new(solid).facing(facing).posture(posture))
        }
        (Some(Stance { facing, posture }), false) => {
            simulation.pose_body(body, Pose::new(flat).facing(facing).posture(posture))
        }
        (None, true) if simulation.body_position_3d(body)? != solid => {
            simulation.move_body_3d(body, solid)
        }
        (None, false) if simulation.body_position(body).is_ok_and(|now| now != flat) => {
            simulation.move_body(body, flat)
        }
        (None, _) => Ok(()),
    }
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
        let (feet, def) =
            (placement(entity, &transforms).translation(), body.def.tag(entity.to_bits()));
        let spawned = match simulation.is_3d() {
            true => simulation.spawn_3d(&body.creature, feet.into(), def),
            false => simulation.spawn(&body.creature, feet.xy().into(), def),
        };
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
pub(crate) fn vitals_if_tagged(simulation: &Simulation, tag: u64, id: BodyId) -> Option<Vitals> {
    simulation.bodies().ok()?.vitals(id).ok().filter(|vitals| vitals.tag == tag)
}

type Follower<'a> = (Entity, &'a BodyState, Option<&'a Stance>);

pub(crate) fn follow(
    bodies: Query<Follower<'_>, (With<Body>, Without<Rigged>)>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, state, stance) in &bodies {
        if vitals_if_tagged(&simulation, entity.to_bits(), state.id).is_some()
            && let Err(error) =
                pose(&mut simulation, state.id, placement(entity, &transforms), stance.copied())
        {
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
        if let Some(vitals) = vitals_if_tagged(&simulation, entity.to_bits(), state.id) {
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
    if vitals_if_tagged(&simulation, removed.entity.to_bits(), id).is_some() {
        entities.bodies.remove(&id);
        simulation.despawn(id).expect("it is there");
    }
    commands.entity(removed.entity).try_remove::<BodyState>();
}
