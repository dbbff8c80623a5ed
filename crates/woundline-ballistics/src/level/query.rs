//! Segments cast against a level, and where whatever flies along one must stop.

use woundline_core::{
    Result,
    math::{self, IVec3, Vec3},
    point::Point,
};

use super::{Level, LevelElement, unsigned, walk::Walk};
use crate::terrain::{Material, MaterialId, SKIN};

/// How far from a surface a point on it is kept: several times what an `f32` resolves there.
#[inline(always)]
pub(crate) fn skin_at(point: Vec3) -> f32 {
    math::max(SKIN, point.abs().max_element() * (4.0 * f32::EPSILON))
}

/// Where a path meets a tile, a voxel or a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) fraction: f32,
    /// Just short of it, unless the path began inside it.
    pub(crate) point: Vec3,
    /// It faces the path, and is zero if the path began inside.
    pub(crate) normal: Vec3,
    pub(crate) material: MaterialId,
    /// A tile is the voxel with a z of 0.
    pub(crate) element: LevelElement,
}

impl Surface {
    /// What a report calls it, in a 2D world or in a 3D one.
    #[inline]
    pub(crate) fn tile_or_element(&self, is_3d: bool) -> (Option<[u32; 2]>, Option<LevelElement>) {
        match self.element {
            LevelElement::Voxel([x, y, _]) if !is_3d => (Some([x, y]), None),
            element => (None, Some(element)),
        }
    }

    /// The tile or voxel, unless it is a triangle.
    #[inline]
    pub(crate) fn cell(&self) -> Option<IVec3> {
        if let LevelElement::Voxel(voxel) = self.element {
            Some(super::signed(voxel))
        } else {
            None
        }
    }
}

/// Where a ray first meets something solid in a level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelCast {
    /// The share of the way that was free, from 0 to 1.
    pub fraction: f32,
    /// Where the ray ends, about a millimetre short of the surface.
    pub point: [f32; 3],
    /// The normal on the ray's side. It is zero if the ray began inside a voxel.
    pub normal: [f32; 3],
    /// The voxel or triangle.
    pub element: LevelElement,
    /// What it is made of.
    pub material: MaterialId,
}

impl Level {
    /// The first solid voxel or triangle from `from` to `to`. A start exactly on a surface is on its
    /// open side, which for a floor is above it.
    pub fn cast_ray(&self, from: [f32; 3], to: [f32; 3]) -> Result<Option<LevelCast>> {
        let from = self.open_side(Point::from(from).checked("the start of the ray", true)?);
        let to = math::snap3(Point::from(to).checked("the end of the ray", true)?);
        let surface = self.first_surface([from, to], |_| true, |material| material.kind.is_solid());
        Ok(surface.map(|Surface { fraction, point, normal, material, element }| LevelCast {
            fraction,
            point: point.into(),
            normal: normal.into(),
            element,
            material,
        }))
    }

    /// The first voxel or triangle whose material `counts`. The voxel that holds the start is met
    /// only if `starts_in` says so.
    #[inline]
    pub(crate) fn first_surface(
        &self,
        [from, to]: [Vec3; 2],
        starts_in: impl Fn(IVec3) -> bool,
        counts: impl Fn(&Material) -> bool,
    ) -> Option<Surface> {
        let is_counted = |material: MaterialId| counts(&self.materials[material.index()]);
        let delta = to - from;
        let sheet = self.pieces.first_crossing([from, to], |material, _| is_counted(material));
        let sheet = sheet.map(|(fraction, sheet)| {
            let (fraction, normal) = (fraction as f32, sheet.triangle.normal());
            let closing = delta.dot(normal);
            let short =
                fraction - skin_at(from + delta * fraction) / math::max(closing.abs(), 1e-12);
            Surface {
                fraction,
                point: if short > 0.0 { from + delta * short } else { from },
                normal: if closing > 0.0 { Vec3::ZERO - normal } else { normal },
                material: sheet.material,
                element: LevelElement::Triangle(sheet.mesh, sheet.number),
            }
        });
        if self.voxels.is_all_air() {
            return sheet;
        }
        let limit = sheet.map_or(2.0, |sheet| sheet.fraction);
        let voxel = self.voxels.first_along([from, to], |entered, material| {
            entered.fraction >= limit
                || (is_counted(material)
                    && (entered.normal != IVec3::ZERO || starts_in(entered.cell)))
        });
        let Some((entered, material)) = voxel.filter(|(entered, _)| entered.fraction < limit)
        else {
            return sheet;
        };
        let (normal, near) = (entered.normal.as_vec3(), from + delta * entered.fraction);
        let point = match entered.normal {
            IVec3::ZERO => from,
            // Going too far makes the clamp put it on the face, even if rounding left it short.
            _ => self.inside(entered.cell + entered.normal, near - normal * self.voxels.voxel_m),
        };
        let element = LevelElement::Voxel(unsigned(entered.cell));
        Some(Surface { fraction: entered.fraction, point, normal, material, element })
    }

    /// Every cell of a short path after its first, air included.
    pub(crate) fn walk(&self, path: [Vec3; 2]) -> Walk {
        let [from, to] = path.map(|end| self.voxels.in_cells(end));
        Walk::between([from, to - from], [from, to].map(math::floor3))
    }

    /// The nearest point that is safely inside a cell.
    #[inline]
    pub(crate) fn inside(&self, cell: IVec3, point: Vec3) -> Vec3 {
        let bounds = self.voxels.bounds_of([cell; 2]);
        let inner = bounds.grown(-skin_at(bounds.high.abs().max(self.voxels.origin.abs())));
        point.max(inner.low).min(inner.high)
    }

    /// `to`, if no solid lies on the way there from `from`, and otherwise `from`. A point that was
    /// worked out from a contact is rounded, and in a corner could be past another surface.
    #[inline]
    pub(crate) fn if_reachable(&self, from: Vec3, to: Vec3) -> Vec3 {
        let is_solid = |material: &Material| material.kind.is_solid();
        if from == to || self.first_surface([from, to], |_| false, is_solid).is_some() {
            from
        } else {
            to
        }
    }

    /// Moves a point that is on a surface, as nearly as a game can put it there, to the open side.
    pub(crate) fn open_side(&self, point: Vec3) -> Vec3 {
        let (mut point, skin) = (math::snap3(point), skin_at(point));
        let is_solid =
            |cell: IVec3| self.materials[self.voxels.tile(cell).material.index()].kind.is_solid();
        if !self.voxels.is_all_air() {
            // From above first, so that a point on a floor goes up.
            let corners = [1.0, -1.0].into_iter().flat_map(|y| {
                [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
                    .map(|[x, z]| Vec3::new(x, y, z))
            });
            let mut cells =
                corners.map(|way| math::floor3(self.voxels.in_cells(point + way * skin / 2.0)));
            if cells.clone().any(is_solid)
                && let Some(open) = cells.find(|cell| !is_solid(*cell))
            {
                point = self.inside(open, point);
            }
        }
        for axis in [Vec3::Y, Vec3::X, Vec3::Z] {
            let path = [point + axis * skin / 2.0, point - axis * skin / 2.0];
            if let Some((_, sheet)) = self.pieces.first_crossing(path, |_, _| true) {
                let front = sheet.triangle.normal();
                let height = (point - sheet.triangle.0[0]).dot(front);
                // A point that is clearly to one side stays there, so that none leaves a closed mesh.
                let side = match front.y.abs() > 0.5 {
                    true => front.y,
                    false if height.abs() > skin / 8.0 => height,
                    false => 1.0,
                };
                point += front * skin.copysign(side);
            }
        }
        point
    }
}
