//! The same bits on every path, and on a replica that knows no shapes.

use woundline_ballistics::*;
use woundline_core::random::Random;

use crate::range::*;

fn battlefield(capacity: u32, seed: u64, rate: f64, with_shapes: bool) -> (Range, Vec<ShapeId>) {
    let settings = format!(
        "terrain = {{ width = 70, height = 50 }}\nshards = {{ capacity = {capacity}, max_flight_s = 6, stuck_life_s = 2 }}"
    );
    let mut range = Range::with(&settings, seed, rate);
    range.clutter(&mut Random::new(seed, 0, 0));
    range.fill("rock", [0, 0], [69, 1]);
    range.fill("air", [0, 2], [69, 4]);
    let count = if with_shapes { 24 } else { 0 };
    let shapes =
        (0..count).map(|n| range.add(circle([0.0; 2], 1.0).group(n / 2).treads(true))).collect();
    (range, shapes)
}

fn attack(range: &mut Range, tick: u64, debris: u32) {
    let mut random = Random::new(9, tick, 0);
    if tick.is_multiple_of(25) {
        range.explode(Explosion::new(
            "mine",
            [random.between([0.0, 70.0]), random.between([2.0, 50.0])],
        ));
        range.apply(Input::Scatter(Scatter::new(
            [random.between([0.0, 70.0]), 3.0],
            debris,
            random.between([1.0, 90.0]),
        )));
    }
}

fn walk(range: &mut Range, shapes: &[ShapeId], tick: u64) {
    for (n, shape) in (0..).zip(shapes) {
        let centre = [(n as f32 * 3.0 + tick as f32 * 0.1) % 70.0, 2.3 + (n / 8 * 15) as f32];
        range.apply(Input::MoveShape(
            *shape,
            AnyGeometry::Flat(Geometry::Circle { centre, radius: 0.4 }),
        ));
    }
}

fn hashes(
    seed: u64,
    rate: f64,
    with_shapes: bool,
    debris: u32,
    set_up: impl Fn(&mut Ballistics),
) -> (Vec<u64>, Vec<Event>) {
    let (mut range, shapes) = battlefield(40_000, seed, rate, with_shapes);
    set_up(&mut range.world);
    let hashes = (0..if debris > 1000 { 60 } else { 450 }).map(|tick| {
        attack(&mut range, tick, debris);
        walk(&mut range, &shapes, tick);
        range.run(1);
        range.world.hash()
    });
    (hashes.collect(), range.events)
}

/// The scalar path forces every shard through the sweep, so this also shows that the clearance
/// test only skips work.
#[test]
fn every_vector_level_matches_the_scalar_path_at_every_tick() {
    assert!(SimdLevel::available().count() > 1, "this machine has no vector path to test");
    for (seed, rate, with_shapes) in
        [(1, 60.0, true), (2, 60.0, false), (3, 20.0, true), (4, 144.0, false)]
    {
        let run = |level| {
            hashes(seed, rate, with_shapes, 101, |world| world.set_simd_level(level).unwrap())
        };
        let scalar = run(SimdLevel::Scalar);
        for level in SimdLevel::available().skip(1) {
            assert!(run(level) == scalar, "{level:?} differs with seed {seed}");
        }
    }
}

#[test]
fn any_thread_count_gives_the_same_hashes_and_events() {
    let run = |threads| {
        hashes(5, 60.0, true, 30_000, |world| {
            world.set_workers(woundline_core::workers::Workers::new(threads).unwrap())
        })
    };
    let single = run(1);
    assert!([2, 3, 7].into_iter().all(|threads| run(threads) == single));
}

#[test]
fn a_replica_fed_the_inputs_and_the_hits_keeps_the_hash_even_when_the_pool_overflows() {
    for (capacity, seed) in [(40_000, 1), (300, 2), (150, 3), (40, 4)] {
        let ((mut server, shapes), (mut replica, _)) =
            (battlefield(capacity, seed, 60.0, true), battlefield(capacity, seed, 60.0, false));
        replica.world.set_simd_level(SimdLevel::Scalar).unwrap();
        for tick in 0..900 {
            attack(&mut server, tick, 120);
            walk(&mut server, &shapes, tick);
            server.run(1);

            attack(&mut replica, tick, 120);
            replica.apply(Input::RemoveShards(server.world.spent_shards().into()));
            replica.run(1);
            assert_eq!(
                replica.world.hash(),
                server.world.hash(),
                "tick {tick}, capacity {capacity}"
            );
        }
        let (counts, hits) = (server.world.shard_counts(), server.hits());
        assert_eq!(counts.evicted > 0 && counts.refused > 0, capacity < 1000, "{counts:?}");
        let kinds = |name: &str| hits.iter().filter(|hit| hit.source.kind.name() == name).count();
        assert!(
            kinds("shard") > 20 && (capacity < 1000 || kinds("debris") > 20),
            "{} hits",
            hits.len()
        );
    }
}

#[test]
fn the_seed_changes_the_burst() {
    let [a, b] = [1, 2].map(|seed| {
        let mut range = Range::with("", seed, 60.0);
        range.explode(Explosion::new("mine", [99.0, 64.0]));
        range.shards()
    });
    assert_ne!(a, b);
}
