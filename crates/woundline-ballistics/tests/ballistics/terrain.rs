use woundline_ballistics::*;
use woundline_core::{ErrorKind, random::Random};

use crate::range::*;

#[test]
fn rays_stop_at_the_first_face_from_anywhere() {
    let mut range = Range::new("");
    range.fill("rock", [10, 10], [19, 19]);
    range.fill("water", [0, 0], [5, 30]);
    let terrain = range.world.terrain().unwrap();
    for (from, to, point, normal) in [
        ([0.0, 15.5], [20.0, 15.5], [10.0, 15.5], [-1.0, 0.0]),
        ([15.5, 1000.0], [15.5, -1e6], [15.5, 20.0], [0.0, 1.0]),
        ([25.0, 20.0], [15.0, 10.0], [20.0, 15.0], [1.0, 0.0]),
        ([12.0, 12.0], [50.0, 50.0], [12.0, 12.0], [0.0, 0.0]),
    ] {
        let cast = terrain.cast_ray(from, to).unwrap().unwrap();
        assert_near(cast.point, point);
        assert_eq!((cast.normal, cast.material), (normal, range.tile("rock").material));
    }
    for (from, to) in [
        ([0.0, 15.5], [9.9, 15.5]),
        ([15.0, 10.0], [15.0, 0.0]),
        ([-5.0, -5.0], [-1e9, 1e9]),
        ([3.0, 3.0], [3.0, 3.0]),
    ] {
        assert_eq!(terrain.cast_ray(from, to), Ok(None));
    }
    assert_eq!(terrain.cast_ray([0.0; 2], [f32::NAN; 2]).unwrap_err().kind(), ErrorKind::NotFinite);
}

#[test]
fn a_box_lands_flush_slides_over_seams_and_stops_at_a_wall() {
    let mut range = Range::new("");
    range.fill("rock", [0, 0], [99, 9]);
    range.fill("rock", [60, 10], [60, 10]);
    let cast = |centre, motion| {
        range.world.terrain().unwrap().cast_box(centre, [1.0, 4.0], motion).unwrap()
    };
    let landing = cast([20.0, 30.0], [9.0, -36.0]).unwrap();
    assert_near(landing.point, [24.5, 12.0]);
    assert_eq!((cast(landing.point, [30.0, 0.0]), cast(landing.point, [0.0, 1.0])), (None, None));
    assert_eq!(cast(landing.point, [1.0, -1e-4]).map(|cast| cast.normal), Some([0.0, 1.0]));
    let wall = cast(landing.point, [100.0, 0.0]).unwrap();
    assert_near(wall.point, [59.5, 12.0]);
    assert_eq!((wall.normal, wall.tile), ([-1.0, 0.0], [60, 10]));
    assert_eq!(
        cast([20.0, 11.0], [0.0, 5.0]).map(|cast| (cast.fraction, cast.normal)),
        Some((0.0, [0.0; 2]))
    );
}

#[test]
fn box_casts_match_marching_on_random_terrain() {
    let (mut range, mut random) = (Range::new(""), Random::new(5, 0, 0));
    range.clutter(&mut random);
    let overlaps = |centre: [f32; 2], half: f32| {
        (0..9).any(|n| {
            range.is_solid([
                centre[0] + half * (n % 3 - 1) as f32,
                centre[1] + half * (n / 3 - 1) as f32,
            ])
        })
    };
    for _ in 0..1500 {
        let [centre, motion] =
            [[-2.0, 60.0], [-15.0, 15.0]].map(|span| [random.between(span), random.between(span)]);
        let at =
            |fraction: f32| [centre[0] + motion[0] * fraction, centre[1] + motion[1] * fraction];
        let found = range.world.terrain().unwrap().cast_box(centre, [1.6; 2], motion).unwrap();
        let free = found.map_or(1.0, |cast| cast.fraction);
        assert!(
            free == 0.0 || (0..=200).all(|step| !overlaps(at(free * step as f32 / 200.0), 0.79))
        );
        assert!(found.is_none() || overlaps(at(free), 0.81));
    }
}

