//! One tick of a pool of particles.

use fearless_simd::{Level, dispatch, prelude::*};
use woundline_core::math::Vec2;

use crate::{
    noise::perlin,
    ring::{Block, LANES, Ring},
};

/// Noise is costly, so each particle gets turbulence on only one tick in this many, at this many
/// times the strength.
pub(crate) const STAGGER: usize = 3;

/// The values that are the same for every particle in a tick.
#[derive(Clone, Copy)]
pub(crate) struct StepParams {
    pub(crate) tick_s: f32,
    pub(crate) wind: Vec2,
    pub(crate) eddies_per_tile: f32,
    /// How far the turbulence pattern has risen, in eddies.
    pub(crate) drift: f32,
    /// Counts ticks, to pick the blocks that get turbulence and the direction of the pass.
    pub(crate) phase: usize,
}

pub(crate) fn step<const EVERY: usize>(level: Level, ring: &mut Ring, params: &StepParams) {
    // Alternate ticks pass through the pool in opposite directions. If it is larger than the cache,
    // each tick then begins with the blocks that the last one left in the cache.
    const CHUNK: usize = 1024;
    for live in ring.live_blocks() {
        let mut starts = live.clone().step_by(CHUNK);
        while let Some(first) =
            if params.phase.is_multiple_of(2) { starts.next() } else { starts.next_back() }
        {
            let blocks = &mut ring.blocks[first..live.end.min(first + CHUNK)];
            dispatch!(level, simd => step_blocks::<_, EVERY>(simd, first, blocks, *params));
        }
    }
    ring.trim();
}

// It must be inlined into the dispatcher, which is the function that has the SIMD features enabled.
#[inline(always)]
fn step_blocks<S: Simd, const EVERY: usize>(
    simd: S,
    first: usize,
    blocks: &mut [Block],
    params: StepParams,
) {
    // Two short loops over blocks that stay in the cache overlap their long latencies better than
    // one loop that does both.
    const RUN: usize = 24;
    let skipped = (EVERY - (first + params.phase) % EVERY) % EVERY;
    for run in blocks.chunks_mut(RUN) {
        for block in run.iter_mut() {
            advance(simd, block, params);
        }
        for block in run.iter_mut().skip(skipped).step_by(EVERY) {
            // A block mostly comes from one emitter, and chunks and sparks have none.
            if block.lift_and_turbulence.iter().fold(0, |any, each| any | each) & 0xFFFF != 0 {
                add_turbulence(simd, block, params, EVERY as f32);
            }
        }
    }
}

/// Loads the vector at lane `at` of one of a block's columns.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, column: &[f32; LANES], at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &column[at..at + S::f32s::LEN])
}

#[inline(always)]
fn load_lift_and_turbulence<S: Simd>(simd: S, block: &Block, at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &block.lift_and_turbulence[at..at + S::u32s::LEN])
}

#[inline(always)]
fn store<S: Simd>(value: S::f32s, column: &mut [f32; LANES], at: usize) {
    value.store_slice(&mut column[at..at + S::f32s::LEN]);
}

/// `value` where `started`, else 0. Masking the changes avoids a choice between new and old, which
/// compiles to a masked store that is very slow on AMD's processors.
#[inline(always)]
fn if_started<S: Simd>(started: S::i32s, value: S::f32s) -> S::f32s {
    (value.bitcast::<S::i32s>() & started).bitcast()
}

#[inline(always)]
fn add_turbulence<S: Simd>(simd: S, block: &mut Block, params: StepParams, strength: f32) {
    for at in (0..LANES).step_by(S::f32s::LEN) {
        let (x, y) = (load(simd, &block.x, at), load(simd, &block.y, at));
        let [push_x, push_y] =
            perlin::<S>(x * params.eddies_per_tile, y * params.eddies_per_tile - params.drift);
        let started = load(simd, &block.life_left, at).simd_le(1.0).to_vector();
        let push = if_started::<S>(
            started,
            S::f32s::from_bits(load_lift_and_turbulence(simd, block, at) << 16) * strength,
        );
        store::<S>(load(simd, &block.vx, at) + push_x * push, &mut block.vx, at);
        store::<S>(load(simd, &block.vy, at) + push_y * push, &mut block.vy, at);
    }
}

