//! Flight, heat, rest, fading and the pool.

use woundline_ballistics::*;

use crate::range::*;

fn floored(settings: &str) -> Range {
    let mut range = Range::new(settings);
    range.fill("rock", [0, 0], [255, 9]);
    range
}

fn lay(range: &mut Range, x: f32) {
    range.fire("hot", [x, 10.01], [0.0, -2.0]);
    range.run(1);
}

#[test]
fn flight_follows_the_closed_form_at_any_tick_rate_and_turns_heavy_after_5_s() {
    for rate in [30.0, 60.0, 240.0] {
        let mut range = Range::with("terrain.height = 512", 1, rate);
        range.fire("medium", [10.0, 400.0], [20.0, 0.0]);
        range.run(5 * rate as u32);
        let (decay, velocity) = (libm::expf(-0.2 * 5.0), range.only().velocity);
        let falling = 9.81 * 0.15 / 0.2 * (1.0 - decay);
        assert!(
            (velocity[0] - 20.0 * decay).abs() < 0.01 && (velocity[1] + falling).abs() < 0.02,
            "{velocity:?}"
        );
        range.run(1);
        let gained = (velocity[1] - range.only().velocity[1]) * rate as f32;
        assert!((gained - (9.81 - 0.2 * falling)).abs() < 0.1, "{gained}");
    }
}

#[test]
fn nothing_flies_faster_than_the_limit_and_what_leaves_the_map_is_removed() {
    let mut range = Range::new("classes.massive.drag = 0");
    for velocity in [[0.0, -1e6], [900.0, 0.0], [-100.0, 0.0], [0.0, 100.0]] {
        range.fire("massive", [128.0, 64.0], velocity);
    }
    for _ in 0..120 {
        assert!(range.shards().iter().all(|shard| (90.0..=100.0).contains(&speed(shard.velocity))));
        range.run(1);
    }
    assert_eq!(range.shards(), []);
}

#[test]
fn heat_falls_twice_as_fast_in_the_cold_and_at_once_in_water() {
    for (celsius, expected) in [(5.0, 0.58), (4.9, 0.16)] {
        let mut range = floored("");
        range.apply(Input::Temperature(celsius));
        range.fire("hot", [50.0, 10.01], [0.0, -2.0]);
        range.run(60);
        assert!((range.only().heat - expected).abs() < 0.001, "{}", range.only().heat);
        range.run(200);
        assert_eq!(range.only().heat, 0.0);
    }
    let mut range = Range::new(VACUUM);
    range.fill("water", [51, 0], [51, 127]);
    range.fire("hot", [50.9, 64.0], [90.0, 0.0]);
    range.run(1);
    assert!(range.only().position[0] > 52.0 && range.only().heat == 0.0);
}

#[test]
fn debris_fades_through_the_last_30_percent_of_its_life() {
    let mut range = floored("");
    lay(&mut range, 50.0);
    let (life, size) = (900 * 60 * 13 / 100, range.only().size);
    range.run(life * 7 / 10 - 1);
    assert_eq!(range.only().opacity, 1.0);
    range.run(1 + life * 15 / 100);
    let (_, drawn) = range.world.shard_instances().next().unwrap();
    assert_near([drawn.opacity, drawn.size / size], [0.5, 0.5]);
    range.run(life * 15 / 100 - 1);
    assert_eq!(range.only().state, ShardState::Debris);
    range.run(1);
    assert_eq!(range.shards(), []);
}

#[test]
fn a_stuck_shard_is_gone_after_60_s() {
    let mut range = floored("");
    range.fire("hot", [50.0, 10.1], [0.0, -50.0]);
    range.run(3600);
    assert_eq!(range.only().state, ShardState::Stuck);
    range.run(1);
    assert_eq!(range.shards(), []);
}

#[test]
fn a_shard_flies_again_when_its_support_goes_and_is_removed_when_buried() {
    let mut range = floored("");
    // The wall is in another chunk than the shard that sticks in it.
    range.fill("rock", [64, 10], [64, 40]);
    range.fire("hot", [63.5, 30.5], [50.0, 0.0]);
    lay(&mut range, 20.5);
    range.fill("air", [64, 10], [64, 40]);
    range.fill("air", [20, 9], [20, 9]);
    assert_eq!(range.world.shard_counts().flying, 2);
    range.run(600);
    assert_near(range.shards()[1].position, [20.5, 9.0]);
    range.fire("hot", [100.0, 30.0], [0.0, 0.0]);
    range.fill("sand", [0, 9], [255, 40]);
    assert_eq!(range.shards(), []);
}

#[test]
fn the_longest_rested_give_way_and_then_the_newest_are_refused() {
    let mut range = floored("shards.capacity = 3");
    range.fire("hot", [10.0, 10.1], [0.0, -50.0]);
    range.run(1);
    lay(&mut range, 30.0);
    lay(&mut range, 20.0);
    let places = |range: &Range| {
        range.shards().iter().map(|shard| shard.position[0].round()).collect::<Vec<_>>()
    };
    range.volley(2, "hot", [40.0, 50.0], [0.0, 0.0]);
    assert_eq!(places(&range), [20.0, 40.0, 40.0]);
    let Applied::Burst(burst) = range.apply(Input::Scatter(Scatter::new([50.0, 50.0], 5, 1.0)))
    else {
        panic!()
    };
    assert_eq!((places(&range), burst.shards, burst.refused), (vec![40.0, 40.0, 50.0], 1, 4));
    let counts = range.world.shard_counts();
    assert_eq!((counts.flying, counts.evicted, counts.refused), (3, 3, 4));
    assert_eq!(range.shards()[2].id.to_string(), "5.0");
}
