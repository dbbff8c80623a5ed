//! Saves and replays. Most inputs are given a valid frame and checksum, as a forger's would be.

use arbitrary::Unstructured;
use woundline::Replay;
use woundline_core::container::{Container, Kind, NEWEST_VERSION, Packer};

use crate::{calls, scene, shorthand};

const LIMIT_MIB: u32 = 256;

/// Files of release 1, which are the seeds for the reader of version 1.
const RELEASED_WORLD: &[u8] =
    include_bytes!("../../crates/woundline/tests/release_1/files/mid_step.save");
const RELEASED_BODY: &[u8] =
    include_bytes!("../../crates/woundline/tests/release_1/files/beheaded.body");
const RELEASED_REPLAY: &[u8] =
    include_bytes!("../../crates/woundline-cli/tests/fixtures/v1/match.replay");

/// A file as an input: a byte for its version, and then its blocks.
fn unpack(kind: Kind, file: &[u8]) -> Vec<u8> {
    let file = Container::open(kind, file, LIMIT_MIB).unwrap();
    let blocks = Vec::from_iter(file.blocks.iter().map(|block| block.unpack().unwrap()));
    [vec![file.version as u8 - 1], shorthand::shorten(&blocks)].concat()
}

/// The reverse. The top bit of the first byte leaves off the end mark.
fn pack(kind: Kind, input: &[u8]) -> Vec<u8> {
    let (first, rest) = input.split_first().unwrap_or((&0, &[]));
    let mut packer = Packer::new(kind, 1 + u32::from(first & 0x7F) % NEWEST_VERSION);
    shorthand::expand(rest).iter().for_each(|block| packer.block(block, LIMIT_MIB).unwrap());
    if first & 0x80 == 0 { packer.finish() } else { packer.bytes }
}

/// The first byte of an input says what the rest is.
const WORLD: u8 = 0;
const BODY: u8 = 1;
const UNFRAMED: u8 = 2;

pub fn save_seeds() -> Vec<Vec<u8>> {
    let seed = |form: u8, kind: Kind, file: Vec<u8>| [vec![form], unpack(kind, &file)].concat();
    let mut world = scene::busy();
    let mut seeds = vec![
        seed(WORLD, Kind::Save, world.save().unwrap()),
        [vec![UNFRAMED], pack(Kind::Save, &[1; 9])].concat(),
        seed(WORLD, Kind::Save, RELEASED_WORLD.to_vec()),
        seed(BODY, Kind::Body, RELEASED_BODY.to_vec()),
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
        WORLD => world.load(&pack(Kind::Save, rest)),
        BODY => world.load_body(&pack(Kind::Body, rest), [20.0, 8.0]).map(drop),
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
        unpack(Kind::Replay, &world.finish_recording().unwrap())
    };
    calls::seeds().iter().map(record).chain([unpack(Kind::Replay, RELEASED_REPLAY)]).collect()
}

pub fn replay(input: &[u8]) {
    let mut world = scene::empty();
    let Ok(mut replay) = Replay::open(&pack(Kind::Replay, input), &mut world) else {
        return;
    };
    while replay.step(&mut world) == Ok(true) {}
    scene::examine(&mut world);
}
