//! One timed run of the battle.

use std::time::Instant;

use woundline::Result;

use crate::{
    clients::Clients,
    game::{Game, Tally},
};

/// The clients join in these first ticks, which are not timed.
const JOINING_TICKS: u32 = 120;
const TICKS_A_MINUTE: u32 = 3600;

pub(crate) const STAGES: [&str; 4] = ["poses", "other calls", "step", "server"];

#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub(crate) is_3d: bool,
    pub(crate) players: u32,
    pub(crate) minutes: u32,
    pub(crate) has_clients: bool,
    pub(crate) records: bool,
    pub(crate) threads: u32,
}

pub(crate) struct Run {
    /// The microseconds of each stage of each tick.
    pub(crate) ticks: Vec<[f32; STAGES.len()]>,
    /// The bytes on the heap at the end of each minute.
    pub(crate) heap: Vec<i64>,
    pub(crate) tally: Tally,
    pub(crate) hash: u64,
    pub(crate) client_bytes: u64,
    pub(crate) replay_bytes: usize,
}

struct Battle {
    game: Game,
    clients: Option<Clients>,
    /// `None` without a recording.
    replay_bytes: Option<usize>,
}

impl Battle {
    fn new(setup: Setup) -> Result<Self> {
        let mut game = Game::new(setup.players, setup.is_3d)?;
        game.world.set_threads(setup.threads)?;
        setup.records.then(|| game.world.start_recording()).transpose()?;
        let clients = setup.has_clients.then(|| Clients::new(&mut game, setup.players));
        let mut battle =
            Self { clients: clients.transpose()?, game, replay_bytes: setup.records.then_some(0) };
        (0..JOINING_TICKS).try_for_each(|_| battle.tick().map(drop)).map(|()| battle)
    }

    fn tick(&mut self) -> Result<[f32; STAGES.len()]> {
        let Self { game, clients, replay_bytes } = self;
        let mut last = Instant::now();
        let mut lap = || {
            let since = std::mem::replace(&mut last, Instant::now());
            (last - since).as_secs_f32() * 1e6
        };
        game.animate();
        let poses = lap();
        game.act(|number, body| clients.iter_mut().for_each(|it| it.give_body(number, body)))?;
        let calls = lap();
        game.world.step();
        game.read_events();
        if let Some(bytes) = replay_bytes {
            *bytes += game.world.drain_recording()?.len();
        }
        let step = lap();
        clients.iter_mut().try_for_each(|clients| clients.serve(&mut game.world))?;
        Ok([poses, calls, step, lap()])
    }
}

/// What `work` returns. It adds the bytes that stay allocated to `heap`.
fn counted<T>(heap: &mut i64, work: impl FnOnce() -> T) -> T {
    let mut outcome = None;
    *heap += allocation_counter::measure(|| outcome = Some(work())).bytes_current;
    outcome.expect("the work has run")
}

impl Run {
    pub(crate) fn new(setup: Setup) -> Result<Self> {
        let mut ticks = Vec::with_capacity((setup.minutes * TICKS_A_MINUTE) as usize);
        let (mut bytes, mut heap) = (0, Vec::new());
        let mut battle = counted(&mut bytes, || Battle::new(setup))?;
        for _ in 0..setup.minutes {
            counted(&mut bytes, || {
                (0..TICKS_A_MINUTE).try_for_each(|_| battle.tick().map(|tick| ticks.push(tick)))
            })?;
            heap.push(bytes);
        }
        Ok(Self {
            ticks,
            heap,
            tally: battle.game.tally,
            hash: battle.game.world.hash(),
            client_bytes: battle.clients.as_ref().map_or(0, Clients::bytes_each),
            replay_bytes: battle.replay_bytes.unwrap_or(0),
        })
    }

    /// Keeps the faster of each tick in two runs of one battle. Both did the same work, so the
    /// slower was held up by something else on the machine.
    pub(crate) fn keep_faster(&mut self, other: &Self) {
        assert_eq!(self.hash, other.hash, "both must be the same battle");
        for (own, other) in self.ticks.iter_mut().zip(&other.ticks) {
            if other.iter().sum::<f32>() < own.iter().sum() {
                *own = *other;
            }
        }
    }

    /// Each stage's mean.
    pub(crate) fn means_us(&self) -> [f64; STAGES.len()] {
        let sum = |stage: usize| self.ticks.iter().map(|tick| f64::from(tick[stage])).sum::<f64>();
        std::array::from_fn(|stage| sum(stage) / self.ticks.len() as f64)
    }

    pub(crate) fn mean_us(&self) -> f64 {
        self.means_us().iter().sum()
    }

    /// The slowest tick's number, and its stages.
    pub(crate) fn worst(&self) -> (usize, [f64; STAGES.len()]) {
        let total = |at: &usize| self.ticks[*at].iter().sum::<f32>();
        let at = (0..self.ticks.len()).max_by(|a, b| total(a).total_cmp(&total(b)));
        let at = at.expect("a run has ticks");
        (at + 1 + JOINING_TICKS as usize, self.ticks[at].map(f64::from))
    }
}
