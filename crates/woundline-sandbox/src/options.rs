//! The command line, and the game that it asks for.

use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use woundline::Name;
use woundline_host::{
    diagnostic::Failure,
    files,
    flags::{self, EngineFlags, HostFlags, SettingsFlags, number},
    play::login::Login,
    secrets::Secrets,
};
use woundline_quic::Fingerprint;

use crate::{
    game::{Game, Guest, LocalGame},
    render::Shaders,
};

const DEFAULT_ADDRESS: &str = "127.0.0.1:7413";

/// Opens a window in which to play with Woundline and tune it, or records a scenario without one.
#[derive(Parser)]
#[command(
    name = "woundline-sandbox",
    version,
    after_help = "Exit status: 0, 1 when a rendered `expect` fails, 2 for bad input, 3 without a display or an adapter."
)]
pub(crate) struct Options {
    /// A scenario, save or replay to open [default: the shipped map]
    #[arg(conflicts_with_all = ["render", "connect"])]
    file: Option<PathBuf>,
    /// Let others join, at HOST:PORT, HOST or PORT; 0.0.0.0 lets other machines in [default: 127.0.0.1:7413]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = DEFAULT_ADDRESS, conflicts_with_all = ["render", "connect"])]
    host: Option<String>,
    /// Join another window, or `woundline serve` [default: 127.0.0.1:7413]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = DEFAULT_ADDRESS, conflicts_with_all = ["render", "seed", "tick_rate"])]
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
    pub(crate) shaders: Option<PathBuf>,
    /// In pixels [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub(crate) size: Option<[u32; 2]>,
    /// Print one JSON object a line, in place of the timeline
    #[arg(long)]
    pub(crate) json: bool,
    /// Measure the draw calls and CPU time of a frame, off-screen
    #[arg(long, conflicts_with_all = ["file", "render", "host", "connect"])]
    pub(crate) benchmark: bool,
    #[command(flatten)]
    pub(crate) settings_flags: SettingsFlags,
    #[command(flatten)]
    pub(crate) engine_flags: EngineFlags,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten, next_help_heading = "With --host")]
    host_flags: HostFlags,
    #[command(flatten, next_help_heading = "Recording")]
    pub(crate) recording: RecordingOptions,
}

fn size(typed: &str) -> Result<[u32; 2], String> {
    let side = |word: &str| word.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides =
        typed.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(Into::into)
        .ok_or_else(|| String::from("write WIDTHxHEIGHT, such as 1280x720, each from 16 to 8192"))
}

#[derive(Args)]
#[group(id = "recording")]
pub(crate) struct RecordingOptions {
    /// Draw this scenario, save or replay without a window
    #[arg(long, value_name = "SCENARIO", requires = "out")]
    pub(crate) render: Option<PathBuf>,
    /// A .png for the last frame, or a .gif for the whole run
    #[arg(long, value_name = "FILE", requires = "render")]
    pub(crate) out: Option<PathBuf>,
    /// The middle of the picture and its width, in the game's units [default: all that happens]
    #[arg(long, value_name = "X,Y,WIDTH", requires = "render", value_parser = view, allow_hyphen_values = true)]
    pub(crate) view: Option<[f32; 3]>,
    /// Stop at this many simulated seconds
    #[arg(long, value_name = "SECONDS", requires = "render", value_parser = |word: &str| number(word, 0.0, 1e9))]
    pub(crate) until: Option<f64>,
    /// Show this creature's panel
    #[arg(long, value_name = "NAME", requires = "render", value_parser = Name::new)]
    pub(crate) inspect: Option<Name>,
    /// Frames a second of a GIF
    #[arg(long, value_name = "N", requires = "render", default_value_t = 25.0, value_parser = |word: &str| number(word, 1.0, 50.0))]
    pub(crate) fps: f64,
    /// Simulated seconds in each second of a GIF, while something flies
    #[arg(long, value_name = "FACTOR", requires = "render", default_value_t = 1.0, value_parser = |word: &str| number(word, 0.01, 1000.0))]
    pub(crate) speed: f64,
}

fn view(typed: &str) -> Result<[f32; 3], String> {
    let numbers = Vec::from_iter(typed.split(',').map(|word| number(word, -1e9, 1e9)));
    match numbers[..] {
        [Ok(x), Ok(y), Ok(width)] if width > 0.0 => Ok([x, y, width].map(|each| each as f32)),
        _ => Err(String::from("write X,Y,WIDTH, such as 96,40,60")),
    }
}

impl Options {
    pub(crate) fn game(&self) -> Result<Game, Failure> {
        if let Some(address) = &self.connect {
            let address = flags::address(address)?;
            let fingerprint = self.secrets.fingerprint(self.fingerprint, address)?;
            // One's own server has been recognised by its certificate, so it may be shown its own token.
            let token = match self.secrets.given_token()? {
                None if self.fingerprint.is_none() => self.secrets.stored_token()?,
                given => given,
            };
            let (key, lock) = self.secrets.player_key((address, fingerprint), self.name)?;
            let login = Login {
                key,
                name: Some(self.name.to_string()),
                creature: self.creature.clone(),
                token: token.map(|token| token.0),
            };
            let client = login
                .client(&self.settings_flags.settings()?, self.settings_flags.config.is_some())?;
            return Ok(Game::Guest(Box::new(Guest::join(address, fingerprint, client, lock)?)));
        }
        let creature = self.creature.as_deref().unwrap_or("human");
        let mut local = LocalGame::new(
            &self.settings_flags,
            &self.engine_flags,
            Some((self.name, files::creature(creature)?)),
        )?;
        let found = std::fs::read_dir("creatures")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in
            found.chain([PathBuf::from(creature)]).filter(|path| files::has_extension(path, "toml"))
        {
            local.add_creature(&path);
        }
        local.open(self.file.as_deref())?;
        self.host
            .iter()
            .try_for_each(|address| local.host(address, &self.secrets, &self.host_flags))?;
        Ok(Game::Local(Box::new(local)))
    }

    /// The folder of shaders to load and watch. Under `cargo run` it defaults to the checkout's.
    pub(crate) fn shader_folder(&self) -> Result<Option<PathBuf>, Failure> {
        if let Some(folder) = &self.shaders {
            return Shaders::write_missing(folder).map(|()| Some(folder.clone()));
        }
        let checkout =
            std::env::var_os("CARGO_MANIFEST_DIR").map(|folder| Path::new(&folder).join("shaders"));
        Ok(checkout.filter(|folder| folder.join("common.wgsl").exists()))
    }
}
