//! The cost of a human's tick beside a loop that only reads and writes memory, on one thread.

use std::{hint::black_box, time::Instant};

use woundline_body::{
    Anatomy, Bodies, BodyDef, BodyId, DamageType, Exposure, Harm, Layer, Result, Settings, Source,
    Treatment, WoundKind,
};

const BODIES: u32 = 100_000;
const ROUNDS: usize = 7;

/// Five simulated seconds, so that each round holds its share of healing.
const TICKS: u32 = 50;

const FORECAST_S: f64 = 1800.0;

/// What is done to each body of a crowd.
type Harming = fn(&mut Bodies, BodyId) -> Result<()>;

const CASES: &[(&str, Harming)] = &[
    ("three bleeding wounds", stab),
    ("the same, and 2 conditions", |bodies, body| {
        let lung = bodies.find_part(body, "lung_left")?;
        bodies.add_wound(lung, WoundKind::Pneumothorax, None, Source::default())?;
        bodies.set_exposure(body, Exposure::Water(5.0))?;
        stab(bodies, body)
    }),
    ("healthy", |_, _| Ok(())),
    ("heart stopped", |bodies, body| bodies.set_heart_rate(bodies.find_part(body, "heart")?, 0.0)),
    ("a leg under a tourniquet", |bodies, body| {
        bodies.treat(bodies.find_part(body, "leg_left")?, Treatment::Tourniquet)
    }),
    ("a corpse", |bodies, body| bodies.kill(body)),
];

fn stab(bodies: &mut Bodies, body: BodyId) -> Result<()> {
    let stab = [Harm::new(Layer::Muscle, DamageType::Puncture, 30.0)];
    for part in ["arm_left", "leg_right", "torso"] {
        bodies.hurt(bodies.find_part(body, part)?, &stab, Source::default())?;
    }
    Ok(())
}

fn crowd(human: &Anatomy, count: u32, harm: Harming) -> Result<Bodies> {
    let mut bodies = Bodies::new(&Settings::default().with_capacity(count, 16 * count))?;
    for _ in 0..count {
        let body = bodies.spawn(human, BodyDef::new())?;
        harm(&mut bodies, body)?;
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

fn ticks(human: &Anatomy) -> Result<()> {
    let mut memory = vec![[1_u64; 128]; BODIES as usize];
    let mut sweep =
        || black_box(&mut memory).as_flattened_mut().iter_mut().for_each(|word| *word += 1);
    let crowds = CASES.iter().map(|(_, harm)| crowd(human, BODIES, *harm));
    let mut crowds = crowds.collect::<Result<Vec<Bodies>>>()?;
    let (mut sweeps, mut times) = (Vec::new(), vec![Vec::new(); CASES.len()]);
    for _ in 0..ROUNDS {
        sweeps.push(time(&mut sweep));
        for (bodies, times) in crowds.iter_mut().zip(&mut times) {
            times.push(time(|| {
                bodies.step();
                bodies.clear_events();
            }));
        }
    }
    for body in crowds[0].bodies() {
        assert_eq!(open_wounds(&crowds[0], body)?, 3, "every wound must have bled throughout");
    }

    let (sweep, times) = (median(sweeps), Vec::from_iter(times.into_iter().map(median)));
    println!(
        "{:<26}{:>10}{:>14}{:>14}{:>16}",
        "", "ns a tick", "to the loop", "to the first", "bodies a core"
    );
    println!("{:<26}{sweep:>10.1}", "1 KiB read and written");
    for ((name, _), ns) in CASES.iter().zip(&times) {
        let per_core = 1e9 / ns / crowds[0].settings().metabolic_rate();
        println!("{name:<26}{ns:>10.1}{:>14.2}{:>14.2}{per_core:>16.0}", ns / sweep, ns / times[0]);
    }
    Ok(())
}

/// Times a forecast beside the ticks that it stands for.
fn forecasts(human: &Anatomy) -> Result<()> {
    println!(
        "\n{:<26}{:>14}{:>14}{:>10}",
        "half an hour ahead", "forecast, µs", "ticks, µs", "ratio"
    );
    let artery: (&str, Harming) = ("an open artery", |bodies, body| {
        let leg = bodies.find_part(body, "leg_left")?;
        bodies.add_wound(leg, WoundKind::Arterial, None, Source::default())
    });
    let living = CASES.iter().filter(|(name, _)| !["healthy", "a corpse"].contains(name));
    for (name, harm) in living.chain([&artery]) {
        let (mut foreseen, mut run) = (Vec::new(), Vec::new());
        for _ in 0..3 * ROUNDS {
            let mut bodies = crowd(human, 1, *harm)?;
            let body = bodies.bodies().next().expect("it has one");
            let start = Instant::now();
            let seconds = bodies.forecast(body, &[], FORECAST_S)?.death_s.unwrap_or(FORECAST_S);
            foreseen.push(start.elapsed().as_secs_f64() * 1e6);
            let start = Instant::now();
            (0..(seconds * bodies.settings().metabolic_rate()) as u32).for_each(|_| bodies.step());
            run.push(start.elapsed().as_secs_f64() * 1e6);
        }
        let (foreseen, run) = (median(foreseen), median(run));
        println!("{name:<26}{foreseen:>14.0}{run:>14.0}{:>10.2}", foreseen / run);
    }
    Ok(())
}

fn main() -> Result<()> {
    let human = Anatomy::preset("human")?;
    let bytes = allocation_counter::measure(|| drop(crowd(&human, BODIES, stab))).bytes_max;
    ticks(&human)?;
    println!("bytes a body: {:.0}", bytes as f64 / f64::from(BODIES));
    forecasts(&human)
}
