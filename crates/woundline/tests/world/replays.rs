use woundline::*;
use woundline_core::container::{Container, Kind, NEWEST_VERSION, Packer};

use crate::{field::*, saves::*};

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
