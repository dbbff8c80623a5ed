//! The client's side, as the game sees it.

mod bodies;
mod clock;
mod commands;
mod inbound;
mod lane;
mod meshes;
mod session;
mod smoothing;
mod timeline;

use std::{collections::VecDeque, fmt, time::Duration};

pub use commands::Answer;
use woundline::{
    BodyId, Error, ErrorKind, Event, Result, SIMULATION_VERSION, Settings, ShardInfo,
    ShardInstance, ShardInstance3d, Shot, Tile, TileRect, World, console::Role, internal,
};
use woundline_core::codec::Writer;

use crate::{
    options::ClientOptions,
    protocol::{
        ACK_BYTES, MAGIC, MAX_INPUT_BYTES, PROTOCOL_VERSION, ToClient, ToServer,
        frame::{Inbox, copy_prefix},
        traffic::{Traffic, TrafficCounter},
    },
    view::{BodyView, PartView},
};
use bodies::RemoteBodies;
use commands::CommandState;
use session::Session;

const ACK_PERIOD: Duration = Duration::from_millis(250);
/// The most bytes of inputs and commands that wait for the transport.
const MAX_UNSENT: usize = 128 << 10;

/// Something for the client's game to act on.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(
    clippy::large_enum_variant,
    reason = "the large one is the commonest, and a box would allocate for each"
)]
pub enum ClientEvent {
    /// It has been admitted, and has a [world](Client::world).
    Joined,
    /// It has adopted these settings of the server's, each named with both values.
    SettingsDiffer(Vec<String>),
    /// Something happened in the server's world. Each comes once.
    World(Event),
    /// Its state was replaced, because it fell behind or the server loaded another. Events may have been missed.
    Resynchronised,
    /// It had diverged, and has been repaired.
    #[non_exhaustive]
    Repaired {
        /// The chunks of terrain that were sent again.
        chunks: usize,
        /// The shards that were sent again.
        shards: usize,
    },
    /// The outcome of a [command](Client::command).
    Answer(Answer),
    /// A message of the game's own.
    Message(Vec<u8>),
    /// The connection is over, for this reason. It is the last event.
    Left(Error),
}

/// Counters of a client's corrections and effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientCounts {
    /// The times that a shard was eased from where it was shown, because of a correction or of
    /// news that came late.
    pub eased: u64,
    /// Divergences that were repaired.
    pub repairs: u64,
    /// Snapshots, the first included.
    pub snapshots: u64,
    /// Blasts, flashes and impacts that were played.
    pub effects: u64,
}

/// One connection to a [`Server`](crate::Server), and the view that it gives.
///
/// Each frame:
///
/// 1. Hand it what has come with [`receive`](Self::receive), then call [`update`](Self::update).
/// 2. Act on each event from [`poll`](Self::poll).
/// 3. Draw its [`world`](Self::world), [`shard_instances`](Self::shard_instances) and [`bodies`](Self::bodies).
/// 4. [`send`](Self::send) inputs, then send what [`transmit`](Self::transmit) gives.
pub struct Client {
    options: ClientOptions,
    settings: Settings,
    now: Option<Duration>,
    inbox: Inbox,
    unsent: Writer,
    received: u64,
    /// What `received` was at the last update.
    received_before: u64,
    /// The bytes that have been acknowledged, and when.
    acknowledged: (u64, Duration),
    /// The time since any bytes were received.
    silence: Duration,
    /// Messages whose tick the display has not reached yet, each with that tick.
    waiting: VecDeque<(u64, ToClient)>,
    session: Option<Session>,
    remote: RemoteBodies,
    poses: lane::PoseReceiver,
    meshes: meshes::Meshes,
    admitted: Option<(Role, Option<BodyId>)>,
    /// Whether it has asked for a repair that has not come.
    awaiting_repair: bool,
    commands: CommandState,
    events: VecDeque<ClientEvent>,
    farewell: Option<Error>,
    counts: ClientCounts,
    traffic: TrafficCounter,
}

fn check_size(what: &str, bytes: usize) -> Result<()> {
    if bytes > MAX_INPUT_BYTES {
        let why = format!("{what} has at most {MAX_INPUT_BYTES} bytes, not {bytes}");
        return Err(Error::new(ErrorKind::Limit, why));
    }
    Ok(())
}

impl Client {
    /// Prepares a hello. The server's game is given `credentials`, to decide on a role. `settings`
    /// must be the server's, but for the seed and the particles, unless they are to be
    /// [adopted](ClientOptions::adopt_settings).
    pub fn new(settings: &Settings, credentials: &[u8], options: ClientOptions) -> Result<Self> {
        check_size("a client's credentials", credentials.len())?;
        let mut unsent = Writer::default();
        unsent.put_bytes(
            &[&Writer::encode(&(MAGIC, PROTOCOL_VERSION, SIMULATION_VERSION)), credentials]
                .concat(),
        );
        Ok(Self {
            options,
            settings: settings.clone(),
            now: None,
            inbox: Inbox::default(),
            unsent,
            received: 0,
            received_before: 0,
            acknowledged: (0, Duration::ZERO),
            silence: Duration::ZERO,
            waiting: VecDeque::new(),
            session: None,
            remote: RemoteBodies::default(),
            poses: lane::PoseReceiver::default(),
            meshes: meshes::Meshes::default(),
            admitted: None,
            awaiting_repair: false,
            commands: CommandState::default(),
            events: VecDeque::new(),
            farewell: None,
            counts: ClientCounts::default(),
            traffic: TrafficCounter::default(),
        })
    }

