//! One libFuzzer program for every target. `TARGET` picks one, and `SEEDS` names a folder to write
//! its first inputs to. A panic is a finding.
#![no_main]

mod attacks;
mod calls;
mod draw;
mod files;
mod levels;
mod missiles;
mod packets;
mod scene;
mod shorthand;
mod texts;

use std::{env, fs, path::Path, sync::OnceLock};

struct Target {
    name: &'static str,
    seeds: fn() -> Vec<Vec<u8>>,
    run: fn(&[u8]),
}

const TARGETS: [Target; 10] = [
    Target { name: "commands", seeds: texts::command_seeds, run: texts::commands },
    Target { name: "creatures", seeds: texts::creature_seeds, run: texts::creature },
    Target { name: "settings", seeds: texts::setting_seeds, run: texts::settings },
    Target { name: "maps", seeds: texts::map_seeds, run: texts::map },
    Target { name: "levels", seeds: levels::seeds, run: levels::run },
    Target { name: "saves", seeds: files::save_seeds, run: files::save },
    Target { name: "replays", seeds: files::replay_seeds, run: files::replay },
    Target { name: "to_server", seeds: packets::server_seeds, run: packets::to_server },
    Target { name: "to_client", seeds: packets::client_seeds, run: packets::to_client },
    Target { name: "calls", seeds: calls::seeds, run: calls::run },
];

static CHOSEN: OnceLock<&Target> = OnceLock::new();

fn choose() -> &'static Target {
    let name = env::var("TARGET").unwrap_or_default();
    let Some(target) = TARGETS.iter().find(|target| target.name == name) else {
        eprintln!("`{name}` is no target; there are {}", TARGETS.map(|each| each.name).join(", "));
        std::process::exit(2);
    };
    if let Some(folder) = env::var_os("SEEDS") {
        for (number, seed) in (target.seeds)().iter().enumerate() {
            fs::write(Path::new(&folder).join(format!("seed-{number}")), seed).unwrap();
        }
    }
    target
}

libfuzzer_sys::fuzz_target!(init: CHOSEN.get_or_init(choose), |input: &[u8]| {
    (CHOSEN.get_or_init(choose).run)(input);
});
