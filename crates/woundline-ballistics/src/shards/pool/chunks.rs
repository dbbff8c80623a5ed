//! How resting shards are sorted into lists by where they lie.

use woundline_core::math::{self, IVec3, Vec3};

use crate::{
    level::cells_between,
    shards::ShardData,
    terrain::{ChunkGrid, Terrain},
};

/// Space is cut into cubes of this side, in metres. Their numbers repeat after so many along each
/// axis, so that a level of any size has as many lists.
const CUBE_M: f32 = 4.0;
const PERIOD: IVec3 = IVec3::new(32, 4, 32);

#[derive(Clone, Copy)]
pub(crate) enum Chunks {
    Tiles(ChunkGrid),
    Space,
}

#[inline]
fn number(cube: IVec3) -> u32 {
    let at = cube & (PERIOD - 1);
    ((at.y * PERIOD.z + at.z) * PERIOD.x + at.x) as u32
}

impl Chunks {
    pub(super) fn count(self) -> u32 {
        match self {
            Self::Tiles(grid) => grid.count,
            Self::Space => PERIOD.element_product() as u32,
        }
    }

    #[inline]
    pub(super) fn of(self, position: Vec3, data: &ShardData) -> u32 {
        match self {
            Self::Tiles(grid) => grid.of(data.support(position.truncate())),
            Self::Space => number(math::floor3(position / CUBE_M)),
        }
    }

    /// Visits, once each, the chunks whose shards may lie in a box or rest on something in it.
    pub(crate) fn for_each_near(
        self,
        terrain: &Terrain,
        [low, high]: [Vec3; 2],
        visit: impl FnMut(u32),
    ) {
        match self {
            Self::Tiles(grid) => {
                let area = terrain
                    .clip(math::floor2(low.truncate()) - 1, math::floor2(high.truncate()) + 1);
                area.into_iter().flat_map(|area| grid.under(area)).for_each(visit)
            }
            Self::Space => {
                let [first, last] =
                    [low - 0.1, high + 0.1].map(|corner| math::floor3(corner / CUBE_M));
                cells_between([first, last.min(first + PERIOD - 1)]).map(number).for_each(visit)
            }
        }
    }
}