#[test]
fn host_owned_terrain_reports_the_same_damage_and_changes_only_when_written() {
    let [ours, mut hosts] = ["", "terrain.host_owned = true"].map(|settings| {
        let mut range = Range::new(settings);
        range.fill("dirt", [0, 0], [255, 29]);
        range.events.clear();
        range.explode(Explosion::new("mine", [128.5, 28.5]));
        range
    });
    assert_eq!((hosts.tile_damage(), hosts.shards()), (ours.tile_damage(), ours.shards()));
    assert_eq!(hosts.world.terrain().unwrap().solid_tiles(), 256 * 30);
    assert!(!hosts.events.iter().any(|event| matches!(event, Event::TerrainChanged(_))));

    let Some(&Event::TerrainChanged(rect)) = ours.events.last() else { panic!("no rectangle") };
    let tiles: Vec<Tile> = (0..rect.width * rect.height)
        .map(|n| {
            ours.world
                .terrain()
                .unwrap()
                .tile([rect.x + n % rect.width, rect.y + n / rect.width])
                .unwrap()
        })
        .collect();
    hosts.apply(Input::WriteTiles(rect, tiles.into()));
    assert_eq!(hosts.world.digests()[0], ours.world.digests()[0]);
    hosts.run(1);
    assert!(hosts.shards().len() > 50);
}

#[test]
fn the_games_units_change_the_numbers_and_nothing_else() {
    let [tiles, pixels] = [(1.0, 0.0), (16.0, -512.0)].map(|(size, origin)| {
        let mut range = Range::new(&format!(
            "terrain = {{ tile_size = {size}, origin = [{origin}, {origin}] }}"
        ));
        range.fill("dirt", [0, 0], [255, 29]);
        range.add(circle([132.0 * size + origin, 33.0 * size + origin], 2.0 * size));
        range.explode(Explosion::custom(
            12.0 * size,
            500.0,
            [128.0 * size + origin, 30.5 * size + origin],
        ));
        range.run(60);
        let points = range
            .shards()
            .iter()
            .map(|shard| shard.position)
            .chain(range.hits().iter().map(|hit| hit.point))
            .collect::<Vec<_>>();
        points.iter().map(|point| point.map(|each| (each - origin) / size)).collect::<Vec<_>>()
    });
    assert!(tiles.len() > 30 && tiles.len() == pixels.len());
    tiles.into_iter().zip(pixels).for_each(|(a, b)| assert_near(a, b));
}

#[test]
fn a_write_changes_one_chunks_digest_and_undoing_it_restores_the_hash() {
    let mut range = Range::new("");
    let before = range.world.hash();
    range.fill("ice", [17, 3], [20, 5]);
    let untouched = BallisticsReplica::new(Range::new("").world, false);
    let request = untouched.compare(&StateHashes::of(&range.world));
    assert_eq!(Patch::new(&range.world, &request).size(), (1, 0));
    assert_ne!(range.world.hash(), before);
    range.fill("air", [0, 0], [255, 127]);
    assert_eq!(range.world.hash(), before);
    assert_eq!(range.events, [Event::TerrainChanged(TileRect::between([17, 3], [20, 5])); 2]);
}

#[test]
fn bad_maps_and_writes_change_nothing() {
    let mut range = Range::new("");
    let (rock, pair) = (range.tile("rock"), TileRect::between([0, 0], [1, 0]));
    for size in [[8193, 1], [1, u32::MAX], [0, 5]] {
        range.refuses(ErrorKind::Limit, "8192", Input::NewMap(size));
    }
    range.refuses(
        ErrorKind::OutOfRange,
        "256,9 is outside",
        Input::Fill(TileRect::between([0, 0], [256, 9]), rock),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "outside",
        Input::Fill(TileRect::between([0, 0], [u32::MAX; 2]), rock),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "takes 2 tiles",
        Input::WriteTiles(pair, vec![rock].into()),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "at most 399",
        Input::WriteTiles(pair, vec![rock, rock.damaged(400)].into()),
    );
    range.refuses(ErrorKind::NotFinite, "inf", Input::Temperature(f32::INFINITY));
    range.apply(Input::NewMap([8192, 8192]));
}
