//! What a world costs beside ray casts, and how that grows with shards, threads, creatures, mines,
//! the map, guns and recording.

mod blasts;
mod crowd;
mod flight;
mod gunfight;
mod projectiles;
mod rays;
mod recording;
mod threads;

use clap::Parser;
use peers::arena::Arena;
use woundline::{Result, Settings};

/// Times Woundline at scale. Each case takes turns with its baseline.
#[derive(Parser)]
struct Options {
    /// Run only these [default: all]
    #[arg(value_parser = CASES.map(|(name, _)| name))]
    cases: Vec<String>,
    /// How many times each runs; its median is reported
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
}

type Case = fn(u32) -> Result<()>;

const CASES: [(&str, Case); 11] = [
    ("rays", rays),
    ("recording", recording),
    ("million", million),
    ("threads", threads),
    ("creatures", creatures),
    ("resting", resting),
    ("mines", mines),
    ("map", map),
    ("projectiles", projectiles),
    ("gunfight", gunfight),
    ("giants", giants),
];

/// The median of each trial's times. Taking turns spreads any drift in the machine's speed over all.
fn medians<const N: usize>(rounds: u32, trials: [&dyn Fn() -> Result<f64>; N]) -> Result<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (trial, times) in trials.iter().zip(&mut times) {
            times.push(trial()?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}

fn row(case: &str, time: f64, unit: &str, remark: &str) {
    println!("{}", format!("{case:<48}{time:>10.3} {unit}  {remark}").trim_end());
}

/// The round whose ratio is the median. Each times both of its sides.
fn median_by<T>(rounds: u32, run: impl Fn() -> Result<T>, ratio: fn(&T) -> f64) -> Result<T> {
    let mut runs = (0..rounds).map(|_| run()).collect::<Result<Vec<T>>>()?;
    runs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok(runs.swap_remove(runs.len() / 2))
}

fn rays(rounds: u32) -> Result<()> {
    let (arena, bouncing) = (Arena::new(10_000), "classes.medium.on_tiles = 'bounce'");
    for (case, settings) in [
        ("10,000 shards in rock, that only bounce", Settings::from_toml(bouncing)?),
        ("with the default rules", Settings::default().without_particles()),
        ("and with particles", Settings::default()),
    ] {
        let rays::Cost { step_ns, box2d_ns } =
            median_by(rounds, || rays::run(&arena, &settings), |it| it.box2d_ns / it.step_ns)?;
        let remark =
            format!("Box2D's ray, {box2d_ns:.0} ns, is {:.1} times that", box2d_ns / step_ns);
        row(case, step_ns, "ns", &remark);
    }
    Ok(())
}

fn recording(rounds: u32) -> Result<()> {
    use recording::{Scene, bleeding, littered, run};
    for (case, scene) in [
        ("1,000 bleeding humans", bleeding as Scene),
        ("60,000 shards that come to rest", littered),
    ] {
        let both = || Ok([run(scene, false)?, run(scene, true)?]);
        let [plain, recorded] = median_by(rounds, both, |[a, b]| b.whole_ms / a.whole_ms)?;
        row(case, plain.whole_ms, "ms", "the whole run");
        let ratio = recorded.whole_ms / plain.whole_ms;
        row("  recorded", recorded.whole_ms, "ms", &format!("{ratio:.2} times that"));
        row("  a tick of its last two minutes", plain.tick_us, "us", "");
        let ratio = recorded.tick_us / plain.tick_us;
        row("  recorded", recorded.tick_us, "us", &format!("{ratio:.2} times that"));
    }
    Ok(())
}

fn million(rounds: u32) -> Result<()> {
    let (few, many, half) = (Arena::new(100_000), Arena::new(1_000_000), Arena::new(500_000));
    let [base, one, two, bare_one, bare_two] = medians(
        rounds,
        [
            &|| flight::flying(&few, 1),
            &|| flight::flying(&many, 1),
            &|| flight::flying(&many, 2),
            &|| Ok(flight::bare(&many, 1)),
            &|| Ok(flight::bare(&half, 2)),
        ],
    )?;
    row("100,000 shards", base, "ns", "a shard a tick");
    row("1,000,000", one, "ns", &format!("{:.2} times that", one / base));
    row("1,000,000 on two threads", two, "ns", &format!("{:.2} times as fast", one / two));
    row("the bare loop on 1,000,000", bare_one, "ns", "");
    row("and on two threads", bare_two, "ns", &format!("{:.2} times as fast", bare_one / bare_two));
    Ok(())
}

fn threads(rounds: u32) -> Result<()> {
    for (case, run) in [
        ("10 s of 10,000 bleeding humans", threads::bodies as fn(u32) -> Result<f64>),
        ("10,000 hits on them", threads::wounds),
        ("1 s of 20 grenades in 3D", threads::fragments),
    ] {
        let [one, two] = medians(rounds, [&|| run(1), &|| run(2)])?;
        row(case, one, "ms", "");
        row("  on two threads", two, "ms", &format!("{:.2} times as fast", one / two));
    }
    Ok(())
}

fn creatures(rounds: u32) -> Result<()> {
    let arena = Arena::new(100_000);
    let among = |wound: bool| crowd::run(&arena, wound).map(|it| it.step_ns + it.moving_ns);
    let [alone, wounded, spared] =
        medians(rounds, [&|| flight::flying(&arena, 1), &|| among(true), &|| among(false)])?;
    let crowd::Tally { hits, deaths, moving_ns, .. } = crowd::run(&arena, true)?;
    row("100,000 shards", alone, "ns", "a shard a tick");
    let remark = format!("{:.2} times that; {hits} hits, {deaths} deaths", wounded / alone);
    row("among 200 moving humans", wounded, "ns", &remark);
    row("the same, with every hit dropped", spared, "ns", &format!("{:.2} times", spared / alone));
    row("of either, the calls that move them", moving_ns, "ns", "");
    Ok(())
}

fn resting(rounds: u32) -> Result<()> {
    let arena = Arena::new(100_000);
    let [flying, resting] =
        medians(rounds, [&|| flight::flying(&arena, 1), &|| flight::resting(&arena)])?;
    row("100,000 shards", flying, "ns", "a shard a tick");
    row("at rest", resting, "ns", &format!("{:.3}% of that", 100.0 * resting / flying));
    Ok(())
}

fn mines(rounds: u32) -> Result<()> {
    let worst = |count: u32| blasts::run([4096, 128], count).map(|cost| cost.worst_ms);
    let [ten, hundred, thousand] =
        medians(rounds, [&|| worst(10), &|| worst(100), &|| worst(1000)])?;
    row("10 mines in one tick", ten, "ms", "the worst tick");
    row("100", hundred, "ms", &format!("{:.1} times that", hundred / ten));
    row("1,000", thousand, "ms", &format!("{:.1} times", thousand / ten));
    Ok(())
}

fn map(rounds: u32) -> Result<()> {
    let total = |size: [u32; 2]| blasts::run(size, 1).map(|cost| cost.total_ms);
    let [small, large] = medians(rounds * 3, [&|| total([512, 256]), &|| total([5120, 2560])])?;
    row("a mine and its first 2 s, on 512 x 256", small, "ms", "");
    row("on 5,120 x 2,560", large, "ms", &format!("{:.2} times that", large / small));
    Ok(())
}

fn projectiles(rounds: u32) -> Result<()> {
    let arena = Arena::new(100_000);
    for (case, particles) in [("10,000 projectiles", false), ("with particles", true)] {
        let projectiles::Cost { step_ns, firing_ns, box2d_ns, hit_share } = median_by(
            rounds,
            || projectiles::run(&arena, particles),
            |it| it.step_ns / it.box2d_ns,
        )?;
        row(case, step_ns, "ns", &format!("{:.2} times Box2D's ray", step_ns / box2d_ns));
        row("  Box2D's ray", box2d_ns, "ns", &format!("{:.0}% meet a wall", 100.0 * hit_share));
        row("  the calls that fire more, outside the step", firing_ns, "ns", "");
    }
    Ok(())
}

fn gunfight(rounds: u32) -> Result<()> {
    use gunfight::{Attack, run};
    for (what, attack) in
        [("shooting rays", Attack::Ray), ("firing", Attack::Projectile), ("blasted", Attack::Blast)]
    {
        let [few, many] = medians(rounds, [&|| run(1000, attack), &|| run(10_000, attack)])?;
        row(&format!("1,000 people, a tenth of them {what}"), few, "ms", "a frame");
        row("10,000", many, "ms", &format!("{:.1} times that", many / few));
    }
    Ok(())
}

fn giants(rounds: u32) -> Result<()> {
    let arena = Arena::new(100_000);
    let among = |offset: [f32; 2]| flight::among_shapes(&arena, offset);
    let [small, upright, diagonal, huge] = medians(
        rounds,
        [&|| among([0.0, 3.0]), &|| among([0.0, 60.0]), &|| among([42.0, 42.0]), &|| {
            among([200.0, 200.0])
        }],
    )?;
    row("100,000 shards among 100 small shapes", small, "ns", "a shard a tick");
    for (case, ns) in [
        ("60 tiles long and upright", upright),
        ("and diagonal", diagonal),
        ("283 tiles long and diagonal", huge),
    ] {
        row(case, ns, "ns", &format!("{:.1} times that; {:.1} ms a tick", ns / small, ns / 10.0));
    }
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    for (name, case) in CASES {
        if options.cases.is_empty() || options.cases.iter().any(|wanted| wanted == name) {
            case(options.rounds)?;
            println!();
        }
    }
    Ok(())
}
