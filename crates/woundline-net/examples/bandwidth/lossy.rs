//! The same mines at 150 ms and 5% loss, with people walking through them.

use woundline::{EventKind, Settings, ShardInfo, ShardState, SourceKind};
use woundline_net::{Role, ServerOptions};

use crate::{
    baseline::{Census, FRAMES, mine_in},
    sim::{Session, Weather, cave, in_order, mine_x},
};

#[derive(Debug)]
pub(crate) struct Figures {
    pub(crate) shards: u64,
    pub(crate) hits: usize,
    pub(crate) resting: usize,
    pub(crate) resting_unequal: usize,
    /// Shards that were moved on the display, or sent again in a repair.
    pub(crate) corrections: u64,
    /// The most frames in a row in which the display reached no new tick.
    pub(crate) longest_freeze: u64,
}

pub(crate) fn measure(seed: u64) -> Figures {
    let mut session =
        Session::new(cave(&Settings::default().with_seed(seed)), ServerOptions::default());
    let people =
        Vec::from_iter((0..20).map(|number| session.spawn("walker", "human", mine_x(number))));
    session.join(Role::Player, Weather::new(150, 0.05));
    session.run(120);
    let (mut census, mut furthest, mut freeze, mut longest_freeze) = (Census::default(), 0, 0, 0);
    for frame in 0..FRAMES {
        session.walk(&people);
        mine_in(frame).into_iter().for_each(|x| session.mine(x));
        census.look(&session.world);
        session.run(1);
        let shown = session.seats[0].client.world().expect("it has joined").tick();
        (freeze, furthest) = if shown > furthest { (0, shown) } else { (freeze + 1, furthest) };
        longest_freeze = longest_freeze.max(freeze);
    }
    session.settle();

    let seat = &session.seats[0];
    let rests = |shard: &ShardInfo| shard.state != ShardState::Flying;
    let [ours, theirs] = [&session.world, seat.client.world().expect("it has joined")]
        .map(|world| in_order(world.shards().filter(rests)));
    let bits = |shard: &ShardInfo| (*shard, shard.position.map(f32::to_bits));
    let equal = ours.iter().zip(&theirs).filter(|(a, b)| bits(a) == bits(b)).count();
    let repaired = seat.events.iter().map(|event| match event {
        woundline_net::ClientEvent::Repaired { shards, .. } => *shards as u64,
        woundline_net::ClientEvent::Resynchronised => census.spawned,
        _ => 0,
    });
    let is_hit = |kind: &EventKind| matches!(kind, EventKind::Hit { hit, .. } if hit.source.kind == SourceKind::Shard);
    Figures {
        shards: census.spawned,
        hits: session.world.events().iter().filter(|event| is_hit(&event.kind)).count(),
        resting: ours.len(),
        resting_unequal: ours.len().max(theirs.len()) - equal,
        corrections: seat.client.counts().corrections + repaired.sum::<u64>(),
        longest_freeze,
    }
}
