//! The meshes that are in a level, and finding the triangles of all of them.

use std::sync::Arc;

use woundline_core::{
    Error, ErrorKind, Result,
    arena::Arena,
    define_id,
    digest::Digest,
    format::hashed_pool,
    math::{self, Vec3},
};

use super::{
    aabb::{Aabb, Clearing},
    mesh::{MAX_TRIANGLES, Mesh},
    triangle::Triangle,
};
use crate::{
    index::{Bounds, Index},
    terrain::{Material, MaterialId, find_material},
};

define_id! {
    /// A mesh in a level.
    MeshId
}

/// The most meshes in a level.
pub(super) const MAX_MESHES: u32 = 16_384;

/// Up to this many slots, trying each is faster than the index.
const FEW: u32 = 4;

#[derive(Clone)]
struct Piece {
    mesh: Mesh,
    /// For each of the mesh's kinds.
    materials: Arc<[MaterialId]>,
}

/// A triangle of the level.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    pub(crate) triangle: Triangle,
    pub(crate) mesh: MeshId,
    pub(crate) number: u32,
    pub(crate) material: MaterialId,
}

pub(crate) struct Pieces {
    /// The digest of the mesh in each slot, which is all that is stored and hashed.
    pub(super) digests: Arena<u64>,
    by_slot: Vec<Option<Piece>>,
    /// By their shadows on the ground.
    index: Index,
    pub(super) triangles: u32,
    /// Around every mesh that it holds.
    pub(super) bounds: Aabb,
}

/// Refuses more meshes or triangles than a level may have.
pub fn check_level_size(meshes: usize, triangles: u64) -> Result<()> {
    let counts = [("meshes", meshes as u64, MAX_MESHES), ("triangles", triangles, MAX_TRIANGLES)];
    match counts.into_iter().find(|(_, count, most)| *count > u64::from(*most)) {
        Some((what, count, most)) => Err(Error::new(
            ErrorKind::Limit,
            format!("a level of {count} {what} is past the limit of {most}"),
        )),
        None => Ok(()),
    }
}

impl Pieces {
    pub(super) fn new() -> Result<Self> {
        let (digests, index) = (Arena::new(MAX_MESHES)?, Index::new(MAX_MESHES)?);
        Ok(Self { digests, by_slot: Vec::new(), index, triangles: 0, bounds: Aabb::EMPTY })
    }

    pub(super) fn digest(&self) -> u64 {
        Digest::default().value(&hashed_pool(&self.digests)).finish()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (MeshId, &Mesh)> {
        let used =
            (0..).zip(&self.by_slot).filter_map(|(slot, piece)| Some((slot, piece.as_ref()?)));
        used.map(|(slot, piece)| (MeshId(self.digests.key(slot)), &piece.mesh))
    }

    pub(super) fn get(&self, id: MeshId) -> Result<&Mesh> {
        let piece =
            self.digests.resolve(id.0).and_then(|slot| self.by_slot[slot as usize].as_ref());
        let stale = || Error::new(ErrorKind::StaleId, "stale mesh id: the mesh is gone");
        piece.map(|piece| &piece.mesh).ok_or_else(stale)
    }

    fn piece_of(&self, mesh: &Mesh, materials: &[Material]) -> Result<Piece> {
        check_level_size(0, u64::from(self.triangles) + mesh.triangles().len() as u64)?;
        let ids = mesh.materials().iter().map(|name| find_material(materials, name));
        Ok(Piece { mesh: mesh.clone(), materials: ids.collect::<Result<_>>()? })
    }

    pub(crate) fn add(&mut self, mesh: &Mesh, materials: &[Material]) -> Result<MeshId> {
        check_level_size((MAX_MESHES - self.digests.room()) as usize + 1, 0)?;
        let piece = self.piece_of(mesh, materials)?;
        let key = self.digests.insert(mesh.digest());
        self.put(key.index, Some(piece));
        Ok(MeshId(key))
    }

    /// Gives a slot that was read from a file its mesh.
    pub(super) fn restore(&mut self, slot: u32, mesh: &Mesh, materials: &[Material]) -> Result<()> {
        self.piece_of(mesh, materials).map(|piece| self.put(slot, Some(piece)))
    }

    /// Returns the box that it took up.
    pub(crate) fn remove(&mut self, id: MeshId) -> Result<Aabb> {
        let bounds = self.get(id)?.tree().bounds;
        self.digests.remove(id.index());
        self.put(id.index(), None);
        self.refresh_bounds();
        Ok(bounds)
    }

    fn refresh_bounds(&mut self) {
        self.bounds = self.iter().fold(Aabb::EMPTY, |all, (_, mesh)| all.union(mesh.tree().bounds));
    }

    fn put(&mut self, slot: u32, new: Option<Piece>) {
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize(slot as usize + 1, None);
        }
        let size = |piece: &Option<Piece>| {
            piece.as_ref().map_or(0, |piece| piece.mesh.triangles().len() as u32)
        };
        self.triangles = self.triangles + size(&new) - size(&self.by_slot[slot as usize]);
        let bounds =
            new.as_ref().map(|piece| piece.mesh.tree().bounds).filter(|it| *it != Aabb::EMPTY);
        self.index.update(slot, bounds.map(|bounds| Bounds::shadow(bounds.low, bounds.high)));
        self.bounds = self.bounds.union(bounds.unwrap_or(Aabb::EMPTY));
        self.by_slot[slot as usize] = new;
    }

