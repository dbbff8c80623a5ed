//! Making snapshots. One costs time for the whole world, and any client can ask for one by joining,
//! so they are spaced out, shared by all who wait, and compressed over several updates.

use std::{collections::BTreeMap, time::Duration};

use woundline::{World, internal};
use woundline_core::codec::{Deflater, Writer};

use super::{
    ClientId,
    meshes::MeshSender,
    peer::{Peer, SyncState},
};
use crate::{
    options::ServerOptions,
    protocol::{Snapshot, ToClient, frame::Encoded, traffic::Kind},
};

/// What one update compresses, unless the whole would then take longer than [`COMPRESSING_TIME`].
pub(super) const PIECE_BYTES: usize = 128 << 10;
const COMPRESSING_TIME: Duration = Duration::from_secs(1);

/// The pause after a snapshot, which is some twenty times what it took to make.
const PAUSE_PER_KIB: Duration = Duration::from_micros(400);
const PAUSE_PER_BODY: Duration = Duration::from_micros(500);

#[derive(Default)]
pub(super) struct Snapshots {
    pause: Duration,
    unfinished: Option<Unfinished>,
}

struct Unfinished {
    plain: Vec<u8>,
    done: usize,
    deflater: Deflater,
}

impl Snapshots {
    /// The game has replaced the world, which no client can make it do.
    pub(super) fn end_pause(&mut self) {
        self.pause = Duration::ZERO;
    }

    /// Queues a snapshot for each client that needs one, if it is time.
    pub(super) fn update(
        &mut self,
        world: &World,
        options: &ServerOptions,
        meshes: &mut MeshSender,
        peers: &mut BTreeMap<ClientId, Peer>,
        time: Duration,
    ) {
        self.pause = self.pause.saturating_sub(time);
        let needs =
            |peer: &Peer| peer.role().is_some() && !peer.is_synced() && !peer.outbox.has_baseline();
        let starts = self.pause.is_zero() && self.unfinished.is_none() && peers.values().any(needs);
        if starts {
            for peer in peers.values_mut().filter(|peer| needs(peer)) {
                meshes.send_all(world, peer);
                peer.outbox.reserve_snapshot(world.tick());
                peer.sync = SyncState::SnapshotQueued;
                peer.watcher.restart();
            }
            self.start(world, options);
        }
        if let Some(encoded) = self.compress(time) {
            peers.values_mut().for_each(|peer| peer.outbox.fill_snapshot(&encoded));
        }
    }

    fn start(&mut self, world: &World, options: &ServerOptions) {
        let mut shared = Writer::default();
        if let Some(ballistics) = internal::ballistics(world) {
            ballistics.write_shared(&mut shared, options.tiles);
        }
        let plain = Writer::encode(&ToClient::Snapshot(Box::new(Snapshot {
            mode: options.mode,
            settings: world.settings().to_toml(),
            tick: world.tick(),
            places: world.places().to_vec(),
            wind: internal::wind(world),
            shared: shared.bytes,
        })));
        let bodies = world.bodies().map_or(0, |bodies| bodies.bodies().count());
        let pause = PAUSE_PER_KIB * (plain.len() >> 10) as u32 + PAUSE_PER_BODY * bodies as u32;
        // A client that waits hears nothing, and must not take that for a lost server.
        self.pause = pause.min(options.timeout / 4);
        self.unfinished = Some(Unfinished { plain, done: 0, deflater: Deflater::default() });
    }

    /// Compresses the next piece, and returns the message once it is whole.
    fn compress(&mut self, time: Duration) -> Option<Encoded> {
        let Unfinished { plain, done, deflater } = self.unfinished.as_mut()?;
        // The update after a slow one gets no larger a piece, or it would be slow too.
        let share = time.min(COMPRESSING_TIME / 20).div_duration_f64(COMPRESSING_TIME);
        let piece = PIECE_BYTES.max((plain.len() as f64 * share) as usize);
        let end = plain.len().min(*done + piece);
        deflater.push(&plain[*done..end], end == plain.len());
        *done = end;
        let whole = self.unfinished.take_if(|each| each.done == each.plain.len())?;
        Some(Encoded::from_deflated(Kind::Snapshot, whole.deflater.packed))
    }
}