/// A particle that has ended keeps moving, since that is cheaper than masking it. It is not drawn.
#[inline(always)]
fn advance<S: Simd>(simd: S, block: &mut Block, params: StepParams) {
    // Without this, a falling particle's sideways speed in still air would decay into denormals,
    // which are slow.
    let wind = params.wind + 1e-9;
    for at in (0..LANES).step_by(S::f32s::LEN) {
        let life_left = load(simd, &block.life_left, at);
        let started = life_left.simd_le(1.0).to_vector();
        let lift = S::f32s::from_bits(load_lift_and_turbulence(simd, block, at) & 0xFFFF_0000);
        let vx = load(simd, &block.vx, at);
        let vy = load(simd, &block.vy, at)
            + if_started::<S>(started, lift * life_left - load(simd, &block.fall, at));

        // Drag acts on the motion through the air. Dividing that by 1 + k·v·dt is the exact
        // solution for a tick, so it is stable however large the drag.
        let (airspeed_x, airspeed_y) = (vx - wind.x, vy - wind.y);
        let speed = (airspeed_x * airspeed_x + airspeed_y * airspeed_y).sqrt();
        let braking = if_started::<S>(started, load(simd, &block.drag, at)) * speed;
        // One step of Newton's method makes the estimate as good as a division, which would queue
        // behind the square root.
        let estimate = (braking + 1.0).approximate_recip();
        let lost_share = braking * estimate * ((braking + 1.0) * -estimate + 2.0);
        let (vx, vy) = (vx - airspeed_x * lost_share, vy - airspeed_y * lost_share);

        let seconds = if_started::<S>(started, S::f32s::splat(simd, params.tick_s));
        store::<S>(load(simd, &block.x, at) + vx * seconds, &mut block.x, at);
        store::<S>(load(simd, &block.y, at) + vy * seconds, &mut block.y, at);
        store::<S>(vx, &mut block.vx, at);
        store::<S>(vy, &mut block.vy, at);
        store::<S>((life_left - load(simd, &block.ageing, at)).max(0.0), &mut block.life_left, at);
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use woundline_core::{math::vec2, random::Random};

    use super::*;
    use crate::ring::{Made, pack_lift_and_turbulence};

    const TICK_S: f32 = 1.0 / 60.0;

    /// Its rates are per second.
    #[derive(Clone, Copy, Zeroable)]
    struct Particle {
        position: [f32; 3],
        velocity: [f32; 3],
        life_s: f32,
        delay_s: f32,
        gravity: f32,
        drag: f32,
        lift: f32,
        turbulence: f32,
    }

    fn push(ring: &mut Ring, particle: &Particle, tick_s: f32) {
        let mut made = Made::zeroed();
        let block = &mut made.block;
        [block.x[0], block.y[0], _] = particle.position;
        [block.vx[0], block.vy[0], _] = particle.velocity;
        block.life_left[0] = 1.0 + particle.delay_s / particle.life_s;
        block.ageing[0] = tick_s / particle.life_s;
        (block.fall[0], block.drag[0]) = (particle.gravity * tick_s, particle.drag * tick_s);
        block.lift_and_turbulence[0] =
            pack_lift_and_turbulence([particle.lift, particle.turbulence], tick_s);
        ring.push(&made, 1);
    }

    fn long_lived() -> Particle {
        Particle { life_s: 100.0, ..Particle::zeroed() }
    }

    fn simulate<const EVERY: usize>(
        particles: &[Particle],
        wind: Vec2,
        seconds: f32,
    ) -> Vec<(Vec2, Vec2, f32)> {
        let mut ring = Ring::new(particles.len() as u32).unwrap();
        particles.iter().for_each(|particle| push(&mut ring, particle, TICK_S));
        for tick in 0..(seconds * 60.0).round() as usize {
            let params = StepParams {
                tick_s: TICK_S,
                wind,
                eddies_per_tile: 1.0 / 3.0,
                drift: tick as f32 * 0.7 * TICK_S,
                phase: tick % STAGGER,
            };
            step::<EVERY>(Level::new(), &mut ring, &params);
        }
        ring.motions(TICK_S)
    }

    fn simulate_one(particle: Particle, wind: Vec2, seconds: f32) -> (Vec2, Vec2) {
        let (position, velocity, _) = simulate::<STAGGER>(&[particle], wind, seconds)[0];
        (position, velocity)
    }

    #[test]
    fn quadratic_drag_follows_its_closed_form() {
        for (drag, seconds) in [(0.05, 0.5), (0.05, 3.0), (2.0, 1.0), (100.0, 1.0)] {
            let (_, velocity) = simulate_one(
                Particle { velocity: [30.0, -40.0, 0.0], drag, ..long_lived() },
                Vec2::ZERO,
                seconds,
            );
            let expected = vec2(30.0, -40.0) / (1.0 + drag * 50.0 * seconds);
            assert!(
                velocity.distance(expected) < 1e-4 * expected.length(),
                "{velocity} is not {expected}"
            );
        }
        let (position, _) = simulate_one(
            Particle { velocity: [10.0, 0.0, 0.0], drag: 0.1, ..long_lived() },
            Vec2::ZERO,
            3.0,
        );
        assert!(
            (position.x / (libm::logf(1.0 + 0.1 * 10.0 * 3.0) / 0.1) - 1.0).abs() < 0.01,
            "{position}"
        );
    }

    #[test]
    fn gravity_gives_a_parabola_and_with_drag_a_terminal_speed() {
        let (position, velocity) =
            simulate_one(Particle { gravity: 9.81, ..long_lived() }, Vec2::ZERO, 2.0);
        assert!((velocity.y + 19.62).abs() < 0.001 && (position.y / -19.62 - 1.0).abs() < 0.01);
        let (_, velocity) = simulate_one(
            Particle { gravity: 9.81, drag: 0.0981, ..long_lived() },
            Vec2::ZERO,
            10.0,
        );
        assert!((velocity.y / -10.0 - 1.0).abs() < 0.01, "{velocity}");
    }

    #[test]
    fn lift_fades_with_age() {
        for seconds in [1.0, 3.9] {
            let (_, velocity) = simulate_one(
                Particle { lift: 3.0, life_s: 4.0, ..long_lived() },
                Vec2::ZERO,
                seconds,
            );
            assert!(
                (velocity.y / (3.0 * (seconds - seconds * seconds / 8.0)) - 1.0).abs() < 0.01,
                "{velocity}"
            );
        }
    }

    #[test]
    fn wind_carries_a_particle_airspeed_its_drag() {
        let (_, velocity) =
            simulate_one(Particle { drag: 0.5, ..long_lived() }, vec2(4.0, 0.0), 2.0);
        assert!((velocity.x - (4.0 - 4.0 / (1.0 + 0.5 * 4.0 * 2.0))).abs() < 0.001, "{velocity}");
        assert_eq!(simulate_one(long_lived(), vec2(4.0, 0.0), 2.0).1, Vec2::ZERO);
    }

    #[test]
    fn a_delayed_particle_waits_untouched_and_then_has_its_whole_life() {
        let waiting = Particle {
            position: [0.4, 0.4, 0.0],
            velocity: [6.0, 0.0, 0.0],
            delay_s: 1.0,
            life_s: 2.0,
            ..long_lived()
        };
        let with_forces = Particle { gravity: 9.0, turbulence: 9.0, drag: 1.0, ..waiting };
        assert_eq!(simulate_one(with_forces, Vec2::ONE, 0.95), (Vec2::splat(0.4), vec2(6.0, 0.0)));
        assert!((simulate_one(waiting, Vec2::ZERO, 2.9).0.x - 0.4 - 6.0 * 1.9).abs() < 0.11);
        assert_eq!(simulate::<STAGGER>(&[waiting], Vec2::ZERO, 3.05), []);
    }

    fn cloud() -> Vec<Particle> {
        let mut random = Random::new(1, 0, 0);
        let particle = |_| Particle {
            position: [random.between([-300.0, 300.0]), random.between([-300.0, 300.0]), 0.0],
            turbulence: 8.0,
            drag: 0.3,
            ..long_lived()
        };
        (0..9600).map(particle).collect()
    }

    #[test]
    fn a_third_of_the_particles_get_turbulence_in_each_tick() {
        let moved = [1.0, 2.0, 3.0].map(|ticks| {
            simulate::<STAGGER>(&cloud(), Vec2::ZERO, ticks * TICK_S)
                .iter()
                // Even still air has a tiny wind, to avoid denormals.
                .filter(|motion| motion.1.length() > 1e-15)
                .count()
        });
        assert_eq!(moved, [3200, 6400, 9600]);
    }

    #[test]
    fn staggered_turbulence_has_the_statistics_of_unstaggered() {
        let cloud = cloud();
        let [staggered, plain] =
            [simulate::<STAGGER>(&cloud, Vec2::ZERO, 2.0), simulate::<1>(&cloud, Vec2::ZERO, 2.0)]
                .map(|ends| {
                    let moves: Vec<Vec2> = ends
                        .iter()
                        .zip(&cloud)
                        .map(|(end, start)| end.0 - Vec2::from_slice(&start.position))
                        .collect();
                    let mean = |of: &dyn Fn(usize) -> f32| {
                        (0..moves.len()).map(of).sum::<f32>() / moves.len() as f32
                    };
                    let spread = mean(&|at| moves[at].length_squared()).sqrt();
                    let (bias, rise) = (mean(&|at| moves[at].x).abs(), mean(&|at| moves[at].y));
                    let correlation = mean(&|at| moves[at].x * moves[at].y) / (spread * spread);
                    assert!(
                        spread > 1.0 && bias < 0.05 * spread && correlation.abs() < 0.03,
                        "{spread} {bias} {correlation}"
                    );
                    // The rising pattern carries particles up with it a little, as a wave does.
                    [
                        spread,
                        spread + rise,
                        mean(&|at| moves[at].length()),
                        mean(&|at| ends[at].1.length_squared()).sqrt(),
                    ]
                });
        assert!(
            staggered.iter().zip(plain).all(|(a, b)| (a / b - 1.0).abs() < 0.03),
            "{staggered:?} {plain:?}"
        );
    }

    #[test]
    fn a_full_ring_drops_its_oldest_and_steps_each_of_the_rest_once() {
        for capacity in [1, 5, 16, 37] {
            let mut ring = Ring::new(capacity).unwrap();
            for tick in 0..100 {
                push(
                    &mut ring,
                    &Particle {
                        position: [0.0, tick as f32, 0.0],
                        velocity: [1.0, 0.0, 0.0],
                        ..long_lived()
                    },
                    1.0,
                );
                step::<STAGGER>(
                    Level::new(),
                    &mut ring,
                    &StepParams {
                        tick_s: 1.0,
                        wind: Vec2::ZERO,
                        eddies_per_tile: 1.0,
                        drift: 0.0,
                        phase: 0,
                    },
                );
                let expected = ((tick + 1_u32).saturating_sub(capacity)..=tick)
                    .map(|born| vec2((tick + 1 - born) as f32, born as f32));
                assert!(
                    ring.motions(1.0).iter().map(|motion| motion.0).eq(expected),
                    "tick {tick} of {capacity}"
                );
            }
            assert_eq!(ring.evicted, u64::from(100 - capacity));
        }
    }
}
