//! The world and its console, through their public API.

mod attacks;
mod clock;
mod console;
mod cover;
mod determinism;
mod field;
mod gunfire;
#[cfg(feature = "tiled")]
mod maps;
#[cfg(feature = "tiled")]
mod maps_json;
mod medicine;
mod particles;
mod poses;
mod projectiles;
mod replays;
mod retuning;
mod rigs;
mod saves;
mod settings;
mod terminal;
mod thrown;
