//! The players, and the calls that a game would make for them.

use woundline::{
    Attack, BodyDef, BodyEvent, BodyId, Creature, EventKind, Explosion, Name, Result, Throw, World,
};
use woundline_core::random::Random;

use crate::{
    field,
    gait::{Runner, carbine_shot, chest},
};

const SECOND: u64 = 60;
/// For each player, in ticks.
const SHOT_EVERY: u64 = SECOND;
const GRENADE_EVERY: u64 = 120 * SECOND;
const MEDIC_EVERY: u64 = 5 * SECOND;
const RESPAWN_AFTER: u64 = 3 * SECOND;
/// How far a shot may go above or below its target's chest.
const SPREAD_M: f32 = 2.5;
/// How far back the server looks for a shot's target, in ticks.
const LAG: f64 = 6.5;

struct Player {
    runner: Runner,
    is_down: bool,
    died_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) shots: u64,
    pub(crate) grenades: u64,
    pub(crate) hits: u64,
    pub(crate) treatments: u64,
    pub(crate) deaths: u64,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) tally: Tally,
    players: Vec<Player>,
    creature: Creature,
    random: Random,
}

impl Game {
    /// `players` is even.
    pub(crate) fn new(players: u32, is_3d: bool) -> Result<Self> {
        let mut game = Self {
            world: field::world(players, is_3d)?,
            tally: Tally::default(),
            players: Vec::new(),
            creature: Creature::preset("action")?,
            random: Random::new(1, 0, 0),
        };
        game.world.set_history_s(0.25)?;
        for number in 0..players as usize {
            let player = game.spawn(number)?;
            game.players.push(player);
        }
        Ok(game)
    }

    pub(crate) fn body(&self, number: usize) -> BodyId {
        self.players[number].runner.body
    }

    fn spawn(&mut self, number: usize) -> Result<Player> {
        let def = BodyDef::new().name(Name::new(&format!("player_{number}"))?).tag(number as u64);
        let (home, lead_s) = (field::home(number as u32, self.world.is_3d()), number as f32 * 1.37);
        let runner = Runner::spawn(&mut self.world, &self.creature, home, def, lead_s);
        if number.is_multiple_of(2) {
            self.world.wear(runner.body, "vest")?;
        }
        Ok(Player { runner, is_down: false, died_at: None })
    }

    /// Poses everybody, the fallen too, as a ragdoll would be.
    pub(crate) fn animate(&mut self) {
        let seconds = self.world.seconds() as f32;
        self.players.iter().for_each(|player| player.runner.pose(&mut self.world, seconds));
    }

    /// Fires, throws, treats and respawns. `on_respawn` is told of each player's new body.
    pub(crate) fn act(&mut self, mut on_respawn: impl FnMut(usize, BodyId)) -> Result<()> {
        let (tick, count) = (self.world.tick(), self.players.len());
        for number in 0..count {
            // Each has his own turn in every period.
            let is_due = |period: u64| (tick + number as u64 * 7919).is_multiple_of(period);
            let Player { is_down, died_at, .. } = self.players[number];
            if died_at.is_some_and(|died_at| tick >= died_at + RESPAWN_AFTER) {
                self.world.despawn_with_pieces(self.body(number))?;
                self.players[number] = self.spawn(number)?;
                on_respawn(number, self.body(number));
            }
            if !is_down && is_due(SHOT_EVERY) {
                self.fire(number)?;
            }
            if !is_down && is_due(GRENADE_EVERY) {
                self.throw(number)?;
            }
            if died_at.is_none() && is_due(MEDIC_EVERY) {
                self.treat(number)?;
            }
        }
        Ok(())
    }

    fn fire(&mut self, number: usize) -> Result<()> {
        let miss_m = self.random.between([-SPREAD_M, SPREAD_M]);
        let shot = carbine_shot(&self.world, [self.body(number), self.body(number ^ 1)], miss_m);
        self.world.begin_lag_compensation((self.world.tick() as f64 - LAG).clamp(0.0, f64::MAX))?;
        self.world.fire_as(self.body(number), shot.attack(Attack::by(number as u64 + 1)))?;
        self.tally.shots += 1;
        self.world.end_lag_compensation()
    }

    fn throw(&mut self, number: usize) -> Result<()> {
        let [from, to] = [number, number ^ 1].map(|it| chest(&self.world, self.body(it)));
        let attack = Attack::by(number as u64 + 1);
        let throw = match self.world.is_3d() {
            true => {
                Throw::at_3d(Explosion::new_3d("grenade", from.into()).attack(attack), to.into())
            }
            false => Throw::at(
                Explosion::new("grenade", from.truncate().into()).attack(attack),
                to.truncate().into(),
            ),
        };
        self.tally.grenades += 1;
        self.world.throw_as(self.body(number), throw.fuse_s(3.0)).map(drop)
    }

    /// A medic follows the most urgent advice.
    fn treat(&mut self, number: usize) -> Result<()> {
        let advice = self.world.bodies()?.advice(self.body(number))?;
        self.tally.treatments += u64::from(!advice.is_empty());
        advice.first().map_or(Ok(()), |first| self.world.treat(first.part, first.treatment))
    }

    pub(crate) fn read_events(&mut self) {
        for event in self.world.events() {
            match event.kind {
                EventKind::Hit { .. } => self.tally.hits += 1,
                EventKind::Body(BodyEvent::Downed { tag, .. }) => {
                    self.players[tag as usize].is_down = true
                }
                EventKind::Body(BodyEvent::FacultyRegained { body, tag, .. }) => {
                    let vitals = self.world.bodies().and_then(|bodies| bodies.vitals(body));
                    self.players[tag as usize].is_down = vitals.is_ok_and(|vitals| vitals.downed);
                }
                EventKind::Body(BodyEvent::Died { tag, .. }) => {
                    self.players[tag as usize].died_at = Some(event.tick);
                    self.tally.deaths += 1;
                }
                _ => {}
            }
        }
        self.world.clear_events();
    }
}
