//! Finding the exposed surfaces around a point: by a scan of columns among tiles, and by rays in 3D.

use woundline_ballistics::{Level, MaterialId, MaterialKind, Terrain};
use woundline_core::math::{self, IVec2, Vec2, Vec3, ivec2};

/// The farthest that a scan looks, in tiles.
const MAX_REACH: f32 = 128.0;

/// One face for each direction of each column and row.
pub(crate) const MAX_FACES: usize = 4 * (2 * MAX_REACH as usize + 3);

/// The rays that look for surfaces in 3D.
const RAYS: u32 = 96;

/// A face of a solid tile that is next to air, or a spot on a surface in 3D. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub(crate) middle: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) material: MaterialId,
    /// From the origin to the middle of the face.
    pub(crate) distance: f32,
}

/// As [`scan`], in a level whose tile would be `tile_m` long. The rays start a little out from the
/// surface that has this `normal`, or they would meet it only at the origin.
pub(crate) fn probe(
    level: &Level,
    tile_m: f32,
    [origin, normal]: [Vec3; 2],
    reach: f32,
    faces: &mut Vec<Face>,
) {
    faces.clear();
    let cast = |from: Vec3, to: Vec3| {
        level.cast_ray((from * tile_m).into(), (to * tile_m).into()).ok().flatten()
    };
    let reach = math::min(reach, MAX_REACH);
    let lift = normal * (reach / 4.0);
    let eye =
        origin + lift * cast(origin, origin + lift).map_or(1.0, |ceiling| ceiling.fraction / 2.0);
    for ray in 0..RAYS {
        let y = 1.0 - 2.0 * (ray as f32 + 0.5) / RAYS as f32;
        // Turning by the golden ratio spreads any number of rays evenly.
        let level = math::rough_direction(ray as f32 * 0.618_034) * (1.0 - y * y).sqrt();
        let Some(hit) = cast(eye, eye + Vec3::new(level.x, y, level.y) * reach) else { continue };
        let (middle, normal) = (Vec3::from(hit.point) / tile_m, Vec3::from(hit.normal));
        let face =
            Face { middle, normal, material: hit.material, distance: middle.distance(origin) };
        faces.extend(Some(face).filter(|face| face.distance <= reach && normal != Vec3::ZERO));
    }
    faces.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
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
            let (middle, normal) =
                (tile.as_vec2() + 0.5 - step.as_vec2() * 0.5, (-step).as_vec2().extend(0.0));
            let material = terrain.material(tile).map_or(MaterialId::AIR, |material| material.id);
            let face = Face {
                middle: middle.extend(0.0),
                normal,
                material,
                distance: middle.distance(origin),
            };
            faces.extend(Some(face).filter(|face| face.distance <= reach));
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
                Tile::new(world.terrain().unwrap().material_id(material).unwrap()),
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
            let terrain = world.terrain().unwrap();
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
            let mut found: Vec<_> = faces.iter().map(|face| (math::floor2((face.middle - face.normal / 2.0).truncate()).to_array(), face.normal.truncate().as_ivec2().to_array())).collect();
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
        }
    }
}
