//! The command-line flags that several commands share.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::Args;
use woundline::{Settings, SimdLevel, World};
use woundline_core::text::quote;
use woundline_net::Interest;

use crate::{diagnostic::Failure, files};

const DEFAULT_PORT: u16 = 7413;

/// Parses `HOST:PORT`, `HOST` or `PORT`. Where a name has both kinds of address, IPv4 is preferred,
/// so that a server and its clients pick the same one.
pub fn address(typed: &str) -> Result<SocketAddr, Failure> {
    let typed = typed.trim();
    let found = match (typed.parse::<u16>(), typed.trim_matches(['[', ']']).parse::<IpAddr>()) {
        (Ok(port), _) => return Ok(([127, 0, 0, 1], port).into()),
        (_, Ok(ip)) => return Ok((ip, DEFAULT_PORT).into()),
        _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(io::Error::other("a port is from 0 to 65535"))
        }
        _ if typed.contains(':') => typed.to_socket_addrs(),
        _ => (typed, DEFAULT_PORT).to_socket_addrs(),
    };
    let first = found.and_then(|all| {
        all.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::ErrorKind::NotFound.into())
    });
    first.map_err(|error| Failure::io(&format!("find the address {}", quote(typed)), &error))
}

/// What changes the speed, and never a result.
#[derive(Args, Clone)]
pub struct EngineFlags {
    /// Threads that share flight, wounds and bodies; the result is the same on any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    threads: u32,
    /// Turn the vector path off; the result is the same
    #[arg(long)]
    scalar: bool,
}

impl EngineFlags {
    pub fn world(&self, settings: &Settings) -> Result<World, Failure> {
        let mut world = World::new(settings)?;
        world.set_threads(self.threads)?;
        if self.scalar {
            world.set_simd_level(SimdLevel::Scalar)?;
        }
        Ok(world)
    }
}

/// What a host sends its players, and how far back it resolves their attacks.
#[derive(Args, Clone)]
#[group(id = "hosting")]
pub struct HostFlags {
    /// The most lag that is made up for when a player attacks, from 0 to 2
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0, value_parser = |word: &str| number(word, 0.0, 2.0))]
    pub history: f64,
    /// Send a player only the outward signs of others, unless it tends them
    #[arg(long)]
    signs_only: bool,
    /// As --signs-only, and only of the bodies this near to its creature, in the game's units
    #[arg(long, value_name = "DISTANCE", value_parser = |word: &str| number(word, 0.0, 1e9))]
    range: Option<f64>,
    /// As --signs-only, within this many bytes a second for each player; at least 500
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u32).range(500..))]
    budget: Option<u32>,
}

impl HostFlags {
    /// `None` if players get all.
    pub fn interest(&self) -> Option<Interest> {
        let interest =
            self.range.into_iter().fold(Interest::new(), |it, range| it.range(range as f32));
        let interest = self.budget.into_iter().fold(interest, Interest::bytes_per_s);
        (self.signs_only || interest != Interest::new()).then_some(interest)
    }
}

/// Parses a flag's number.
pub fn number(typed: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = typed.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a number from {least} to {most}"))
}

#[derive(Args, Clone)]
pub struct SettingsFlags {
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks a second, from 1 to 1000 [default: 60]
    #[arg(long, value_name = "HZ")]
    tick_rate: Option<f64>,
    /// A settings file, which overrides only what it names
    #[arg(long, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
}

impl SettingsFlags {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = files::settings(self.config.as_deref())?;
        if let Some(seed) = self.seed {
            settings = settings.with_seed(seed);
        }
        if let Some(rate) = self.tick_rate {
            settings = settings.with_tick_rate(rate);
        }
        Ok(settings)
    }
}
