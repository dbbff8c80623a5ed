//! `woundline replay`.

use std::path::PathBuf;

use clap::Args;
use woundline::{Error, ErrorKind, Replay, SIMULATION_VERSION, console::Record};
use woundline_core::container::{Container, Kind};
use woundline_host::{
    diagnostic::{ExitStatus, Failure},
    files,
    flags::EngineFlags,
    output::Output,
};

#[derive(Args)]
pub(crate) struct Options {
    /// What `run --record` or `serve --record` wrote, or - for standard input
    file: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also print what happens
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    engine_flags: EngineFlags,
    /// Settings, of which only `world.max_save_mib` counts: a replay holds its own
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
}

pub(crate) fn replay(options: &Options) -> Result<ExitStatus, Failure> {
    let mut world = options
        .engine_flags
        .world(&files::settings(options.config.as_deref())?.without_particles())?;
    let in_file = |error: Error| Failure::in_file(&options.file, error);
    let file = files::input(&options.file)?;
    let mut replay = Replay::open(&file, &mut world).map_err(in_file)?;
    let (mut output, mut ticks) = (Output::new(options.json), 0_u64);
    loop {
        let stepped = replay.step(&mut world).map_err(in_file)?;
        if options.events {
            output.events(&world)?;
        }
        world.clear_events();
        ticks += u64::from(stepped);
        if !stepped || replay.divergence().is_some() {
            break;
        }
    }

    let version = replay.simulation_version();
    let subsystems = Vec::from_iter(
        replay.divergence().iter().flat_map(|found| &found.subsystems).map(ToString::to_string),
    );
    let tick = replay.divergence().map(|found| found.tick);
    let (status, result, text) = match tick {
        Some(tick) => (
            ExitStatus::CheckFailed,
            "differs",
            format!("the replay first DIFFERS at tick {tick}, in: {}", subsystems.join(", ")),
        ),
        None if version == SIMULATION_VERSION => (
            ExitStatus::Passed,
            "matches",
            format!("the replay matches its recording in all {ticks} ticks"),
        ),
        None => (
            ExitStatus::Unavailable,
            "unverified",
            format!(
                "the replay was played, but cannot be verified: it is of simulation version {version}, and this is {SIMULATION_VERSION}"
            ),
        ),
    };
    let record = Record::new(world.seconds(), "replay")
        .with("result", result)
        .with("ticks", ticks)
        .with("tick", tick)
        .with("subsystem", subsystems.first().cloned())
        .with("subsystems", subsystems)
        .with("simulation_version", version)
        .with("cut_off", replay.is_cut_off());
    output.records(&[record.saying(text), Record::end(&world)])?;
    if replay.is_cut_off()
        && tick.is_none()
        && let Some(cause) = Container::open(Kind::Replay, &file, u32::MAX)?.cut_off
    {
        let why = format!("{cause}, so it was played only to {:.1} s", world.seconds());
        return Err(in_file(Error::new(ErrorKind::Corrupt, why)));
    }
    Ok(status)
}
