//! The game that the window shows: a local one, or a host's that it has joined as a guest.

mod guest;
mod history;
mod hosting;
pub(crate) mod idle_bodies;
mod local;
mod playback;
mod reload;
mod scene_files;

use std::time::Duration;

use woundline::{
    BodyId, Event, Name, PartId, Posture, ShardInstance, Tracer, Treatment, World, console::Record,
};
use woundline_host::{diagnostic::Failure, play::cover::CoverShape};
use woundline_net::{BodyView, PartView, Traffic};

pub(crate) use guest::Guest;
pub(crate) use hosting::Hosting;
pub(crate) use local::LocalGame;

/// What `shrapnel_status mat` calls the renderer.
const RENDERER: &str = "sandbox";

/// What the window says of a 3D world, and the error that a recording of one gets.
pub(crate) const CANNOT_SHOW_3D: &str =
    "this world is 3D, and the sandbox shows only 2D; `woundline run` prints what happens in it";

/// What the user asks of the game. Points are in the game's units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GameCommand {
    /// A command, with the cursor that it acts at.
    Line(String, Option<[f32; 2]>),
    /// Walks until the next `Walk`. It is from -1 to 1, and positive is to the right.
    Walk(f32),
    Jump,
    Posture(Posture),
    Fire(Name, [f32; 2]),
    Swing(Name, [f32; 2]),
    Throw(Name, [f32; 2]),
    Spawn(Name, [f32; 2]),
    Respawn,
    Treat {
        part: PartId,
        treatment: Treatment,
        undo: bool,
    },
    /// Asks for a living body's forecast, or a dead one's autopsy.
    Prognosis(BodyId),
}

pub(crate) enum GameEvent {
    World(Box<Event>),
    /// What bullets have flown, and the world's time when they had.
    Tracers(f64, Vec<Tracer>),
    /// The output of a command.
    Output(Vec<Record>),
    Failed(Failure),
    Prognosis(BodyId, Prognosis),
    /// Another scene has begun.
    Opened,
}

impl GameEvent {
    fn tracers(world: &World) -> Option<Self> {
        let tracers = Some(world.tracers()).filter(|tracers| !tracers.is_empty())?;
        Some(Self::Tracers(world.seconds(), tracers.to_vec()))
    }
}

#[derive(Clone)]
pub(crate) enum Prognosis {
    /// The times are on the world's clock.
    Forecast { collapse_s: Option<f64>, death: Option<(f64, String)>, horizon_s: f64 },
    /// An autopsy, or an error message.
    Text(String),
}

/// The bodies, loose parts and cover shapes at the latest tick.
#[derive(Default)]
pub(crate) struct BodyViews {
    pub(crate) bodies: Vec<BodyView>,
    /// Each parent before its children.
    loose: Vec<PartView>,
    pub(crate) cover: Vec<CoverShape>,
    pub(crate) player: Option<BodyId>,
    /// A guest's poses are already between ticks. They are drawn as they are, since the host
    /// resolves its attacks against those.
    pub(crate) are_interpolated: bool,
}

