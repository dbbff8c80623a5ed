//! Busy scenarios, with the hashes that every machine must reach.

use std::io;

use woundline_core::{Error, ErrorKind, Result, check, digest::Digest};

use crate::{
    Mesh, Settings, SimdLevel, World,
    console::{Console, Script},
};

struct Trial {
    name: &'static str,
    settings: &'static str,
    scenario: &'static str,
    /// Whether its level gets [`TENT`]. No command makes a mesh without a file, whose reader may be
    /// left out of the build.
    has_tent: bool,
    /// A digest of the world's hash after each line. A new built-in entry changes it, since settings
    /// are hashed, and needs no new version. Raise `SIMULATION_VERSION` only if results change.
    hash: u64,
}

const TRIALS: [Trial; 6] = [
    Trial {
        name: "storm",
        settings: "world.seed = 1",
        scenario: include_str!("storm.wl"),
        has_tent: false,
        hash: 0x84bb_5a70_72ff_c13f,
    },
    Trial {
        name: "siege",
        settings: "world = { seed = 2, tick_rate = 24 }\nshards.capacity = 300\n\
                   terrain = { tile_size = 0.3, origin = [-7, 100] }",
        scenario: include_str!("siege.wl"),
        has_tent: false,
        hash: 0x1b84_9dd8_c483_ea7c,
    },
    Trial {
        name: "ward",
        settings: "world = { seed = 3, tick_rate = 10 }",
        scenario: include_str!("ward.wl"),
        has_tent: false,
        hash: 0x45a6_6a80_4e02_976a,
    },
    Trial {
        name: "range",
        settings: "world = { seed = 4, tick_rate = 30 }",
        scenario: include_str!("range.wl"),
        has_tent: false,
        hash: 0xbb25_cc5f_971c_3360,
    },
    Trial {
        name: "breach",
        settings: "world = { seed = 5, tick_rate = 30 }",
        scenario: include_str!("breach.wl"),
        has_tent: true,
        hash: 0xe288_d183_a77f_424c,
    },
    Trial {
        name: "stored",
        settings: "",
        scenario: "load stored.save\nwait 1\nshrapnel_explode 30,9\nwait 20",
        has_tent: false,
        hash: 0x1e0e_2711_7a1d_0194,
    },
];

/// The corners of a roof that slopes over the 3D scenario, and its peak.
const TENT: [[f32; 3]; 5] =
    [[0., 0.5, 15.], [15.3, 0.7, 15.], [15., 0.5, 0.1], [0.2, 3., 0.], [8., 5.9, 8.]];

/// A battle in mid-blast, saved on x86-64.
const STORED: &[u8] = include_bytes!("stored.save");

/// Checks that this machine and build give the same bits as every other, as multiplayer, saves and
/// replays need. Call it in a shipped build, on the thread that will step the world.
///
/// It runs six scenarios, 2D and 3D, with bodies and saves in them, with each [`SimdLevel`] that the machine
/// has, in about a tenth of a second for each. With `threads` above 1, it runs them on that many too,
/// which needs the `threads` feature. A difference is an error of the kind [`Corrupt`](ErrorKind::Corrupt).
pub fn self_test(threads: u32) -> Result<()> {
    check::within("the number of threads", threads, 1..=256)?;
    let counts = [1].into_iter().chain((threads > 1).then_some(threads));
    for (level, threads) in
        counts.flat_map(|count| SimdLevel::available().map(move |level| (level, count)))
    {
        TRIALS.iter().try_for_each(|trial| trial.check(level, threads))?;
    }
    Ok(())
}

impl Trial {
    fn check(&self, level: SimdLevel, threads: u32) -> Result<()> {
        let mut world = World::new(&Settings::from_toml(self.settings)?.without_particles())?;
        world.set_simd_level(level)?;
        world.set_threads(threads)?;
        let found = match self.run(&mut world) {
            Ok(hash) if hash == self.hash => return Ok(()),
            Ok(hash) => format!("its hash is {hash:016x}, not {:016x}", self.hash),
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) => error.to_string(),
        };
        let (name, level) = (self.name, level.name());
        let why =
            format!("the self-test `{name}` differs with {level} on {threads} thread(s): {found}");
        Err(Error::new(ErrorKind::Corrupt, why))
    }

    fn run(&self, world: &mut World) -> Result<u64> {
        let script = Script::parse(world, self.scenario, |_| io::Result::Ok(STORED.to_vec()))?;
        let (mut console, mut digest) = (Console::new(), Digest::default());
        for command in script.commands() {
            let reply = console.run(world, command)?;
            reply.unmet.map_or(Ok(()), Err)?;
            if self.has_tent && world.level().is_ok_and(|level| level.triangles() == 0) {
                world.add_mesh(&Mesh::new(&TENT, &[[0, 1, 4], [1, 2, 4], [2, 3, 4]], "rock")?)?;
            }
            for _ in 0..reply.wait_ticks {
                world.step();
                world.clear_events();
            }
            digest = digest.word(world.hash());
        }
        Ok(digest.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_and_thread_count_reaches_the_committed_hashes() {
        // All the new hashes at once, for whoever has changed the results.
        let found = TRIALS.map(|trial| {
            let settings = Settings::from_toml(trial.settings).unwrap().without_particles();
            trial.run(&mut World::new(&settings).unwrap()).unwrap()
        });
        assert!(found == TRIALS.map(|trial| trial.hash), "the hashes are now {found:016x?}");
        assert_eq!(self_test(if cfg!(feature = "threads") { 2 } else { 1 }), Ok(()));
    }

    #[test]
    fn the_least_change_is_reported() {
        let trial = Trial { settings: "world = { seed = 3, tick_rate = 10.000001 }", ..TRIALS[2] };
        let error = trial.check(SimdLevel::Scalar, 1).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Corrupt
                && error.message().contains("`ward` differs with scalar")
        );
    }
}
