//! Guns and throws.

use woundline::{BodyDef, Creature, EventKind, Settings};
use woundline_core::math::Vec2;

use super::Field;
use crate::play::action::{Action, seen_at, split_seen};

fn with_settings(file: &str) -> Field {
    Field::with(&Settings::from_toml(file).unwrap(), Creature::preset("human").unwrap())
}

fn blame(field: &Field, name: &str) -> Vec<u64> {
    let bodies = field.world.bodies().unwrap();
    let tracks = bodies.tracks(bodies.find_body(name).unwrap()).unwrap();
    tracks.iter().map(|track| track.source.instigator).collect()
}

#[test]
fn each_gun_fires_projectiles_and_a_weapon_without_a_cartridge_a_ray() {
    for (weapon, projectiles) in [
        ("pistol", 1),
        ("carbine", 1),
        ("rifle", 1),
        ("heavy_rifle", 1),
        ("shotgun", 9),
        ("turret", 0),
    ] {
        let mut field = Field::new();
        field.command("spawn bo 45,8\nhold al turret");
        assert_eq!(field.act(&format!("equip {weapon}")).is_some(), weapon == "turret");
        assert_eq!(field.act("fire r"), None);
        assert_eq!(field.world.projectiles().count(), projectiles, "{weapon}");
        field.act("equip pistol");
        assert!(field.act("fire r").unwrap().contains("not ready"));
        field.run(10);
        assert_eq!(blame(&field, "bo").first(), Some(&field.view().vitals.tag), "{weapon}");
        assert!(blame(&field, "al").is_empty(), "{weapon}");
    }
}

#[test]
fn a_barrel_does_not_reach_through_a_wall_or_a_door() {
    for cover in ["fill concrete 33,8 33,14", "cover door metal 33.3,8 33.6,14"] {
        let mut field = Field::new();
        field.command(&format!("spawn bo 45,8\n{cover}"));
        assert_eq!(field.act("fire r"), None);
        field.run(10);
        assert!(blame(&field, "bo").is_empty(), "{cover}");
    }
}

#[test]
fn a_throw_lands_at_its_target_or_at_20_metres_and_is_blamed_on_the_thrower() {
    for (target, metres) in [("52.5,10.5", 9.0), ("r", 20.0), ("1e9,10.5", 20.0)] {
        let mut field = Field::new();
        field.command("map 256 64\nfill rock 0,0 255,7");
        assert_eq!(field.act(&format!("lob gravbag {target}")), None);
        let thrown = |field: &Field| field.world.thrown().next().unwrap();
        let start = Vec2::from(thrown(&field).position);
        while thrown(&field).position[1] >= start.y {
            field.run(1);
        }
        let flown = (thrown(&field).position[0] - start.x) * 0.45;
        assert!((flown - metres).abs() < 0.5, "{target}: {flown}");
        field.run(180);
        let blamed = field.world.events().iter().find_map(|event| match event.kind {
            EventKind::Explosion(blast) => Some(blast.source.instigator),
            _ => None,
        });
        assert_eq!(blamed, Some(field.view().vitals.tag));
    }
}

#[test]
fn throws_are_two_seconds_apart_and_a_bad_one_costs_nothing() {
    let mut field = Field::new();
    assert!(field.act("lob dynamit r").unwrap().contains("`dynamite`"));
    assert_eq!(field.act("lob gravbag r"), None);
    field.run(115);
    assert!(field.act("lob gravbag r").unwrap().contains("not ready"));
    field.run(10);
    assert_eq!(field.act("lob gravbag r"), None);

    field.command("detachbodypart al.hand_left\ndetachbodypart al.hand_right");
    assert!(field.act("lob gravbag r").unwrap().contains("nothing to throw it with"));
    assert!(field.act("equip rifle").is_some());
}

#[test]
fn a_full_pool_refuses_the_action_and_names_its_setting() {
    let mut field = with_settings("projectiles.capacity = 1\nthrown.capacity = 1");
    field.command("shoot pistol 9,9 9,20\nthrow gravbag 9,9 12,9");
    assert!(field.act("fire r").unwrap().contains("`projectiles.capacity`"));
    assert!(field.act("lob gravbag r").unwrap().contains("`thrown.capacity`"));
    field.command("shrapnel_clear");
    field.run(15);
    assert_eq!([field.act("fire r"), field.act("lob gravbag r")], [None, None]);
}

#[test]
fn in_3d_a_player_appears_indoors_and_can_fire_and_lob_but_not_walk() {
    let mut field = Field::new();
    field.command(
        "despawn al\nmap 8 6 8\nfill rock 0,0,0 8,0.5,8\nfill rock 0,3,0 8,3.5,8\nspawn bo 7,0.5,4",
    );
    field.player.find_new_body(&mut field.world).unwrap();
    let [_, height, _] = field.view().position_3d.unwrap();
    assert!((height - 0.5).abs() < 0.01, "{height}");
    assert!(
        field.act("walk r").unwrap().contains("3D")
            && field.act("fire 7,1").unwrap().contains("X,Y,Z")
    );
    assert_eq!(
        ["fire 7,1.7,4", "lob grenade 1,1,1", "crouch"].map(|line| field.act(line)),
        [None, None, None]
    );
    field.run(10);
    assert_eq!(blame(&field, "bo").first(), Some(&field.view().vitals.tag));
    assert_eq!(field.world.thrown().count(), 1);
}

#[test]
fn an_attack_is_resolved_as_its_player_saw_the_world() {
    for (line, is_seen) in [("fire r", true), ("swing knife r", true), ("swing knife r", false)] {
        let Field { mut world, mut player, .. } = Field::new();
        world.set_history_s(0.5).unwrap();
        let [x, y] = world.body_position(player.body(&world).unwrap()).unwrap();
        let human = Creature::preset("human").unwrap();
        let other = world.spawn(&human, [x + 2.0, y], BodyDef::new()).unwrap();
        (0..10).for_each(|_| world.step());
        let sent = if is_seen { seen_at(world.tick() as f64 - 0.5, line) } else { line.into() };
        world.move_body(other, [x - 30.0, y]).unwrap();
        (0..10).for_each(|_| world.step());
        let (seen, typed) = split_seen(&sent);
        player.act_as_seen(&mut world, Action::parse(typed).unwrap().unwrap(), seen).unwrap();
        world.step();
        assert_eq!(world.bodies().unwrap().vitals(other).unwrap().damage > 0.0, is_seen, "{line}");
    }
    assert_eq!(split_seen("@nan fire r"), (None, "@nan fire r"));
}
