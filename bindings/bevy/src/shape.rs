//! Hit shapes as components.

use bevy::prelude::*;
use woundline::{Geometry, ShapeDef, ShapeId};

use crate::{
    body::placement,
    simulation::{EntityMap, Refused, Simulation},
};

/// Something of the game's own that can be hit, such as a turret. It follows the entity's place, its
/// turn about z and its scale, and leaves the world when this is removed or the entity is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[require(Transform, SyncedShape)]
#[non_exhaustive]
pub struct HitShape {
    /// Relative to the entity. It is scaled evenly, by the larger of the x and y scales.
    pub geometry: Geometry,
    /// Only an attack whose mask shares a bit with this one can hit it.
    pub mask: u32,
    /// Give one group to shapes that stay together. A shot can skip a group.
    pub group: Option<u64>,
    /// Whether it takes the full damage of light shards, as a head does.
    pub delicate: bool,
    /// Whether it is cut by the debris that it moves onto, as a foot is.
    pub treads: bool,
    /// A material such as `plank` makes it [cover](ShapeDef::material).
    pub material: Option<woundline::Name>,
}

/// The shape as it was last sent to the world, and its id there.
#[derive(Default, Component)]
pub(crate) struct SyncedShape {
    sent: Option<HitShape>,
    id: Option<ShapeId>,
}

impl HitShape {
    /// A shape that every attack can hit.
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            mask: u32::MAX,
            group: None,
            delicate: false,
            treads: false,
            material: None,
        }
    }

    /// A shape of a material, which slows, stops or deflects bullets, and shelters from a blast.
    pub fn cover(geometry: Geometry, material: woundline::Name) -> Self {
        Self { material: Some(material), ..Self::new(geometry) }
    }

    fn in_world(self, at: GlobalTransform) -> Self {
        let [x, y] = [Vec3::X, Vec3::Y].map(|axis| at.affine().transform_vector3(axis).xy());
        let scale = Vec2::new(x.length(), y.length()).max_element();
        let mirror = x.perp_dot(y).signum();
        let point =
            |point: [f32; 2]| at.transform_point(Vec2::from(point).extend(0.0)).xy().to_array();
        let geometry = match self.geometry {
            Geometry::Circle { centre, radius } => {
                Geometry::Circle { centre: point(centre), radius: radius * scale }
            }
            Geometry::Capsule { from, to, radius } => {
                Geometry::Capsule { from: point(from), to: point(to), radius: radius * scale }
            }
            Geometry::Box { centre, size, angle } => Geometry::Box {
                centre: point(centre),
                size: size.map(|side| side * scale),
                angle: x.to_angle() + angle * mirror,
            },
            other => other.transformed(scale, point([0.0; 2])),
        };
        Self { geometry, ..self }
    }

    fn def(self, entity: Entity) -> ShapeDef {
        let def = ShapeDef::new(self.geometry)
            .tag(entity.to_bits())
            .mask(self.mask)
            .delicate(self.delicate)
            .treads(self.treads);
        let def = self.material.map_or(def, |material| def.material(&material));
        self.group.map_or(def, |group| def.group(group))
    }
}

pub(crate) fn follow(
    mut shapes: Query<(Entity, &HitShape, &mut SyncedShape)>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut entities: ResMut<EntityMap>,
    mut refusals: MessageWriter<Refused>,
    mut next_tick: Local<u64>,
) {
    // After a `load` or a `restore`, the shapes are as they were then.
    let has_jumped = std::mem::replace(&mut *next_tick, simulation.tick() + 1) != simulation.tick();
    for (entity, shape, mut synced) in &mut shapes {
        let wanted = shape.in_world(placement(entity, &transforms));
        synced.sent.take_if(|_| has_jumped);
        // The shape may then be gone, or its id may belong to another shape.
        if let Some(lost) =
            synced.id.take_if(|id| simulation.shape_tag(*id) != Ok(entity.to_bits()))
        {
            entities.shapes.extract_if(lost..=lost, |_, owner| *owner == entity).for_each(drop);
            synced.sent = None;
        }
        let outcome = match (synced.sent.replace(wanted), synced.id) {
            (Some(old), _) if old == wanted => Ok(()),
            (Some(old), Some(id)) if wanted == (HitShape { geometry: wanted.geometry, ..old }) => {
                simulation.move_shape(id, wanted.geometry)
            }
            (_, Some(id)) => simulation.redefine_shape(id, wanted.def(entity)),
            (_, None) => simulation.add_shape(wanted.def(entity)).map(|id| {
                synced.id = Some(id);
                entities.shapes.insert(id, entity);
            }),
        };
        refusals.write_batch(outcome.err().map(|error| Refused::new(entity, error)));
    }
}

pub(crate) fn remove(
    removed: On<Remove, HitShape>,
    mut shapes: Query<&mut SyncedShape>,
    simulation: Option<ResMut<Simulation>>,
    mut entities: ResMut<EntityMap>,
) {
    let id =
        shapes.get_mut(removed.entity).ok().and_then(|mut synced| std::mem::take(&mut *synced).id);
    if let Some((id, mut simulation)) = id.zip(simulation)
        && simulation.shape_tag(id) == Ok(removed.entity.to_bits())
    {
        entities.shapes.remove(&id);
        simulation.remove_shape(id).expect("it is there");
    }
}
