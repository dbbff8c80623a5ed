//! The voxels, in bricks of 8 × 8 × 8. A brick that is all of one undamaged material takes no memory.

use std::iter;

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Result,
    codec::ensure,
    digest::Digest,
    math::{self, IVec3, Vec3, ivec3},
    memory,
};

use super::{
    aabb::{Aabb, Clearing},
    grid::{VoxelBox, VoxelGrid, cells_between, including, signed},
    walk::{Entered, Walk},
};
use crate::terrain::{MaterialId, Tile};

const SHIFT: i32 = 3;
const SIDE: i32 = 1 << SHIFT;
const VOLUME: usize = 1 << (3 * SHIFT);

/// An entry of the table below this is the material of a uniform brick. Any other is this plus an
/// index into the mixed bricks.
const MIXED: u32 = 256;

/// How many uniform bricks a step can damage without allocating.
const SPARE_BRICKS: usize = 256;

#[derive(Clone)]
struct Brick {
    materials: [u8; VOLUME],
    damage: [u16; VOLUME],
    /// The sum of each voxel's content times its weight, so that a write updates it.
    digest: u64,
}

/// One brick's voxels, each after the number of times that it repeats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BrickRuns {
    pub(crate) index: u32,
    pub(crate) runs: Vec<(u16, Tile)>,
}

fn content(tile: Tile) -> u64 {
    match u64::from(tile.material.0) << 16 | u64::from(tile.damage) {
        0 => 0,
        content => Digest::default().word(content).finish(),
    }
}

fn weight(place: usize) -> u64 {
    Digest::default().word(place as u64).finish() | 1
}

#[inline]
fn place_in_brick(cell: IVec3) -> usize {
    let at = cell & (SIDE - 1);
    ((at.y * SIDE + at.z) * SIDE + at.x) as usize
}

pub(crate) struct Voxels {
    pub(crate) size: IVec3,
    pub(crate) origin: Vec3,
    pub(crate) voxel_m: f32,
    /// In bricks.
    across: IVec3,
    table: Vec<u32>,
    bricks: Vec<Brick>,
    free: Vec<u32>,
    /// How many voxels there are of each material but air.
    counts: [u32; 256],
    sum_of_weights: u64,
    digest: u64,
}

impl Voxels {
    pub(super) fn new(grid: VoxelGrid, usual_voxel_m: f32) -> Result<Self> {
        grid.check(usual_voxel_m)?;
        let size = signed(grid.size);
        let across: IVec3 = (size + (SIDE - 1)) >> SHIFT;
        Ok(Self {
            size,
            origin: math::snap3(grid.origin.into()),
            voxel_m: grid.voxel_m.unwrap_or(usual_voxel_m),
            across,
            table: memory::zeroed(across.element_product() as u32)?,
            bricks: Vec::new(),
            free: Vec::new(),
            counts: [0; _],
            sum_of_weights: (0..VOLUME).map(weight).fold(0, u64::wrapping_add),
            digest: 0,
        })
    }

    pub(crate) fn grid(&self) -> VoxelGrid {
        let size = super::grid::unsigned(self.size);
        VoxelGrid { size, voxel_m: Some(self.voxel_m), origin: self.origin.into() }
    }

    pub(super) fn bounds(&self) -> Aabb {
        match self.table.is_empty() {
            true => Aabb::EMPTY,
            false => self.bounds_of([IVec3::ZERO, self.size - 1]),
        }
    }

    /// The space that the cells between two corners fill.
    #[inline]
    pub(crate) fn bounds_of(&self, [low, high]: [IVec3; 2]) -> Aabb {
        let corner = |cell: IVec3| self.origin + cell.as_vec3() * self.voxel_m;
        Aabb { low: corner(low), high: corner(high + 1) }
    }

    #[inline]
    pub(crate) fn in_cells(&self, point: Vec3) -> Vec3 {
        (point - self.origin) / self.voxel_m
    }

    pub(super) fn count(&self, material: MaterialId) -> u32 {
        self.counts[material.index()]
    }

    #[inline]
    pub(crate) fn is_all_air(&self) -> bool {
        self.digest == 0
    }

