use woundline_ballistics::*;
use woundline_core::{ErrorKind, source::SourceKind};

use crate::range::*;

fn ground(settings: &str, material: &str) -> Range {
    let mut range = Range::new(settings);
    range.fill(material, [0, 0], [255, 29]);
    range
}

fn degrees(shard: &ShardInfo) -> f32 {
    (libm::atan2f(shard.velocity[1], shard.velocity[0]).to_degrees() + 90.0).rem_euclid(360.0)
        - 90.0
}

#[test]
fn each_explosive_throws_its_count_material_and_mix() {
    for (kind, counts, material) in [
        ("mine", 50..=85, "metal"),
        ("dynamite", 15..=30, "stone"),
        ("turret", 18..=35, "heavy"),
        ("gravbag", 3..=5, "electronic"),
    ] {
        let mut range = Range::new("");
        let mut thrown: Vec<u32> =
            (0..600).map(|_| range.explode(Explosion::new(kind, [128.0, 64.0])).shards).collect();
        thrown.sort();
        assert_eq!(thrown[0]..=thrown[599], counts);
        let shards = range.shards();
        let share = |class: &str| {
            shards.iter().filter(|shard| shard.class == class).count() as f32 / shards.len() as f32
        };
        assert!(
            shards.iter().all(|shard| shard.material == material && shard.source.weapon == kind)
        );
        assert!(
            (share("hot") - 0.25).abs() < 0.03 && (share("micro") - 0.125).abs() < 0.03,
            "{kind}"
        );
        assert!(share("medium") + share("heavy") > 0.5);
        assert!(kind != "dynamite" || share("massive") == 0.0);
    }
}

#[test]
fn a_burst_leaves_no_sector_empty_of_225_degrees_on_the_ground_and_360_in_the_air() {
    for (y, from, arc) in [(30.0, -22.5, 225.0), (30.5, -22.5, 225.0), (40.0, -90.0, 360.0)] {
        let mut range = ground("", "bedrock");
        let sector = arc / range.explode(Explosion::new("mine", [128.0, y])).shards as f32;
        for (index, shard) in range.shards().iter().enumerate() {
            let place = (degrees(shard) - from) / sector - index as f32;
            assert!((-0.01..1.01).contains(&place), "shard {index} is at {}", degrees(shard));
        }
    }
}

#[test]
fn tile_damage_falls_with_distance_and_survivors_shield_what_is_behind() {
    let mut range = ground("", "concrete");
    range.explode(Explosion::new("mine", [128.5, 30.0]).shards(false));
    let damage = |x: u32, y: u32| range.world.terrain().unwrap().tile([x, y]).unwrap().damage;
    let floor: Vec<u16> = (128..=141).map(|x| damage(x, 29)).collect();
    assert!(
        floor[0] == 500 && floor[13] == 0 && floor[..12].is_sorted_by(|a, b| a > b),
        "{floor:?}"
    );
    assert!((1..13).all(|step| damage(128 - step, 29) == damage(128 + step, 29)));
    assert!(range.tile_damage().iter().all(|each| each.tile[1] == 29));

    let mut range = ground("", "dirt");
    range.fill("bedrock", [130, 0], [130, 60]);
    let blast = range.explode(Explosion::new("mine", [128.5, 30.5]));
    assert!(
        !range.is_solid([128.5, 25.5]) && range.tile_damage().iter().all(|each| each.tile[0] < 130)
    );
    assert_eq!(range.world.terrain().unwrap().solid_tiles() + blast.broken_tiles, 256 * 30 + 31);
    assert!(matches!(range.events[2], Event::Explosion(announced) if announced == blast));
}

#[test]
fn broken_tiles_throw_up_to_20_shards_of_their_material_at_40_percent_speed() {
    let mut range = ground("", "wood");
    let blast = range.explode(Explosion::new("mine", [128.0, 30.5]));
    let splinters = range.shards().split_off(blast.shards as usize);
    assert_eq!((blast.secondary_shards, splinters.len()), (20, 20));
    assert!(
        splinters
            .iter()
            .all(|shard| shard.material == "wood" && speed(shard.velocity) <= 90.0 * 0.4 * 1.2)
    );
    let blast = ground("", "rock").explode(Explosion::new("mine", [128.0, 30.5]));
    assert!(blast.broken_tiles < 20 && blast.secondary_shards == blast.broken_tiles);
}

#[test]
fn a_buried_charge_throws_nothing_unless_it_breaks_its_tile() {
    assert_eq!(ground("", "concrete").explode(Explosion::new("mine", [128.5, 29.5])).shards, 0);
    assert!(ground("", "rock").explode(Explosion::new("mine", [128.5, 29.5])).shards >= 50);
}

#[test]
fn an_origin_on_a_face_or_corner_is_on_its_air_side() {
    for origin in [
        [10.0, 15.5],
        [20.0, 15.5],
        [15.5, 10.0],
        [15.5, 20.0],
        [10.0, 10.0],
        [20.0, 20.0],
        [10.0, 20.0],
        [256.0, 128.0],
    ] {
        let mut range = ground("", "bedrock");
        range.fill("air", [10, 10], [19, 19]);
        assert!(range.explode(Explosion::new("mine", origin)).shards >= 50, "{origin:?}");
        assert!(range.shards().iter().all(|shard| !range.is_solid(shard.position)));
    }
}

