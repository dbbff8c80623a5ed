//! Runs the self-test, then writes a save to standard output, for `.ci/platforms` to compare between
//! CPUs.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use woundline::{BodyDef, Creature, Explosion, Result, Settings, SimdLevel, TileRect, World};

fn save_of_a_blast() -> Result<Vec<u8>> {
    let mut world = World::new(&Settings::default().with_map_size(64, 32))?;
    world.fill(TileRect::between([0, 0], [63, 7]), "dirt")?;
    for (preset, x) in [("human", 20.0), ("classic", 27.0), ("human", 34.0)] {
        world.spawn(&Creature::preset(preset)?, [x, 8.0], BodyDef::new())?;
    }
    for x in [23.0, 44.0] {
        (0..600).for_each(|_| world.step());
        world.explode(Explosion::new("mine", [x, 8.5]))?;
    }
    world.begin_step()?;
    let file = world.save()?;
    world.load(&file).map(|()| file)
}

fn main() -> ExitCode {
    let threads = if cfg!(feature = "threads") { 2 } else { 1 };
    match woundline::self_test(threads).and_then(|()| save_of_a_blast()) {
        Ok(save) => {
            let levels = Vec::from_iter(SimdLevel::available().map(SimdLevel::name)).join(" ");
            eprintln!("passed with {levels}, on up to {threads} thread(s)");
            io::stdout().write_all(&save).expect("the output can be written");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
