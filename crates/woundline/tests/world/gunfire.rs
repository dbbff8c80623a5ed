//! Shots and held weapons.

use serde_json::json;
use woundline::*;

use crate::{
    field::Field,
    terminal::{Terminal, hash},
};

#[test]
fn polling_finds_one_shot_in_each_change_from_no_to_yes() {
    let mut world = World::new(&Settings::default()).unwrap();
    let shots =
        [true, true, false, true, true, false, true].map(|firing| world.poll_weapon(1, firing));
    assert_eq!(shots, [false, false, false, true, false, false, true]);

    assert!(!world.poll_weapon(2, false) && !world.poll_weapon(3, false));
    world.forget_weapon(2);
    assert!(!world.poll_weapon(2, true));
    world.new_map(8, 8).unwrap();
    assert!(!world.poll_weapon(3, true));
}

#[test]
fn a_shot_passes_its_shooter_and_wounds_the_next_body() {
    let mut field = Field::new("");
    let shooter = field.world.spawn(&field.classic, [40.0, 8.0], BodyDef::new()).unwrap();
    let shot = Shot::new(field.world.weapon("pistol").unwrap(), [40.0, 11.65], [1.0, 0.0]);
    field.world.shoot_as(shooter, shot.attack(Attack::by(7))).unwrap();
    field.run(1);
    let (part, _, source) = field.wounds()[0];
    assert_eq!((part.body, part.name.as_str()), (Some(field.body), "head"));
    assert_eq!(
        (source.kind, source.weapon.as_str(), source.instigator),
        (SourceKind::Bullet, "pistol", 7)
    );

    field.world.despawn(shooter).unwrap();
    field.refuses(ErrorKind::StaleId, |world| world.shoot_as(shooter, shot));
}

#[test]
fn a_weapon_falls_with_the_hand_that_holds_it() {
    let mut terminal = Terminal::new("spawn al classic\nhold al rifle");
    let records = terminal
        .run("shrapnel_guninfo al all\ndetachbodypart arm_right\nshrapnel_guninfo")
        .unwrap();
    assert_eq!((&records[0]["power"], &records[0]["part"]), (&json!(189.0), &json!("hand_right")));
    assert!(
        records
            .iter()
            .any(|record| record["event"] == "weapon_lost" && record["fate"] == "dropped")
    );
    assert!(records.last().unwrap()["weapon"].is_null());

    terminal.run("hold al pistol\ndestroybodypart hand_left").unwrap();
    assert!(terminal.run("hold al pistol").unwrap_err().message().contains("no part that `holds`"));
}

#[test]
fn the_arguments_of_a_shot_come_in_any_order() {
    let fired = |words: &str| hash(&format!("fill rock 30,0 31,99\nshrapnel_shot {words}"));
    assert_eq!(fired("rifle R 9,9 -metal"), fired("-METAL 9, 9 r Rifle"));
    assert_eq!(fired("40,9"), fired("L pistol 40,9"));
    assert_ne!(fired("rifle R 9,9 -metal"), fired("rifle R 9,9"));
}

#[test]
fn an_effect_alone_shows_particles_and_changes_nothing() {
    for effect in ["muzzle", "impact", "sparks"] {
        let mut terminal = Terminal::new("fill metal 0,0 99,7");
        let before = terminal.world.hash();
        terminal
            .run(&format!("shrapnel_shot {effect} 500 D 9,12\nexpect world particles > 10"))
            .unwrap();
        assert_eq!(terminal.world.hash(), before, "{effect}");
    }
}

#[test]
fn the_highlight_runs_down_with_the_world_and_ends_at_0() {
    let mut terminal = Terminal::new("shrapnel_highlight\nwait 4");
    assert_eq!(terminal.console.highlight_seconds(&terminal.world), 6.0);
    terminal.run("shrapnel_highlight 0").unwrap();
    assert_eq!(terminal.console.highlight_seconds(&terminal.world), 0.0);
}
