//! The world and its console, through their public API.

mod clock;
mod console;
mod determinism;
mod field;
mod rigs;
mod settings;
