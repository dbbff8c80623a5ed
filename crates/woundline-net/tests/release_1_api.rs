//! Names every public item that `woundline_net` had in release 1. If this stops compiling, so does
//! somebody's game: mend the library, and never this file.

#![allow(clippy::type_complexity, reason = "it spells out signatures")]

#[macro_use]
#[path = "../../woundline/tests/release_1_api/macros.rs"]
mod macros;

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};
use woundline::{
    Armour, BodyId, Error, Event, Geometry, Layer, Name, PartId, PartInfo, Result, Settings,
    ShardInfo, ShardInstance, Shot, Tile, TileRect, Vitals, World, WoundInfo,
    console::{Command, Console, Record, Reply},
};
use woundline_net::{
    Answer, BodyView, Client, ClientCounts, ClientEvent, ClientId, ClientOptions, Credentials,
    Files, MAX_INPUT_BYTES, Mode, PROTOCOL_VERSION, PartView, Role, Server, ServerEvent,
    ServerOptions, Traffic,
};

fields! { Answer { request: u32, records: Vec<Record>, error: Option<Error>,
unmet: Option<Error>, wait_ticks: u64; .. } }
fields! { BodyView { id: BodyId, vitals: Vitals, position: Option<[f32; 2]>, parts: Vec<PartView>;
.. } }
fields! { ClientCounts { eased: u64, repairs: u64, snapshots: u64, effects: u64; .. } }
variants! { ClientEvent: Joined, SettingsDiffer(Vec<String>), World(Event), Resynchronised, Repaired {
chunks: usize, shards: usize; .. }, Answer(Answer), Message(Vec<u8>), Left(Error); _ }
variants! { Mode: Seeded = 0, Explicit = 1; _ }
fields! { PartView { info: PartInfo, layers: Vec<(Layer, f32)>, armour: Option<Armour>,
weapon: Option<Name>, wounds: Vec<WoundInfo>, geometry: Option<Geometry>; .. } }
variants! { ServerEvent: Hello { client: ClientId, credentials: Credentials; .. }, Input { client: ClientId,
bytes: Vec<u8>; .. }, Command { client: ClientId, line: String, error: Option<Error>; .. },
Diagnosed(Vec<Record>), Left { client: ClientId, reason: String; .. }; _ }
fields! { Traffic { kind: &'static str, messages: u64, bytes: u64; .. } }

members! { BodyView: of: fn(&World, BodyId) -> Result<BodyView>; }
members! { Client:
    command: fn(&mut Client, &str) -> Result<u32>;
    set_cursor: fn(&mut Client, [f32; 2]) -> Result<()>; set_renderer: fn(&mut Client, Name);
    highlight_seconds: fn(&Client) -> f64;
    new: fn(&Settings, &[u8], ClientOptions) -> Result<Client>; receive: fn(&mut Client, &[u8]);
    update: fn(&mut Client, Duration); poll: fn(&mut Client) -> Option<ClientEvent>;
    transmit: fn(&mut Client, &mut [u8]) -> usize; send: fn(&mut Client, &[u8]) -> Result<()>;
    leave: fn(&mut Client, &str); farewell: fn(&Client) -> Option<&Error>; role: fn(&Client) -> Option<Role>;
    player: fn(&Client) -> Option<BodyId>; world: fn(&Client) -> Option<&World>;
    tick_fraction: fn(&Client) -> f64;
    shard_instances: for<'a> fn(&Client, &'a mut Vec<ShardInstance>) -> &'a [ShardInstance];
    confirmed_tick: fn(&Client) -> u64; body: fn(&Client, BodyId) -> Option<&BodyView>;
    predict_shot: fn(&mut Client, Shot) -> Result<()>;
    write_tiles: fn(&mut Client, TileRect, &[Tile]) -> Result<()>;
    poll_weapon: fn(&mut Client, u64, bool) -> bool; forget_weapon: fn(&mut Client, u64);
    counts: fn(&Client) -> ClientCounts;
}
generic! {
    fn confirmed_shards(a: &Client) -> impl Iterator<Item = ShardInfo> { Client::confirmed_shards(a) }
    fn bodies(a: &Client) -> impl Iterator<Item = &BodyView> { Client::bodies(a) }
    fn loose_parts(a: &Client) -> impl Iterator<Item = &PartView> { Client::loose_parts(a) }
    fn traffic(a: &Client) -> impl Iterator<Item = Traffic> { Client::traffic(a) }
}
members! { ClientId: to_bits: fn(ClientId) -> u64; from_bits: fn(u64) -> ClientId; }
members! { ClientOptions:
    adopt_settings: fn(ClientOptions, bool) -> ClientOptions; delay: fn(ClientOptions, Duration) -> ClientOptions;
    timeout: fn(ClientOptions, Duration) -> ClientOptions;
}
members! { Credentials: as_bytes: fn(&Credentials) -> &[u8]; }
members! { Mode: name: fn(Mode) -> &'static str; }
members! { PartView: of: fn(&World, PartId) -> Result<PartView>; }
members! { Server:
    run: fn(&mut Server, &mut World, &mut Console, &Command) -> Result<Reply>;
    new: fn(&mut World, ServerOptions) -> Result<Server>;
    connect: fn(&mut Server) -> Result<ClientId>; receive: fn(&mut Server, ClientId, &[u8]);
    update: fn(&mut Server, &mut World, Duration); poll: fn(&mut Server) -> Option<ServerEvent>;
    transmit: fn(&mut Server, ClientId, &mut [u8]) -> usize;
    admit: fn(&mut Server, ClientId, Role) -> Result<()>; disconnect: fn(&mut Server, ClientId, &str);
    dismiss: fn(&mut Server, ClientId, &str); farewell: fn(&Server, ClientId) -> Option<&str>;
    set_player: fn(&mut Server, ClientId, Option<BodyId>) -> Result<()>;
    send: fn(&mut Server, ClientId, &[u8]) -> Result<()>;
    close: fn(&mut Server, &mut World, &str);
}
generic! {
    fn set_files(a: &mut Server, b: impl Files + 'static) { Server::set_files(a, b) }
    fn update_with(a: &mut Server, b: &mut World, c: Duration, d: impl FnMut(ClientId, BodyId) -> bool) { Server::update_with(a, b, c, d) }
    fn clients(a: &Server) -> impl Iterator<Item = (ClientId, Role)> { Server::clients(a) }
    fn traffic(a: &Server, b: ClientId) -> impl Iterator<Item = Traffic> { Server::traffic(a, b) }
}
members! { ServerOptions:
    mode: fn(ServerOptions, Mode) -> ServerOptions; tiles: fn(ServerOptions, bool) -> ServerOptions;
    effects: fn(ServerOptions, bool) -> ServerOptions; bodies: fn(ServerOptions, bool) -> ServerOptions;
    poses: fn(ServerOptions, bool) -> ServerOptions; commands: fn(ServerOptions, bool) -> ServerOptions;
    max_clients: fn(ServerOptions, u32) -> ServerOptions; max_backlog: fn(ServerOptions, usize) -> ServerOptions;
    timeout: fn(ServerOptions, Duration) -> ServerOptions;
}

implements! { Answer, BodyView, Client, ClientCounts, ClientEvent, ClientId, ClientOptions, Credentials, Mode, PartView,
Server, ServerEvent, ServerOptions, Traffic: Send + Sync + Unpin + Debug }
implements! { Answer, BodyView, ClientCounts, ClientEvent, ClientId, ClientOptions, Credentials, Mode, PartView,
ServerEvent, ServerOptions, Traffic: UnwindSafe + RefUnwindSafe + Clone }
implements! { BodyView, ClientCounts, ClientId, Mode, PartView, Traffic: PartialEq }
implements! { Answer, ClientCounts, ClientOptions, Mode, ServerOptions: Default }
implements! { ClientCounts, ClientId, Mode, Traffic: Copy + Eq }
implements! { ClientId, Mode: Hash }
implements! { Mode, PartView: Serialize + DeserializeOwned }
implements! { ClientId: PartialOrd + Ord + Display }

same! { Role = woundline::console::Role; }

struct OwnFiles;
impl Files for OwnFiles {
    fn read(&mut self, _: &str) -> std::io::Result<Vec<u8>> {
        Err(std::io::ErrorKind::NotFound.into())
    }
    fn write(&mut self, _: &str, _: &[u8]) -> std::io::Result<()> {
        Err(std::io::ErrorKind::NotFound.into())
    }
}
const _: &dyn Files = &OwnFiles;
const _: usize = MAX_INPUT_BYTES;
const _: u32 = PROTOCOL_VERSION;
