//! A console's own state, and what a command returns.

use std::collections::BTreeMap;

use woundline_ballistics::Weapon;
use woundline_body::{BodyId, PartId};
use woundline_core::{Error, Name, Result, clock::Clock, point::Point, text::printable};

use super::{phrases::attacker, record::Record};
use crate::world::World;

/// One user's console: where their cursor is, and which body is theirs.
#[derive(Clone, Debug, Default)]
pub struct Console {
    pub(super) cursor: Option<Point>,
    pub(super) player: Option<BodyId>,
    /// The parts that `spawnpart` has made, by name. They are kept so that `examine` still works
    /// once a part has decayed.
    pub(super) spawned_loose: BTreeMap<Name, PartId>,
    /// The last tag given out. Each body that is spawned here gets its own, which identifies it as
    /// an attacker.
    pub(super) latest_tag: u64,
    /// The name that went with each tag, so that a killer still has one after it is despawned.
    pub(super) tag_names: BTreeMap<u64, Name>,
    /// The simulated time at which `shrapnel_highlight` ends.
    pub(super) highlight_until: f64,
    /// Carries fractions of a tick from one `wait` to the next.
    pub(super) clock: Clock,
    pub(super) network: Option<Network>,
    pub(super) renderer: Option<Name>,
    pub(super) host_weapon: Option<HostWeapon>,
}

/// One of the host's own weapons, for `shrapnel_guninfo` to describe.
#[derive(Clone, Debug)]
pub(super) struct HostWeapon {
    pub(super) label: String,
    pub(super) weapon: Weapon,
    pub(super) fields: Vec<(String, String)>,
}

/// The role of a console's world on a network.
#[derive(Clone, Copy, Debug)]
pub enum Network {
    /// The console is a server's, or runs a client's commands on the server.
    Server,
    /// The console is a client's. A client's world holds no bodies, so it passes in the counts of
    /// those that it sees.
    Client {
        /// The bodies that it sees.
        bodies: usize,
        /// Their parts, and the loose ones.
        parts: u32,
        /// The wounds on those parts.
        wounds: u32,
    },
}

/// A report that only the network can make.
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
    /// The path as it was typed.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// The output of a command. Its effects on the world are reported in the world's events.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Its output.
    pub records: Vec<Record>,
    /// The ticks that the host should run before the next command.
    pub wait_ticks: u64,
    /// For an `expect` that did not hold, its line and what was found instead. One that ends in
    /// `in PERCENT%` never sets it, since a single run cannot fail it.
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
        self.put_cursor(point.into())
    }

    /// As [`set_cursor`](Self::set_cursor), for a 3D world.
    pub fn set_cursor_3d(&mut self, point: [f32; 3]) -> Result<()> {
        self.put_cursor(point.into())
    }

    #[doc(hidden)]
    pub fn put_cursor(&mut self, point: Point) -> Result<()> {
        point.checked("the cursor", point.z().is_some())?;
        self.cursor = Some(point);
        Ok(())
    }

    /// Sets the body that `player` and a bare part name stand for.
    pub fn set_player(&mut self, body: Option<BodyId>) {
        self.player = body;
    }

    /// Makes `shrapnel_guninfo` describe one of the host's own weapons when it names no creature.
    /// `fields` are the names and values that its `all` option adds.
    pub fn show_weapon(&mut self, label: &str, weapon: Weapon, fields: &[(&str, &str)]) {
        let fields =
            fields.iter().map(|(name, value)| (printable(name), printable(value))).collect();
        self.host_weapon = Some(HostWeapon { label: printable(label), weapon, fields });
    }

    /// Undoes [`show_weapon`](Self::show_weapon).
    pub fn hide_weapon(&mut self) {
        self.host_weapon = None;
    }

    /// Sets the name that `shrapnel_status mat` reports in its field `renderer`. A host that sees
    /// that field should test its renderer and add the results.
    pub fn set_renderer(&mut self, name: Name) {
        self.renderer = Some(name);
    }

    #[doc(hidden)]
    pub fn set_network(&mut self, network: Network) {
        self.network = Some(network);
    }

    /// The name of whoever has most of the blame for a body's death. `None` if it lives, or if
    /// nobody is to blame.
    #[doc(hidden)]
    pub fn killer(&self, world: &World, body: BodyId) -> Result<Option<String>> {
        let bodies = world.bodies()?;
        let autopsy = bodies.autopsy(body)?;
        let chief = autopsy.attackers.first();
        let chief = chief.filter(|chief| autopsy.death.is_some() && chief.share > 0.0);
        Ok(chief.and_then(|chief| {
            let is_gone = bodies.find_tagged(chief.instigator).is_none();
            let remembered = self.tag_names.get(&chief.instigator).filter(|_| is_gone);
            remembered.map(Name::to_string).or_else(|| attacker(world, chief.instigator))
        }))
    }

    /// The seconds for which a renderer should still draw all shards on top, with an orange glow.
    /// It is this user's view, and no part of the world.
    pub fn highlight_seconds(&self, world: &World) -> f64 {
        woundline_core::math::max(self.highlight_until - world.seconds(), 0.0)
    }
}
