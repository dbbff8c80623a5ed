//! Firing projectiles, and flying them for a tick.

use fearless_simd::Level;
use woundline_core::{
    Result, check,
    math::{self, Vec2, Vec3},
    name,
    penetration::JOULES_PER_POINT,
    point,
    source::{ShardId, SourceKind},
};

use super::passage::{Contact, Obstacle, Passage, Strike};
use crate::{
    events::{Cue, CueKind, Event, Fired},
    flight::legs::{Air, Block, LANES, Leg},
    input::ProjectileDef,
    missiles::{Flight, Pool, Projectile, SKIPS_SENDER_S},
    rules::bullet,
    scenery::Scenery,
    settings::{JOULES_PER_POWER, Round, SPREAD},
    shards::RandomStream,
    state::{Config, Output, State, Targets},
};

/// A projectile that meets more things than this in one step loses the rest of the step's time.
const MAX_LEGS: u32 = 256;

/// A shot that has been checked.
pub(crate) struct Muzzle {
    round: usize,
    speed_mps: f32,
    spread: f32,
    power: f32,
    pub(crate) flash: Cue,
}

impl Muzzle {
    pub(crate) fn new(config: &Config, scenery: Scenery<'_>, def: &ProjectileDef) -> Result<Self> {
        let rounds = &config.tuning.rounds;
        let index =
            name::position("cartridge", &def.cartridge, rounds.iter().map(|each| &each.name))?;
        let (round, fastest) = (&rounds[index], config.settings.projectiles.max_speed_mps);
        let speed_mps = def.speed_mps.unwrap_or(round.muzzle_mps);
        check::within("the speed at the muzzle in m/s", speed_mps, 0.1..=fastest)?;
        let spread =
            check::within("the spread in degrees", def.spread.unwrap_or(round.spread), SPREAD)?;
        let power = round.joules(speed_mps) * round.pellets as f32 / JOULES_PER_POWER;
        let flash = Cue {
            kind: CueKind::Muzzle(power, 1.0),
            point: scenery.start_anywhere(def.origin)?,
            normal: Vec3::ZERO,
            direction: scenery.frame().direction_in("the direction", def.direction)?,
            material: None,
        };
        Ok(Self { round: index, speed_mps, spread, power, flash })
    }
}

pub(crate) fn fire(
    config: &Config,
    state: &mut State,
    targets: &mut Targets,
    output: &mut Output,
    def: &ProjectileDef,
) -> Result<Fired> {
    let muzzle = Muzzle::new(config, state.scenery(), def)?;
    let (round, bore) = (&config.tuning.rounds[muzzle.round], muzzle.flash.direction);
    let (burst, since, frame) = (state.take_burst(), state.now(), state.terrain.frame);
    let missiles = &mut state.missiles;
    let room = config.settings.projectiles.capacity - missiles.projectiles.len() as u32;
    let count = round.pellets.min(room);
    missiles.refused += u64::from(round.pellets - count);
    // Where a server owns the projectiles, it sends each one that it fired.
    for pellet in (0..count).filter(|_| config.owns_shards) {
        let id = ShardId::new(burst, pellet);
        let (mut direction, mut drift) = (bore, 0.0);
        if muzzle.spread > 0.0 {
            let [up, aside] =
                bullet::spread(muzzle.spread, RandomStream::Spread.random(config.seed, id, 0));
            let flat = [Vec3::ZERO, bore.truncate().perp().extend(0.0)];
            let [level, upwards] = if frame.is_3d { math::across(bore) } else { flat };
            direction = (bore + upwards * up + level * aside).normalize();
            // A player aims a bullet in the plane, and so only pellets leave it.
            drift = if round.pellets > 1 && !frame.is_3d { aside } else { 0.0 };
        }
        let velocity = math::snap3(direction * muzzle.speed_mps);
        let mut projectile = Projectile::new(id, muzzle.flash.point, velocity, def.attack);
        (projectile.since, projectile.round) = (since, muzzle.round as u16);
        (projectile.past.skipped, projectile.past.drift) = (def.skipped, drift);
        projectile.past.lag = targets.history.lag;
        missiles.projectiles.push(projectile);
        targets.relay.mark_changed(id);
    }
    let ([origin, end], depth) = point::split([frame.place_out(muzzle.flash.point); 2]);
    let fired = Fired {
        source: def.attack.source(SourceKind::Bullet, round.name, burst),
        power: muzzle.power,
        origin,
        end,
        depth,
        element: None,
        shape: None,
        tile: None,
        chips: 0,
        projectiles: count,
        refused: round.pellets - count,
    };
    output.cues.push(muzzle.flash);
    output.events.push(Event::Shot(fired));
    Ok(fired)
}

