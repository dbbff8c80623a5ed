//! The command-line flags that several commands share.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
};

use clap::Args;
use woundline::{Settings, SimdLevel, World};
use woundline_core::text::quote;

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
    /// Threads that fly shards; the result is the same on any number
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
