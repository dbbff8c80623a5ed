//! `woundline serve`.

mod desk;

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
    diagnostic::{self, Failure},
    files,
    folder::Folder,
    lobby::{Lobby, greeting},
    output::Output,
    secrets::Secrets,
    setup::{Engine, Rules},
    ticket,
};
use woundline_net::{Mode, Server, ServerOptions};
use woundline_quic::Listener;

use crate::{Verdict, recorder::Recorder, terminal::Terminal};
use desk::Desk;

/// Clients are served at least this often, however slowly the world ticks.
const LONGEST_SLEEP: Duration = Duration::from_millis(17);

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
    #[arg(long, value_enum, default_value_t = ModeWord::Seeded)]
    mode: ModeWord,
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
    rules: Rules,
    #[command(flatten)]
    engine: Engine,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeWord {
    /// Send inputs, from which clients derive every shard
    Seeded,
    /// Send every shard and tile change
    Explicit,
}

/// What every share of the server works on.
struct Host {
    world: World,
    server: Server,
    output: Output,
}

impl Host {
    /// Prints the world's events, and then these.
    fn say(&mut self, records: &[Record]) -> Result<(), Failure> {
        self.output.events(&self.world)?;
        self.world.clear_events();
        self.output.records(records)
    }
}

pub(crate) fn serve(options: &Options) -> Result<Verdict, Failure> {
    let mut world = options.engine.world(&options.rules.settings()?.without_particles())?;
    let scenario = options.scenario.as_deref().unwrap_or(Path::new("-"));
    let script = options
        .scenario
        .as_deref()
        .map_or_else(|| flat_field(&world), |path| files::script(&world, path))?;
    let creature = options.creature.as_deref().map(files::creature).transpose()?;
    let address = ticket::address(&options.listen)?;
    let (identity, (token, token_file)) =
        (options.secrets.server_identity()?, options.secrets.server_token()?);
    let inputs = [options.scenario.as_deref(), options.rules.config.as_deref()];
    let mut recorder = options
        .record
        .as_deref()
        .map(|path| Recorder::start(path, &mut world, inputs))
        .transpose()?;
    let mode = match options.mode {
        ModeWord::Seeded => Mode::Seeded,
        ModeWord::Explicit => Mode::Explicit,
    };
    let mut server = Server::new(
        &mut world,
        ServerOptions::default().mode(mode).max_clients(options.max_clients),
    )?;
    server.set_files(Folder::beside(scenario));
    let mut host = Host { world, server, output: Output::new(options.json) };
    let mut listener = Listener::bind(address, &identity)?;
    let mut desk = Desk::new(scenario, script, Terminal::open()?);
    desk.set_scene(&mut host)?;
    host.say(&[greeting(&host.world, &listener, &identity, token_file.as_deref())])?;

    let outcome = keep_time(
        &mut host,
        &mut listener,
        &mut desk,
        Lobby::new(token, creature, None),
        &mut recorder,
    );
    host.server.close(&mut host.world, "the server has shut down");
    listener.close(&mut host.server);
    recorder.map_or(Ok(()), |recorder| recorder.finish(&mut host.world))?;
    host.say(&[Record::end(&host.world)]).and(outcome)
}

fn keep_time(
    host: &mut Host,
    listener: &mut Listener,
    desk: &mut Desk<'_>,
    mut lobby: Lobby,
    recorder: &mut Option<Recorder>,
) -> Result<Verdict, Failure> {
    let (started, mut clock, mut before, mut verdict) =
        (Instant::now(), Clock::default(), Duration::ZERO, Verdict::Passed);
    while desk.read_terminal(host)? {
        let (now, rate) = (started.elapsed(), host.world.settings().tick_rate());
        let seconds = (now - std::mem::replace(&mut before, now)).as_secs_f64();
        let most = (host.world.settings().max_catch_up_s() * rate) as u64 + 1;
        for _ in 0..clock.advance(seconds, rate, most)?.ticks {
            lobby.step(&mut host.world, &mut host.server);
            host.world.step();
            host.say(&[])?;
            desk.step(host)?;
        }
        listener.exchange(&mut host.server);
        host.server.update(&mut host.world, now);
        lobby.answer(&mut host.server);
        host.say(&[])?;
        while let Some(event) = host.server.poll() {
            let records = lobby.handle(&mut host.world, &mut host.server, listener, event);
            host.say(&records)?;
        }
        listener.exchange(&mut host.server);
        // A full disk ends the recording, and not the game.
        if let Some(Err(failure)) =
            recorder.as_mut().map(|recorder| recorder.drain(&mut host.world))
        {
            diagnostic::print(&failure);
            (*recorder, verdict, _) = (None, Verdict::BadInput, host.world.finish_recording());
        }
        let next_tick =
            now + Duration::from_secs_f64((1.0 - clock.fraction()) / rate).min(LONGEST_SLEEP);
        thread::sleep(next_tick.saturating_sub(started.elapsed()));
    }
    Ok(verdict)
}

fn flat_field(world: &World) -> Result<Script, Failure> {
    let text = world.terrain().map_or(String::new(), |terrain| {
        let [right, top] = terrain.size().map(|side| side - 1);
        format!("fill dirt 0,0 {right},{}\nfill bedrock 0,0 {right},0", top.min(7))
    });
    Ok(Script::parse(world, text, |_| Err(std::io::ErrorKind::NotFound.into()))?)
}
