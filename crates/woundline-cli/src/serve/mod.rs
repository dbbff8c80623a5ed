//! `woundline serve`.

mod commands;

use std::{
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use woundline::{
    World,
    console::{Record, Script},
};
use woundline_core::clock::Clock;
use woundline_host::{
    diagnostic::{ExitStatus, Failure},
    files::{self, ServedFolder},
    flags::{self, EngineFlags, SettingsFlags},
    output::Output,
    play::lobby::{Lobby, listening_record},
    secrets::Secrets,
};
use woundline_net::{Mode, Server, ServerOptions};
use woundline_quic::Listener;

use crate::{recorder::Recorder, terminal::Terminal};
use commands::{CommandRunner, ServerState};

/// Clients are served at least this often, however slowly the world ticks.
const MAX_SLEEP: Duration = Duration::from_millis(17);

#[derive(Args)]
pub(crate) struct Options {
    /// A scenario to run in real time; without one, there is a flat field
    scenario: Option<PathBuf>,
    /// HOST:PORT, HOST or PORT. Use 0.0.0.0 to let other machines in, and port 0 for any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7413")]
    listen: String,
    /// Every client's creature: `human`, `classic` or a file. Without it, each may pick a preset
    #[arg(long, value_name = "PRESET")]
    creature: Option<String>,
    /// How shards reach the clients
    #[arg(long, value_enum, default_value_t = ModeFlag::Seeded)]
    mode: ModeFlag,
    /// The most clients at once
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=256))]
    max_clients: u32,
    #[command(flatten)]
    secrets: Secrets,
    /// Write a replay, which appears at shutdown
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings_flags: SettingsFlags,
    #[command(flatten)]
    engine_flags: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeFlag {
    /// Send inputs, from which clients derive every shard
    Seeded,
    /// Send every shard and tile change
    Explicit,
}

pub(crate) fn serve(options: &Options) -> Result<ExitStatus, Failure> {
    let mut world =
        options.engine_flags.world(&options.settings_flags.settings()?.without_particles())?;
    let scenario = options.scenario.as_deref().unwrap_or(Path::new("-"));
    let script = options
        .scenario
        .as_deref()
        .map_or_else(|| flat_field(&world), |path| files::script(&world, path))?;
    let creature = options.creature.as_deref().map(files::creature).transpose()?;
    let address = flags::address(&options.listen)?;
    let (identity, (token, token_file)) =
        (options.secrets.server_identity()?, options.secrets.server_token()?);
    let inputs = [options.scenario.as_deref(), options.settings_flags.config.as_deref()];
    let mut recorder = options
        .record
        .as_deref()
        .map(|path| Recorder::start(path, &mut world, inputs))
        .transpose()?;
    let mode = match options.mode {
        ModeFlag::Seeded => Mode::Seeded,
        ModeFlag::Explicit => Mode::Explicit,
    };
    let mut server = Server::new(
        &mut world,
        ServerOptions::default().mode(mode).max_clients(options.max_clients),
    )?;
    server.set_files(ServedFolder::of_scenario(scenario));
    let mut listener = Listener::bind(address, &identity)?;
    let terminal = Terminal::open()?;
    let printer = terminal.printer.clone();
    let output = Output::writing_to(printer.clone(), options.json);
    let mut state = ServerState { world, server, output, printer };
    let mut commands = CommandRunner::new(scenario, script, terminal);
    commands.start_scenario(&mut state)?;
    state.print(&[listening_record(&state.world, &listener, &identity, token_file.as_deref())])?;

    let outcome = run_loop(
        &mut state,
        &mut listener,
        &mut commands,
        Lobby::new(token, creature, None),
        &mut recorder,
    );
    state.server.close(&mut state.world, "the server has shut down");
    listener.close(&mut state.server);
    recorder.map_or(Ok(()), |recorder| recorder.finish(&mut state.world))?;
    state.print(&[Record::end(&state.world)]).and(outcome)
}

fn run_loop(
    state: &mut ServerState,
    listener: &mut Listener,
    commands: &mut CommandRunner<'_>,
    mut lobby: Lobby,
    recorder: &mut Option<Recorder>,
) -> Result<ExitStatus, Failure> {
    let (started, mut clock, mut before, mut status) =
        (Instant::now(), Clock::default(), Duration::ZERO, ExitStatus::Passed);
    while commands.read_terminal(state)? {
        let (now, rate) = (started.elapsed(), state.world.settings().tick_rate());
        let seconds = (now - std::mem::replace(&mut before, now)).as_secs_f64();
        let most = (state.world.settings().max_catch_up_s() * rate) as u64 + 1;
        for _ in 0..clock.advance(seconds, rate, most)?.ticks {
            lobby.step(&mut state.world, &mut state.server);
            state.world.step();
            state.print(&[])?;
            commands.step(state)?;
        }
        listener.exchange(&mut state.server);
        state.server.update(&mut state.world, now);
        lobby.share_cover(&state.world, &mut state.server);
        lobby.answer(&mut state.server);
        state.print(&[])?;
        while let Some(event) = state.server.poll() {
            let records = lobby.handle(&mut state.world, &mut state.server, listener, event);
            state.print(&records)?;
        }
        listener.exchange(&mut state.server);
        // A full disk ends the recording, and not the game.
        if let Some(Err(failure)) =
            recorder.as_mut().map(|recorder| recorder.drain(&mut state.world))
        {
            state.printer.print_error(&failure);
            (*recorder, status, _) = (None, ExitStatus::BadInput, state.world.finish_recording());
        }
        let next_tick =
            now + Duration::from_secs_f64((1.0 - clock.fraction()) / rate).min(MAX_SLEEP);
        thread::sleep(next_tick.saturating_sub(started.elapsed()));
    }
    Ok(status)
}

fn flat_field(world: &World) -> Result<Script, Failure> {
    let text = world.terrain().map_or(String::new(), |terrain| {
        let [right, top] = terrain.size().map(|side| side - 1);
        format!("fill dirt 0,0 {right},{}\nfill bedrock 0,0 {right},0", top.min(7))
    });
    Ok(Script::parse(world, text, |_| Err(std::io::ErrorKind::NotFound.into()))?)
}
