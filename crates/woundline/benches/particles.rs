//! The cost of a particle's tick beside a bare integration loop, in one run on one thread.

use std::{hint::black_box, time::Instant};

use fearless_simd::{Level, dispatch};
use woundline::{ParticlePool, Result, Settings, World};

const ROUNDS: usize = 9;
const TICK_S: f32 = 1.0 / 60.0;

/// Every force is on, and no particle expires during the run.
fn settings(count: u32) -> Result<Settings> {
    Settings::from_toml(format!(
        "particles = {{ lit_capacity = {count}, glowing_capacity = 0, spark_capacity = 0, wind = [2, 0] }}
         particle_effects.cloud = {{ count = [{count}, {count}], mix = {{ cloud = 1 }} }}
         [emitters.cloud]
         pool = 'lit'
         scatter = 50
         speed = [1, 20]
         life_s = [3000, 3600]
         size = [0.5, 1]
         colour = [90, 90, 90, 200]
         gravity = 0.2
         drag = 0.3
         lift = 2
         turbulence = 5"
    ))
}

/// Gravity and motion on four columns, with the widest vectors that the machine has.
fn bare_step(level: Level, columns: &mut [Vec<f32>; 4]) {
    #[inline(always)]
    fn integrate([x, y, vx, vy]: &mut [Vec<f32>; 4]) {
        for (((x, y), vx), vy) in x.iter_mut().zip(y).zip(vx).zip(vy) {
            (*vx, *vy) = (*vx + 2.0 * TICK_S, *vy - 9.81 * TICK_S);
            (*x, *y) = (*x + *vx * TICK_S, *y + *vy * TICK_S);
        }
    }
    dispatch!(level, _simd => integrate(black_box(columns)));
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<()> {
    println!(
        "{:>10}{:>12}{:>12}{:>8}{:>14}{:>8}",
        "particles", "tick, ns", "bare, ns", "ratio", "to draw, ns", "bytes"
    );
    for count in [8_500, 1_000_000] {
        let (full, empty) = (settings(count)?, settings(0)?);
        let [with, without] = [&full, &empty]
            .map(|settings| allocation_counter::measure(|| drop(World::new(settings))).bytes_total);
        let mut world = World::new(&full)?;
        world.play_effect("cloud", [128.0, 64.0], [0.0; 2])?;
        let (level, mut columns, mut buffer) =
            (Level::new(), [(); 4].map(|()| vec![1.0; count as usize]), Vec::new());

        let ticks = (10_000_000 / count).next_multiple_of(3).max(30);
        let time = |work: &mut dyn FnMut()| {
            let start = Instant::now();
            (0..ticks).for_each(|_| work());
            start.elapsed().as_nanos() as f64 / f64::from(ticks) / f64::from(count)
        };
        let mut times = [(); 3].map(|()| Vec::new());
        for _ in 0..ROUNDS {
            times[0].push(time(&mut || world.step()));
            times[1].push(time(&mut || bare_step(level, &mut columns)));
            times[2].push(time(&mut || {
                _ = black_box(world.particle_instances(ParticlePool::Lit, &mut buffer))
            }));
        }
        assert_eq!(buffer.len(), count as usize, "every particle must have been alive throughout");
        let ([tick, bare, draw], bytes) =
            (times.map(median), (with - without) as f64 / f64::from(count));
        println!("{count:>10}{tick:>12.2}{bare:>12.2}{:>8.1}{draw:>14.2}{bytes:>8.1}", tick / bare);
    }
    Ok(())
}
