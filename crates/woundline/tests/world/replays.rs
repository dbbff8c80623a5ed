use woundline::*;
use woundline_core::container::{Container, Kind, NEWEST_VERSION, Packer};

use crate::{
    crowd::{battle_tick, crowd},
    field::*,
    saves::*,
};

fn play(file: &[u8], world: &mut World) -> Replay {
    let mut replay = Replay::open(file, world).unwrap();
    while replay.step(world).unwrap() {}
    replay
}

#[test]
fn a_replay_follows_rollbacks_loads_and_saved_bodies_and_may_be_drained() {
    let mut field = busy(20);
    let (save, snapshot) = (field.world.save().unwrap(), field.world.snapshot().unwrap());
    let body = Field::new("");
    let mut file = vec![];
    field.world.start_recording().unwrap();
    for round in 0..400 {
        match round {
            100 => field.world.restore(&snapshot).unwrap(),
            200 => field.world.load(&save).unwrap(),
            201 => {
                _ = field
                    .world
                    .load_body(&body.world.save_body(body.body).unwrap(), [45.0, 8.0])
                    .unwrap()
            }
            _ => busy_tick(&mut field, 2),
        }
        file.extend(field.world.drain_recording().unwrap());
    }
    file.extend(field.world.finish_recording().unwrap());
    let mut world = World::new(&Settings::default()).unwrap();
    assert_eq!((play(&file, &mut world).divergence(), world.hash()), (None, field.world.hash()));
}

#[test]
fn a_cut_off_replay_plays_to_its_last_whole_block() {
    let mut field = busy(5);
    let snapshot = field.world.snapshot().unwrap();
    field.world.start_recording().unwrap();
    let mut file = field.world.drain_recording().unwrap();
    // After each second: how long the file was, and the world's hash.
    let mut marks = vec![(file.len(), field.world.hash())];
    for _ in 0..3 {
        (0..60).for_each(|_| busy_tick(&mut field, 2));
        file.extend(field.world.drain_recording().unwrap());
        marks.push((file.len(), field.world.hash()));
    }
    // The file may also stop between the entry that announces a state and the state.
    field.world.restore(&snapshot).unwrap();
    file.extend(field.world.drain_recording().unwrap());
    marks.push((file.len(), field.world.hash()));
    file.extend(field.world.finish_recording().unwrap());

    let mut world = busy(0).world;
    let error = Replay::open(&file[..marks[0].0 - 1], &mut world).unwrap_err();
    assert!(error.message().contains("cut off"), "{error}");
    for pair in marks.windows(2) {
        for length in [pair[0].0, pair[0].0 + 5, pair[1].0 - 1] {
            let replay = play(&file[..length], &mut world);
            assert!(replay.is_cut_off() && replay.divergence().is_none());
            assert_eq!(world.hash(), pair[0].1, "cut at {length}");
        }
    }
    assert!(!play(&file, &mut world).is_cut_off());
}

/// Code is not in the file, so a world with other code for an effect goes another way.
fn recording_of_an_effect() -> (Vec<u8>, World, World) {
    let [mut field, mut other] = [(); 2].map(|()| Field::new(""));
    field.world.register_effect("curse", |step| step.state()[0] += 1.0).unwrap();
    other.world.register_effect("curse", |step| step.state()[0] += 2.0).unwrap();
    field.world.start_recording().unwrap();
    field.run(100);
    field.world.add_effect(field.part("head"), "curse", [0.0; 4]).unwrap();
    field.run(100);
    field.world.remove_effect(field.part("head"), "curse").unwrap();
    field.run(3600);
    (field.world.finish_recording().unwrap(), field.world, other.world)
}

#[test]
fn the_first_tick_and_subsystem_that_differ_are_named() {
    let (file, _, mut other) = recording_of_an_effect();
    let found = play(&file, &mut other).divergence().cloned().unwrap();
    assert_eq!((found.tick, found.subsystems), (102, vec![Subsystem::Bodies]));
    let found = play(&file, &mut Field::new("").world).divergence().cloned().unwrap();
    assert_eq!((found.tick, found.subsystems), (100, vec![Subsystem::Inputs]));
}

#[test]
fn a_replay_of_another_simulation_version_plays_unchecked_by_its_keyframes() {
    let (file, recorded, mut other) = recording_of_an_effect();
    let mut packer = Packer::new(Kind::Replay, NEWEST_VERSION);
    for (index, block) in Container::open(Kind::Replay, &file, 9).unwrap().blocks.iter().enumerate()
    {
        let mut block = block.unpack().unwrap();
        if index == 0 {
            block[1] = 9;
        }
        packer.block(&block, 9).unwrap();
    }
    let replay = play(&packer.finish(), &mut other);
    assert_eq!(
        (replay.simulation_version(), replay.divergence(), other.hash()),
        (9, None, recorded.hash())
    );
}

