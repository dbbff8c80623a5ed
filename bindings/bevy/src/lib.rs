//! [Woundline](woundline) for Bevy. Add [`WoundlinePlugin`], put a [`Body`] or a [`HitShape`] on an
//! entity, change the [`Simulation`], and read [`Happened`].

mod adopted;
mod body;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "mesh")]
mod level;
mod net;
mod plugin;
#[cfg(feature = "mesh")]
mod rig;
mod shape;
mod simulation;
mod tracers;

pub use adopted::AdoptedBody;
pub use body::{Body, BodyState, Stance};
#[cfg(feature = "draw_3d")]
pub use draw::Draw3dPlugin;
#[cfg(feature = "draw")]
pub use draw::DrawPlugin;
#[cfg(feature = "mesh")]
pub use level::LevelMesh;
pub use net::{FromClient, FromServer, NetClient, NetServer, RemoteBody};
pub use plugin::{WoundlinePlugin, WoundlineSystems};
#[cfg(feature = "mesh")]
pub use rig::Rig;
pub use shape::HitShape;
pub use simulation::{Happened, Refused, Simulation, attack_by, source_by};
pub use tracers::Tracers;
pub use woundline;
pub use woundline_net;
