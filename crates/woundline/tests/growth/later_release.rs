//! Compiled only in the changed copy that `main.rs` makes.

use woundline::{
    BodyDef, Creature, Name, Settings, World,
    console::{Console, Script},
};

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/release_1/files/{name}")).unwrap()
}

fn table(settings: &Settings) -> toml::Table {
    settings.to_toml().parse().unwrap()
}

fn materials(settings: &Settings) -> Vec<String> {
    let world = World::new(settings).unwrap();
    world.terrain().unwrap().materials().iter().map(|each| each.name.to_string()).collect()
}

#[test]
fn a_new_world_has_the_additions_and_an_old_save_has_none() {
    let mut world = World::new(&Settings::default()).unwrap();
    let additions = ["adobe", "bangalore", "adrenaline", "sedation = 0.5"];
    assert!(additions.iter().all(|word| world.settings().to_toml().contains(word)));
    world.load(&stored("battle.save")).unwrap();
    assert!(!additions.iter().any(|word| world.settings().to_toml().contains(word)));
}

#[test]
fn released_and_users_materials_keep_their_ids() {
    assert_eq!(materials(&Settings::default())[14..], ["water", "wood", "adobe", "brick"]);
    let own = materials(&Settings::from_toml(stored("user.toml")).unwrap());
    assert_eq!(own[..5], ["air", "acid", "bedrock", "brick", "concrete"]);
}

#[test]
fn a_users_entry_takes_nothing_from_a_later_one_of_its_name() {
    let own = table(&Settings::from_toml(stored("user.toml")).unwrap());
    assert_eq!(own["explosives"]["claymore"]["mix"].get("massive"), None);
    let needle = &own["drugs"]["needle"];
    assert_eq!(["onset_s", "pulse", "sedation"].map(|key| needle[key].as_float()), [Some(0.0); 3]);

    // The later `liver` is a spare, and the user's is not.
    let mut world = World::new(&Settings::from_toml(stored("user.toml")).unwrap()).unwrap();
    let drinker = Creature::from_toml("drinker", stored("drinker.toml")).unwrap();
    let named = BodyDef::new().name(Name::new("al").unwrap());
    let body = world.spawn(&drinker, [9.0; 2], named).unwrap();
    world.bodies().unwrap().find_part(body, "liver").unwrap();

    let script = Script::parse(&world, "treat al oxygen", |_| unreachable!()).unwrap();
    Console::new().run(&mut world, &script.commands()[0]).unwrap();
    assert_eq!(Vec::from_iter(world.bodies().unwrap().doses(body).unwrap()), ["oxygen"]);
}

#[test]
fn a_partial_entry_overrides_the_later_one() {
    let tuned = table(&Settings::from_toml("drugs.needle.pulse = 2").unwrap());
    assert_eq!(tuned["drugs"]["needle"]["sedation"].as_float(), Some(0.5));
}
