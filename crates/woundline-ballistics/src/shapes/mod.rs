//! The hit shapes that the game registers and moves.

mod geometry;
mod grid;
mod index;
mod sweep;

use std::{collections::BTreeSet, sync::OnceLock};

use serde::{Deserialize, Serialize};
use woundline_core::{Error, ErrorKind, Name, Result, arena::Arena, define_id, math::Vec2, memory};

pub use geometry::Geometry;
pub(crate) use geometry::{Bounds, Outline};
pub(crate) use grid::Grid;
use index::{Index, Stale};
pub use sweep::{ShapeHit, Sweep};
pub use woundline_core::armour::Armour;

use crate::terrain::{Frame, MaterialId};

define_id! {
    /// A hit shape.
    ShapeId
}

/// How to add a hit shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) properties: Properties,
    pub(crate) material: Option<Name>,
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
        Self { geometry, properties, material: None }
    }

    /// Makes it cover, such as a door of `plank` or a car of `sheet_metal`. It then slows or stops
    /// bullets, and shelters other shapes from a blast. Without a material it stops every bullet,
    /// and no blast.
    #[must_use]
    pub fn material(self, material: &str) -> Self {
        Self { material: Some(Name::lookup(material)), ..self }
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
    /// A [`Shot`](crate::Shot) can skip a group, and a blast gives a group one impulse.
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
    pub(crate) material: Option<MaterialId>,
}

pub(crate) struct Shapes {
    pub(crate) all: Arena<Shape>,
    /// Whether any shape has `stepped` set, so that most ticks need not look.
    pub(crate) any_stepped: bool,
    /// A cache: the slots, with each group's together.
    by_group: Vec<u32>,
    regrouped: bool,
    moved: bool,
    /// A cache, which each query first brings up to date.
    index: Index,
    stale: Stale,
    /// A cache: the tag and slot of each shape that has a material. It allocates, so it is made only
    /// when it is first asked for.
    cover: OnceLock<BTreeSet<(u64, u32)>>,
}

impl Shapes {
    pub(crate) fn new(capacity: u32) -> Result<Self> {
        let (all, by_group) = (Arena::new(capacity)?, memory::reserved(capacity)?);
        let (index, stale) = (Index::new(capacity)?, Stale::new(capacity)?);
        Ok(Self {
            all,
            any_stepped: false,
            by_group,
            regrouped: false,
            moved: false,
            index,
            stale,
            cover: OnceLock::new(),
        })
    }

    pub(crate) fn slot(&self, shape: ShapeId) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleId, "stale shape id: the shape is gone");
        self.all.resolve(shape.0).ok_or_else(stale)
    }

    /// The first shape that has a material and this tag.
    pub(crate) fn find_cover(&self, tag: u64) -> Option<ShapeId> {
        let all = || self.all.iter().filter_map(|(slot, _)| self.cover_key(slot)).collect();
        let (_, slot) = self.cover.get_or_init(all).range((tag, 0)..=(tag, u32::MAX)).next()?;
        Some(ShapeId(self.all.key(*slot)))
    }

    fn cover_key(&self, slot: u32) -> Option<(u64, u32)> {
        let shape = self.all.get(slot)?;
        shape.material.map(|_| (shape.properties.tag, slot))
    }

    /// Call before a shape is redefined or removed.
    fn forget_cover(&mut self, slot: u32) {
        if let Some((key, cover)) = self.cover_key(slot).zip(self.cover.get_mut()) {
            cover.remove(&key);
        }
    }

    /// The shapes that an attack with this mask can hit, each with its slot.
    pub(crate) fn matching(&self, mask: u32) -> impl Iterator<Item = (u32, &Shape)> {
        self.all.iter().filter(move |(_, shape)| shape.properties.mask & mask != 0)
    }

    /// The fraction of a segment at which it first meets a shape, and that shape's slot. `meets`
    /// is given each shape on the way, with its id and fraction, and may turn it down.
    #[inline]
    pub(crate) fn cast(
        &mut self,
        [from, to]: [Vec2; 2],
        mask: u32,
        meets: impl Fn(ShapeId, &Shape, f32) -> bool,
    ) -> Option<(f32, u32)> {
        if self.all.count() == 0 {
            return None;
        }
        self.update_index();
        self.index.first_along([from, to], |slot| {
            let shape = Some(&self.all[slot]).filter(|shape| shape.properties.mask & mask != 0)?;
            let fraction = shape.outline.sweep(from, to - from, 0.0)?;
            meets(ShapeId(self.all.key(slot)), shape, fraction).then_some(fraction)
        })
    }

    /// Replaces `slots` with those of the shapes that are nearer than `range` to a point.
    pub(crate) fn collect_near(
        &mut self,
        point: Vec2,
        range: f32,
        mask: u32,
        slots: &mut Vec<u32>,
    ) {
        self.update_index();
        slots.clear();
        self.index.for_each_near(Bounds::around(point, point).grown(range), |slot| {
            let shape = &self.all[slot];
            if shape.properties.mask & mask != 0 && shape.outline.nearest(point).0 < range {
                slots.push(slot);
            }
        });
    }

    #[inline]
    fn update_index(&mut self) {
        if std::mem::take(&mut self.stale.all) {
            (0..self.all.end().max(self.index.end())).for_each(|slot| self.stale.insert(slot));
        }
        while let Some(slot) = self.stale.pop() {
            self.index.update(slot, self.all.get(slot).map(|shape| shape.outline.bounds()));
        }
    }

    pub(crate) fn check_room(&self, wanted: u32) -> Result<()> {
        if self.all.room() < wanted {
            return Err(Error::full("hit shapes", self.all.capacity(), "hits.shape_capacity"));
        }
        Ok(())
    }

    /// `material` is that of `def`, which the caller has looked up.
    pub(crate) fn add(
        &mut self,
        def: ShapeDef,
        material: Option<MaterialId>,
        frame: Frame,
    ) -> Result<ShapeId> {
        let (outline, properties) = (Outline::new(def.geometry, frame)?, def.properties);
        self.check_room(1)?;
        let key =
            self.all.insert(Shape { outline, properties, armour: None, stepped: false, material });
        self.mark_redefined(key.index);
        Ok(ShapeId(key))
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
            self.stale.insert(slot);
        }
    }

    /// Keeps the shape's id and armour. The change does not count as treading on debris.
    pub(crate) fn redefine(
        &mut self,
        shape: ShapeId,
        def: ShapeDef,
        material: Option<MaterialId>,
        frame: Frame,
    ) -> Result<()> {
        let (slot, outline) = (self.slot(shape)?, Outline::new(def.geometry, frame)?);
        let (properties, armour) = (def.properties, self.all[slot].armour);
        self.forget_cover(slot);
        self.all[slot] = Shape { outline, properties, armour, stepped: false, material };
        self.mark_redefined(slot);
        Ok(())
    }

    pub(crate) fn remove(&mut self, shape: ShapeId) -> Result<()> {
        let slot = self.slot(shape)?;
        self.forget_cover(slot);
        self.all.remove(slot);
        self.mark_redefined(slot);
        Ok(())
    }

    fn mark_redefined(&mut self, slot: u32) {
        self.regrouped = true;
        self.stale.insert(slot);
        if let Some((key, cover)) = self.cover_key(slot).zip(self.cover.get_mut()) {
            cover.insert(key);
        }
    }

    /// Call after replacing `all`, so that the caches are rebuilt.
    pub(crate) fn mark_replaced(&mut self) {
        (self.any_stepped, self.regrouped, self.stale.all) = (true, true, true);
        self.cover.take();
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