#[test]
fn pressure_falls_with_distance_and_passes_only_broken_cover() {
    let pressures = |cover: &str| {
        let mut range = ground("", "bedrock");
        range.fill(cover, [126, 30], [126, 50]);
        for x in [132.0, 135.0, 141.5, 124.0] {
            range.add(circle([x, 31.0], 1.0));
        }
        range.explode(Explosion::new("mine", [128.0, 31.0]).shards(false).attack(Attack::by(3)));
        range.run(1);
        assert!(
            range
                .hits()
                .iter()
                .all(|hit| hit.source.kind == SourceKind::Blast && hit.source.instigator == 3)
        );
        range.hits().iter().map(|hit| hit.damage).collect::<Vec<_>>()
    };
    assert_eq!(pressures("concrete"), [22.5, 10.0]);
    assert_eq!(pressures("glass"), [22.5, 10.0, 21.428_572]);
}

#[test]
fn each_part_of_an_explosion_can_be_switched_off() {
    let outcome = |switch: fn(Explosion) -> Explosion| {
        let mut range = ground("", "sand");
        range.add(circle([131.0, 33.0], 1.0));
        let blast = range.explode(switch(Explosion::new("mine", [128.0, 30.5])));
        range.run(120);
        let pressed = range.hits().iter().any(|hit| hit.source.kind == SourceKind::Blast);
        [
            !range.tile_damage().is_empty(),
            pressed,
            blast.shards + blast.secondary_shards > 0,
            blast.effects,
        ]
    };
    assert_eq!(outcome(|blast| blast.tile_damage(false)), [false, true, true, true]);
    assert_eq!(outcome(|blast| blast.pressure(false)), [true, false, true, true]);
    assert_eq!(outcome(|blast| blast.shards(false)), [true, true, false, true]);
    assert_eq!(outcome(|blast| blast.effects(false)), [true, true, true, false]);
}

#[test]
fn a_custom_explosion_grows_with_range_and_damage_and_one_of_range_0_does_nothing() {
    let mut range = Range::new("");
    let counts = [(6.0, 500.0), (12.0, 500.0), (12.0, 2000.0)].map(|(reach, damage)| {
        range.explode(Explosion::custom(reach, damage, [99.0, 64.0])).shards
    });
    assert_eq!(counts, [34, 67, 134]);
    let before = range.world.hash();
    assert_eq!(
        range.apply(Input::Explode(Explosion::custom(0.0, 500.0, [99.0, 64.0]))),
        Applied::Explosion(None)
    );
    assert_eq!(range.world.hash(), before);
}

#[test]
fn bad_explosions_and_shards_change_nothing() {
    let mut range = ground("", "rock");
    range.refuses(
        ErrorKind::UnknownName,
        "`mine`",
        Input::Explode(Explosion::new("mien", [9.0, 40.0])),
    );
    range.refuses(
        ErrorKind::NotFinite,
        "NaN",
        Input::Explode(Explosion::new("mine", [f32::NAN, 40.0])),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "outside the map",
        Input::Explode(Explosion::new("mine", [-1.0, 40.0])),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "0 to 128",
        Input::Explode(Explosion::custom(129.0, 1.0, [9.0, 40.0])),
    );
    range.refuses(
        ErrorKind::OutOfRange,
        "4000000",
        Input::Scatter(Scatter::new([9.0, 40.0], MAX_SHARDS + 1, 1.0)),
    );
    let shards = [40.0, 20.0].map(|y| ShardDef::new("hot", [9.0, y], [0.0; 2]));
    range.refuses(
        ErrorKind::OutOfRange,
        "shard 1: the point 9,20 is inside",
        Input::AddShards(shards[..].into(), Attack::default()),
    );
}

#[test]
fn an_origin_on_a_face_is_on_its_air_side_in_any_units() {
    for size in [0.1, 0.16, 0.3, 3.7] {
        let mut range =
            Range::new(&format!("terrain = {{ tile_size = {size}, origin = [0, -7.7] }}"));
        for row in 1..100 {
            range.fill("bedrock", [0, row - 1], [255, row - 1]);
            let origin = [40.5 * size, row as f32 * size - 7.7];
            assert!(
                range.explode(Explosion::new("gravbag", origin)).shards > 0,
                "row {row} of {size}"
            );
            assert_eq!(
                range.world.terrain().unwrap().cast_ray(origin, [origin[0], 900.0]),
                Ok(None)
            );
        }
    }
}

#[test]
fn a_blast_does_not_follow_its_victims_to_a_new_map() {
    let mut range = Range::new("");
    range.add(circle([20.0, 20.0], 1.0));
    range.explode(Explosion::new("dynamite", [22.0, 20.0]));
    range.apply(Input::NewMap([50, 50]));
    range.run(1);
    assert_eq!(range.hits(), []);
}

#[test]
fn a_health_of_0_makes_a_built_in_material_indestructible() {
    assert_eq!(
        ground("materials.glass.health = 0", "glass")
            .explode(Explosion::new("mine", [99.0, 30.0]))
            .broken_tiles,
        0
    );
}
