//! The six rules for a shard that strikes a tile.

use woundline_ballistics::*;

use crate::range::*;

/// One shard, half a tile above a floor whose top is at y = 10.
fn strike(settings: &str, floor: &str, class: &str, velocity: [f32; 2]) -> Range {
    let mut range = Range::new(&format!("{VACUUM}{settings}"));
    range.fill(floor, [0, 0], [255, 9]);
    range.fire(class, [50.5, 10.5], velocity);
    range.run(30);
    range
}

#[test]
fn a_micro_shard_vanishes_on_any_tile() {
    assert_eq!(strike("", "metal", "micro", [50.0, -5.0]).shards(), []);
}

#[test]
fn a_slow_shard_settles_on_a_floor_and_drops_from_a_wall_or_ceiling() {
    let shard = strike("", "sand", "hot", [0.0, -2.9]).only();
    assert_eq!(shard.state, ShardState::Debris);
    assert_near(shard.position, [50.5, 10.0]);

    for (velocity, rest) in [([2.9, 0.0], [5.0, 1.0]), ([0.0, 2.9], [4.5, 1.0])] {
        let mut range = Range::new("");
        range.fill("sand", [0, 0], [9, 9]);
        range.fill("air", [1, 1], [4, 2]);
        range.fire("hot", [4.5, 2.5], velocity);
        range.run(120);
        assert_near(range.only().position, rest);
    }
}

#[test]
fn metal_turns_a_grazing_shard_at_70_percent_three_times_at_most() {
    assert_near(strike("", "metal", "hot", [20.0, -11.0]).only().velocity, [14.0, 7.7]);
    assert!(strike("", "metal", "hot", [20.0, -12.0]).only().velocity[1] < 2.0);
    assert!(strike("", "rock", "hot", [20.0, -11.0]).only().velocity[1] < 2.0);

    let mut corridor = Range::new(VACUUM);
    corridor.fill("metal", [0, 0], [255, 2]);
    corridor.fill("air", [0, 1], [255, 1]);
    corridor.fire("hot", [1.0, 1.5], [96.0, 20.0]);
    let mut speeds = vec![];
    for _ in 0..60 {
        corridor.run(1);
        speeds.push(corridor.only().velocity[0].round());
    }
    speeds.dedup();
    assert_eq!(speeds, [96.0, 67.0, 47.0, 33.0, 0.0]);
}

#[test]
fn a_fast_shard_shatters_by_its_chance_into_two_or_three_lighter_ones() {
    for (class, lighter, above, chance) in [
        ("medium", "hot", 20.0, 0.2),
        ("heavy", "medium", 15.0, 0.35),
        ("massive", "heavy", 8.0, 0.6),
    ] {
        let [slow, fast] = [-0.1, 0.1].map(|margin| {
            let mut range = Range::new(VACUUM);
            range.fill("bedrock", [0, 0], [255, 9]);
            range.volley(2000, class, [50.5, 10.1], [0.0, -above - margin]);
            range.run(3);
            range.shards()
        });
        assert_eq!(slow.len(), 2000);
        let (whole, pieces): (Vec<&ShardInfo>, Vec<_>) =
            fast.iter().partition(|shard| shard.class == class);
        let shattered = (2000 - whole.len()) as f32;
        assert!((shattered / 2000.0 - chance).abs() < 0.04, "{class}: {shattered}");
        assert!((pieces.len() as f32 / shattered - 2.5).abs() < 0.1);
        assert!(pieces.iter().all(|piece| piece.class == lighter && piece.velocity[1] >= 0.0));
    }
}

#[test]
fn momentum_breaks_tiles_at_40_percent_three_at_most() {
    let solid = "classes.massive.shatters.chance = 0\nclasses.heavy.shatters.chance = 0\n";
    assert_eq!(strike(solid, "sand", "heavy", [0.0, -23.9]).tile_damage(), []);
    assert_eq!(strike(solid, "sand", "heavy", [0.0, -24.1]).tile_damage().len(), 1);
    assert_eq!(strike(solid, "bedrock", "massive", [0.0, -100.0]).tile_damage(), []);

    let range = strike(solid, "glass", "massive", [0.0, -100.0]);
    let broken: Vec<_> = range
        .tile_damage()
        .iter()
        .map(|each| (each.tile, each.broken, each.source.shard))
        .collect();
    assert_eq!(broken, [9, 8, 7].map(|y| ([50, y], true, Some(range.only().id))));
    assert_near(range.only().velocity, [0.0, 100.0 * 0.4 * 0.4 * 0.4 * 0.15]);
}

#[test]
fn a_shard_sticks_in_soft_tiles_above_5_and_in_any_above_30() {
    for (floor, speed, state) in [
        ("dirt", 4.9, ShardState::Flying),
        ("dirt", 5.1, ShardState::Stuck),
        ("rock", 29.9, ShardState::Flying),
        ("rock", 30.1, ShardState::Stuck),
    ] {
        assert_eq!(
            strike("", floor, "hot", [0.0, -speed]).only().state,
            state,
            "{floor} at {speed}"
        );
    }
    assert_near(strike("", "rock", "hot", [50.0, -50.0]).only().position, [51.0, 10.0]);
}

#[test]
fn a_bounce_has_restitution_and_friction() {
    assert_near(strike("", "rock", "hot", [20.0, -10.0]).only().velocity, [20.0 - 0.6 * 11.5, 1.5]);
    assert_near(strike("", "rock", "hot", [-2.0, -10.0]).only().velocity, [0.0, 1.5]);
}

#[test]
fn rules_read_properties_and_not_names() {
    let custom = "materials.foil = { kind = 'metallic', health = 900 }";
    assert_near(strike(custom, "foil", "hot", [20.0, -11.0]).only().velocity, [14.0, 7.7]);
}
