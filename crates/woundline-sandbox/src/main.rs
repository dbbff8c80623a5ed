//! A window in which to play with Woundline, tune it and record it.

#![expect(
    clippy::disallowed_methods,
    reason = "the sandbox is a game: what it works out is only shown, or reaches the world as an input"
)]

mod app;
mod benchmark;
mod game;
mod pace;
mod record;
mod render;
mod scene;
mod ui;
mod watch;
mod window;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use woundline::Name;
use woundline_host::{
    diagnostic::{self, Failure},
    files,
    output::Output,
    secrets::Secrets,
    setup::{Engine, Rules},
    ticket::{self, Ticket},
};
use woundline_quic::Fingerprint;

use app::App;
use game::{Game, Guest, Own};

const OWN_ADDRESS: &str = "127.0.0.1:7413";

/// Opens a window in which to play with Woundline and tune it, or records a scenario without one.
#[derive(Parser)]
#[command(
    name = "woundline-sandbox",
    version,
    after_help = "Exit status: 0, 1 when a rendered `expect` fails, 2 for bad input, 3 without a display or an adapter."
)]
struct Options {
    /// A scenario, save or replay to open [default: the shipped map]
    #[arg(conflicts_with_all = ["render", "connect"])]
    file: Option<PathBuf>,
    /// Let others join, at HOST:PORT, HOST or PORT; 0.0.0.0 lets other machines in [default: 127.0.0.1:7413]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = OWN_ADDRESS, conflicts_with_all = ["render", "connect"])]
    host: Option<String>,
    /// Join another window, or `woundline serve` [default: 127.0.0.1:7413]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = OWN_ADDRESS, conflicts_with_all = ["render", "seed", "tick_rate"])]
    connect: Option<String>,
    /// What the host printed; not needed for one that you run on this machine
    #[arg(long, value_name = "HEX", requires = "connect")]
    fingerprint: Option<Fingerprint>,
    /// Your creature's name
    #[arg(long, value_parser = Name::new, default_value = "player")]
    name: Name,
    /// Your creature: `human`, `classic` or, without --connect, a file [default: human, or the server's choice]
    #[arg(long, value_name = "PRESET")]
    creature: Option<String>,
    /// A folder of shaders to use and watch; any that it lacks are written into it
    #[arg(long, value_name = "FOLDER")]
    shaders: Option<PathBuf>,
    /// In pixels [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Print one JSON object a line, in place of the timeline
    #[arg(long)]
    json: bool,
    /// Measure the draw calls and CPU time of a frame, off-screen
    #[arg(long, conflicts_with_all = ["file", "render", "host", "connect"])]
    benchmark: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten, next_help_heading = "Recording")]
    recording: record::Options,
}

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Passed = 0,
    Unmet = 1,
    BadInput = 2,
    Unavailable = 3,
}

fn size(typed: &str) -> Result<[u32; 2], String> {
    let side = |word: &str| word.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides =
        typed.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(Into::into)
        .ok_or_else(|| String::from("write WIDTHxHEIGHT, such as 1280x720, each from 16 to 8192"))
}

/// Says what the machine lacks.
fn lacking(error: woundline::Error) -> Verdict {
    diagnostic::print(&error.into());
    Verdict::Unavailable
}

impl Options {
    fn game(&self) -> Result<Game, Failure> {
        if let Some(address) = &self.connect {
            let address = ticket::address(address)?;
            let fingerprint = self.secrets.fingerprint(self.fingerprint, address)?;
            // One's own server has been recognised by its certificate, so it may be shown its own token.
            let token = match self.secrets.given_token()? {
                None if self.fingerprint.is_none() => self.secrets.kept_token()?,
                given => given,
            };
            let ticket = Ticket {
                name: Some(self.name.to_string()),
                creature: self.creature.clone(),
                token: token.map(|token| token.0),
            };
            let client = ticket.client(&self.rules.settings()?, self.rules.config.is_some())?;
            return Ok(Game::Guest(Box::new(Guest::join(address, fingerprint, client)?)));
        }
        let creature = self.creature.as_deref().unwrap_or("human");
        let mut own =
            Own::new(&self.rules, &self.engine, Some((self.name, files::creature(creature)?)))?;
        let found = std::fs::read_dir("creatures")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in
            found.chain([PathBuf::from(creature)]).filter(|path| files::has_extension(path, "toml"))
        {
            own.shelve(&path);
        }
        own.open(self.file.as_deref())?;
        self.host.iter().try_for_each(|address| own.host(address, &self.secrets))?;
        Ok(Game::Own(Box::new(own)))
    }

    /// Under `cargo run`, those of the checkout.
    fn shader_folder(&self) -> Result<Option<PathBuf>, Failure> {
        if let Some(folder) = &self.shaders {
            return watch::furnish(folder).map(|()| Some(folder.clone()));
        }
        let checkout =
            std::env::var_os("CARGO_MANIFEST_DIR").map(|folder| Path::new(&folder).join("shaders"));
        Ok(checkout.filter(|folder| folder.join("common.wgsl").exists()))
    }
}

fn run(options: &Options) -> Result<Verdict, Failure> {
    if options.benchmark {
        return benchmark::run(options);
    }
    if let Some(scenario) = &options.recording.render {
        return record::record(scenario, options);
    }
    let app = App::new(options.game()?, Some(Output::new(options.json)), options.shader_folder()?);
    Ok(window::run(app, options.size.unwrap_or([1280, 720])))
}

fn main() -> ExitCode {
    ExitCode::from(run(&Options::parse()).unwrap_or_else(|failure| {
        diagnostic::print(&failure);
        Verdict::BadInput
    }) as u8)
}
