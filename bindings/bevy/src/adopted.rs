//! Entities for the bodies that no [`Body`] has spawned.

use bevy::prelude::*;
use woundline::BodyId;

use crate::{
    body::{self, Body, BodyState, Rigged, Stance},
    simulation::{EntityMap, Refused, Simulation},
};

/// On an entity that the plug-in spawns for a body from a `load`, a command, or the world's own `spawn`.
/// Its [`BodyState`] has the body's name and tag, by which to dress it.
///
/// Move the entity and the body follows; move the body and the entity follows. When one of the two is
/// despawned, so is the other.
#[derive(Clone, Copy, Debug, Component)]
#[require(Transform)]
pub struct AdoptedBody {
    id: BodyId,
    tag: u64,
    /// The entity's transform when the two last agreed.
    agreed: Transform,
}

fn shown(simulation: &Simulation, id: BodyId, transform: Transform) -> Transform {
    let feet = (simulation.body_position(id).ok(), simulation.body_position_3d(id).ok());
    body::place_at(transform, feet, simulation.facing(id).ok())
}

pub(crate) fn adopt(
    mut commands: Commands,
    own: Query<(), With<Body>>,
    adopted: Query<(Entity, &AdoptedBody)>,
    simulation: Res<Simulation>,
    mut entities: ResMut<EntityMap>,
) {
    for (entity, body) in &adopted {
        if body::vitals_if_tagged(&simulation, body.tag, body.id).is_none() {
            entities.bodies.retain(|_, each| *each != entity);
            commands.entity(entity).try_despawn();
        }
    }
    let Ok(bodies) = simulation.bodies() else { return };
    for id in bodies.bodies() {
        let is_new = !entities.bodies.contains_key(&id);
        let Some(vitals) = is_new.then(|| bodies.vitals(id).ok()).flatten() else { continue };
        // A `load` may bring back the body of an entity that had lost it.
        let heir = Entity::try_from_bits(vitals.tag).filter(|heir| {
            own.contains(*heir) && !entities.bodies.values().any(|each| each == heir)
        });
        let entity = heir.unwrap_or_else(|| {
            let agreed = shown(&simulation, id, Transform::IDENTITY);
            commands.spawn((AdoptedBody { id, tag: vitals.tag, agreed }, agreed)).id()
        });
        commands.entity(entity).try_insert(BodyState { id, vitals });
        entities.bodies.insert(id, entity);
    }
}

type Follower<'a> = (Entity, &'a AdoptedBody, &'a Transform, Option<&'a Stance>);

pub(crate) fn follow(
    bodies: Query<Follower<'_>, Without<Rigged>>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, body, transform, stance) in &bodies {
        if (*transform != body.agreed || stance.is_some())
            && body::vitals_if_tagged(&simulation, body.tag, body.id).is_some()
            && let at = body::placement(entity, &transforms)
            && let Err(error) = body::pose(&mut simulation, body.id, at, stance.copied())
        {
            refusals.write(Refused::new(entity, error));
        }
    }
}

type Shown<'a> = (&'a mut AdoptedBody, &'a mut BodyState, &'a mut Transform);

pub(crate) fn refresh(
    mut bodies: Query<(Shown<'_>, Has<ChildOf>, Has<Rigged>)>,
    simulation: Res<Simulation>,
) {
    for ((mut body, mut state, mut transform), has_parent, is_rigged) in &mut bodies {
        let Some(vitals) = body::vitals_if_tagged(&simulation, body.tag, body.id) else { continue };
        state.set_if_neq(BodyState { id: body.id, vitals });
        // Once the game has given it a parent or a rig, the entity leads.
        if has_parent || is_rigged {
            body.agreed = Transform::from_translation(Vec3::NAN);
        } else {
            if *transform == body.agreed {
                transform.set_if_neq(shown(&simulation, body.id, *transform));
            }
            body.agreed = *transform;
        }
    }
}

pub(crate) fn remove(
    removed: On<Remove, AdoptedBody>,
    bodies: Query<&AdoptedBody>,
    simulation: Option<ResMut<Simulation>>,
    mut entities: ResMut<EntityMap>,
) {
    let Some((body, mut simulation)) = bodies.get(removed.entity).ok().zip(simulation) else {
        return;
    };
    let is_mapped = entities.bodies.get(&body.id) == Some(&removed.entity);
    if is_mapped && body::vitals_if_tagged(&simulation, body.tag, body.id).is_some() {
        simulation.despawn(body.id).expect("it is there");
    }
    entities.bodies.retain(|_, each| *each != removed.entity);
}
