//! The tiles of a 2D world or the level of a 3D one, as the systems ask about them. Everything here
//! takes three coordinates, so that a system is written once. Tiles run endlessly along z.

use arrayvec::ArrayVec;
use woundline_core::{
    Result,
    math::{self, IVec2, IVec3, Vec3},
    point::Point,
};

use crate::{
    level::{Aabb, Level, LevelElement, Surface, skin_at},
    settings::MaterialKind,
    terrain::{ClearPieces, Face, Frame, Material, MaterialId, SKIN, Terrain, Tile, Walk},
};

/// The tiles or the level of a world.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    /// In a 3D world it has no tiles, and still holds the materials.
    pub(crate) terrain: &'a Terrain,
    pub(crate) level: Option<&'a Level>,
}

/// A straight path through one tile, voxel or triangle.
pub(crate) struct Chord {
    /// The outward normal of the surface, if the path came to it from outside the wall or the water.
    pub(crate) entry: Option<Vec3>,
    /// How much of the material it crosses.
    pub(crate) length_m: f32,
    /// The point and the normal at which it comes out into the open, if it does.
    pub(crate) exit: Option<[Vec3; 2]>,
}

/// How a missile gets into or past a surface that it pierces.
pub(crate) struct Beyond {
    /// Where it goes on from: just inside a cell, or just past a triangle.
    pub(crate) point: Vec3,
    /// Triangles of other materials that lie on the surface, as paint does on a wall, each with the
    /// length of it that is crossed.
    pub(crate) layers: ArrayVec<(MaterialId, f32), 4>,
}

impl Surface {
    /// A path in the plane of the tiles has met `face`. `z` is where it then is.
    #[inline]
    pub(crate) fn of_face(terrain: &Terrain, face: Face, z: f32) -> Self {
        Self {
            fraction: face.fraction,
            point: face.point.extend(z),
            normal: face.side.map_or(Vec3::ZERO, |side| side.normal().extend(0.0)),
            material: terrain.material(face.tile).map_or(MaterialId::AIR, |material| material.id),
            element: LevelElement::Voxel([face.tile.x as u32, face.tile.y as u32, 0]),
        }
    }
}

/// Out of line, so that a tile's lookup is small enough to go into every loop that has one.
#[inline(never)]
fn voxel_at(level: &Level, cell: IVec3) -> Tile {
    level.voxels.tile(cell)
}