    /// Tells the server that the game has these meshes already, so that it does not send them. Call it
    /// before the first [`transmit`](Self::transmit), and again for those that the game loads later.
    /// The client keeps them for as long as it lives.
    pub fn offer_meshes(&mut self, meshes: &[woundline::Mesh]) {
        self.meshes.offer(meshes).iter().for_each(|message| self.queue(message));
    }

    /// Takes the next bytes from the server. They are read in the next update.
    pub fn receive(&mut self, bytes: &[u8]) {
        if self.farewell.is_none() {
            self.inbox.push(bytes);
            self.received += bytes.len() as u64;
        }
    }

    /// Takes one of the server's [datagrams](crate::Server::use_datagrams), whole. It is read in the
    /// next update. One that is damaged, doubled or late does no harm.
    pub fn receive_datagram(&mut self, datagram: &[u8]) {
        if self.farewell.is_none() {
            self.poses.push_datagram(datagram);
        }
    }

    /// Reads what has come, and flies the display on to `now`, which is any clock that never goes back.
    pub fn update(&mut self, now: Duration) {
        if self.farewell.is_some() {
            return;
        }
        let time = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let has_new = std::mem::replace(&mut self.received_before, self.received) != self.received;
        self.silence = if has_new { Duration::ZERO } else { self.silence.saturating_add(time) };
        if let Err(error) = self.catch_up(now) {
            return self.end(error);
        }
        self.time_out_diagnoses(time);
        if self.silence > self.options.timeout {
            let why =
                format!("the server has been silent for {} s", self.options.timeout.as_secs_f64());
            return self.end(Error::new(ErrorKind::Unavailable, why));
        }
        self.poses.ack(now).iter().for_each(|ack| self.queue(ack));
        let (bytes, at) = self.acknowledged;
        if self.received - bytes >= ACK_BYTES
            || self.received > bytes && now.saturating_sub(at) >= ACK_PERIOD
        {
            self.acknowledged = (self.received, now);
            self.queue(&ToServer::Ack(self.received));
        }
    }

