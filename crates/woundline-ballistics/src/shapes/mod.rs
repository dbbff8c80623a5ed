//! The hit shapes that the game registers and moves.

mod def;
mod form;
mod geometry;
mod grid;
mod groups;
mod history;
mod runs;
mod sweep;
mod volume;

use std::{collections::BTreeSet, sync::OnceLock};

use woundline_core::{
    Error, ErrorKind, Result,
    arena::Arena,
    define_id,
    math::{Vec2, Vec3},
    memory,
};

pub use def::ShapeDef;
pub(crate) use def::{Group, Properties};
pub use form::AnyGeometry;
pub(crate) use form::Form;
pub use geometry::Geometry;
pub(crate) use geometry::Outline;
pub(crate) use grid::Grid;
use groups::Groups;
pub(crate) use history::{History, Place};
pub use history::{MAX_HISTORY_S, Moment, PartTurn, PastShape, TELEPORT_MPS};
pub use sweep::{ShapeHit, Sweep};
pub use volume::Geometry3d;
pub(crate) use volume::Volume;
pub use woundline_core::armour::Armour;

use crate::{
    index::{Bounds, Index, Stale},
    level::Aabb,
    terrain::{Frame, MaterialId},
};

define_id! {
    /// A hit shape.
    ShapeId
}

#[derive(Clone)]
pub(crate) struct Shape {
    /// In a 3D world, the shadow of its volume on the ground.
    pub(crate) outline: Outline,
    pub(crate) properties: Properties,
    pub(crate) armour: Option<Armour>,
    /// Whether it treads, and has moved since the last tick.
    pub(crate) stepped: bool,
    pub(crate) material: Option<MaterialId>,
}

