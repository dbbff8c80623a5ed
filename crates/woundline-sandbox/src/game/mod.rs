//! The world that the window shows: its own, or a host's.

mod guest;
mod history;
mod hosting;
mod own;
pub(crate) mod posture;
mod programme;
mod shelf;
mod tuning;

use std::time::Duration;

use woundline::{BodyId, Event, Name, PartId, ShardInstance, Treatment, World, console::Record};
use woundline_host::diagnostic::Failure;
use woundline_net::{BodyView, PartView, Traffic};

pub(crate) use guest::Guest;
pub(crate) use hosting::Hosting;
pub(crate) use own::Own;

/// What `shrapnel_status mat` calls the renderer.
const RENDERER: &str = "sandbox";

/// What the user asks for. Points are in the game's units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    /// A command, with the cursor that it acts at.
    Line(String, Option<[f32; 2]>),
    /// From -1 to 1, rightwards, until the next.
    Walk(f32),
    Jump,
    Fire(Name, [f32; 2]),
    Spawn(Name, [f32; 2]),
    Respawn,
    Treat {
        part: PartId,
        treatment: Treatment,
        undo: bool,
    },
    /// A forecast for one who lives, and an autopsy for one who does not.
    Prognosis(BodyId),
}

pub(crate) enum News {
    Event(Box<Event>),
    /// The output of a command.
    Said(Vec<Record>),
    Failed(Failure),
    Prognosis(BodyId, Prognosis),
    /// Another scene has begun.
    Opened,
}

#[derive(Clone)]
pub(crate) enum Prognosis {
    /// Times are the world's.
    Forecast { collapse_s: Option<f64>, death: Option<(f64, String)>, horizon_s: f64 },
    /// An autopsy, or why there is nothing to tell.
    Text(String),
}

/// The bodies and loose parts at the latest tick.
#[derive(Default)]
pub(crate) struct Sight {
    pub(crate) bodies: Vec<BodyView>,
    /// Each parent before its children.
    loose: Vec<PartView>,
    pub(crate) player: Option<BodyId>,
    /// A client hears of moves less often than it draws, so they are spread over this time.
    pub(crate) smoothing_s: f32,
}

impl Sight {
    pub(crate) fn body(&self, id: BodyId) -> Option<&BodyView> {
        self.bodies.iter().find(|body| body.id == id)
    }

    pub(crate) fn named(&self, name: &str) -> Option<&BodyView> {
        self.bodies.iter().find(|body| body.vitals.name.matches(name))
    }

    /// Each loose part, with all that is on it.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &[PartView]> {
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
    Own(Box<Own>),
    Guest(Box<Guest>),
}

impl Game {
    /// `None` until a guest has joined.
    pub(crate) fn world(&self) -> Option<&World> {
        match self {
            Self::Own(own) => Some(&own.world),
            Self::Guest(guest) => guest.client.world(),
        }
    }

    pub(crate) fn own(&mut self) -> Option<&mut Own> {
        match self {
            Self::Own(own) => Some(own),
            Self::Guest(_) => None,
        }
    }

    pub(crate) fn order(&mut self, order: Order) {
        match self {
            Self::Own(own) => own.orders.push(order),
            Self::Guest(guest) => guest.order(order),
        }
    }

    /// Serves the clients, or hears the host.
    pub(crate) fn exchange(&mut self, now: Duration) {
        match self {
            Self::Own(own) => own.exchange(now),
            Self::Guest(guest) => guest.exchange(now),
        }
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        match self {
            Self::Own(own) => own.take_news(),
            Self::Guest(guest) => std::mem::take(&mut guest.news),
        }
    }

    pub(crate) fn sight(&self) -> Sight {
        match self {
            Self::Own(own) => own.sight().unwrap_or_default(),
            Self::Guest(guest) => Sight {
                bodies: guest.client.bodies().cloned().collect(),
                loose: guest.client.loose_parts().cloned().collect(),
                player: guest.client.player(),
                smoothing_s: 0.05,
            },
        }
    }

    pub(crate) fn tick_fraction(&self) -> f64 {
        match self {
            Self::Own(own) => own.tick_fraction,
            Self::Guest(guest) => guest.client.tick_fraction(),
        }
    }

    pub(crate) fn highlight_seconds(&self) -> f64 {
        match self {
            Self::Own(own) => own.programme.console.highlight_seconds(&own.world),
            Self::Guest(guest) => guest.client.highlight_seconds(),
        }
    }

    /// A guest's have the server's corrections eased, and those that it destroyed fading.
    pub(crate) fn shard_instances(&self, buffer: &mut Vec<ShardInstance>) {
        match self {
            Self::Own(own) => own.world.shard_instances(buffer),
            Self::Guest(guest) => guest.client.shard_instances(buffer),
        };
    }

    /// The kinds of creature that can be spawned.
    pub(crate) fn creatures(&self) -> Vec<Name> {
        let presets = ["human", "classic"].map(Name::lookup).into_iter();
        match self {
            Self::Own(own) => {
                presets.chain(own.shelf.creature_names()).fold(Vec::new(), |mut all, name| {
                    all.extend(Some(name).filter(|name| !all.contains(name)));
                    all
                })
            }
            Self::Guest(_) => presets.collect(),
        }
    }

    /// Its place on the network in words, and all that has been sent to the clients.
    pub(crate) fn network(&self) -> (String, Vec<Traffic>) {
        match self {
            Self::Own(own) => {
                own.hosting.as_ref().map_or((String::from("alone"), Vec::new()), Hosting::status)
            }
            Self::Guest(guest) => (guest.status(), guest.client.traffic().collect()),
        }
    }

    pub(crate) fn close(self) {
        match self {
            Self::Own(own) => {
                let Own { hosting, mut world, .. } = *own;
                hosting.into_iter().for_each(|hosting| hosting.close(&mut world));
            }
            Self::Guest(guest) => guest.close(),
        }
    }
}
