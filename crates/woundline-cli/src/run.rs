//! `woundline run`.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use woundline::{
    Error, ErrorKind, World,
    console::{Console, Script},
};
use woundline_host::{
    diagnostic::{self, ExitStatus, Failure},
    files,
    flags::{EngineFlags, SettingsFlags},
    output::Output,
};

use crate::{
    interrupt,
    plot::Plot,
    progress::Progress,
    recorder::{Draft, Recorder},
};

/// How long a run that has been interrupted may take to finish its replay.
const PATIENCE: Duration = Duration::from_secs(5);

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
    let draft = options.record.as_deref().map(|path| Draft::start(path, &mut world)).transpose()?;
    files::reserve_saves(&options.file, &script)?;
    if draft.is_some() {
        interrupt::catch(PATIENCE)?;
    }
    let mut recorder = draft.map(|draft| draft.publish(&mut world)).transpose()?;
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
    let in_scenario = |error: Error| Failure::in_file(&options.file, error);
    let (mut console, mut output, mut progress) =
        (Console::new(), Output::new(options.json), Progress::new(script.seconds()));
    let (mut status, mut ticks) = (ExitStatus::Passed, 0);
    let mut goes_on = |world: &mut World| -> Result<bool, Failure> {
        recorder.as_mut().map_or(Ok(()), |recorder| recorder.update(world))?;
        Ok(!interrupt::is_requested())
    };
    'script: for command in script.commands() {
        if !goes_on(world)? {
            break;
        }
        let reply = console.run(world, command).map_err(in_scenario)?;
        files::write_saved_file(&options.file, command, &reply).map_err(in_scenario)?;
        progress.suspend(|| output.events(world).and_then(|()| output.records(&reply.records)))?;
        if let Some(plot) = &mut plot {
            plot.record_command(world, &reply);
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
            if !goes_on(world)? {
                break 'script;
            }
            ticks += 1;
            progress.update(ticks, ticks as f64 / world.settings().tick_rate());
        }
    }
    drop(progress);
    if interrupt::is_requested() {
        let why = format!("interrupted at {:.1} s, where the replay now ends", world.seconds());
        diagnostic::print(&Error::new(ErrorKind::Unavailable, why).into());
        return Ok(ExitStatus::Interrupted);
    }
    output.finish(world)?;
    plot.map_or(Ok(()), |plot| plot.save(world)).map(|()| status)
}
