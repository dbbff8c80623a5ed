use woundline::*;

use crate::field::Field;

const ADDED: &str = "
[materials.aardvark]
kind = 'soft'
health = 5
[shard_materials.acorn]
life_s = 5
[weapons.airgun]
structure_damage = 1
";

fn mid_blast(settings: &str) -> Field {
    let mut field = Field::new(settings);
    field.world.hold(field.body, Some("rifle")).unwrap();
    field.world.explode(Explosion::new("mine", [60.0, 8.5])).unwrap();
    field.run(20);
    field
}

fn shards(world: &World) -> Vec<ShardInfo> {
    let mut shards = Vec::from_iter(world.shards());
    shards.sort_by_key(|shard| shard.id);
    shards
}

#[test]
fn new_entries_change_nothing_that_is_there() {
    let [mut plain, mut retuned] = [(); 2].map(|()| mid_blast(""));
    retuned.world.retune(&Settings::from_toml(ADDED).unwrap()).unwrap();
    [&mut plain, &mut retuned].into_iter().for_each(|field| field.run(60));
    assert!(!shards(&plain.world).is_empty());
    assert_eq!(shards(&plain.world), shards(&retuned.world));
    assert_eq!(plain.vitals(), retuned.vitals());
    assert_eq!(retuned.world.held_weapon(retuned.body).unwrap().unwrap().0.name(), "rifle");
    let terrain = retuned.world.terrain().unwrap();
    assert_eq!(terrain.tile([0, 0]).unwrap().material, terrain.material_id("rock").unwrap());
}

#[test]
fn new_figures_hold_from_the_next_tick_and_a_replay_follows() {
    let mut field = Field::new("");
    field.world.start_recording().unwrap();
    field.world.explode(Explosion::new("mine", [60.0, 8.5])).unwrap();
    field
        .world
        .retune(&Settings::from_toml("shards.max_speed = 1\nmaterials.rock.health = 2").unwrap())
        .unwrap();
    field.run(2);
    assert!(field.world.shards().all(|shard| shard.velocity.iter().all(|each| each.abs() <= 1.0)));
    let (file, mut played) =
        (field.world.finish_recording().unwrap(), World::new(&Settings::default()).unwrap());
    let mut replay = Replay::open(&file, &mut played).unwrap();
    while replay.step(&mut played).unwrap() {}
    assert_eq!((replay.divergence(), played.hash()), (None, field.world.hash()));
}

#[test]
fn what_the_world_cannot_follow_is_refused_whole() {
    let mut field = mid_blast(ADDED);
    field.world.fill(TileRect::between([1, 20], [2, 20]), "aardvark").unwrap();
    for (before, after, cause) in [
        ("", "", "`aardvark` is still in use"),
        ("world.tick_rate = 30", ADDED, "tick_rate"),
        ("terrain.tile_size = 2", ADDED, "tile_size"),
        ("shards.capacity = 1", ADDED, "does not fit"),
        ("[materials.rock]\nkind = 'liquid'\nhealth = 0", ADDED, "as solid"),
    ] {
        let settings = Settings::from_toml([before, after].concat()).unwrap();
        field.refuses(ErrorKind::NotApplicable, |world| {
            world
                .retune(&settings)
                .inspect_err(|error| assert!(error.message().contains(cause), "{error}"))
        });
    }
}
