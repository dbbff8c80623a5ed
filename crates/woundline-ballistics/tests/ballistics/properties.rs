//! Faults that players have met in other games.

use std::collections::BTreeMap;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use woundline_ballistics::*;
use woundline_core::{random::Random, source::ShardId};

use crate::range::*;

const RATES: &[f64] = &[1.0, 7.0, 30.0, 60.0, 64.0, 240.0];

fn mass(class: &str) -> f32 {
    BTreeMap::from([
        ("micro", 0.005),
        ("hot", 0.02),
        ("medium", 0.08),
        ("heavy", 0.25),
        ("massive", 0.8),
    ])[class]
}

/// Energy by the shard of the original burst that each piece came from.
fn energies(range: &Range) -> BTreeMap<u64, f32> {
    let mut families = BTreeMap::new();
    for shard in range.world.shards() {
        *families.entry(shard.id.to_bits() >> 10).or_insert(0.0) +=
            mass(&shard.class) * speed(shard.velocity) * speed(shard.velocity);
    }
    families
}

fn open_point(range: &Range, random: &mut Random) -> [f32; 2] {
    let mut points =
        std::iter::repeat_with(|| [random.between([0.0, 64.0]), random.between([0.0, 48.0])]);
    points.find(|point| !range.is_solid(*point)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_shard_ends_in_a_solid_or_rests_in_mid_air(seed: u64, rate in select(RATES), limit in select(&[100, 10_000][..])) {
        let mut range = Range::with(&format!("shards.max_speed = {limit}"), seed, rate);
        let mut random = Random::new(seed, 0, 0);
        for tick in 0..150 {
            if tick % 50 == 0 {
                range.clutter(&mut random);
                range.apply(Input::Scatter(Scatter::new(open_point(&range, &mut random), 150, random.between([0.0, limit as f32]))));
                range.explode(Explosion::new("mine", [random.between([0.0, 64.0]), random.between([0.0, 48.0])]));
            }
            range.run(1);
            for ShardInfo { position: [x, y], state, .. } in range.world.shards() {
                prop_assert!(!range.is_solid([x, y]) && range.world.terrain().unwrap().locate([x, y]).is_some());
                let held = |[dx, dy]: [f32; 2]| range.is_solid([x + dx, y + dy]);
                let supported = match state {
                    ShardState::Debris => held([0.0, -0.002]),
                    ShardState::Stuck => [[0.0, -0.002], [0.0, 0.002], [-0.002, 0.0], [0.002, 0.0]].into_iter().any(held),
                    _ => true,
                };
                prop_assert!(supported);
            }
        }
    }

    #[test]
    fn no_shard_crosses_a_wall_that_it_did_not_break(seed: u64, rate in select(RATES), speed in 1.0..10_000f32, wall in select(&["glass", "wood", "metal"][..])) {
        let mut range = Range::with("shards.max_speed = 10000", seed, rate);
        range.fill(wall, [60, 0], [60, 127]);
        range.apply(Input::Scatter(Scatter::new([55.0, 64.0], 60, speed)));
        for _ in 0..60 {
            range.run(1);
            let breached = range.tile_damage().iter().any(|each| each.broken);
            prop_assert!(breached || range.world.shards().all(|shard| shard.position[0] < 60.0));
        }
    }

    #[test]
    fn a_closed_room_leaks_nothing_and_all_comes_to_rest(seed: u64, rate in select(RATES), far in any::<bool>()) {
        // A diamond, whose wall tiles touch only at their corners. Far out, an `f32` is at its coarsest.
        let centre = if far { 8170 } else { 20 };
        let mut range = Range::with("terrain = { width = 8192, height = 41 }\nshards = { max_speed = 10000, stuck_life_s = 999 }", seed, rate);
        for step in 0..=12 {
            for (x, y) in [(centre + step, 8 + step), (centre - step, 8 + step), (centre + step, 32 - step), (centre - step, 32 - step)] {
                range.fill("bedrock", [x, y], [x, y]);
            }
        }
        let middle = centre as f32;
        for origin in [[middle + 12.0, 20.5], [middle + 0.5, 9.0], [middle + 6.0, 26.0], [middle + 0.5, 20.5]] {
            range.explode(Explosion::new("mine", origin));
        }
        for (class, speed) in [("hot", 20.0), ("heavy", 60.0), ("massive", 7000.0)] {
            for velocity in [[speed, speed], [-speed, speed], [speed, -speed], [-speed, -speed], [speed, 0.0], [0.0, -speed]] {
                range.fire(class, [middle, 20.0], velocity);
                range.fire(class, [middle + 0.5, 20.5], velocity);
            }
        }
        let lasting = |range: &Range| range.world.shards().filter(|shard| shard.class != "micro").count();
        let mut count = lasting(&range);
        for _ in 0..30 * rate as u32 {
            range.run(1);
            let inside = |[x, y]: [f32; 2]| (x.floor() - middle).abs() + (y.floor() - 20.0).abs() < 12.0;
            prop_assert!(range.world.shards().all(|shard| inside(shard.position)) && lasting(&range) >= count);
            count = lasting(&range);
            if range.world.shard_counts().flying == 0 {
                break;
            }
        }
        prop_assert_eq!(range.world.shard_counts().flying, 0);
    }

    #[test]
    fn a_tiled_floor_is_one_slab(start in 0..64u8, vx in 1..90u8, vy in 0..60u8, floor in select(&["rock", "metal"][..])) {
        // Whole and eighth numbers at 64 Hz land exactly on seams.
        let mut range = Range::with("classes.hot.drag = 0", 1, 64.0);
        range.fill(floor, [0, 0], [255, 9]);
        for (x, direction) in [(20.0, 1.0), (230.0, -1.0)] {
            range.fire("hot", [x + f32::from(start) / 8.0, 11.0], [direction * f32::from(vx), -f32::from(vy)]);
        }
        let mut last: BTreeMap<ShardId, f32> = range.world.shards().map(|shard| (shard.id, shard.velocity[0])).collect();
        for _ in 0..200 {
            range.run(1);
            for shard in range.world.shards() {
                let before = last.insert(shard.id, shard.velocity[0]).unwrap();
                prop_assert!(shard.velocity[0] * before >= 0.0 && shard.velocity[0].abs() <= before.abs());
                prop_assert!(shard.state == ShardState::Flying || (shard.position[1] - 10.0).abs() < 0.002);
            }
        }
    }

    #[test]
    fn no_impact_adds_energy_and_every_cascade_ends(seed: u64, rate in select(RATES)) {
        let brittle = "impacts.shatter_keeps = 1\nclasses.massive.shatters.chance = 1\nclasses.heavy.shatters.chance = 1\n\
                       classes.medium.shatters = { chance = 1, above = 4 }";
        let mut range = Range::with(&format!("{VACUUM}{brittle}"), seed, rate);
        let mut random = Random::new(seed, 0, 0);
        range.clutter(&mut random);
        range.apply(Input::Scatter(Scatter::new(open_point(&range, &mut random), 200, 150.0)));
        let mut before = energies(&range);
        for _ in 0..100 {
            range.run(1);
            let after = energies(&range);
            prop_assert!(after.iter().all(|(family, energy)| *energy <= before[family] * 1.0001));
            prop_assert!(range.world.shards().all(|shard| shard.id.to_string().split('.').count() <= 5));
            before = after;
        }
    }
}
