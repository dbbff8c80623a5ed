//! The 20-mine scenario: our bytes, and what the mod's protocols would spend on the same run.

use std::collections::BTreeMap;

use woundline::{Settings, ShardId, ShardState, World};
use woundline_net::{Mode, Role, ServerOptions};

use crate::sim::{Conditions, Session, cave, link::PACKET_OVERHEAD, mine_x};

pub(crate) const FRAMES: u64 = 30 * 60;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) payload: u64,
    pub(crate) wire: u64,
}

impl Cost {
    /// One tick's bytes, in as few packets as they fit.
    fn add(&mut self, bytes: u64) {
        self.payload += bytes;
        self.wire += bytes + bytes.div_ceil(1200) * PACKET_OVERHEAD;
    }
}

pub(crate) struct Figures {
    pub(crate) shards: u64,
    pub(crate) ours: Cost,
    pub(crate) tile_bytes: u64,
    pub(crate) v4: Cost,
    pub(crate) v3: Cost,
}

/// Counts spawns, changes between rest and flight, and destroys, by looking at the world alone.
#[derive(Default)]
pub(crate) struct ShardTracker {
    flying: BTreeMap<ShardId, bool>,
    changes: [u64; 3],
    pub(crate) spawned: u64,
}

impl ShardTracker {
    pub(crate) fn look(&mut self, world: &World) {
        let now = BTreeMap::from_iter(
            world.shards().map(|shard| (shard.id, shard.state == ShardState::Flying)),
        );
        for (id, flies) in &now {
            let flew = self.flying.remove(id);
            self.spawned += u64::from(flew.is_none());
            self.changes[0] += u64::from(flew.is_none());
            self.changes[1] += u64::from(flew.unwrap_or(true) != *flies);
        }
        self.changes[2] += std::mem::replace(&mut self.flying, now).len() as u64;
    }

    /// The cost of the changes since the last call, sent as one batch for each kind.
    fn take_v4_bytes(&mut self) -> u64 {
        let batches = std::mem::take(&mut self.changes).into_iter().zip([17, 9, 2]);
        batches.filter(|(count, _)| *count > 0).map(|(count, each)| 2 + count * each).sum()
    }
}

/// Where a mine goes off in this frame, if one does.
pub(crate) fn mine_in(frame: u64) -> Option<f32> {
    (frame.is_multiple_of(60) && frame < 20 * 60).then(|| mine_x(frame / 60))
}

pub(crate) fn measure(mode: Mode) -> Figures {
    let mut session = Session::new(cave(&Settings::default()), ServerOptions::default().mode(mode));
    session.join(Role::Player, Conditions::PERFECT);
    session.run(10);
    let sent = |session: &Session| {
        let rows = || session.server.traffic(session.peers[0].id);
        let tiles = rows()
            .filter(|row| mode == Mode::Explicit && row.kind == "tiles")
            .map(|row| row.bytes)
            .sum();
        [rows().map(|row| row.bytes).sum(), tiles, session.peers[0].down.wire_bytes]
    };
    let (at_join, mut tracker, mut v4, mut v3) =
        (sent(&session), ShardTracker::default(), Cost::default(), Cost::default());
    for frame in 0..FRAMES {
        mine_in(frame).into_iter().for_each(|x| session.mine(x));
        tracker.look(&session.world);
        session.run(1);
        tracker.look(&session.world);
        let bytes = tracker.take_v4_bytes();
        v4.add(bytes);
        v3.add(
            bytes
                + if frame % 6 == 0 {
                    6 * u64::from(session.world.shard_counts().flying)
                } else {
                    0
                },
        );
    }
    assert!(
        session.peers[0].client.confirmed_shards().count() > 0
            && session.peers[0].client.farewell().is_none()
    );
    let at_end = sent(&session);
    let [all, tile_bytes, wire]: [u64; 3] =
        std::array::from_fn(|index| at_end[index] - at_join[index]);
    Figures {
        shards: tracker.spawned,
        ours: Cost { payload: all - tile_bytes, wire },
        tile_bytes,
        v4,
        v3,
    }
}
