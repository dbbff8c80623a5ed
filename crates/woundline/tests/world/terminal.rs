//! Runs console commands in tests.

use serde_json::Value;
use woundline::{console::*, *};

/// A world with a console attached.
pub(crate) struct Terminal {
    pub(crate) world: World,
    pub(crate) console: Console,
}

impl Terminal {
    pub(crate) fn new(text: &str) -> Self {
        let mut terminal =
            Self { world: World::new(&Settings::default()).unwrap(), console: Console::new() };
        terminal.run(text).unwrap();
        terminal
    }

    /// Runs a script and returns its records as JSON. A failed `expect` is returned as the error.
    pub(crate) fn run(&mut self, text: &str) -> Result<Vec<Value>> {
        let files = |path: &str| {
            match path {
            "Two Hearts.toml" => Ok(b"extends = 'classic'\nparts.heart_2 = { in = 'torso', volume_ml = 9, layers = ['organ'], heart_bpm = 70 }".to_vec()),
            "broken.toml" => Ok(b"extends = 'classic'\nparts.torso.on = 'head'".to_vec()),
            _ => Err(std::io::ErrorKind::NotFound.into()),
        }
        };
        let mut records = vec![];
        for command in Script::parse(&self.world, text, files)?.commands() {
            let reply = self.console.run(&mut self.world, command)?;
            (0..reply.wait_ticks).for_each(|_| self.world.step());
            records.extend(
                self.world
                    .events()
                    .iter()
                    .filter_map(|event| Record::of_event(&self.world, event))
                    .chain(reply.records),
            );
            self.world.clear_events();
            reply.unmet.map_or(Ok(()), Err)?;
        }
        Ok(records.iter().map(|record| serde_json::from_str(&record.to_json()).unwrap()).collect())
    }
}

/// The hash of a new world after a script.
pub(crate) fn hash(text: &str) -> u64 {
    Terminal::new(text).world.hash()
}
