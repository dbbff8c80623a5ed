//! The command language of scenario files and consoles.
//!
//! The host supplies files and runs the ticks, so the same commands serve a tool that runs as fast
//! as it can and a game that runs in real time.
//!
//! ```
//! use woundline::{Settings, World, console::{Console, Record, Script}};
//!
//! let mut world = World::new(&Settings::default())?;
//! let mut console = Console::new();
//! let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
//! let script = Script::parse(&world, "spawn alice classic\ndestroybodypart heart\nwait 6", no_files)?;
//! for command in script.commands() {
//!     let reply = console.run(&mut world, command)?;
//!     (0..reply.wait_ticks).for_each(|_| world.step());
//! }
//! let mut records = world.events().iter().filter_map(|event| Record::of_event(&world, event));
//! assert!(records.any(|record| record.event() == "died"));
//! # Ok::<(), woundline::Error>(())
//! ```

mod commands;
mod names;
mod narrate;
mod phrases;
pub(crate) mod record;
mod scope;
mod script;
mod session;
pub(crate) mod state;
mod target;
pub(crate) mod words;

pub use commands::Role;
pub use record::Record;
pub use script::{Command, Script};
pub use state::{Console, Reply, SavedFile};