    pub(super) fn digest(&self) -> u64 {
        Digest::default().value(&self.grid()).word(self.digest).finish()
    }

    #[inline]
    fn brick_index(&self, brick: IVec3) -> Option<usize> {
        let is_inside = (brick.cmpge(IVec3::ZERO) & brick.cmplt(self.across)).all();
        is_inside.then(|| ((brick.y * self.across.z + brick.z) * self.across.x + brick.x) as usize)
    }

    /// The first and last cells of a brick. They may lie past the edge of the grid.
    pub(crate) fn brick_corners(&self, index: u32) -> [IVec3; 2] {
        let (index, IVec3 { x, z, .. }) = (index as i32, self.across);
        let first = ivec3(index % x, index / (x * z), index / x % z) * SIDE;
        [first, first + (SIDE - 1)]
    }

    /// The bricks that hold the cells between two corners.
    pub(crate) fn bricks_under(&self, [low, high]: [IVec3; 2]) -> impl Iterator<Item = u32> {
        let corners = [(low >> SHIFT).max(IVec3::ZERO), (high >> SHIFT).min(self.across - 1)];
        cells_between(corners).filter_map(|brick| Some(self.brick_index(brick)? as u32))
    }

    pub(crate) fn brick_count(&self) -> u32 {
        self.table.len() as u32
    }

    /// It is 0 for a brick of air, and the same whether the brick is held as uniform or not.
    pub(crate) fn brick_digest(&self, index: u32) -> u64 {
        let contents = match self.table[index as usize] {
            0 => 0,
            entry @ MIXED.. => self.bricks[(entry - MIXED) as usize].digest,
            entry => content(Tile::new(MaterialId(entry as u8))).wrapping_mul(self.sum_of_weights),
        };
        if contents == 0 { 0 } else { Digest::default().word(index.into()).word(contents).finish() }
    }

    #[inline]
    fn tile_in(&self, entry: u32, place: usize) -> Tile {
        match entry.checked_sub(MIXED).map(|index| &self.bricks[index as usize]) {
            Some(brick) => {
                Tile::new(MaterialId(brick.materials[place])).damaged(brick.damage[place])
            }
            None => Tile::new(MaterialId(entry as u8)),
        }
    }

    /// Outside the grid there is air.
    #[inline]
    pub(crate) fn tile(&self, cell: IVec3) -> Tile {
        let entry = self.brick_index(cell >> SHIFT).map_or(0, |index| self.table[index]);
        self.tile_in(entry, place_in_brick(cell))
    }

    /// Changes one brick, and keeps the digest up to date. Returns whether it differs.
    fn edit(&mut self, index: u32, change: impl FnOnce(&mut Self)) -> bool {
        let before = self.brick_digest(index);
        change(self);
        let after = self.brick_digest(index);
        self.digest = self.digest.wrapping_sub(before).wrapping_add(after);
        before != after
    }

    fn put(&mut self, index: u32, place: usize, new: Tile) {
        let entry = self.table[index as usize];
        let old = self.tile_in(entry, place);
        if old == new {
            return;
        }
        if entry < MIXED {
            let digest = content(old).wrapping_mul(self.sum_of_weights);
            let brick = Brick { materials: [entry as u8; _], damage: [0; _], digest };
            let slot = self.free.pop().unwrap_or(self.bricks.len() as u32);
            match self.bricks.get_mut(slot as usize) {
                Some(freed) => *freed = brick,
                None => self.bricks.push(brick),
            }
            self.table[index as usize] = MIXED + slot;
        }
        let brick = &mut self.bricks[(self.table[index as usize] - MIXED) as usize];
        (brick.materials[place], brick.damage[place]) = (new.material.0, new.damage);
        let change = content(new).wrapping_sub(content(old));
        brick.digest = brick.digest.wrapping_add(change.wrapping_mul(weight(place)));
        self.recount(old.material, new.material, 1);
    }