impl<'a> Scenery<'a> {
    /// The tiles. A 3D world has one, of air.
    pub fn terrain(self) -> &'a Terrain {
        self.terrain
    }

    /// `None` in a 2D world.
    pub fn level(self) -> Option<&'a Level> {
        self.level
    }

    /// Whether a point is inside a solid tile or voxel.
    pub fn is_solid(self, point: Vec3) -> bool {
        self.medium(point).is_solid()
    }

    #[inline]
    pub(crate) fn frame(self) -> Frame {
        self.terrain.frame
    }

    #[inline]
    pub(crate) fn material(self, id: MaterialId) -> &'a Material {
        &self.terrain.materials()[id.index()]
    }

    /// The material of a tile or voxel. Off the map it is air.
    #[inline(always)]
    pub(crate) fn cell(self, cell: IVec3) -> &'a Material {
        match self.level {
            Some(level) => self.material(voxel_at(level, cell).material),
            None => self
                .terrain
                .material(cell.truncate())
                .unwrap_or_else(|| self.material(MaterialId::AIR)),
        }
    }

    #[inline(always)]
    pub(crate) fn cell_of(self, point: Vec3) -> IVec3 {
        match self.level {
            Some(level) => math::floor3(level.voxels.in_cells(point)),
            None => math::floor2(point.truncate()).extend(0),
        }
    }

    /// The kind of the tile or voxel that holds a point.
    #[inline]
    pub(crate) fn medium(self, point: Vec3) -> MaterialKind {
        match self.level {
            Some(level) if level.voxels.is_all_air() => MaterialKind::Empty,
            _ => self.cell(self.cell_of(point)).kind,
        }
    }

    /// The space that a cell fills. A tile's is flat.
    #[inline(always)]
    pub(crate) fn cell_bounds(self, cell: IVec3) -> Aabb {
        match self.level {
            Some(level) => level.voxels.bounds_of([cell; 2]),
            None => Aabb { low: cell.as_vec3(), high: cell.as_vec3() + Vec3::new(1.0, 1.0, 0.0) },
        }
    }

    /// The side of a cell, in tiles or metres.
    #[inline]
    pub(crate) fn cell_size(self) -> f32 {
        self.level.map_or(1.0, |level| level.voxels.voxel_m)
    }

    /// What is left of a cell's health, or `None` if it cannot be damaged.
    #[inline(always)]
    pub(crate) fn health(self, cell: IVec3) -> Option<u16> {
        let Some(level) = self.level else { return self.terrain.health(cell.truncate()) };
        let voxel = voxel_at(level, cell);
        Some(self.material(voxel.material).health? - voxel.damage)
    }

    /// The first solid, or with `liquids` also the first liquid, along a path. The cell that holds
    /// its start counts only if `starts_in` says so.
    #[inline]
    pub(crate) fn first_surface(
        self,
        [from, to]: [Vec3; 2],
        liquids: bool,
        starts_in: impl Fn(IVec3) -> bool,
    ) -> Option<Surface> {
        let counts = |material: &Material| {
            material.kind.is_solid() || (liquids && material.kind == MaterialKind::Liquid)
        };
        if let Some(level) = self.level {
            return level.first_surface([from, to], starts_in, counts);
        }
        let (start, end, first) = (from.truncate(), to.truncate(), self.cell_of(from));
        let skipped = (!starts_in(first)).then_some(first.truncate());
        let is_counted = |tile: IVec2| self.terrain.material(tile).is_some_and(counts);
        let face = self.terrain.first_tile([start, end], skipped, ClearPieces::NONE, is_counted)?;
        Some(Surface::of_face(self.terrain, face, from.z + (to.z - from.z) * face.fraction))
    }

    /// The first solid along a path, after the cell that holds its start.
    #[inline]
    pub(crate) fn first_solid(self, path: [Vec3; 2]) -> Option<Surface> {
        self.first_surface(path, false, |_| false)
    }

    /// The material of the first solid on a line of sight, which may start on a surface or in it.
    pub(crate) fn ray(self, [from, to]: [Vec3; 2]) -> Option<MaterialId> {
        match self.level {
            Some(level) => self
                .first_surface([level.open_side(from), to], false, |_| true)
                .map(|it| it.material),
            None => Some(
                self.terrain.material(self.terrain.ray(from.truncate(), to.truncate())?.tile)?.id,
            ),
        }
    }

    /// Where something that came from `from` may stay, at a surface that it has met.
    #[inline]
    pub(crate) fn stop_point(self, from: Vec3, surface: &Surface) -> Vec3 {
        self.level.map_or(surface.point, |level| level.if_reachable(from, surface.point))
    }

    /// Visits the cells of a path after its first, each with the fraction at which it is entered,
    /// until `visit` returns false. Returns whether it got to the end.
    #[inline(always)]
    pub(crate) fn walk(
        self,
        [from, to]: [Vec3; 2],
        mut visit: impl FnMut(IVec3, f32) -> bool,
    ) -> bool {
        match self.level {
            Some(level) => level.walk([from, to]).all(|each| visit(each.cell, each.fraction)),
            None => Walk::new(from.truncate(), to.truncate())
                .all(|each| visit(each.tile.extend(0), each.fraction)),
        }
    }

    /// `direction` has a length of 1. `crossed` is the cell that the missile last went into. A
    /// unit of length is `unit_m`, and a triangle is at most `sheet_m` thick.
    #[inline(always)]
    pub(crate) fn chord(
        self,
        surface: &Surface,
        direction: Vec3,
        crossed: Option<IVec3>,
        [unit_m, sheet_m]: [f32; 2],
    ) -> Chord {
        let (material, normal) = (self.material(surface.material), surface.normal);
        let Some(cell) = surface.cell() else {
            let length_m = material.cover.in_sheet_m(sheet_m, -direction.dot(normal));
            let far_side = surface.point - normal * (2.0 * skin_at(surface.point));
            let exit = material.kind.is_solid().then_some([far_side, Vec3::ZERO - normal]);
            return Chord { entry: Some(normal), length_m, exit };
        };
        let (behind, is_solid) =
            (cell + normal.as_ivec3(), |cell: IVec3| self.cell(cell).kind.is_solid());
        let entry = match self.cell(behind).kind {
            _ if normal == Vec3::ZERO => material.kind.is_solid().then_some(-direction),
            // It may have broken the cell behind it, and is in the wall all the same.
            MaterialKind::Empty => (crossed != Some(behind)).then_some(normal),
            kind => (!kind.is_solid() && kind != material.kind).then_some(normal),
        };
        let (bounds, start) = (self.cell_bounds(cell), self.inside(cell, surface.point));
        let ahead =
            Vec3::select(direction.cmpgt(Vec3::ZERO), bounds.high - start, start - bounds.low);
        let lengths = ahead / direction.abs().max(Vec3::splat(math::TINY));
        let axis = match self.level {
            Some(_) => lengths.min_position(),
            None => usize::from(lengths.x >= lengths.y),
        };
        let out = IVec3::AXES[axis] * if direction[axis] > 0.0 { 1 } else { -1 };
        // A wall that is drawn as a diagonal of cells has no thickness where their corners touch.
        let is_seam = normal != Vec3::ZERO
            && normal[axis] == 0.0
            && is_solid(behind + out)
            && !is_solid(behind)
            && !is_solid(cell + out);
        let length =
            if is_seam { math::max(lengths[axis], self.cell_size()) } else { lengths[axis] };
        let exit = (material.kind.is_solid() && !is_solid(cell + out)).then(|| {
            let point = (start + direction * length).max(bounds.low).min(bounds.high);
            [point + out.as_vec3() * SKIN, out.as_vec3()]
        });
        Chord {
            entry,
            length_m: length * unit_m * material.cover.fill(self.cell_size() * unit_m),
            exit,
        }
    }

    /// Takes a missile that came from `from` into or past a surface. `None` if it cannot get there.
    #[inline(always)]
    pub(crate) fn beyond(
        self,
        from: Vec3,
        surface: &Surface,
        direction: Vec3,
        sheet_m: f32,
    ) -> Option<Beyond> {
        let inside = surface.cell().map(|cell| self.inside(cell, surface.point));
        match self.level {
            Some(level) => self.beyond_in(level, [from, direction], surface, inside, sheet_m),
            None => Some(Beyond { point: inside?, layers: ArrayVec::new() }),
        }
    }

    /// In a level, triangles may lie on the surface. `inside` is the point within a voxel.
    fn beyond_in(
        self,
        level: &Level,
        [from, direction]: [Vec3; 2],
        surface: &Surface,
        inside: Option<Vec3>,
        sheet_m: f32,
    ) -> Option<Beyond> {
        let mut layers = ArrayVec::new();
        let near = Some(self.stop_point(from, surface)).filter(|near| *near == surface.point)?;
        let point = inside.unwrap_or_else(|| {
            let skin = skin_at(near);
            // Along its own line, unless that is so flat that it would pass something else.
            let along = direction * (2.0 * skin / math::max(-direction.dot(surface.normal), 0.25));
            near + along - surface.normal * math::max(2.0 * skin + along.dot(surface.normal), 0.0)
        });
        loop {
            let is_new = |id: MaterialId| {
                id != surface.material && layers.iter().all(|(known, _)| *known != id)
            };
            let Some((_, sheet)) = level.pieces.first_crossing([near, point], |id, _| is_new(id))
            else {
                return Some(Beyond { point, layers });
            };
            let sine = direction.dot(sheet.triangle.normal()).abs();
            let length_m = self.material(sheet.material).cover.in_sheet_m(sheet_m, sine);
            layers.try_push((sheet.material, length_m)).ok()?;
        }
    }

    /// The nearest point that is safely inside a cell.
    #[inline]
    fn inside(self, cell: IVec3, point: Vec3) -> Vec3 {
        let Some(level) = self.level else {
            let corner = cell.truncate().as_vec2();
            return point.truncate().clamp(corner + SKIN, corner + (1.0 - SKIN)).extend(point.z);
        };
        level.inside(cell, point)
    }

    /// The point just outside the nearest open face of a breakable cell, if `point` is inside that
    /// cell and within `depth` of the face.
    pub(crate) fn open_face_near(self, point: Vec3, depth: f32) -> Option<Vec3> {
        let cell = self.cell_of(point);
        self.health(cell)?;
        let Aabb { low, high } = self.cell_bounds(cell);
        let (below, above) = (point - low, self.cell_size() - (point - low));
        let faces = [
            (above.y, IVec3::Y),
            (below.x, IVec3::NEG_X),
            (above.x, IVec3::X),
            (below.y, IVec3::NEG_Y),
            (below.z, IVec3::NEG_Z),
            (above.z, IVec3::Z),
        ];
        let is_open = |cell: IVec3| {
            !self.cell(cell).kind.is_solid()
                && (self.level.is_some()
                    || (cell.z == 0 && self.terrain.index(cell.truncate()).is_some()))
        };
        let near =
            faces.into_iter().filter(|(gap, out)| *gap <= depth + SKIN && is_open(cell + *out));
        let (gap, out) = near.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
        Some(point + out.as_vec3() * (gap + self.level.map_or(SKIN, |_| skin_at(high))))
    }

    /// Checks a point from which something starts, and puts it on the open side of a surface. In
    /// 2D it must be on the map.
    pub(crate) fn start_point(self, point: Point) -> Result<Vec3> {
        let checked = point.checked("the point", self.level.is_some())?;
        match self.level {
            Some(level) => Ok(level.open_side(checked)),
            None => Ok(self.terrain.start_point(point.xy())?.extend(0.0)),
        }
    }

    /// As [`start_point`](Self::start_point), for something that may start off the map.
    pub(crate) fn start_anywhere(self, point: Point) -> Result<Vec3> {
        match (self.level, point) {
            (None, Point::Xy(point)) => Ok(self.terrain.start_anywhere(point)?.extend(0.0)),
            _ => self.start_point(point),
        }
    }
}