#[test]
fn a_world_that_outgrows_the_limit_on_saves_loses_none_of_its_recording() {
    let settings = Settings::from_toml("world.max_save_mib = 1").unwrap().without_particles();
    let mut world = World::new(&settings.clone().with_map_size(1024, 512)).unwrap();
    world.start_recording().unwrap();
    let rock = Tile::new(world.terrain().unwrap().material_id("rock").unwrap());
    let row = Vec::from_iter((0..1024).map(|x| rock.damaged(x % 7)));
    for y in 0..512 {
        world.write_tiles(TileRect::between([0, y], [1023, y]), &row).unwrap();
    }
    assert!(world.save().is_err());
    (0..3610).for_each(|_| world.step());
    let (mut file, hash) = (world.drain_recording().unwrap(), world.hash());
    world.restore(&world.snapshot().unwrap()).unwrap();
    file.extend(world.finish_recording().unwrap());

    // The keyframe is skipped. Only the restored state needs a higher limit.
    let mut strict = World::new(&settings).unwrap();
    let mut replay = Replay::open(&file, &mut strict).unwrap();
    let error =
        std::iter::repeat_with(|| replay.step(&mut strict)).take(4000).find_map(Result::err);
    assert!(error.unwrap().message().contains("raise `world.max_save_mib`"));
    assert_eq!(strict.hash(), hash);
    let mut roomy = World::new(&Settings::default().without_particles()).unwrap();
    assert_eq!((play(&file, &mut roomy).divergence(), roomy.hash()), (None, hash));
}

/// The recorder hashes only what each tick has written. A restore makes the player hash everything.
#[test]
fn no_change_escapes_the_running_checksums() {
    let mut field = busy(0);
    field.world.start_recording().unwrap();
    (0..400).for_each(|_| busy_tick(&mut field, 3));
    let mut worlds = vec![field.world];
    for is_3d in [false, true] {
        let world = worlds.push_mut(crowd(50, is_3d, 1));
        world.start_recording().unwrap();
        (0..300).for_each(|_| battle_tick(world));
    }
    for mut recorded in worlds {
        let mut world = busy(0).world;
        let mut replay = Replay::open(&recorded.finish_recording().unwrap(), &mut world).unwrap();
        let mut snapshot = world.snapshot().unwrap();
        while replay.step(&mut world).unwrap() {
            world.snapshot_into(&mut snapshot).unwrap();
            world.restore(&snapshot).unwrap();
        }
        assert_eq!((replay.divergence(), world.hash()), (None, recorded.hash()));
    }
}

#[test]
fn a_change_to_what_has_long_been_still_is_named_in_its_tick() {
    use Subsystem::{Bodies, Rigs, Shapes, Shards, Terrain};
    let mut field = Field::human("");
    field.world.explode(Explosion::new("mine", [150.0, 8.5])).unwrap();
    field.run(900);
    field.world.start_recording().unwrap();
    field.run(60);
    let file = field.world.finish_recording().unwrap();
    type Change = fn(&mut Field) -> Result<()>;
    let changes: [(Change, &[Subsystem]); 7] = [
        (|it| it.world.fill(TileRect::between([9, 9], [9, 9]), "glass"), &[Terrain]),
        (|it| it.world.clear_shards(), &[Shards]),
        (|it| it.world.set_history_s(0.1), &[Shapes]),
        (|it| it.world.wear(it.body, "vest"), &[Bodies]),
        (|it| it.world.set_exposure(it.body, Exposure::Air(20.0)), &[Bodies]),
        (|it| it.world.hold(it.body, Some("pistol")), &[Rigs]),
        (|it| it.world.move_body(it.body, [51.0, 8.0]), &[Shapes, Rigs]),
    ];
    for (change, subsystems) in changes {
        let mut replay = Replay::open(&file, &mut field.world).unwrap();
        (0..31).for_each(|_| _ = replay.step(&mut field.world).unwrap());
        change(&mut field).unwrap();
        while replay.step(&mut field.world).unwrap() {}
        let found = replay.divergence().unwrap();
        assert_eq!((found.tick, found.subsystems.as_slice()), (932, subsystems));
    }
}

#[test]
fn a_large_keyframe_is_compressed_over_several_ticks_and_left_out_while_only_debris_lies() {
    let mut world = World::new(&Settings::default().without_particles()).unwrap();
    world.fill(TileRect::between([0, 0], [255, 7]), "bedrock").unwrap();
    let heavy = |x: u16| ShardDef::new("heavy", [f32::from(x) / 80.0, 8.01], [0.0, -1.0]);
    world.add_shards(&Vec::from_iter((1..20_000).map(heavy)), Attack::default()).unwrap();
    world.start_recording().unwrap();
    let (mut file, mut large) = (world.drain_recording().unwrap(), vec![]);
    for tick in 1..=7300 {
        world.step();
        let bytes = world.drain_recording().unwrap();
        large.extend((bytes.len() > 10_000).then_some(tick));
        file.extend(bytes);
    }
    assert!(matches!(large[..], [3605..=3633]), "{large:?}");
    file.extend(world.finish_recording().unwrap());
    let mut played = busy(0).world;
    assert_eq!((play(&file, &mut played).divergence(), played.hash()), (None, world.hash()));
}

#[test]
fn a_replay_spells_out_each_creature_once() {
    let mut field = Field::new("");
    let creatures = [Creature::preset("human").unwrap(), field.classic.clone()];
    field.world.start_recording().unwrap();
    for creature in creatures.iter().cycle().take(200) {
        field.world.spawn(creature, [9.0, 8.0], BodyDef::new()).unwrap();
    }
    let file = field.world.finish_recording().unwrap();
    let blocks = Container::open(Kind::Replay, &file, 9).unwrap().blocks;
    assert!(blocks[2..].iter().map(|block| block.unpack().unwrap().len()).sum::<usize>() < 60_000);
    let mut world = busy(0).world;
    assert_eq!((play(&file, &mut world).divergence(), world.hash()), (None, field.world.hash()));
}