pub(crate) struct Shapes {
    pub(crate) all: Arena<Shape>,
    /// By slot, in a 3D world. It is kept apart so that a 2D world does not pay for it.
    pub(crate) volumes: Vec<Option<Volume>>,
    /// The index lists each shape as this much larger, so that it finds one that a shard grazes.
    margin: f32,
    /// A cache: the box around all the volumes.
    extent: Aabb,
    /// Whether any shape has `stepped` set, so that most ticks need not look.
    pub(crate) any_stepped: bool,
    /// A cache, which filling the grid brings up to date.
    groups: Groups,
    /// Whether any shape has changed since the grid or the extent was made.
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
        let (all, groups) = (Arena::new(capacity)?, Groups::new(capacity)?);
        let (index, stale) = (Index::new(capacity)?, Stale::new(capacity)?);
        Ok(Self {
            all,
            volumes: Vec::new(),
            margin: 0.0,
            extent: Aabb::EMPTY,
            any_stepped: false,
            groups,
            moved: false,
            index,
            stale,
            cover: OnceLock::new(),
        })
    }

    /// Readies it for a 3D world whose shards have at most this radius, or with `None` for a 2D one.
    pub(crate) fn set_depth(&mut self, radius: Option<f32>) -> Result<()> {
        self.volumes = memory::reserved(radius.map_or(0, |_| self.all.capacity()))?;
        self.margin = radius.unwrap_or(0.0);
        Ok(())
    }

    #[inline]
    pub(crate) fn form(&self, slot: u32) -> Form<'_> {
        match self.volumes.get(slot as usize) {
            Some(Some(volume)) => Form::Solid(volume),
            _ => Form::Flat(&self.all[slot].outline),
        }
    }

    /// Where the index looks for a point.
    #[inline]
    fn in_index(&self, point: Vec3) -> Vec2 {
        if self.volumes.is_empty() { point.truncate() } else { Bounds::on_ground(point) }
    }

    pub(crate) fn put_volume(&mut self, slot: u32, volume: Option<Volume>) {
        if volume.is_some() && self.volumes.len() <= slot as usize {
            self.volumes.resize(slot as usize + 1, None);
        }
        if let Some(own) = self.volumes.get_mut(slot as usize) {
            *own = volume;
        }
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
    /// is given each shape on the way, with its id, form and fraction, and may turn it down.
    #[inline]
    pub(crate) fn cast(
        &mut self,
        path: [Vec3; 2],
        mask: u32,
        meets: impl Fn(ShapeId, &Shape, Form<'_>, f32) -> bool,
    ) -> Option<(f32, u32)> {
        if self.all.count() == 0 {
            return None;
        }
        self.update_index();
        self.cast_ball(path, 0.0, mask, meets)
    }

    /// As [`cast`](Self::cast), with a radius of at most the margin. The index must be up to date.
    #[inline]
    pub(crate) fn cast_ball(
        &self,
        [from, to]: [Vec3; 2],
        radius: f32,
        mask: u32,
        meets: impl Fn(ShapeId, &Shape, Form<'_>, f32) -> bool,
    ) -> Option<(f32, u32)> {
        self.index.first_along([self.in_index(from), self.in_index(to)], |slot| {
            let shape = Some(&self.all[slot]).filter(|shape| shape.properties.mask & mask != 0)?;
            let form = self.form(slot);
            let fraction = form.sweep(from, to - from, radius)?;
            meets(ShapeId(self.all.key(slot)), shape, form, fraction).then_some(fraction)
        })
    }

    /// Replaces `slots` with those of the shapes that are nearer than `range` to a point.
    pub(crate) fn collect_near(
        &mut self,
        point: Vec3,
        range: f32,
        mask: u32,
        slots: &mut Vec<u32>,
    ) {
        self.update_index();
        slots.clear();
        let is_near = |slot: &u32| {
            self.all[*slot].properties.mask & mask != 0 && self.form(*slot).nearest(point).0 < range
        };
        // Across a great range there are fewer shapes than cells.
        if range * range > 16.0 * self.all.end() as f32 {
            return slots.extend(self.all.iter().map(|(slot, _)| slot).filter(is_near));
        }
        let area = Bounds::around(self.in_index(point), self.in_index(point)).grown(range);
        self.index.for_each_near(area, |slot| slots.extend(Some(slot).filter(is_near)));
    }

    #[inline]
    pub(crate) fn update_index(&mut self) {
        if std::mem::take(&mut self.stale.all) {
            (0..self.all.end().max(self.index.end())).for_each(|slot| self.stale.insert(slot));
        }
        while let Some(slot) = self.stale.pop() {
            self.index.update(
                slot,
                self.all.get(slot).map(|shape| shape.outline.bounds().grown(self.margin)),
            );
        }
    }

    /// Brings the index up to date in a 3D world, and returns the box outside which no shard meets a shape.
    pub(crate) fn index_volumes(&mut self) -> Aabb {
        self.update_index();
        if std::mem::take(&mut self.moved) {
            let each = self
                .volumes
                .iter()
                .flatten()
                .map(|volume| volume.bounds().grown(self.margin + 0.02));
            self.extent = each.fold(Aabb::EMPTY, Aabb::union);
        }
        self.extent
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
        let ((outline, volume), properties) = (def.geometry.resolve(frame)?, def.properties);
        self.check_room(1)?;
        let key =
            self.all.insert(Shape { outline, properties, armour: None, stepped: false, material });
        self.put_volume(key.index, volume);
        self.mark_redefined(key.index);
        Ok(ShapeId(key))
    }

    pub(crate) fn place(
        &mut self,
        shape: ShapeId,
        geometry: AnyGeometry,
        frame: Frame,
    ) -> Result<()> {
        let (slot, (outline, volume)) = (self.slot(shape)?, geometry.resolve(frame)?);
        self.set_form(slot, outline, volume);
        Ok(())
    }

    /// Moves a live shape without turning it, to a centre in tiles that its owner has checked.
    #[inline]
    pub(crate) fn recentre(&mut self, shape: ShapeId, centre: Vec3) {
        let slot = shape.index();
        let outline = Outline { centre: self.in_index(centre).into(), ..self.all[slot].outline };
        let volume = self
            .volumes
            .get(slot as usize)
            .and_then(|volume| Some(Volume { centre, ..(*volume)? }));
        self.set_form(slot, outline, volume);
    }

    #[inline]
    fn set_form(&mut self, slot: u32, outline: Outline, volume: Option<Volume>) {
        let shape = &mut self.all[slot];
        if shape.outline != outline || (volume.is_some() && self.volumes[slot as usize] != volume) {
            shape.outline = outline;
            shape.stepped = shape.properties.treads;
            self.any_stepped |= shape.stepped;
            self.moved = true;
            self.stale.insert(slot);
            self.put_volume(slot, volume);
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
        let (slot, (outline, volume)) = (self.slot(shape)?, def.geometry.resolve(frame)?);
        let (properties, armour) = (def.properties, self.all[slot].armour);
        self.forget_cover(slot);
        self.all[slot] = Shape { outline, properties, armour, stepped: false, material };
        self.put_volume(slot, volume);
        self.mark_redefined(slot);
        Ok(())
    }

    pub(crate) fn remove(&mut self, shape: ShapeId) -> Result<()> {
        let slot = self.slot(shape)?;
        self.forget_cover(slot);
        self.all.remove(slot);
        self.put_volume(slot, None);
        self.mark_redefined(slot);
        Ok(())
    }

    fn mark_redefined(&mut self, slot: u32) {
        self.moved = true;
        self.groups.stale.insert(slot);
        self.stale.insert(slot);
        if let Some((key, cover)) = self.cover_key(slot).zip(self.cover.get_mut()) {
            cover.insert(key);
        }
    }

    /// Call after replacing `all`, so that the caches are rebuilt.
    pub(crate) fn mark_replaced(&mut self) {
        (self.any_stepped, self.moved) = (true, true);
        (self.stale.all, self.groups.stale.all) = (true, true);
        self.cover.take();
    }

    /// Call after replacing the grid, so that it is filled again.
    pub(crate) fn mark_grid_replaced(&mut self) {
        self.moved = true;
    }

    /// Brings `grid` up to date, if any shape has changed.
    pub(crate) fn index_into(&mut self, grid: &mut Grid) {
        if std::mem::take(&mut self.moved) {
            self.groups.update(&self.all);
            grid.rebuild(self);
        }
    }
}