    fn put_uniform(&mut self, index: u32, new: MaterialId) {
        let entry = std::mem::replace(&mut self.table[index as usize], new.0.into());
        if entry < MIXED {
            return self.recount(MaterialId(entry as u8), new, VOLUME as u32);
        }
        (0..VOLUME).for_each(|place| self.recount(self.tile_in(entry, place).material, new, 1));
        self.free.push(entry - MIXED);
    }

    fn recount(&mut self, old: MaterialId, new: MaterialId, count: u32) {
        self.counts[old.index()] -= if old == MaterialId::AIR { 0 } else { count };
        self.counts[new.index()] += if new == MaterialId::AIR { 0 } else { count };
    }

    /// Sets a cell of the grid, and returns whether it changed.
    pub(crate) fn set(&mut self, cell: IVec3, tile: Tile) -> bool {
        let index =
            self.brick_index(cell >> SHIFT).expect("writes are checked against the grid") as u32;
        self.edit(index, |voxels| voxels.put(index, place_in_brick(cell), tile))
    }

    /// Sets a box that has been checked, and returns whether anything changed.
    pub(crate) fn fill(&mut self, [low, high]: [IVec3; 2], tile: Tile) -> bool {
        let mut has_changed = false;
        for index in Vec::from_iter(self.bricks_under([low, high])) {
            let [first, last] = self.brick_corners(index);
            let part = [first.max(low), last.min(high)];
            has_changed |=
                self.edit(index, |voxels| match part == [first, last] && tile.damage == 0 {
                    true => voxels.put_uniform(index, tile.material),
                    false => cells_between(part)
                        .for_each(|cell| voxels.put(index, place_in_brick(cell), tile)),
                });
        }
        has_changed
    }

    /// Makes room for the bricks that a step may damage.
    pub(crate) fn reserve(&mut self) {
        self.bricks.reserve(SPARE_BRICKS.min(self.table.len() - self.bricks.len()));
    }

