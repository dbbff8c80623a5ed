//! The hit shapes that the game registers and moves.

mod geometry;
mod grid;
mod sweep;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Result,
    arena::Arena,
    define_id,
    math::{self, Vec2},
    memory,
};

pub use geometry::Geometry;
pub(crate) use geometry::{Bounds, Outline};
pub(crate) use grid::Grid;
pub use sweep::{ShapeHit, Sweep};
pub use woundline_core::armour::Armour;

use crate::terrain::Frame;

define_id! {
    /// A hit shape.
    ShapeId
}

/// How to add a hit shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) properties: Properties,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Properties {
    pub(crate) tag: u64,
    pub(crate) mask: u32,
    pub(crate) group: Option<Group>,
    pub(crate) delicate: bool,
    pub(crate) treads: bool,
}

/// A game's group number may equal a body's id, so the two are kept apart for a shot to skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Group {
    Game(u64),
    Body(u64),
}

impl ShapeDef {
    /// A shape that everything can hit.
    pub fn new(geometry: Geometry) -> Self {
        let properties =
            Properties { tag: 0, mask: u32::MAX, group: None, delicate: false, treads: false };
        Self { geometry, properties }
    }

    /// The game's own number, which hits hand back.
    #[must_use]
    pub fn tag(mut self, tag: u64) -> Self {
        self.properties.tag = tag;
        self
    }

    /// Only an [`Attack`](crate::Attack) whose mask shares a bit with this one can hit it.
    #[must_use]
    pub fn mask(mut self, mask: u32) -> Self {
        self.properties.mask = mask;
        self
    }

    /// Gives shapes that stay together, such as one character's, a single box in the broad phase.
    /// A [`Shot`](crate::Shot) can skip a group; otherwise it changes the speed and no result.
    #[must_use]
    pub fn group(mut self, group: u64) -> Self {
        self.properties.group = Some(Group::Game(group));
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn body(mut self, body: u64) -> Self {
        self.properties.group = Some(Group::Body(body));
        self
    }

    /// Whether it takes the full damage of light shards, as a head does.
    #[must_use]
    pub fn delicate(mut self, delicate: bool) -> Self {
        self.properties.delicate = delicate;
        self
    }

    /// Whether it is cut by the debris that it moves onto, as a foot is.
    #[must_use]
    pub fn treads(mut self, treads: bool) -> Self {
        self.properties.treads = treads;
        self
    }
}

#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) outline: Outline,
    pub(crate) properties: Properties,
    pub(crate) armour: Option<Armour>,
    /// Whether it treads, and has moved since the last tick.
    pub(crate) stepped: bool,
}

pub(crate) struct Shapes {
    pub(crate) all: Arena<Shape>,
    /// Whether any shape has `stepped` set, so that most ticks need not look.
    pub(crate) any_stepped: bool,
    /// A cache: the slots, with each group's together.
    by_group: Vec<u32>,
    regrouped: bool,
    moved: bool,
}

impl Shapes {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        let (all, by_group) = (Arena::new(capacity)?, memory::reserved(capacity)?);
        Ok(Self { all, any_stepped: false, by_group, regrouped: false, moved: false })
    }

    pub(crate) fn slot(&self, shape: ShapeId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale shape id: the shape is gone");
        self.all.resolve(shape.0).ok_or_else(stale)
    }

    /// The shapes that an attack with this mask can hit, each with its slot.
    pub(crate) fn matching(&self, mask: u32) -> impl Iterator<Item = (u32, &Shape)> {
        self.all.iter().filter(move |(_, shape)| shape.properties.mask & mask != 0)
    }

    /// The share of `path` that a ray travels before it meets a shape, and that shape's slot. Rays
    /// are long, and few compared with shards, so this tests every shape and does not use the grid.
    pub(crate) fn cast_ray(
        &self,
        from: Vec2,
        path: Vec2,
        mask: u32,
        skipped: Option<Group>,
    ) -> Option<(f32, u32)> {
        self.matching(mask)
            .filter(|(_, shape)| skipped.is_none() || shape.properties.group != skipped)
            .filter_map(|(slot, shape)| Some((shape.outline.sweep(from, path, 0.0)?, slot)))
            .reduce(math::min)
    }

    pub(crate) fn check_room(&self, wanted: u32) -> Result<()> {
        if self.all.room() < wanted {
            return Err(Error::full("hit shapes", self.all.capacity(), "hits.shape_capacity"));
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, def: ShapeDef, frame: Frame) -> Result<ShapeId> {
        let outline = Outline::new(def.geometry, frame)?;
        self.check_room(1)?;
        self.regrouped = true;
        Ok(ShapeId(self.all.insert(Shape {
            outline,
            properties: def.properties,
            armour: None,
            stepped: false,
        })))
    }

    pub(crate) fn place(&mut self, shape: ShapeId, geometry: Geometry, frame: Frame) -> Result<()> {
        let (slot, outline) = (self.slot(shape)?, Outline::new(geometry, frame)?);
        self.set_outline(slot, outline);
        Ok(())
    }

    /// Moves a live shape without turning it, to a centre in tiles that its owner has checked.
    #[inline]
    pub(crate) fn recentre(&mut self, shape: ShapeId, centre: Vec2) {
        let outline = Outline { centre: centre.into(), ..self.all[shape.index()].outline };
        self.set_outline(shape.index(), outline);
    }

    #[inline]
    fn set_outline(&mut self, slot: u32, outline: Outline) {
        let shape = &mut self.all[slot];
        if shape.outline != outline {
            shape.outline = outline;
            shape.stepped = shape.properties.treads;
            self.any_stepped |= shape.stepped;
            self.moved = true;
        }
    }

    /// Keeps the shape's id and armour. The change does not count as treading on debris.
    pub(crate) fn redefine(&mut self, shape: ShapeId, def: ShapeDef, frame: Frame) -> Result<()> {
        let (slot, outline) = (self.slot(shape)?, Outline::new(def.geometry, frame)?);
        let shape = &mut self.all[slot];
        *shape =
            Shape { outline, properties: def.properties, armour: shape.armour, stepped: false };
        self.regrouped = true;
        Ok(())
    }

    pub(crate) fn remove(&mut self, shape: ShapeId) -> Result<()> {
        self.all.remove(self.slot(shape)?);
        self.regrouped = true;
        Ok(())
    }

    /// Call after replacing `all`, so that the caches are rebuilt.
    pub(crate) fn mark_replaced(&mut self) {
        (self.any_stepped, self.regrouped) = (true, true);
    }

    /// Call after replacing the grid, so that it is filled again.
    pub(crate) fn mark_grid_replaced(&mut self) {
        self.moved = true;
    }

    /// Brings `grid` up to date, if any shape has changed.
    pub(crate) fn index_into(&mut self, grid: &mut Grid) {
        if self.regrouped {
            self.by_group.clear();
            self.by_group.extend(self.all.iter().map(|(slot, _)| slot));
            self.by_group.sort_unstable_by_key(|slot| self.all[*slot].properties.group);
        }
        if self.regrouped || self.moved {
            grid.rebuild(self);
        }
        (self.regrouped, self.moved) = (false, false);
    }
}