    /// The next event.
    pub fn poll(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    /// Fills `buffer` with the next bytes for the server, and returns how many; 0 when there are none.
    pub fn transmit(&mut self, buffer: &mut [u8]) -> usize {
        let length = copy_prefix(&self.unsent.bytes, buffer);
        self.unsent.bytes.drain(..length);
        length
    }

    /// Sends an input of the game's own, for the server's game to validate.
    pub fn send(&mut self, input: &[u8]) -> Result<()> {
        check_size("an input", input.len())?;
        self.queue_request(&ToServer::Input(input.to_vec()))
    }

    /// Leaves, and tells the server why. Call it also when the transport has lost the server. If
    /// the server's goodbye has already arrived, its reason is kept instead.
    pub fn leave(&mut self, reason: &str) {
        if self.farewell.is_none() {
            let read = self.catch_up(self.now.unwrap_or_default());
            self.end(read.err().unwrap_or_else(|| Error::new(ErrorKind::Unavailable, reason)));
        }
    }

    /// Why the connection is over, if it is.
    pub fn farewell(&self) -> Option<&Error> {
        self.farewell.as_ref()
    }

    /// The role that it has been given.
    pub fn role(&self) -> Option<Role> {
        Some(self.admitted?.0)
    }

    /// The body that the server calls its own.
    pub fn player(&self) -> Option<BodyId> {
        self.admitted?.1
    }

    /// The terrain, shards, missiles, tracers, particles and tick to show, once it has joined. That
    /// world has no bodies, so nothing in it can be hurt.
    pub fn world(&self) -> Option<&World> {
        self.session.as_ref().map(|session| session.replica.world())
    }

    /// How far the display has come towards the next tick, from 0 to 1.
    pub fn tick_fraction(&self) -> f64 {
        self.session.as_ref().map_or(0.0, |session| session.clock.fraction())
    }

    /// The tick, with its fraction, at which its [`bodies`](Self::bodies) are shown. Send it with an
    /// attack, for the server's game to pass to [`World::begin_lag_compensation`].
    pub fn pose_tick(&self) -> f64 {
        self.remote.moment
    }

    /// As [`World::shard_instances`], with corrections eased and destroyed shards faded over 150 ms.
    pub fn shard_instances<'a>(&self, buffer: &'a mut Vec<ShardInstance>) -> &'a [ShardInstance] {
        buffer.clear();
        buffer.extend(self.drawn_shards(false).map(ShardInstance3d::flat));
        buffer
    }

    /// The same, for a 3D world.
    pub fn shard_instances_3d<'a>(
        &self,
        buffer: &'a mut Vec<ShardInstance3d>,
    ) -> &'a [ShardInstance3d] {
        buffer.clear();
        buffer.extend(self.drawn_shards(true));
        buffer
    }

    /// None, unless the world is of that kind.
    fn drawn_shards(&self, is_3d: bool) -> impl Iterator<Item = ShardInstance3d> {
        let session =
            self.session.iter().filter(move |session| session.replica.world().is_3d() == is_3d);
        session
            .filter_map(|session| {
                Some(session.smoothing.draw(internal::ballistics(session.replica.world())?))
            })
            .flatten()
    }

    /// The last tick that the server has finished and this client has run.
    pub fn confirmed_tick(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.replica.confirmed_tick())
    }

    /// The shards at that tick, without any prediction.
    pub fn confirmed_shards(&self) -> impl Iterator<Item = ShardInfo> {
        self.session
            .iter()
            .flat_map(|session| session.replica.confirmed())
            .flat_map(|confirmed| confirmed.state().shards())
    }

    /// The bodies that it sees, where they were at the [`pose_tick`](Self::pose_tick).
    pub fn bodies(&self) -> impl Iterator<Item = &BodyView> {
        self.remote.bodies.values()
    }

    /// One of the bodies that it sees.
    pub fn body(&self, body: BodyId) -> Option<&BodyView> {
        self.remote.bodies.get(&body)
    }

    /// The parts that it sees outside any body, each parent before its children.
    pub fn loose_parts(&self) -> impl Iterator<Item = &PartView> {
        self.remote.loose.values().flatten()
    }

    /// Shows a shot's flash without waiting for the server. When the server's shot with the same
    /// [`Attack`](woundline::Attack) instigator and tag comes, only the rest of it plays.
    pub fn predict_shot(&mut self, shot: Shot) -> Result<()> {
        let now = self.now.unwrap_or_default();
        self.session()?.predict_shot(&shot, now)
    }

    /// As [`predict_shot`](Self::predict_shot), for a shot that the server will [fire](World::fire).
    pub fn predict_fire(&mut self, shot: woundline::ProjectileDef) -> Result<()> {
        let now = self.now.unwrap_or_default();
        self.session()?.predict_fire(&shot, now)
    }

    /// As [`World::write_tiles`], for a game that [synchronises](crate::ServerOptions::tiles) its own
    /// terrain. In seeded mode, it is a divergence, which the server undoes.
    pub fn write_tiles(&mut self, rect: TileRect, tiles: &[Tile]) -> Result<()> {
        self.session()?.replica.write_tiles(rect, tiles)
    }

    /// As [`World::poll_weapon`]. Until it has joined, no weapon fires.
    pub fn poll_weapon(&mut self, weapon: u64, firing: bool) -> bool {
        self.session().is_ok_and(|session| session.replica.poll_weapon(weapon, firing))
    }

    /// As [`World::forget_weapon`].
    pub fn forget_weapon(&mut self, weapon: u64) {
        self.session().into_iter().for_each(|session| session.replica.forget_weapon(weapon));
    }

    /// Counters of its corrections and effects.
    pub fn counts(&self) -> ClientCounts {
        self.counts
    }

    /// What it has been sent.
    pub fn traffic(&self) -> impl Iterator<Item = Traffic> {
        self.traffic.rows()
    }

    fn session(&mut self) -> Result<&mut Session> {
        match (&self.farewell, &mut self.session) {
            (Some(farewell), _) => Err(farewell.clone()),
            (None, Some(session)) => Ok(session),
            (None, None) => {
                Err(Error::new(ErrorKind::NotApplicable, "the client has not joined yet"))
            }
        }
    }

    /// Queues a message from the game, unless the client has not joined or too much is waiting.
    fn queue_request(&mut self, message: &ToServer) -> Result<()> {
        self.session()?;
        if self.unsent.bytes.len() > MAX_UNSENT {
            return Err(Error::new(ErrorKind::Limit, "too much is waiting for the transport"));
        }
        self.queue(message);
        Ok(())
    }

    fn queue(&mut self, message: &ToServer) {
        self.unsent.put_bytes(&Writer::encode(message));
    }

    fn end(&mut self, why: Error) {
        let words = why.message();
        self.queue(&ToServer::Goodbye(
            words[..words.floor_char_boundary(MAX_INPUT_BYTES)].to_owned(),
        ));
        self.session.iter_mut().for_each(|session| session.replica.clear_tracers());
        self.events.push_back(ClientEvent::Left(why.clone()));
        self.farewell = Some(why);
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("admitted", &self.admitted)
            .field("world", &self.world())
            .field("farewell", &self.farewell)
            .finish_non_exhaustive()
    }
}
