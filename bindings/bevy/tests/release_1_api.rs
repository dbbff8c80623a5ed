//! Names every public item that `bevy_woundline` had in release 1. If this stops compiling, so does
//! somebody's game: mend the library, and never this file.

#![allow(clippy::type_complexity, reason = "it spells out signatures")]

#[macro_use]
#[path = "../../../crates/woundline/tests/release_1_api/macros.rs"]
mod macros;

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{Deref, DerefMut},
    panic::{RefUnwindSafe, UnwindSafe},
};

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::{Component, Entity, Message, Plugin, Resource, SystemSet};
use bevy_woundline::{
    Body, BodyState, FromClient, FromServer, Happened, HitShape, NetClient, NetServer, Refused,
    RemoteBody, Simulation, WoundlinePlugin, WoundlineSystems, attack_by, woundline, woundline_net,
};

fields! { BodyState { id: woundline::BodyId, vitals: woundline::Vitals; .. } }
fields! { Happened { event: woundline::Event, entity: Option<Entity>, attacker: Option<Entity>; .. } }
fields! { HitShape { geometry: woundline::Geometry, mask: u32, group: Option<u64>, delicate: bool, treads: bool; .. } }
fields! { Refused { entity: Entity, error: woundline::Error; .. } }
variants! { WoundlineSystems: Follow = 0, Fly = 1, Review = 2, Land = 3, Report = 4, Replicate = 5, Draw = 6; _ }

members! { Body:
    new: fn(&woundline::Creature) -> Body; with_def: fn(&woundline::Creature, woundline::BodyDef) -> Body;
}
members! { HitShape: new: fn(woundline::Geometry) -> HitShape; }
members! { WoundlinePlugin:
    new: fn(woundline::Settings) -> WoundlinePlugin;
    server: fn(WoundlinePlugin, woundline_net::ServerOptions) -> WoundlinePlugin;
    client: fn(WoundlinePlugin, &[u8], woundline_net::ClientOptions) -> WoundlinePlugin;
}
generic! {
    fn in_schedule(a: WoundlinePlugin, b: impl ScheduleLabel) -> WoundlinePlugin { WoundlinePlugin::in_schedule(a, b) }
    fn in_own_schedule(a: WoundlinePlugin, b: impl ScheduleLabel, c: f64) -> WoundlinePlugin { WoundlinePlugin::in_own_schedule(a, b, c) }
}

implements! { Body, BodyState, FromClient, FromServer, Happened, HitShape, NetClient, NetServer, Refused, RemoteBody,
Simulation, WoundlinePlugin, WoundlineSystems: Send + Sync + Unpin }
implements! { Body, BodyState, FromClient, FromServer, Happened, HitShape, NetClient, NetServer, Refused, RemoteBody,
Simulation, WoundlineSystems: Debug }
implements! { Body, BodyState, FromClient, FromServer, Happened, HitShape, NetClient, Refused, RemoteBody, Simulation,
WoundlineSystems: UnwindSafe + RefUnwindSafe }
implements! { Body, BodyState, FromClient, FromServer, Happened, HitShape, Refused, RemoteBody, WoundlinePlugin,
WoundlineSystems: Clone }
implements! { Body, BodyState, HitShape, NetClient, NetServer, RemoteBody, Simulation: Component }
implements! { FromClient, FromServer, Happened, Refused: Message }
implements! { BodyState, HitShape, WoundlineSystems: PartialEq }
implements! { HitShape, RemoteBody, WoundlineSystems: Copy }
implements! { NetClient, NetServer, Simulation: Resource + DerefMut }
implements! { FromClient: Deref<Target = woundline_net::ServerEvent> }
implements! { FromServer: Deref<Target = woundline_net::ClientEvent> }
implements! { NetClient: Deref<Target = woundline_net::Client> }
implements! { NetServer: Deref<Target = woundline_net::Server> }
implements! { Simulation: Deref<Target = woundline::World> }
implements! { WoundlinePlugin: Default + Plugin }
implements! { WoundlineSystems: Eq + Hash + SystemSet }

const _: fn(woundline_net::ServerEvent) -> FromClient = FromClient;
const _: fn(woundline_net::ClientEvent) -> FromServer = FromServer;
const _: fn(woundline_net::Client) -> NetClient = NetClient;
const _: fn(woundline_net::Server) -> NetServer = NetServer;
const _: fn(woundline::World) -> Simulation = Simulation;
const _: fn(Entity) -> woundline::Attack = attack_by;

#[cfg(feature = "draw")]
mod draw {
    use bevy_woundline::DrawPlugin;

    use super::*;

    fields! { DrawPlugin { flying_z: f32, terrain_z: Option<f32>; .. } }
    implements! { DrawPlugin: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default }
    implements! { DrawPlugin: Resource + Component + Plugin }
}
