//! The same mines at 150 ms and 5% loss, with people walking through them.

use std::collections::BTreeSet;

use woundline::{EventKind, Settings, ShardId, ShardInfo, ShardState, SourceKind, World};
use woundline_net::{Role, ServerOptions};

use crate::{
    baseline::{FRAMES, ShardTracker, mine_in},
    sim::{Conditions, Session, cave, in_order, mine_x},
};

#[derive(Debug)]
pub(crate) struct Figures {
    pub(crate) shards: u64,
    pub(crate) hits: usize,
    pub(crate) resting: usize,
    pub(crate) resting_unequal: usize,
    /// Shards that were sent again, or were ever shown at rest where the server never had them.
    pub(crate) corrections: u64,
    /// Catching up with a late blast, which loosens old debris, counts only here.
    pub(crate) eased: u64,
    /// The most frames in a row in which the display reached no new tick.
    pub(crate) longest_freeze: u64,
}

fn rests(world: &World) -> Vec<ShardInfo> {
    in_order(world.shards().filter(|shard| shard.state != ShardState::Flying))
}

fn place(shard: &ShardInfo) -> (ShardId, [u32; 2]) {
    (shard.id, shard.position.map(f32::to_bits))
}

pub(crate) fn measure(seed: u64) -> Figures {
    let mut session =
        Session::new(cave(&Settings::default().with_seed(seed)), ServerOptions::default());
    let people =
        Vec::from_iter((0..20).map(|number| session.spawn("walker", "human", mine_x(number))));
    session.join(Role::Player, Conditions::new(150, 0.05));
    session.run(120);
    let (mut tracker, mut furthest, mut freeze, mut longest_freeze) =
        (ShardTracker::default(), 0, 0, 0);
    let (mut true_rests, mut shown_rests) = (BTreeSet::new(), BTreeSet::new());
    for frame in 0..FRAMES {
        session.walk(&people);
        mine_in(frame).into_iter().for_each(|x| session.mine(x));
        tracker.look(&session.world);
        session.run(1);
        let shown = session.peers[0].client.world().expect("it has joined");
        true_rests.extend(rests(&session.world).iter().map(place));
        shown_rests.extend(rests(shown).iter().map(place));
        let shown = shown.tick();
        (freeze, furthest) = if shown > furthest { (0, shown) } else { (freeze + 1, furthest) };
        longest_freeze = longest_freeze.max(freeze);
    }
    session.settle();

    let peer = &session.peers[0];
    let [ours, theirs] = [&session.world, peer.client.world().expect("it has joined")].map(rests);
    let equal = ours.iter().zip(&theirs).filter(|(a, b)| a == b && place(a) == place(b)).count();
    let repaired = peer.events.iter().map(|event| match event {
        woundline_net::ClientEvent::Repaired { shards, .. } => *shards as u64,
        woundline_net::ClientEvent::Resynchronised => tracker.spawned,
        _ => 0,
    });
    let hit =
        BTreeSet::from_iter(session.world.events().iter().filter_map(|event| match event.kind {
            EventKind::Hit { hit, .. } if hit.source.kind == SourceKind::Shard => hit.source.shard,
            _ => None,
        }));
    let misplaced = BTreeSet::from_iter(shown_rests.difference(&true_rests).map(|(id, _)| *id));
    Figures {
        shards: tracker.spawned,
        hits: hit.len(),
        resting: ours.len(),
        resting_unequal: ours.len().max(theirs.len()) - equal,
        corrections: misplaced.difference(&hit).count() as u64 + repaired.sum::<u64>(),
        eased: peer.client.counts().eased,
        longest_freeze,
    }
}