    pub(crate) fn check_box(&self, area: VoxelBox) -> Result<()> {
        let size = super::grid::unsigned(self.size);
        let ends = [0, 1, 2].map(|axis| u64::from(area.first[axis]) + u64::from(area.size[axis]));
        if iter::zip(ends, size).any(|(end, side)| end > side.into()) {
            let ([x, y, z], [width, height, depth]) = (ends.map(|end| end.saturating_sub(1)), size);
            let why = format!(
                "the voxel {x},{y},{z} is outside the grid, which has {width} x {height} x {depth}"
            );
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        Ok(())
    }

    pub(crate) fn runs(&self, index: u32) -> BrickRuns {
        let (entry, mut runs) = (self.table[index as usize], Vec::<(u16, Tile)>::new());
        if entry < MIXED {
            return BrickRuns { index, runs: vec![(VOLUME as u16, self.tile_in(entry, 0))] };
        }
        for tile in (0..VOLUME).map(|place| self.tile_in(entry, place)) {
            match runs.last_mut() {
                Some((count, last)) if *last == tile => *count += 1,
                _ => runs.push((1, tile)),
            }
        }
        BrickRuns { index, runs }
    }

    /// Each brick that is not all air.
    pub(crate) fn all_runs(&self) -> Vec<BrickRuns> {
        let used = (0..self.brick_count()).filter(|index| self.brick_digest(*index) != 0);
        used.map(|index| self.runs(index)).collect()
    }

    /// Sets a brick from a file or a message, whose tiles have been checked. Returns whether it changed.
    pub(crate) fn overwrite(&mut self, &BrickRuns { index, ref runs }: &BrickRuns) -> Result<bool> {
        let count: usize = runs.iter().map(|(count, _)| usize::from(*count)).sum();
        ensure(index < self.brick_count() && count == VOLUME, "a brick of voxels is out of range")?;
        let tiles = || runs.iter().flat_map(|(count, tile)| iter::repeat_n(*tile, (*count).into()));
        let corners = self.brick_corners(index);
        let fits =
            |(cell, tile): (IVec3, Tile)| cell.cmplt(self.size).all() || tile == Tile::default();
        let is_inside =
            corners[1].cmplt(self.size).all() || cells_between(corners).zip(tiles()).all(fits);
        ensure(is_inside, "a voxel is outside the grid")?;
        Ok(self.edit(index, |voxels| match runs[..] {
            [(_, Tile { material, damage: 0 })] => voxels.put_uniform(index, material),
            _ => tiles().enumerate().for_each(|(place, tile)| voxels.put(index, place, tile)),
        }))
    }

    /// Copies the voxels of the same grid, and returns the corners around those that differed.
    pub(super) fn copy_from(&mut self, other: &Self) -> Option<[IVec3; 2]> {
        let mut changed = None;
        for index in 0..self.brick_count() {
            if self.digest == other.digest {
                break;
            }
            if self.brick_digest(index) == other.brick_digest(index) {
                continue;
            }
            self.edit(index, |voxels| match other.table[index as usize] {
                entry @ MIXED.. => (0..VOLUME)
                    .for_each(|place| voxels.put(index, place, other.tile_in(entry, place))),
                entry => voxels.put_uniform(index, MaterialId(entry as u8)),
            });
            let [first, last] = self.brick_corners(index);
            changed = Some(including(Some(including(changed, first)), last.min(self.size - 1)));
        }
        changed
    }

    /// The first cell along a segment, from the one that holds its start, for which `stops` is true.
    /// Bricks of air are passed over.
    #[inline]
    pub(crate) fn first_along(
        &self,
        [from, to]: [Vec3; 2],
        mut stops: impl FnMut(Entered, MaterialId) -> bool,
    ) -> Option<(Entered, MaterialId)> {
        let (from, to) = (self.in_cells(from), self.in_cells(to));
        let (delta, ring) =
            (to - from, Aabb { low: Vec3::splat(-0.5), high: self.size.as_vec3() + 0.5 });
        // A far end is brought to the ring of cells around the grid, and then costs nothing.
        let [start, end] = ring.grown(1.0).clip(from, delta)?;
        let cell_at = |point: Vec3| math::floor3(point.clamp(ring.low, ring.high));
        let first = cell_at(if start == 0.0 { from } else { from + delta * start });
        let last = cell_at(if end == 1.0 { to } else { from + delta * end });

        let in_bricks = [from, delta].map(|each| each / SIDE as f32);
        let mut bricks = Walk::between(in_bricks, [first >> SHIFT, last >> SHIFT]);
        let mut entered = Entered { cell: first, normal: IVec3::ZERO, fraction: start };
        loop {
            // The cells on the two sides of a brick's face come from one point, so they are neighbours.
            let next = bricks.next().map(|brick| {
                let (low, cell) = (brick.cell * SIDE, math::floor3(from + delta * brick.fraction));
                let cell = cell.clamp(low, low + (SIDE - 1));
                let on_face = IVec3::select(brick.normal.cmpgt(IVec3::ZERO), low + (SIDE - 1), low);
                Entered {
                    cell: IVec3::select(brick.normal.cmpeq(IVec3::ZERO), cell, on_face),
                    ..brick
                }
            });
            let entry =
                self.brick_index(entered.cell >> SHIFT).map_or(0, |index| self.table[index]);
            if entry != 0 {
                let exit = next.map_or(last, |next| next.cell + next.normal);
                for each in
                    iter::once(entered).chain(Walk::between([from, delta], [entered.cell, exit]))
                {
                    let material = self.tile_in(entry, place_in_brick(each.cell)).material;
                    if material != MaterialId::AIR && stops(each, material) {
                        return Some((each, material));
                    }
                }
            }
            entered = next?;
        }
    }

    /// Cuts a clearing down until it holds only bricks of air. Returns false if it cannot.
    pub(super) fn clear(&self, clearing: &mut Clearing, margin: f32) -> bool {
        let Aabb { low, high } = clearing.open.grown(margin);
        let corners = [low, high].map(|corner| math::floor3(self.in_cells(corner)));
        self.bricks_under(corners).filter(|index| self.table[*index as usize] != 0).all(|index| {
            let brick = self.bounds_of(self.brick_corners(index)).grown(margin);
            !brick.touches(&clearing.open) || clearing.exclude(&brick, 0.0)
        })
    }
}
