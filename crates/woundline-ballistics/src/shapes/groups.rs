//! An order of the shapes in which those of each group are together.

use woundline_core::{Result, arena::Arena, memory};

use super::Shape;
use crate::index::Stale;

/// Up to this many shapes are put in their places one by one, which costs less than a sort.
const FEW: usize = 256;

pub(super) struct Groups {
    pub(super) slots: Vec<u32>,
    /// The shapes that have come, gone or been redefined since the last update.
    pub(super) stale: Stale,
}

impl Groups {
    pub(super) fn new(capacity: u32) -> Result<Self> {
        Ok(Self { slots: memory::reserved(capacity)?, stale: Stale::new(capacity)? })
    }

    pub(super) fn update(&mut self, all: &Arena<Shape>) {
        let Self { slots, stale } = self;
        let group_of = |slot: &u32| all[*slot].properties.group;
        if std::mem::take(&mut stale.all) || stale.count() > FEW {
            while stale.pop().is_some() {}
            slots.clear();
            slots.extend(all.iter().map(|(slot, _)| slot));
            slots.sort_unstable_by_key(group_of);
        } else if stale.count() > 0 {
            slots.retain(|slot| !stale.contains(*slot));
            while let Some(slot) = stale.pop() {
                let Some(shape) = all.get(slot) else { continue };
                let place = slots.partition_point(|it| group_of(it) <= shape.properties.group);
                slots.insert(place, slot);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use woundline_core::{math::Vec2, random::Random};

    use crate::{
        shapes::{Geometry, ShapeDef, Shapes},
        terrain::Frame,
    };

    #[test]
    fn every_shape_stays_listed_with_its_group() {
        let frame = Frame { origin: Vec2::ZERO, tile_size: 1.0, is_3d: false };
        let (mut shapes, mut random) = (Shapes::new(2000).unwrap(), Random::new(5, 0, 0));
        let mut ids = vec![];
        for changes in [3, 700, 1, 40, 0, 200] {
            for _ in 0..changes {
                let def = ShapeDef::new(Geometry::Circle { centre: [0.0; 2], radius: 1.0 });
                let (def, at) =
                    (def.group((random.bits() % 20).into()), random.bits() as usize % 1000);
                match ids.get(at) {
                    None => ids.push(shapes.add(def, None, frame).unwrap()),
                    Some(id) if at % 2 == 0 => shapes.redefine(*id, def, None, frame).unwrap(),
                    Some(_) => shapes.remove(ids.swap_remove(at)).unwrap(),
                }
            }
            shapes.groups.update(&shapes.all);
            let mut slots = shapes.groups.slots.clone();
            assert!(slots.is_sorted_by_key(|slot| shapes.all[*slot].properties.group));
            slots.sort();
            assert_eq!(slots, Vec::from_iter(shapes.all.iter().map(|(slot, _)| slot)));
        }
    }
}
