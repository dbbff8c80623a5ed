//! Saves and replays. Most inputs are given a valid frame and checksum, as a forger's would be.

use arbitrary::Unstructured;
use woundline::Replay;
use woundline_core::container::{self, Kind, Packer};

use crate::{calls, scene, shorthand};

const LIMIT_MIB: u32 = 256;

fn unpack(kind: Kind, file: &[u8]) -> Vec<Vec<u8>> {
    let blocks = container::blocks(kind, file, LIMIT_MIB).unwrap();
    blocks.iter().map(|block| block.unpack().unwrap()).collect()
}

fn pack(kind: Kind, blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut packer = Packer::new(kind);
    blocks.iter().for_each(|block| packer.block(block, LIMIT_MIB).unwrap());
    packer.finish()
}

/// The first byte of an input says what the rest is.
const WORLD: u8 = 0;
const BODY: u8 = 1;
const UNFRAMED: u8 = 2;

pub fn save_seeds() -> Vec<Vec<u8>> {
    let seed = |form: u8, kind: Kind, file: Vec<u8>| {
        [vec![form], shorthand::shorten(&unpack(kind, &file))].concat()
    };
    let mut world = scene::busy();
    let mut seeds = vec![
        seed(WORLD, Kind::Save, world.save().unwrap()),
        [vec![UNFRAMED], pack(Kind::Save, &[vec![1; 9]])].concat(),
    ];
    for body in Vec::from_iter(world.bodies().unwrap().bodies()) {
        seeds.push(seed(BODY, Kind::Body, world.save_body(body).unwrap()));
        world.despawn(body).unwrap();
        seeds.push(seed(WORLD, Kind::Save, world.save().unwrap()));
    }
    seeds
}

pub fn save(input: &[u8]) {
    let (Some((form, rest)), mut world) = (input.split_first(), scene::empty()) else { return };
    let before = world.hash();
    let opened = match *form {
        WORLD => world.load(&pack(Kind::Save, &shorthand::expand(rest))),
        BODY => world.load_body(&pack(Kind::Body, &shorthand::expand(rest)), [20.0, 8.0]).map(drop),
        _ => world.load(rest),
    };
    if opened.is_err() {
        return assert_eq!(world.hash(), before, "a refused file has changed the world");
    }
    (0..13).for_each(|_| world.step());
    scene::disturb(&mut world);
    scene::examine(&mut world);
}

pub fn replay_seeds() -> Vec<Vec<u8>> {
    let record = |seed: &Vec<u8>| {
        let mut world = scene::empty();
        world.start_recording().unwrap();
        scene::play(&mut world, b"fill dirt 0,0 47,7\nspawn alice 20,8").unwrap();
        calls::make(&mut world, &mut Unstructured::new(seed));
        shorthand::shorten(&unpack(Kind::Replay, &world.finish_recording().unwrap()))
    };
    calls::seeds().iter().map(record).collect()
}

pub fn replay(input: &[u8]) {
    let mut world = scene::empty();
    let Ok(mut replay) = Replay::open(&pack(Kind::Replay, &shorthand::expand(input)), &mut world)
    else {
        return;
    };
    while replay.step(&mut world) == Ok(true) {}
    scene::examine(&mut world);
}
