//! Measures what one unruly client can cost a server's tick, beside a quiet one.

#[path = "../tests/sim/mod.rs"]
mod sim;

use std::time::Instant;

use sim::{Conditions, Session};
use woundline::{BodyDef, Creature, Explosion, Name, Result, Settings, TileRect, World};
use woundline_net::{Role, ServerOptions};

const FRAMES: u32 = 600;

fn link() -> Conditions {
    Conditions { packets_in_flight: usize::MAX, ..Conditions::new(0, 0.0) }
}

fn field(pools: &str) -> Result<World> {
    let settings = Settings::from_toml(pools)?.with_map_size(4096, 64).without_particles();
    let mut world = World::new(&settings)?;
    world.fill(TileRect::between([0, 0], [4095, 7]), "bedrock")?;
    world.fill(TileRect::between([0, 63], [4095, 63]), "bedrock").map(|()| world)
}

fn littered() -> Result<World> {
    let mut world = field("shards.capacity = 60000")?;
    for mine in 0..1500 {
        world.explode(Explosion::new("mine", [(100 + mine * 37 % 3900) as f32, 9.0]))?;
        world.step();
    }
    (0..600).for_each(|_| world.step());
    Ok(world)
}

fn crowded() -> Result<World> {
    let mut world = field(
        "hits.shape_capacity = 100000\nbodies = { capacity = 10000, part_capacity = 160000 }",
    )?;
    let human = Creature::preset("human")?;
    for number in 0..10_000 {
        let def = BodyDef::new().name(Name::new(&format!("n{number}"))?);
        world.spawn(&human, [number as f32 * 0.4, 8.0], def)?;
    }
    Ok(world)
}

/// The mean and the worst of the server's ticks, in milliseconds.
fn measure(session: &mut Session, act: impl Fn(&mut Session, u32)) -> [f64; 2] {
    let times = Vec::from_iter((0..FRAMES).map(|frame| {
        act(session, frame);
        session.world.clear_events();
        let start = Instant::now();
        session.serve();
        let ms = start.elapsed().as_secs_f64() * 1e3;
        session.carry();
        ms
    }));
    [
        times.iter().sum::<f64>() / f64::from(FRAMES),
        times.into_iter().fold(0.0, woundline_core::math::max),
    ]
}

fn rejoin(session: &mut Session, frame: u32) {
    if frame.is_multiple_of(6) {
        for peer in session.peers.drain(1..) {
            session.server.disconnect(peer.id, "it left");
        }
        session.join(Role::Player, link());
    }
}

fn main() -> Result<()> {
    for (world, line) in [(littered()?, "shrapnel_net diag"), (crowded()?, "examine n9999")] {
        let (counts, bodies) = (world.shard_counts(), world.bodies()?.bodies().count());
        let shards = counts.stuck + counts.debris;
        println!("{shards} resting shards and {bodies} bodies: the mean and the worst tick");
        let mut session = Session::new(world, ServerOptions::default());
        session.join(Role::Player, link());
        session.run(300);
        let quiet = measure(&mut session, |_, _| {});
        let bursts = measure(&mut session, |session, frame| {
            let count = if frame.is_multiple_of(200) { 80 } else { 0 };
            (0..count).for_each(|_| _ = session.peers[0].client.command(line));
        });
        let joins = measure(&mut session, rejoin);
        assert!(session.peers[0].client.farewell().is_none(), "it must stay within the limits");
        let commands = format!("bursts of `{line}`");
        for (case, [mean, worst]) in
            [("a quiet client", quiet), (&commands, bursts), ("ten joins a second", joins)]
        {
            let [by_mean, by_worst] = [mean / quiet[0], worst / quiet[1]];
            println!(
                "  {case:32}{mean:8.2} ms ({by_mean:.1} times){worst:8.1} ms ({by_worst:.1} times)"
            );
        }
    }
    Ok(())
}
