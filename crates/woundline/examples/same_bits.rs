//! Runs the self-test, then writes a save to standard output, for `.ci/platforms` to compare between
//! CPUs. On bare WebAssembly, the host lends it the one function that it writes with.

use std::process::ExitCode;

use woundline::{BodyDef, Creature, Explosion, Result, Settings, SimdLevel, TileRect, World};

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "this is the boundary with the host")]
fn write(stream: u32, bytes: &[u8]) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn put(stream: u32, bytes: *const u8, length: usize);
    }
    // SAFETY: the host reads so many bytes, before it returns.
    unsafe { put(stream, bytes.as_ptr(), bytes.len()) }
}

#[cfg(not(target_family = "wasm"))]
fn write(stream: u32, bytes: &[u8]) {
    use std::io::{self, Write};
    let written =
        if stream == 1 { io::stdout().write_all(bytes) } else { io::stderr().write_all(bytes) };
    written.expect("the output can be written");
}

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
            write(2, format!("passed with {levels}, on up to {threads} thread(s)\n").as_bytes());
            write(1, &save);
            ExitCode::SUCCESS
        }
        Err(error) => {
            write(2, format!("{error}\n").as_bytes());
            ExitCode::FAILURE
        }
    }
}
