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
mod narrate;
mod record;
mod script;
mod target;
pub(crate) mod words;

use std::collections::BTreeMap;

pub use commands::Role;
pub use record::Record;
pub use script::{Command, Script};
use woundline_core::{check, clock::Clock, text::printable};

use crate::{BodyId, Error, Name, PartId, Result, Weapon, World};

/// One user's console: where their cursor is, and which body is theirs.
#[derive(Clone, Debug, Default)]
pub struct Console {
    cursor: Option<[f32; 2]>,
    player: Option<BodyId>,
    /// The names given by `spawnpart`, which can be examined after the part has decayed.
    spawned_loose: BTreeMap<Name, PartId>,
    /// Each body that is spawned here gets a number of its own, by which its attacks are known.
    latest_tag: u64,
    /// The simulated time at which `shrapnel_highlight` ends.
    highlight_until: f64,
    /// Carries fractions of a tick from one `wait` to the next.
    clock: Clock,
    network: Option<Network>,
    renderer: Option<Name>,
    host_weapon: Option<HostWeapon>,
}

/// One of the host's own weapons, as `shrapnel_guninfo` tells of it.
#[derive(Clone, Debug)]
struct HostWeapon {
    label: String,
    weapon: Weapon,
    fields: Vec<(String, String)>,
}

/// What a console knows of the network that its world is on.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Network {
    /// It is a server's, or runs a client's commands there.
    Server,
    /// It is a client's, whose world holds none of the bodies, parts and wounds that it sees.
    Client { bodies: usize, parts: u32, wounds: u32 },
}

/// A report that only the network can make.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkReport {
    /// Traffic by message.
    Traffic,
    /// A test of each link.
    Diagnosis,
}

/// A file that `save` has made, for the host to write.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedFile {
    /// As it was typed.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What a command gave back. What it did to the world is in the world's events.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Its output.
    pub records: Vec<Record>,
    /// The ticks that the host should run before the next command.
    pub wait_ticks: u64,
    /// For an `expect` that did not hold, its line and what was found instead.
    pub unmet: Option<Error>,
    /// A file that the host should write before it shows the output.
    pub saved: Option<SavedFile>,
    #[doc(hidden)]
    pub report: Option<NetworkReport>,
}

impl Console {
    /// A console with its cursor in the middle of the map, and no body of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where commands act when they are given no point.
    pub fn set_cursor(&mut self, point: [f32; 2]) -> Result<()> {
        check::point("the cursor", point)?;
        self.cursor = Some(point);
        Ok(())
    }

    /// Sets the body that `player` and a bare part name stand for.
    pub fn set_player(&mut self, body: Option<BodyId>) {
        self.player = body;
    }

    /// Has `shrapnel_guninfo`, when it names no creature, describe one of the host's own weapons.
    /// `fields` are the names and values that `all` adds.
    pub fn show_weapon(&mut self, label: &str, weapon: Weapon, fields: &[(&str, &str)]) {
        let fields =
            fields.iter().map(|(name, value)| (printable(name), printable(value))).collect();
        self.host_weapon = Some(HostWeapon { label: printable(label), weapon, fields });
    }

    /// Undoes that.
    pub fn hide_weapon(&mut self) {
        self.host_weapon = None;
    }

    /// Has `shrapnel_status mat` give this name in its field `renderer`. A host that meets that
    /// field should test its renderer, and add what it finds.
    pub fn set_renderer(&mut self, name: Name) {
        self.renderer = Some(name);
    }

    #[doc(hidden)]
    pub fn set_network(&mut self, network: Network) {
        self.network = Some(network);
    }

    /// The seconds for which a renderer should still draw all shards on top, with an orange glow.
    /// It is this user's view, and no part of the world.
    pub fn highlight_seconds(&self, world: &World) -> f64 {
        woundline_core::math::max(self.highlight_until - world.seconds(), 0.0)
    }

    /// Runs one command. After an error, which names its line, the world is as it was.
    pub fn run(&mut self, world: &mut World, command: &Command) -> Result<Reply> {
        let mut session = Session { console: self, world, reply: Reply::default() };
        (command.action)(&mut session).map_err(|error| command.blame(error))?;
        Ok(Reply { unmet: session.reply.unmet.map(|error| command.blame(error)), ..session.reply })
    }
}

/// What a running command works on.
struct Session<'a> {
    console: &'a mut Console,
    world: &'a mut World,
    reply: Reply,
}

impl Session<'_> {
    fn record(&self, event: &'static str) -> Record {
        Record::new(self.world.seconds(), event)
    }
}
