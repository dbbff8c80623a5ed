//! How the time of a job grows when it is made ten times as large. Linear work takes about 10 times
//! as long, quadratic work 100 times, and work that ignores the size of the world as long.

use std::{
    fs,
    process::{Command, Stdio},
    time::Instant,
};

use woundline::{
    BodyDef, Creature, Settings, Source, World, WoundKind,
    console::{Console, Script},
};

const SETTINGS: &str =
    "bodies = { capacity = 20001, part_capacity = 400000, wound_capacity = 40000 }
hits.shape_capacity = 400000";

const ROUNDS: usize = 3;

/// A name, the larger size, and what returns the seconds for a size.
type Case = (&'static str, u32, fn(u32) -> f64);

const CASES: [Case; 10] = [
    ("`spawn` lines", 20_000, |count| run(&crowd(count), false)),
    ("`spawnpart` lines", 20_000, |count| {
        run(&lines(count, |n| format!("spawnpart p{n} human.hand_left")), false)
    }),
    ("bodies cut, checked and despawned", 10_000, |count| {
        let each = |n| {
            format!(
                "detachbodypart b{n}.arm_left\nexpect b{n}.hand_left state = loose\ndespawn b{n} pieces"
            )
        };
        run(&(crowd(count) + &lines(count, each)), false)
    }),
    ("bodies with `cover` and `rename` lines", 10_000, |count| {
        let each = |n| format!("cover c{n} wood 1,100 2,101\nrename b{n}.head head{n}");
        run(&(crowd(count) + &lines(count, each)), false)
    }),
    ("bodies with `--plot`", 10_000, |count| run(&(crowd(count) + "wait 1"), true)),
    ("attackers' `wound` lines with `--plot`", 10_000, |count| {
        let wounds = lines(count, |n| format!("wound b0.torso cut 0.01 by b{n}"));
        run(&format!("{}{wounds}wait 1\nkill b0\nexamine b0\nautopsy b0", crowd(count)), true)
    }),
    ("wounds on one body, to its autopsy", 10_000, wounds),
    ("parts in a chain, with a forecast", 250, |count| {
        let chain = "spawn worm chain.toml\nwound worm.p1 cut\nwound worm.tip cut\nforecast worm tourniquet";
        run_with(chain, &chain_of(count), false)
    }),
    ("bodies around one `expect` line", 10_000, |count| one_line(count, "expect b7 alive = true")),
    ("bodies around one mistyped name", 10_000, |count| one_line(count, "examine nobody")),
];

fn lines(count: u32, line: impl Fn(u32) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn crowd(count: u32) -> String {
    lines(count, |n| format!("spawn b{n} {},{}", n % 250 + 3, n / 250))
}

/// A human with a tail of this many parts, less its own.
fn chain_of(parts: u32) -> String {
    let link = |name: &str, on: &str| {
        format!(
            "parts.{name} = {{ on = '{on}', volume_ml = 20, layers = ['muscle', 'circulatory'] }}"
        )
    };
    let last = parts - 21;
    let middle = lines(last, |n| link(&format!("p{}", n + 1), &format!("p{n}")));
    format!(
        "extends = 'human'\n{}\n{middle}{}",
        link("p0", "torso"),
        link("tip", &format!("p{last}"))
    )
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn run(scenario: &str, plot: bool) -> f64 {
    run_with(scenario, "", plot)
}

/// The time of the whole command.
fn run_with(scenario: &str, creature: &str, plot: bool) -> f64 {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for (name, text) in [("a.wl", scenario), ("chain.toml", creature), ("pools.toml", SETTINGS)] {
        fs::write(folder.path().join(name), text).expect("the folder is writable");
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_woundline"));
    command
        .current_dir(&folder)
        .args(["run", "a.wl", "--config", "pools.toml"])
        .stdout(Stdio::null());
    command.args(if plot { &["--plot", "a.svg"][..] } else { &[] });
    seconds(|| assert!(command.status().expect("the command starts").success()))
}

fn world() -> World {
    World::new(&Settings::from_toml(SETTINGS).unwrap()).unwrap()
}

/// Each wound has another attacker, or they would merge.
fn wounds(count: u32) -> f64 {
    let mut world = world();
    let body = world.spawn(&Creature::preset("human").unwrap(), [9.0; 2], BodyDef::new()).unwrap();
    let torso = world.bodies().unwrap().find_part(body, "torso").unwrap();
    seconds(|| {
        for attacker in 1..=count {
            let source = Source::direct(attacker.into(), 0);
            world.add_wound(torso, WoundKind::Cut, Some(0.01), source).unwrap();
        }
        (0..60).for_each(|_| world.step());
        world.destroy(torso).unwrap();
        world.kill(body).unwrap();
        assert!(world.bodies().unwrap().autopsy(body).unwrap().attackers.len() >= count as usize);
    })
}

/// The time of one line that is checked and run on its own, as a server does.
fn one_line(bodies: u32, line: &str) -> f64 {
    const REPEATS: u32 = 200;
    let (mut world, mut console) = (world(), Console::new());
    let mut run = |text: &str| {
        let script = Script::parse(&world, text, |_| Ok(Vec::new()))?;
        script.commands().iter().try_for_each(|command| console.run(&mut world, command).map(drop))
    };
    run(&crowd(bodies)).unwrap();
    seconds(|| (0..REPEATS).for_each(|_| _ = run(line))) / f64::from(REPEATS)
}

fn main() {
    println!("{:<40}{:>8}{:>14}{:>12}{:>8}", "", "n", "ms for n/10", "ms for n", "ratio");
    for (name, count, case) in CASES {
        let [small, large] = [count / 10, count].map(|size| {
            (0..ROUNDS).map(|_| case(size) * 1e3).min_by(f64::total_cmp).expect("there are rounds")
        });
        println!("{name:<40}{count:>8}{small:>14.3}{large:>12.3}{:>8.1}", large / small);
    }
}
