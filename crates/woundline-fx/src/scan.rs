//! The column scan, which finds the exposed faces around a point.

use woundline_ballistics::{MaterialKind, Terrain};
use woundline_core::math::{self, IVec2, Vec2, ivec2};

/// The farthest that a scan looks, in tiles.
const MAX_REACH: f32 = 128.0;

/// One face for each direction of each column and row.
pub(crate) const MAX_FACES: usize = 4 * (2 * MAX_REACH as usize + 3);

/// A face of a solid tile that is next to air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub(crate) tile: IVec2,
    pub(crate) normal: IVec2,
    /// From the origin to the middle of the face.
    pub(crate) distance: f32,
}

impl Face {
    pub(crate) fn middle(&self) -> Vec2 {
        self.tile.as_vec2() + 0.5 + self.normal.as_vec2() * 0.5
    }
}

/// Walks each column down and up from the origin's row, and each row both ways from its column, to
/// the first change from air to solid. Keeps those within `reach`, nearest first.
pub(crate) fn scan(terrain: &Terrain, origin: Vec2, reach: f32, faces: &mut Vec<Face>) {
    faces.clear();
    let (reach, centre) = (math::min(reach, MAX_REACH), math::floor2(origin));
    let tiles = reach as i32 + 1;
    let is_air = |tile: IVec2| {
        terrain.material(tile).is_some_and(|material| material.kind == MaterialKind::Empty)
    };
    for step in [ivec2(0, -1), ivec2(0, 1), ivec2(-1, 0), ivec2(1, 0)] {
        for start in (-tiles..=tiles).map(|aside| centre + step.perp() * aside) {
            let mut line = (1..=tiles).map(|along| start + step * along);
            let Some(tile) = line.find(|tile| terrain.is_solid(*tile) && is_air(*tile - step))
            else {
                continue;
            };
            let face = Face { tile, normal: -step, distance: 0.0 };
            faces.extend(
                Some(Face { distance: face.middle().distance(origin), ..face })
                    .filter(|face| face.distance <= reach),
            );
        }
    }
    faces.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use woundline_ballistics::{Ballistics, Input, Settings, Tile, TileRect};
    use woundline_core::random::Random;

    use super::*;

    /// 48 x 40 tiles, with blocks of every kind.
    pub(crate) fn random_terrain(random: &mut Random) -> Ballistics {
        let mut settings = Settings::default();
        settings.set_map_size(48, 40);
        settings.set_shard_capacity(2000);
        let mut world = Ballistics::new(&settings, random.bits().into(), 60.0).unwrap();
        for _ in 0..random.count([10, 200]) {
            let material =
                ["rock", "sand", "metal", "glass", "water", "air"][random.count([0, 5]) as usize];
            let (tile, corner) = (
                Tile::new(world.terrain().material_id(material).unwrap()),
                [random.count([0, 44]), random.count([0, 36])],
            );
            world
                .apply(&Input::Fill(
                    TileRect::between(corner, corner.map(|at| at + random.count([0, 3]))),
                    tile,
                ))
                .unwrap();
        }
        world
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_scan_matches_a_search_of_every_face(seed: u64, x in 0.0..48f32, y in 0.0..40f32, reach in 0.0..20f32) {
            let (world, origin) = (random_terrain(&mut Random::new(seed, 0, 0)), Vec2::new(x, y));
            let terrain = world.terrain();
            let mut exposed = vec![];
            for tile in (0..48 * 40).map(|n| ivec2(n % 48, n / 48)).filter(|tile| terrain.is_solid(*tile)) {
                for normal in [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y] {
                    let depth = (math::floor2(origin) - tile).dot(normal);
                    if depth > 0 && terrain.material(tile + normal).is_some_and(|material| material.name == "air") {
                        exposed.push((tile, normal, depth));
                    }
                }
            }
            let hidden = |(tile, normal, depth): &(IVec2, IVec2, i32)| {
                exposed.iter().any(|other| other.1 == *normal && (other.0 - *tile).perp_dot(*normal) == 0 && other.2 < *depth)
            };
            let near = |(tile, normal, _): &(IVec2, IVec2, i32)| (tile.as_vec2() + 0.5 + normal.as_vec2() / 2.0).distance(origin) <= reach;
            let mut expected: Vec<_> = exposed.iter().filter(|face| near(face) && !hidden(face)).map(|face| (face.0.to_array(), face.1.to_array())).collect();

            let mut faces = vec![];
            scan(terrain, origin, reach, &mut faces);
            let mut found: Vec<_> = faces.iter().map(|face| (face.tile.to_array(), face.normal.to_array())).collect();
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
        }
    }
}
