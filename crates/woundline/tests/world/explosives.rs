//! Physical explosives, against the targets in the manual. `scenarios/explosives` has the chances of a hit.

use woundline::*;

use crate::space::{empty, field, play, room};

fn hits(world: &World) -> usize {
    let is_one = |event: &&Event| matches!(event.kind, EventKind::Hit { hit, part: Some(_), .. } if hit.source.kind == SourceKind::Shard);
    world.events().iter().filter(is_one).count()
}

fn pressure(world: &World) -> f32 {
    let of = |event: &Event| {
        if let EventKind::Blast { pressure_kpa, .. } = event.kind {
            Some(pressure_kpa)
        } else {
            None
        }
    };
    world.events().iter().find_map(of).unwrap_or(0.0)
}

const BARE: &str = "explosives.bare = { charge_kg = 0.2, casing_kg = 0 }";

#[test]
fn a_grenades_farthest_fragment_lands_120_to_320_metres_away() {
    for seed in 1..=4 {
        let mut world = field(&format!("world.seed = {seed}"));
        play(&mut world, "shrapnel_explode grenade 0,0.05,0\nwait 25\nexpect world flying = 0");
        let farthest = world
            .shards()
            .map(|shard| shard.position_3d())
            .map(|[x, _, z]| (x * x + z * z).sqrt())
            .fold(0.0, woundline_core::math::max);
        assert!((120.0..320.0).contains(&farthest), "seed {seed}: {farthest}");
    }
}

#[test]
fn a_burst_in_the_air_is_even_over_the_sphere() {
    let mut world = empty("");
    world.explode(Explosion::new_3d("grenade", [0.0; 3])).unwrap();
    let mut octants = [0; 8];
    for velocity in world.shards().map(|shard| shard.velocity_3d()) {
        octants[(0..3).map(|axis| usize::from(velocity[axis] > 0.0) << axis).sum::<usize>()] += 1;
    }
    assert!(octants.iter().all(|count| (105..145).contains(count)), "{octants:?}");
    let grams: f32 = world.shards().map(|shard| shard.mass_g).sum();
    assert!((160.0..260.0).contains(&grams), "{grams}");
}

#[test]
fn no_ball_of_a_claymore_starts_backwards() {
    let mut world = empty("");
    world.explode(Explosion::new_3d("claymore", [0.0; 3]).aim_3d([0.0, 0.0, -1.0])).unwrap();
    assert_eq!(world.shards().filter(|shard| shard.velocity_3d()[2] < -1000.0).count(), 700);
    assert_eq!(world.shards().count(), 700);
}

#[test]
fn someone_prone_takes_at_most_half_the_hits() {
    let total = |posture: &str| -> usize {
        let one = |seed: u32| {
            let mut world = field(&format!("world.seed = {seed}"));
            play(
                &mut world,
                &format!(
                    "spawn a 5,0,0\nface a 180\nposture a {posture}\nshrapnel_explode grenade 0,0.05,0\nwait 0.1"
                ),
            );
            hits(&world)
        };
        (1..=30).map(one).sum()
    };
    let [standing, prone] = ["standing", "prone"].map(total);
    assert!(standing > 30 && prone * 2 <= standing, "{prone} of {standing}");
}

#[test]
fn a_flat_world_has_the_chances_of_a_solid_one() {
    let share = |metres: f32| {
        let is_hit = |seed: &u32| {
            let mut world =
                World::new(&Settings::default().with_seed((*seed).into()).without_particles())
                    .unwrap();
            play(
                &mut world,
                &format!(
                    "map 80 40\nfill dirt 0,0 79,7\nspawn a {},8\nshrapnel_explode grenade 10,8.1\nwait 0.2",
                    10.0 + metres / 0.45
                ),
            );
            hits(&world) > 0
        };
        (1..=40).filter(is_hit).count()
    };
    let [near, far] = [5.0, 15.0].map(share);
    assert!(near >= 28 && (2..=16).contains(&far), "{near} and {far} of 40");
}

#[test]
fn pressure_follows_kingery_and_bulmash_within_a_tenth() {
    let table = [
        (20., 3., 1093.),
        (0.2, 1., 407.6),
        (1., 3., 115.7),
        (0.2, 3., 41.35),
        (5., 15., 17.87),
        (0.2, 15., 4.436),
        (0.2, 50., 0.8157),
    ];
    for (charge, metres, expected) in table {
        let mut world =
            field(&format!("explosives.bare = {{ charge_kg = {charge}, casing_kg = 0 }}"));
        let body = world
            .spawn_3d(&Creature::preset("human").unwrap(), [metres, 0.0, 0.0], BodyDef::new())
            .unwrap();
        let torso = world.bodies().unwrap().find_part(body, "torso").unwrap();
        let [_, y, z] = world.part_geometry_3d(torso).unwrap().unwrap().centre();
        world.explode(Explosion::new_3d("bare", [0.0, y, z])).unwrap();
        world.step();
        assert!(
            (pressure(&world) / expected - 1.0).abs() < 0.1,
            "{charge} kg at {metres} m: {}",
            pressure(&world)
        );
    }
}

#[test]
fn a_grenades_pressure_alone_kills_nobody_at_3_metres_and_a_large_charge_does() {
    for seed in 1..=3 {
        let mut world = field(&format!(
            "world = {{ seed = {seed}, tick_rate = 10 }}\n{BARE}\nexplosives.bomb = {{ charge_kg = 20, casing_kg = 0 }}"
        ));
        play(
            &mut world,
            "spawn a 3,0,0\nshrapnel_explode bare 0,0.05,0\nspawn b 203,0,0\nshrapnel_explode bomb 200,0.05,0
             wait 600\nexpect a alive = true\nexpect a downed = false\nexpect b alive = false",
        );
    }
}

#[test]
fn a_wall_shields_and_a_closed_room_is_worse_than_the_open() {
    let with = |mesh: Option<Mesh>| {
        let mut world = field(BARE);
        mesh.iter().for_each(|mesh| _ = world.add_mesh(mesh).unwrap());
        play(&mut world, "spawn a 3,0,0\nshrapnel_explode bare 0,0.05,0\nwait 0.05");
        pressure(&world)
    };
    let (open, closed) =
        (with(None), with(Some(room([-2.0, -1.0, -2.0], [4.0, 2.7, 2.0], "concrete"))));
    let shielded = with(Some(room([1.0, -1.0, -4.0], [1.3, 3.0, 4.0], "concrete")));
    assert!(shielded < open / 4.0 && closed > open * 1.5, "{shielded}, {open} and {closed}");
}
