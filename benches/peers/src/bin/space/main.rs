//! Grenades in a 3D level: our whole tick, beside the casts alone in Embree and parry3d.

mod embree;
mod level;

use std::{alloc::System, error::Error, hint::black_box, process::ExitCode, time::Instant};

use clap::Parser;
use parry3d::{
    math::Vector,
    query::{Ray, RayCast},
    shape::TriMesh,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use woundline::{BodyDef, Creature, Explosion, Mesh, Result, Settings, ShardState, World};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const GRENADES: usize = 100;
/// Two seconds.
const TICKS: usize = 120;
const ABOVE_FLOOR_M: f32 = 0.1;
const PEOPLE: usize = 16;

/// Where a fragment is, and how far its velocity would take it in a tick.
type Segment = [[f32; 3]; 2];

/// Sets off 100 grenades over 2 s, and times a fragment's tick.
#[derive(Parser)]
struct Options {
    /// A .glb, .gltf or .obj level [default: a generated building]
    #[arg(long, value_name = "FILE")]
    level: Option<String>,
    /// How many times each runs; its median is reported
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Also time the same grenades in a level 100 times as large
    #[arg(long)]
    large: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The default rules, with room for every fragment.
fn settings(capacity: u32) -> Result<Settings> {
    Ok(Settings::from_toml(format!("shards.capacity = {capacity}"))?.without_particles())
}

/// Returns the seconds in `explode` and `step`. `look` sees the world before each step, untimed.
fn barrage(mesh: &Mesh, places: &[[f32; 3]], mut look: impl FnMut(&World)) -> Result<f64> {
    let (mut world, mut seconds) = (level::world_with(mesh, &settings(131_072)?)?, 0.0);
    for tick in 0..TICKS {
        let started = Instant::now();
        for [x, y, z] in &places[tick * GRENADES / TICKS..(tick + 1) * GRENADES / TICKS] {
            world.explode(Explosion::new_3d("grenade", [*x, y + ABOVE_FLOOR_M, *z]))?;
        }
        seconds += started.elapsed().as_secs_f64();
        look(&world);
        let started = Instant::now();
        world.step();
        world.clear_events();
        seconds += started.elapsed().as_secs_f64();
    }
    assert_eq!(world.shard_counts().refused, 0, "every fragment flies");
    Ok(seconds)
}

fn segments(world: &World) -> Vec<Segment> {
    let tick_s = 1.0 / world.settings().tick_rate() as f32;
    let flying = world.shards().filter(|shard| shard.state == ShardState::Flying);
    flying
        .map(|shard| [shard.position_3d(), shard.velocity_3d().map(|each| each * tick_s)])
        .collect()
}

fn parry_casts(mesh: &TriMesh, segments: &[Segment]) -> usize {
    let rays =
        segments.iter().map(|[from, motion]| Ray::new(Vector::from(*from), Vector::from(*motion)));
    rays.filter(|ray| mesh.cast_local_ray_and_get_normal(ray, 1.0, false).is_some()).count()
}

/// One grenade among people. Returns its worst tick and its whole cost in seconds, and the ticks
/// until nothing flies.
fn among_people(mesh: &Mesh, [x, y, z]: [f32; 3]) -> Result<[f64; 3]> {
    let (mut world, human) = (
        level::world_with(mesh, &Settings::default().without_particles())?,
        Creature::preset("human")?,
    );
    let mut random = fastrand::Rng::with_seed(2);
    let mut aside = || 12.0 * random.f32() - 6.0;
    let around =
        (0..10_000).map(|_| level::floor_under(&world, [x + aside(), y + 1.0, z + aside()], 2.0));
    for feet in around.filter_map(Result::transpose).take(PEOPLE).collect::<Result<Vec<_>>>()? {
        world.spawn_3d(&human, feet, BodyDef::new())?;
    }
    world.step();
    let (mut started, mut ticks) = (Instant::now(), Vec::with_capacity(10_000));
    world.explode(Explosion::new_3d("grenade", [x, y + ABOVE_FLOOR_M, z]))?;
    while world.shard_counts().flying > 0 {
        world.step();
        world.clear_events();
        ticks.push(started.elapsed().as_secs_f64());
        started = Instant::now();
    }
    Ok([
        ticks.iter().copied().max_by(f64::total_cmp).unwrap_or(0.0),
        ticks.iter().sum(),
        ticks.len() as f64,
    ])
}

/// What one more place in the pool costs.
fn bytes_per_fragment(mesh: &Mesh) -> Result<f64> {
    let held = |capacity: u32| {
        let region = Region::new(ALLOCATOR);
        let _world = level::world_with(mesh, &settings(capacity)?)?;
        Ok::<_, woundline::Error>(
            region.change().bytes_allocated as f64 - region.change().bytes_deallocated as f64,
        )
    };
    Ok((held(2 << 20)? - held(1 << 20)?) / f64::from(1 << 20))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn run(options: &Options) -> std::result::Result<(), Box<dyn Error>> {
    let mesh = options.level.as_deref().map_or_else(|| Ok(level::building()?), level::from_file)?;
    let places = level::floors(&level::world_with(&mesh, &Settings::default())?, GRENADES)?;
    let embree = embree::Embree::new(&mesh)?;
    let parry = TriMesh::new(
        mesh.vertices().iter().map(|each| Vector::from(*each)).collect(),
        mesh.triangles().to_vec(),
    )?;
    let large = options.large.then(|| level::hundredfold(&mesh)).transpose()?;
    let mut ticks = Vec::new();
    barrage(&mesh, &places, |world| ticks.push(segments(world)))?;
    let count = ticks.iter().map(Vec::len).sum::<usize>();
    let time = |cast: &dyn Fn(&[Segment]) -> usize| {
        let started = Instant::now();
        let hits = ticks.iter().map(|segments| cast(black_box(segments))).sum::<usize>();
        (started.elapsed().as_secs_f64(), hits)
    };

    // They take turns, which spreads any drift in the machine's speed over all.
    let (mut times, mut hits) = ([(); 7].map(|()| Vec::new()), [0; 2]);
    for _ in 0..options.rounds {
        let ours = barrage(&mesh, &places, |_| ())?;
        let peers = [time(&|each| embree.cast(each)), time(&|each| parry_casts(&parry, each))];
        let in_large = large.as_ref().map_or(Ok(0.0), |large| barrage(large, &places, |_| ()))?;
        let [worst, whole, flight] = among_people(&mesh, places[0])?;
        let round = [ours, peers[0].0, peers[1].0, in_large, worst, whole, flight];
        times.iter_mut().zip(round).for_each(|(times, time)| times.push(time));
        hits = peers.map(|(_, hits)| hits);
    }
    let [ours, by_embree, by_parry, in_large, worst, whole, flight] = times.map(median);
    let [ours, by_embree, by_parry, in_large] =
        [ours, by_embree, by_parry, in_large].map(|seconds| seconds * 1e9 / count as f64);
    let bytes = bytes_per_fragment(&mesh)?;
    if options.json {
        let figures = serde_json::json!({
            "woundline_ns": ours, "embree_ns": by_embree, "parry_ns": by_parry,
            "large_level_ns": large.is_some().then_some(in_large),
            "triangles": mesh.triangles().len(), "fragment_ticks": count,
            "embree_hits": hits[0], "parry_hits": hits[1], "fragment_bytes": bytes,
            "one_grenade_worst_tick_ms": worst * 1e3, "one_grenade_total_ms": whole * 1e3, "one_grenade_ticks": flight,
        });
        println!("{figures}");
        return Ok(());
    }
    println!("{} triangles, and {count} ticks of fragments", mesh.triangles().len());
    println!("Woundline, the whole tick {ours:>8.1} ns  {:.2} times Embree", ours / by_embree);
    println!("Embree, casts alone       {by_embree:>8.1} ns  {} hit", hits[0]);
    println!("parry3d, casts alone      {by_parry:>8.1} ns  {} hit", hits[1]);
    if large.is_some() {
        println!("in 100 times the level    {in_large:>8.1} ns  {:.2} times that", in_large / ours);
    }
    println!(
        "one grenade among {PEOPLE} people: worst tick {:.2} ms, and {:.2} ms over {flight} ticks",
        worst * 1e3,
        whole * 1e3
    );
    println!("a fragment takes {bytes:.0} bytes");
    Ok(())
}

fn main() -> ExitCode {
    run(&Options::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