impl BodyViews {
    pub(crate) fn body(&self, id: BodyId) -> Option<&BodyView> {
        self.bodies.iter().find(|body| body.id == id)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&BodyView> {
        self.bodies.iter().find(|body| body.vitals.name.matches(name))
    }

    /// Groups the loose parts: each root with the parts that are attached to it.
    pub(crate) fn loose_parts(&self) -> impl Iterator<Item = &[PartView]> {
        self.loose.chunk_by(|_, next| next.info.parent.is_some())
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &PartView> {
        self.bodies.iter().flat_map(|body| &body.parts).chain(&self.loose)
    }
}

/// The first of `kind_1`, `kind_2` and so on that is not `taken`.
fn free_name(kind: Name, taken: impl Fn(&Name) -> bool) -> Name {
    let stem = &kind[..kind.floor_char_boundary(22)];
    (1..u32::MAX)
        .map(|number| Name::from_label(&format!("{stem}_{number}")))
        .find(|name| !taken(name))
        .unwrap_or(kind)
}

pub(crate) enum Game {
    Local(Box<LocalGame>),
    Guest(Box<Guest>),
}

impl Game {
    /// `None` until a guest has joined.
    pub(crate) fn world(&self) -> Option<&World> {
        match self {
            Self::Local(local) => Some(&local.world),
            Self::Guest(guest) => guest.client.world(),
        }
    }

    pub(crate) fn local(&mut self) -> Option<&mut LocalGame> {
        match self {
            Self::Local(local) => Some(local),
            Self::Guest(_) => None,
        }
    }

    pub(crate) fn send(&mut self, command: GameCommand) {
        match self {
            Self::Local(local) => local.commands.push(command),
            Self::Guest(guest) => guest.send(command),
        }
    }

    /// Sends and receives over the network, as host or as guest.
    pub(crate) fn exchange(&mut self, now: Duration) {
        match self {
            Self::Local(local) => local.exchange(now),
            Self::Guest(guest) => guest.exchange(now),
        }
    }

    pub(crate) fn take_events(&mut self) -> Vec<GameEvent> {
        match self {
            Self::Local(local) => local.take_events(),
            Self::Guest(guest) => std::mem::take(&mut guest.game_events),
        }
    }

    pub(crate) fn views(&self) -> BodyViews {
        match self {
            _ if self.world().is_some_and(World::is_3d) => BodyViews::default(),
            Self::Local(local) => local.views().unwrap_or_default(),
            Self::Guest(guest) => BodyViews {
                bodies: guest.client.bodies().cloned().collect(),
                loose: guest.client.loose_parts().cloned().collect(),
                cover: guest.cover.clone(),
                player: guest.client.player(),
                are_interpolated: true,
            },
        }
    }

    pub(crate) fn tick_fraction(&self) -> f64 {
        match self {
            Self::Local(local) => local.tick_fraction,
            Self::Guest(guest) => guest.client.tick_fraction(),
        }
    }

    pub(crate) fn highlight_seconds(&self) -> f64 {
        match self {
            Self::Local(local) => local.playback.console.highlight_seconds(&local.world),
            Self::Guest(guest) => guest.client.highlight_seconds(),
        }
    }

    /// A guest's shards include the easing of the server's corrections, and the fading of those
    /// that the server destroyed.
    pub(crate) fn shard_instances(&self, buffer: &mut Vec<ShardInstance>) {
        match self {
            Self::Local(local) => local.world.shard_instances(buffer),
            Self::Guest(guest) => guest.client.shard_instances(buffer),
        };
    }

    /// The kinds of creature that can be spawned.
    pub(crate) fn creatures(&self) -> Vec<Name> {
        let presets = ["human", "action", "classic"].map(Name::lookup).into_iter();
        match self {
            Self::Local(local) => presets.chain(local.scene_files.creature_names()).fold(
                Vec::new(),
                |mut all, name| {
                    all.extend(Some(name).filter(|name| !all.contains(name)));
                    all
                },
            ),
            Self::Guest(_) => presets.collect(),
        }
    }

    /// Describes the connection, and returns the traffic from the server to its clients.
    pub(crate) fn network(&self) -> (String, Vec<Traffic>) {
        match self {
            Self::Local(local) => {
                local.hosting.as_ref().map_or((String::from("alone"), Vec::new()), Hosting::status)
            }
            Self::Guest(guest) => (guest.status(), guest.client.traffic().collect()),
        }
    }

    pub(crate) fn close(self) {
        match self {
            Self::Local(local) => {
                let LocalGame { hosting, mut world, .. } = *local;
                hosting.into_iter().for_each(|hosting| hosting.close(&mut world));
            }
            Self::Guest(guest) => guest.close(),
        }
    }
}
