//! A whole game on a server, in 2D and in 3D: 128 animated players who fire, throw grenades, are
//! treated, die and respawn, with a client each and a recording.

mod clients;
mod field;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/sim/gait.rs"]
mod gait;
mod game;
mod run;

use clap::Parser;
use game::Tally;
use run::{Run, STAGES, Setup};
use woundline::Result;

const PLAYERS: u32 = 128;

/// Times a battle of 128 players.
#[derive(Parser)]
struct Options {
    /// Run only these [default: all]
    #[arg(value_parser = ["2d", "3d", "growth"])]
    cases: Vec<String>,
    /// The length of the battle
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=600))]
    minutes: u32,
    /// How many times it is fought; the fastest run of each tick counts
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100))]
    rounds: u32,
}

fn stages(name: &str, micros: [f64; STAGES.len()]) {
    let columns: String = micros.map(|each| format!("{:>13.3}", each / 1e3)).concat();
    println!("{name:<28}{:>8.3}{columns}", micros.iter().sum::<f64>() / 1e3);
}

fn whole(setup: Setup, rounds: u32) -> Result<()> {
    let mut run = Run::new(setup)?;
    let worst_of = |run: &Run| run.worst().1.iter().sum::<f64>();
    let (first_mean, first_worst) = (run.mean_us(), worst_of(&run));
    (1..rounds).try_for_each(|_| Run::new(setup).map(|other| run.keep_faster(&other)))?;

    let Tally { shots, grenades, hits, treatments, deaths } = run.tally;
    println!(
        "{shots} shots, {grenades} grenades, {hits} hits, {treatments} treatments, {deaths} deaths"
    );
    println!("{:<28}{:>8}{}", "ms", "in all", STAGES.map(|name| format!("{name:>13}")).concat());
    stages("the mean tick", run.means_us());
    let (tick, worst) = run.worst();
    stages(&format!("the worst, number {tick}"), worst);
    println!(
        "the worst is {:.1} times the mean; in the first round alone, {:.1} times",
        worst_of(&run) / run.mean_us(),
        first_worst / first_mean,
    );
    let heap = run.heap.iter().map(|bytes| format!(" {:.1}", *bytes as f64 / f64::from(1 << 20)));
    println!("the heap after each minute, in MiB:{}", String::from_iter(heap));
    let seconds = u64::from(setup.minutes) * 60;
    println!(
        "a client gets {} bytes a second, and the replay grows by {}",
        run.client_bytes / seconds,
        run.replay_bytes as u64 / seconds
    );
    Ok(())
}

/// The first minute without clients, and how each choice changes its cost.
fn growth(setup: Setup, rounds: u32) -> Result<()> {
    let base = Setup { minutes: 1, has_clients: false, ..setup };
    let cases = [
        ("128, without clients", base),
        ("nor a recording", Setup { records: false, ..base }),
        ("1,280, without clients", Setup { players: 10 * PLAYERS, ..base }),
        ("the same on two threads", Setup { players: 10 * PLAYERS, threads: 2, ..base }),
    ];
    let mut runs = cases.iter().map(|(_, setup)| Run::new(*setup)).collect::<Result<Vec<_>>>()?;
    for _ in 1..rounds {
        for ((_, setup), run) in cases.iter().zip(&mut runs) {
            run.keep_faster(&Run::new(*setup)?);
        }
    }
    println!("{:<28}{:>8}{}", "ms", "in all", STAGES.map(|name| format!("{name:>13}")).concat());
    cases.iter().zip(&runs).for_each(|((name, _), run)| stages(name, run.means_us()));
    assert_eq!(runs[2].hash, runs[3].hash, "threads must not change the battle");
    println!(
        "ten times the players cost {:.1} times as much",
        runs[2].mean_us() / runs[0].mean_us()
    );
    Ok(())
}

fn main() -> Result<()> {
    let Options { cases, minutes, rounds } = Options::parse();
    let wants = |name: &str| cases.is_empty() || cases.iter().any(|case| case == name);
    for (name, is_3d) in [("2d", false), ("3d", true)] {
        let setup = Setup {
            is_3d,
            players: PLAYERS,
            minutes,
            has_clients: true,
            records: true,
            threads: 1,
        };
        if wants(name) {
            println!("\n{name}, {minutes} minutes");
            whole(setup, rounds)?;
        }
        if wants("growth") {
            println!("\n{name}, growth");
            growth(setup, rounds)?;
        }
    }
    Ok(())
}
