//! Compiled only in the changed copy that `main.rs` makes.

use woundline::{
    BodyDef, Creature, EventKind, Name, Settings, World,
    console::{Console, Script},
};

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/release_1/files/{name}")).unwrap()
}

fn table(settings: &Settings) -> toml::Table {
    settings.to_toml().parse().unwrap()
}

fn run(world: &mut World, script: &str) {
    let script = Script::parse(world, script, |name| Ok(stored(name))).unwrap();
    let mut console = Console::new();
    script.commands().iter().for_each(|command| _ = console.run(world, command).unwrap());
}

fn materials(settings: &Settings) -> Vec<String> {
    let world = World::new(settings).unwrap();
    world.terrain().unwrap().materials().iter().map(|each| each.name.to_string()).collect()
}

#[test]
fn a_new_world_has_the_additions_and_an_old_save_has_none() {
    let mut world = World::new(&Settings::default()).unwrap();
    let additions = ["adobe", "bangalore", "adrenaline", "nausea = 0.5"];
    assert!(additions.iter().all(|word| world.settings().to_toml().contains(word)));
    world.load(&stored("battle.save")).unwrap();
    assert!(!additions.iter().any(|word| world.settings().to_toml().contains(word)));
}

#[test]
fn released_and_users_materials_keep_their_ids() {
    assert_eq!(
        materials(&Settings::default())[14..],
        ["water", "wood", "plank", "sheet_metal", "adobe", "brick"]
    );
    let own = materials(&Settings::from_toml(stored("user.toml")).unwrap());
    assert_eq!(own[..5], ["air", "acid", "bedrock", "brick", "concrete"]);
}

#[test]
fn a_users_entry_takes_nothing_from_a_later_one_of_its_name() {
    let own = table(&Settings::from_toml(stored("user.toml")).unwrap());
    assert_eq!(own["explosives"]["claymore"].get("charge_kg"), None);
    let needle = &own["drugs"]["needle"];
    assert_eq!(["onset_s", "pulse", "nausea"].map(|key| needle[key].as_float()), [Some(0.0); 3]);

    // The later `liver` is a spare, and the user's is not.
    let mut world = World::new(&Settings::from_toml(stored("user.toml")).unwrap()).unwrap();
    let drinker = Creature::from_toml("drinker", stored("drinker.toml")).unwrap();
    let named = BodyDef::new().name(Name::new("al").unwrap());
    let body = world.spawn(&drinker, [9.0; 2], named).unwrap();
    world.bodies().unwrap().find_part(body, "liver").unwrap();

    run(&mut world, "treat al oxygen");
    assert_eq!(Vec::from_iter(world.bodies().unwrap().doses(body).unwrap()), ["oxygen"]);
}

#[test]
fn a_partial_entry_overrides_the_later_one() {
    let tuned = table(&Settings::from_toml("drugs.needle.pulse = 2").unwrap());
    assert_eq!(tuned["drugs"]["needle"]["nausea"].as_float(), Some(0.5));
}

#[test]
fn a_users_name_wins_over_a_later_word() {
    let mut world = World::new(&Settings::default()).unwrap();
    run(&mut world, "spawn sniper 40,8\nspawn claymore 90,8\nspawn zinc 200,8");
    run(&mut world, "shrapnel_debris 5 zinc");
    assert!(world.shards().all(|shard| shard.position[0] > 190.0));
    run(&mut world, "shrapnel_shot sniper L\nshrapnel_explode claymore");
    let weapons = world.events().iter().filter_map(|event| match event.kind {
        EventKind::Shot(shot) => Some(shot.source.weapon),
        EventKind::Explosion(blast) => Some(blast.source.weapon),
        _ => None,
    });
    assert_eq!(Vec::from_iter(weapons), ["pistol", "mine"]);

    // The later preset `drinker` has no tail.
    run(&mut world, "spawn a drinker.toml 9,8\nspawn b drinker 20,8");
    let bodies = world.bodies().unwrap();
    let tail = bodies.find_part(bodies.find_body("b").unwrap(), "tail").unwrap();

    world.register_effect("rot", |step| step.state()[0] = f64::NAN).unwrap();
    world.add_effect(tail, "rot", [0.0; 4]).unwrap();
    world.advance(0.2).unwrap();
    assert!(format!("{:?}", world.events()).contains("effect `rot`: its state became NaN"));
}
