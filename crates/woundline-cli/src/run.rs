//! `woundline run`.

use std::path::PathBuf;

use clap::Args;
use woundline::{
    World,
    console::{Console, Script},
};
use woundline_host::{
    diagnostic::{self, Failure},
    files,
    output::Output,
    setup::{Engine, Rules},
};

use crate::{Verdict, plot::Plot, progress::Progress, recorder::Recorder};

#[derive(Args)]
pub(crate) struct Options {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Print one JSON object a line, in place of the timeline
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    engine: Engine,
    /// Draw each body's vitals over time, with its events marked
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a replay, for `woundline replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<Verdict, Failure> {
    let mut world = options.engine.world(&options.rules.settings()?)?;
    let script = files::script(&world, &options.file)?;
    let plot = options.plot.as_deref().map(|path| Plot::new(path, script.seconds())).transpose()?;
    let inputs = [Some(&*options.file), options.rules.config.as_deref()];
    let mut recorder = options
        .record
        .as_deref()
        .map(|path| Recorder::start(path, &mut world, inputs))
        .transpose()?;
    let verdict = play(options, &script, &mut world, plot, &mut recorder);
    // A run that a line has stopped is the one most worth a replay.
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&mut world));
    verdict.and_then(|verdict| recorded.map(|()| verdict))
}

fn play(
    options: &Options,
    script: &Script,
    world: &mut World,
    mut plot: Option<Plot>,
    recorder: &mut Option<Recorder>,
) -> Result<Verdict, Failure> {
    let in_scenario = |error: woundline::Error| Failure::in_file(&options.file, error);
    let (mut console, mut output, mut progress) =
        (Console::new(), Output::new(options.json), Progress::new(script.seconds()));
    let (mut verdict, mut ticks) = (Verdict::Passed, 0);
    for command in script.commands() {
        let reply = console.run(world, command).map_err(in_scenario)?;
        files::store(&options.file, command, &reply).map_err(in_scenario)?;
        progress.aside(|| output.events(world).and_then(|()| output.records(&reply.records)))?;
        if let Some(plot) = &mut plot {
            plot.note_command(world, &reply.records);
        }
        world.clear_events();
        if let Some(unmet) = reply.unmet {
            progress.aside(|| diagnostic::print(&in_scenario(unmet)));
            verdict = Verdict::Unmet;
        }
        for _ in 0..reply.wait_ticks {
            world.step();
            if let Some(plot) = &mut plot {
                plot.note_tick(world);
            }
            if !world.events().is_empty() {
                progress.aside(|| output.events(world))?;
                world.clear_events();
            }
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.drain(world))?;
            ticks += 1;
            progress.update(ticks, ticks as f64 / world.settings().tick_rate());
        }
    }
    drop(progress);
    output.finish(world)?;
    plot.map_or(Ok(()), Plot::save).map(|()| verdict)
}
