//! [Woundline](woundline) for Bevy. Add [`WoundlinePlugin`], put a [`Body`] or a [`HitShape`] on an
//! entity, change the [`Simulation`], and read [`Happened`].

mod body;
#[cfg(feature = "draw")]
mod draw;
mod net;
mod plugin;
mod shape;
mod simulation;
mod tracers;

pub use body::{Body, BodyState, Stance};
#[cfg(feature = "draw")]
pub use draw::DrawPlugin;
pub use net::{FromClient, FromServer, NetClient, NetServer, RemoteBody};
pub use plugin::{WoundlinePlugin, WoundlineSystems};
pub use shape::HitShape;
pub use simulation::{Happened, Refused, Simulation, attack_by, source_by};
pub use tracers::Tracers;
pub use woundline;
pub use woundline_net;
