//! The cost of a human's tick beside a loop that only reads and writes memory, on one thread.

use std::{hint::black_box, time::Instant};

use woundline_body::{
    Anatomy, Bodies, BodyDef, BodyId, DamageType, Harm, Layer, Result, Settings, Source,
};

const BODIES: u32 = 100_000;
const ROUNDS: usize = 7;

/// Five simulated seconds, so that each round holds its share of healing.
const TICKS: u32 = 50;

fn crowd(human: &Anatomy, wounded: &[&str]) -> Result<Bodies> {
    let mut bodies = Bodies::new(&Settings::default().with_capacity(BODIES, 16 * BODIES))?;
    let stab = [Harm::new(Layer::Muscle, DamageType::Puncture, 30.0)];
    for _ in 0..BODIES {
        let body = bodies.spawn(human, BodyDef::new())?;
        for part in wounded {
            bodies.hurt(bodies.find_part(body, part)?, &stab, Source::default())?;
        }
        bodies.clear_events();
    }
    Ok(bodies)
}

/// In ns a body a tick.
fn time(mut tick: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| tick());
    start.elapsed().as_nanos() as f64 / f64::from(TICKS) / f64::from(BODIES)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn open_wounds(bodies: &Bodies, body: BodyId) -> Result<usize> {
    let wounds = bodies.parts(body)?.flat_map(|part| bodies.wounds(part)).flatten();
    Ok(wounds.filter(|wound| wound.bleeding_ml_per_min > 0.0).count())
}

fn main() -> Result<()> {
    let human = Anatomy::preset("human")?;
    let limbs = ["arm_left", "leg_right", "torso"];
    let bytes = allocation_counter::measure(|| drop(crowd(&human, &limbs))).bytes_max;
    let (mut wounded, mut healthy, mut dying) =
        (crowd(&human, &limbs)?, crowd(&human, &[])?, crowd(&human, &[])?);
    for body in Vec::from_iter(dying.bodies()) {
        dying.set_heart_rate(dying.find_part(body, "heart")?, 0.0)?;
    }
    let mut memory = vec![[1_u64; 128]; BODIES as usize];

    let mut times = [(); 4].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        times[0].push(time(|| {
            black_box(&mut memory).as_flattened_mut().iter_mut().for_each(|word| *word += 1)
        }));
        for (bodies, times) in
            [&mut wounded, &mut healthy, &mut dying].into_iter().zip(&mut times[1..])
        {
            times.push(time(|| {
                bodies.step();
                bodies.clear_events();
            }));
        }
    }
    for body in wounded.bodies() {
        assert_eq!(open_wounds(&wounded, body)?, 3, "every wound must have bled throughout");
    }

    let times = times.map(median);
    println!("{:<26}{:>10}{:>14}{:>16}", "", "ns a tick", "to the loop", "bodies a core");
    for (name, ns) in
        ["1 KiB read and written", "three bleeding wounds", "healthy", "heart stopped"]
            .into_iter()
            .zip(times)
    {
        let per_core = 1e9 / ns / wounded.settings().metabolic_rate();
        println!("{name:<26}{ns:>10.1}{:>14.2}{per_core:>16.0}", ns / times[0]);
    }
    println!("healthy over wounded: {:.3}", times[2] / times[1]);
    println!("bytes a body: {:.0}", bytes as f64 / f64::from(BODIES));
    Ok(())
}
