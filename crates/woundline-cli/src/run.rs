//! `woundline run`.

use std::path::PathBuf;

use clap::Args;
use woundline::{
    World,
    console::{Console, Script},
};
use woundline_host::{
    diagnostic::{self, ExitStatus, Failure},
    files,
    flags::{EngineFlags, SettingsFlags},
    output::Output,
};

use crate::{plot::Plot, progress::Progress, recorder::Recorder};

#[derive(Args)]
pub(crate) struct Options {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Print one JSON object a line, in place of the timeline
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings_flags: SettingsFlags,
    #[command(flatten)]
    engine_flags: EngineFlags,
    /// Draw each body's vitals over time, with its events marked, and an X-ray of its tracks
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a replay, for `woundline replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<ExitStatus, Failure> {
    let mut world = options.engine_flags.world(&options.settings_flags.settings()?)?;
    let script = files::script(&world, &options.file)?;
    let plot = options.plot.as_deref().map(|path| Plot::new(path, script.seconds())).transpose()?;
    let inputs = [Some(&*options.file), options.settings_flags.config.as_deref()];
    let mut recorder = options
        .record
        .as_deref()
        .map(|path| Recorder::start(path, &mut world, inputs))
        .transpose()?;
    let status = play(options, &script, &mut world, plot, &mut recorder);
    // The replay is finished even after an error, which is when it is most useful.
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&mut world));
    status.and_then(|status| recorded.map(|()| status))
}

fn play(
    options: &Options,
    script: &Script,
    world: &mut World,
    mut plot: Option<Plot>,
    recorder: &mut Option<Recorder>,
) -> Result<ExitStatus, Failure> {
    let in_scenario = |error: woundline::Error| Failure::in_file(&options.file, error);
    let (mut console, mut output, mut progress) =
        (Console::new(), Output::new(options.json), Progress::new(script.seconds()));
    let (mut status, mut ticks) = (ExitStatus::Passed, 0);
    for command in script.commands() {
        let reply = console.run(world, command).map_err(in_scenario)?;
        files::write_saved_file(&options.file, command, &reply).map_err(in_scenario)?;
        progress.suspend(|| output.events(world).and_then(|()| output.records(&reply.records)))?;
        if let Some(plot) = &mut plot {
            plot.record_command(world, &reply.records);
        }
        world.clear_events();
        if let Some(unmet) = reply.unmet {
            progress.suspend(|| diagnostic::print(&in_scenario(unmet)));
            status = ExitStatus::CheckFailed;
        }
        for _ in 0..reply.wait_ticks {
            world.step();
            if let Some(plot) = &mut plot {
                plot.record_tick(world);
            }
            if !world.events().is_empty() {
                progress.suspend(|| output.events(world))?;
                world.clear_events();
            }
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.drain(world))?;
            ticks += 1;
            progress.update(ticks, ticks as f64 / world.settings().tick_rate());
        }
    }
    drop(progress);
    output.finish(world)?;
    plot.map_or(Ok(()), |plot| plot.save(world)).map(|()| status)
}