    /// Returns whether any mesh differed.
    pub(super) fn copy_from(&mut self, other: &Self) -> bool {
        let mut differed = false;
        for slot in 0..self.digests.end().max(other.digests.end()) {
            if self.digests.get(slot) != other.digests.get(slot) {
                self.put(slot, other.by_slot.get(slot as usize).cloned().flatten());
                differed = true;
            }
        }
        self.digests.copy_from(&other.digests);
        self.bounds = other.bounds;
        differed
    }

    #[inline(always)]
    fn sheet(&self, slot: u32, piece: &Piece, found: super::tree::Found) -> Sheet {
        let (mesh, material) =
            (MeshId(self.digests.key(slot)), piece.materials[usize::from(found.kind)]);
        Sheet { triangle: found.triangle, mesh, number: found.number, material }
    }

    /// Visits the pieces that may touch a box.
    #[inline]
    fn for_each_near(&self, area: Aabb, mut visit: impl FnMut(u32, &Piece)) {
        let mut each = |slot: u32| {
            let piece = self.by_slot[slot as usize].as_ref();
            piece
                .filter(|piece| piece.mesh.tree().bounds.touches(&area))
                .into_iter()
                .for_each(|piece| visit(slot, piece));
        };
        if self.by_slot.len() as u32 <= FEW {
            (0..self.by_slot.len() as u32).for_each(each);
        } else if area.touches(&self.bounds) {
            let (low, high) = (area.low.max(self.bounds.low), area.high.min(self.bounds.high));
            self.index.for_each_near(Bounds::shadow(low, high), &mut each);
        }
    }

    /// The first triangle that a segment crosses, and the fraction at which it does. `counts` is given
    /// each one's material and fraction. A tie goes to the lower slot, and then to the lower number.
    #[inline]
    pub(crate) fn first_crossing(
        &self,
        [from, to]: [Vec3; 2],
        counts: impl Fn(MaterialId, f64) -> bool,
    ) -> Option<(f64, Sheet)> {
        let (area, mut first) = (Aabb::around(from, to), None::<(f64, Sheet)>);
        let mut try_piece = |slot: u32| {
            let piece = self.by_slot[slot as usize].as_ref()?;
            let tree = Some(piece.mesh.tree()).filter(|tree| tree.bounds.touches(&area))?;
            let is_counted =
                |kind: u8, fraction: f64| counts(piece.materials[usize::from(kind)], fraction);
            let (fraction, found) = tree.first_crossing([from, to], is_counted)?;
            if first.is_none_or(|(best, sheet)| (fraction, slot) < (best, sheet.mesh.index())) {
                first = Some((fraction, self.sheet(slot, piece, found)));
            }
            Some(fraction as f32)
        };
        if self.by_slot.len() as u32 <= FEW {
            (0..self.by_slot.len() as u32).for_each(|slot| _ = try_piece(slot));
        } else {
            // Told of no hit, the index walks the whole segment, so its rounding decides nothing.
            let span = self.bounds.grown(1.0).clip(from, to - from)?;
            let ends = span.map(|fraction| Bounds::on_ground(from + (to - from) * fraction));
            let mut tried = [u32::MAX; 8];
            self.index.first_along(ends, |slot| {
                if std::mem::replace(&mut tried[slot as usize % 8], slot) != slot {
                    try_piece(slot);
                }
                None
            });
        }
        first
    }

    /// Cuts a clearing down until it holds no triangle. Returns false if it cannot.
    #[inline]
    pub(super) fn clear(&self, clearing: &mut Clearing) -> bool {
        let mut is_open = true;
        self.for_each_near(clearing.open, |_, piece| {
            is_open = is_open && piece.mesh.tree().clear(clearing)
        });
        is_open
    }

    /// Visits, for each mesh, its nearest triangle within `range` whose material `counts`, with the
    /// nearest point of that triangle.
    pub(crate) fn for_each_nearest(
        &self,
        (point, range): (Vec3, f32),
        counts: impl Fn(MaterialId) -> bool,
        mut visit: impl FnMut(Vec3, Sheet),
    ) {
        self.for_each_near(Aabb::around(point, point).grown(range), |slot, piece| {
            let is_counted = |kind: u8| counts(piece.materials[usize::from(kind)]);
            if let Some((nearest, found)) = piece.mesh.tree().nearest(point, range, is_counted) {
                visit(math::snap3(nearest), self.sheet(slot, piece, found));
            }
        });
    }
}
