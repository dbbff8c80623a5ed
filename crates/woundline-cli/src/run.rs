//! `woundline run`.

use std::{io, path::PathBuf};

use clap::Args;
use woundline::{
    SimdLevel, World,
    console::{Console, Script},
};

use crate::{
    Verdict,
    diagnostic::{self, Failure},
    files,
    output::Output,
    plot::Plot,
    progress::Progress,
};

#[derive(Args)]
pub(crate) struct Options {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Print one JSON object a line, in place of the timeline
    #[arg(long)]
    json: bool,
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks a second, from 1 to 1000 [default: 60]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
    /// Threads that fly shards; the result is the same on any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    threads: u32,
    /// Turn the vector path off; the result is the same
    #[arg(long)]
    scalar: bool,
    /// A settings file, which overrides only what it names
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Draw each body's vitals over time, with its events marked
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<Verdict, Failure> {
    let mut world = make_world(options)?;
    let in_scenario = |error: woundline::Error| Failure::in_file(&options.file, error);
    let read_beside = |path: &str| files::read(&files::beside(&options.file, path));
    let script =
        Script::parse(&world, files::input(&options.file)?, read_beside).map_err(in_scenario)?;

    let unwritable = |error: io::Error| Failure::io("write the output", &error);
    let (mut console, mut output, mut progress) =
        (Console::new(), Output::new(options.json), Progress::new(script.seconds()));
    let mut verdict = Verdict::Passed;
    let mut plot =
        options.plot.as_deref().map(|path| Plot::new(path, script.seconds())).transpose()?;
    for command in script.commands() {
        let reply = console.run(&mut world, command).map_err(in_scenario)?;
        progress
            .aside(|| output.events(&world).and_then(|()| output.records(&reply.records)))
            .map_err(unwritable)?;
        if let Some(plot) = &mut plot {
            plot.note_command(&world, &reply.records);
        }
        world.clear_events();
        if let Some(unmet) = reply.unmet {
            progress.aside(|| diagnostic::print(&in_scenario(unmet)));
            verdict = Verdict::Unmet;
        }
        for _ in 0..reply.wait_ticks {
            world.step();
            if let Some(plot) = &mut plot {
                plot.note_tick(&world);
            }
            if !world.events().is_empty() {
                progress.aside(|| output.events(&world)).map_err(unwritable)?;
                world.clear_events();
            }
            progress.update(world.tick(), world.seconds());
        }
    }
    drop(progress);
    output.finish(&world).map_err(unwritable)?;
    plot.map_or(Ok(()), Plot::save)?;
    Ok(verdict)
}

fn make_world(options: &Options) -> Result<World, Failure> {
    let mut settings = files::settings(options.config.as_deref())?;
    if let Some(seed) = options.seed {
        settings = settings.with_seed(seed);
    }
    if let Some(rate) = options.tick_rate {
        settings = settings.with_tick_rate(rate);
    }
    let mut world = World::new(&settings)?;
    world.set_threads(options.threads)?;
    if options.scalar {
        world.set_simd_level(SimdLevel::Scalar)?;
    }
    Ok(world)
}
