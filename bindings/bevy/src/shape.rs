//! Hit shapes as components.

use bevy::prelude::*;
use woundline::{Geometry, ShapeDef, ShapeId};

use crate::{Refused, Simulation, body::placement, simulation::Entities};

/// Something of the game's own that can be hit, such as a turret. It follows the entity's place, its
/// turn about z and its scale, and leaves the world when this is removed or the entity is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[require(Transform, Placed)]
#[non_exhaustive]
pub struct HitShape {
    /// From the entity. It is scaled evenly, by the larger of x and y.
    pub geometry: Geometry,
    /// Only an attack whose mask shares a bit with this one can hit it.
    pub mask: u32,
    /// Shapes that stay together share one, which a shot can skip.
    pub group: Option<u64>,
    /// Whether it takes the full damage of light shards, as a head does.
    pub delicate: bool,
    /// Whether it is cut by the debris that it moves onto, as a foot is.
    pub treads: bool,
}

/// What the world was last told, and the shape that it made of it.
#[derive(Default, Component)]
pub(crate) struct Placed {
    told: Option<HitShape>,
    id: Option<ShapeId>,
}

impl HitShape {
    /// One that everything can hit.
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, mask: u32::MAX, group: None, delicate: false, treads: false }
    }

    fn placed(self, at: GlobalTransform) -> Self {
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
        self.group.map_or(def, |group| def.group(group))
    }
}

pub(crate) fn follow(
    mut shapes: Query<(Entity, &HitShape, &mut Placed)>,
    transforms: TransformHelper,
    mut simulation: ResMut<Simulation>,
    mut entities: ResMut<Entities>,
    mut refusals: MessageWriter<Refused>,
    mut next_tick: Local<u64>,
) {
    // After a `load` or a `restore`, the shapes are as they were then.
    let has_jumped = std::mem::replace(&mut *next_tick, simulation.tick() + 1) != simulation.tick();
    for (entity, shape, mut placed) in &mut shapes {
        let wanted = shape.placed(placement(entity, &transforms));
        placed.told.take_if(|_| has_jumped);
        // It may even be gone, or be another's.
        if let Some(lost) =
            placed.id.take_if(|id| simulation.shape_tag(*id) != Ok(entity.to_bits()))
        {
            entities.shapes.extract_if(lost..=lost, |_, owner| *owner == entity).for_each(drop);
            placed.told = None;
        }
        let told = match (placed.told.replace(wanted), placed.id) {
            (Some(old), _) if old == wanted => Ok(()),
            (Some(old), Some(id)) if wanted == (HitShape { geometry: wanted.geometry, ..old }) => {
                simulation.move_shape(id, wanted.geometry)
            }
            (_, Some(id)) => simulation.redefine_shape(id, wanted.def(entity)),
            (_, None) => simulation.add_shape(wanted.def(entity)).map(|id| {
                placed.id = Some(id);
                entities.shapes.insert(id, entity);
            }),
        };
        refusals.write_batch(told.err().map(|error| Refused::new(entity, error)));
    }
}

pub(crate) fn remove(
    gone: On<Remove, HitShape>,
    mut shapes: Query<&mut Placed>,
    simulation: Option<ResMut<Simulation>>,
    mut entities: ResMut<Entities>,
) {
    let id =
        shapes.get_mut(gone.entity).ok().and_then(|mut placed| std::mem::take(&mut *placed).id);
    if let Some((id, mut simulation)) = id.zip(simulation)
        && simulation.shape_tag(id) == Ok(gone.entity.to_bits())
    {
        entities.shapes.remove(&id);
        simulation.remove_shape(id).expect("it is there");
    }
}