/// Flies each in turn, so one that breaks a pane has cleared the way for the next. Without a `level`
/// it takes no short cut.
pub(crate) fn step(passage: &mut Passage<'_>, level: Option<Level>) {
    let (config, now) = (passage.config, passage.state.now());
    let (tuning, rules) = (&config.tuning, &config.settings.projectiles);
    let [longest, skips_sender] =
        [rules.max_flight_s, SKIPS_SENDER_S].map(|seconds| tuning.ticks(seconds));
    let air = Air {
        velocity: passage.state.missiles.air_velocity,
        gravity: Vec3::NEG_Y * rules.gravity_mps2,
        tiles_per_metre: tuning.tiles_per_metre,
    };
    let size = passage.state.terrain.dimensions().as_vec2();
    let bottom = passage.state.level.as_ref().map(|level| level.bottom());
    // The short cut is through tiles.
    let level = level.filter(|_| bottom.is_none());
    let (mut pool, mut block) =
        (std::mem::take(&mut passage.state.missiles.projectiles), Block::new());
    let Pool { flights, records } = &mut pool;
    for substep in 0..tuning.substeps {
        let mut kept = 0;
        for index in 0..flights.len() {
            if let Some(level) = level.filter(|_| index % LANES == 0) {
                let lanes = &flights[index..flights.len().min(index + LANES)];
                for (lane, each) in lanes.iter().enumerate() {
                    block.set(lane, each.round, [each.position, each.velocity]);
                }
                let terrain = &passage.state.terrain;
                block.advance((level, lanes.len()), terrain, &tuning.rounds, air, tuning.substep_s);
                block.blocked_lanes().for_each(|lane| records.prefetch(&lanes[lane]));
            }
            let mut flight = flights[index];
            let age = now.wrapping_sub(flight.since);
            if age > skips_sender {
                records.get(&flight).past.skipped = None;
            }
            let goes_on = match level.map(|_| block.leg(index % LANES)) {
                _ if age > longest => false,
                Some(leg) if passage.is_free(&flight, leg.to, leg.ahead) => {
                    let round = &tuning.rounds[usize::from(flight.round)];
                    passage.trace(
                        flight.id,
                        round,
                        [flight.position.extend(0.0), leg.to],
                        flight.velocity.extend(0.0),
                    );
                    (flight.position, flight.velocity) =
                        (leg.to.truncate(), leg.velocity.truncate());
                    true
                }
                first => {
                    let projectile = records.get(&flight);
                    let goes_on = fly(passage, projectile, air, substep, first);
                    (flight.position, flight.velocity) =
                        (projectile.position.truncate(), projectile.velocity.truncate());
                    goes_on
                }
            };
            if goes_on
                && !bottom.map_or_else(
                    || has_left(&flight, size),
                    |bottom| flight.position.y < bottom && flight.velocity.y <= 0.0,
                )
            {
                flights[kept] = flight;
                kept += 1;
            } else {
                records.release(&flight);
            }
        }
        flights.truncate(kept);
    }
    passage.state.missiles.projectiles = pool;
}

/// One that is above the map may come down again.
#[inline]
fn has_left(Flight { position, velocity, .. }: &Flight, size: Vec2) -> bool {
    (position.cmplt(Vec2::ZERO) & velocity.cmple(Vec2::ZERO)).any()
        || (position.x > size.x && velocity.x >= 0.0)
}

/// Returns whether it is still flying after one substep. `first` is its first leg, if that is known.
#[inline(never)]
fn fly(
    passage: &mut Passage<'_>,
    projectile: &mut Projectile,
    air: Air,
    substep: u32,
    mut first: Option<Leg>,
) -> bool {
    let tuning = &passage.config.tuning;
    let (round, mut seconds) = (&tuning.rounds[usize::from(projectile.round)], tuning.substep_s);
    for number in (substep * MAX_LEGS..).take(MAX_LEGS as usize) {
        let start = [projectile.position, projectile.velocity];
        let leg = first.take().unwrap_or_else(|| Leg::new(air, round, start, seconds));
        let Some(contact) = passage.next_contact(projectile, round, number, (leg.to, leg.ahead))
        else {
            (projectile.position, projectile.velocity) = (leg.to, leg.velocity);
            break;
        };
        projectile.velocity += (leg.velocity - projectile.velocity) * contact.fraction;
        seconds = math::snap(seconds * (1.0 - contact.fraction));
        if !meet(passage, projectile, round, number, &contact) {
            return false;
        }
    }
    true
}

fn meet(
    passage: &mut Passage<'_>,
    projectile: &mut Projectile,
    round: &Round,
    leg: u32,
    contact: &Contact,
) -> bool {
    let joules = round.joules(projectile.velocity.length());
    let strike = Strike {
        round,
        source: projectile.source(round),
        bullet: round.bullet,
        points: math::min(math::snap(joules / JOULES_PER_POINT), 1e6),
        power: joules / JOULES_PER_POWER,
        pellets: 1.0,
        is_ray: false,
        as_metal: false,
    };
    match &contact.obstacle {
        Obstacle::Surface(face) => {
            let crossed = passage.meet_surface(projectile, &strike, face);
            let damage = crossed.lost_j * passage.config.settings.projectiles.tile_damage_per_j;
            passage.damage_surface(face, &crossed, (damage + 0.5) as u32, strike.source);
            passage.targets.relay.mark_changed(projectile.id);
            crossed.goes_on
        }
        Obstacle::Shape(slot) => passage.meet_shape(projectile, &strike, (leg, contact), *slot),
        Obstacle::Relayed(relayed) => passage.meet_relayed(projectile, &strike, relayed),
    }
}
