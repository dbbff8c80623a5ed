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
    flags::{self, EngineFlags, HostFlags, SettingsFlags},
    output::Output,
    play::lobby::{self, ADMIN_PLACES, GRACE_S, Lobby, listening_record},
    secrets::Secrets,
};
use woundline_net::{Mode, Server, ServerOptions};
use woundline_quic::Listener;

use crate::{
    recorder::{Draft, Recorder},
    terminal::{Terminal, WhenFull},
};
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
    /// Every client's creature: `human`, `action`, `classic` or a file. Without it, each may pick a preset
    #[arg(long, value_name = "PRESET")]
    creature: Option<String>,
    /// How shards reach the clients
    #[arg(long, value_enum, default_value_t = ModeFlag::Seeded)]
    mode: ModeFlag,
    /// The most clients at once. Administrators can still join a full server
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=256))]
    max_clients: u32,
    /// How long a player's creature is kept after its player has left
    #[arg(long, value_name = "SECONDS", default_value_t = GRACE_S as u32)]
    grace: u32,
    #[command(flatten)]
    host_flags: HostFlags,
    #[command(flatten)]
    secrets: Secrets,
    /// Write a replay, for `woundline replay`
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
    let draft = options.record.as_deref().map(|path| Draft::start(path, &mut world)).transpose()?;
    files::reserve_saves(scenario, &script)?;
    let mut lobby = Lobby::new(token, identity.fingerprint(), &options.host_flags);
    (lobby.creature, lobby.grace_s) = (creature, options.grace.into());
    lobby.reserve(lobby::spawned_names(&script));
    let mode = match options.mode {
        ModeFlag::Seeded => Mode::Seeded,
        ModeFlag::Explicit => Mode::Explicit,
    };
    let mut server = Server::new(
        &mut world,
        ServerOptions::default()
            .mode(mode)
            .max_clients(options.max_clients)
            .admin_places(ADMIN_PLACES),
    )?;
    server.set_files(ServedFolder::of_scenario(scenario));
    let mut listener = Listener::bind(address, &identity)?;
    let terminal = Terminal::open(WhenFull::Drop)?;
    let printer = terminal.printer.clone();
    let output = Output::writing_to(printer.clone(), options.json);
    let mut state = ServerState { world, server, lobby, output, printer };
    let mut commands = CommandRunner::new(scenario, script, terminal);
    commands.start_scenario(&mut state)?;
    // Only a server that has started replaces an older recording.
    let mut recorder = draft.map(|draft| draft.publish(&mut state.world)).transpose()?;
    state.print(&[listening_record(&state.world, &listener, &identity, token_file.as_deref())])?;

    let outcome = run_loop(&mut state, &mut listener, &mut commands, &mut recorder);
    state.server.close(&mut state.world, "the server has shut down");
    let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(&mut state.world));
    listener.close(&mut state.server);
    state.print(&[Record::end(&state.world)])?;
    // The printer cannot be held up by a full pipe, as the caller's own report could.
    let failed = |failure: &Failure| state.printer.print_error(failure);
    Ok(recorded.and(outcome).inspect_err(failed).unwrap_or(ExitStatus::BadInput))
}

fn run_loop(
    state: &mut ServerState,
    listener: &mut Listener,
    commands: &mut CommandRunner<'_>,
    recorder: &mut Option<Recorder>,
) -> Result<ExitStatus, Failure> {
    let (started, mut clock, mut before, mut status) =
        (Instant::now(), Clock::default(), Duration::ZERO, ExitStatus::Passed);
    while commands.read_terminal(state)? {
        let (now, rate) = (started.elapsed(), state.world.settings().tick_rate());
        let seconds = (now - std::mem::replace(&mut before, now)).as_secs_f64();
        let most = (state.world.settings().max_catch_up_s() * rate) as u64 + 1;
        for _ in 0..clock.advance(seconds, rate, most)?.ticks {
            state.lobby.step(&mut state.world, &mut state.server);
            state.world.step();
            state.print(&[])?;
            commands.step(state)?;
        }
        listener.exchange(&mut state.server);
        state.server.update(&mut state.world, now);
        state.print(&[])?;
        let mut records = state.lobby.update(&mut state.world, &mut state.server, listener);
        records.extend(state.printer.take_dropped_lines().map(|lines| {
            let text =
                format!("{lines} lines of output were dropped, since they were not read in time");
            Record::new(state.world.seconds(), "dropped").with("lines", lines).saying(text)
        }));
        state.print(&records)?;
        listener.exchange(&mut state.server);
        // A full disk ends the recording, and not the game.
        if let Some(Err(failure)) =
            recorder.as_mut().map(|recorder| recorder.update(&mut state.world))
        {
            state.printer.print_error(&failure);
            status = ExitStatus::BadInput;
            _ = recorder.take().map(|recorder| recorder.finish(&mut state.world));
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
