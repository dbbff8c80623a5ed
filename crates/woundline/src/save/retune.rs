//! Changing the settings of a running world.

use woundline_core::{Error, ErrorKind, Result, format::SectionWriter};

use super::write_bodies;
use crate::{Settings, World};

/// Tuning.
impl World {
    /// Goes on from this moment with other settings. Ids stay valid, but for those of materials,
    /// and particles start afresh. It costs what a [save](Self::save) and a load do, and replays and
    /// clients follow it as they follow a load.
    ///
    /// It refuses to change the rates of the clocks, which halves there are, or where the grid lies;
    /// to remove an entry that is in use; and to make a pool smaller than its contents. The size and
    /// temperature of the map are state by now, so those settings have no effect.
    pub fn retune(&mut self, settings: &Settings) -> Result<()> {
        let fixed = |Settings { world, bodies, .. }: &Settings| {
            (world.tick_rate, bodies.metabolic_rate(), world.bodies, world.ballistics)
        };
        if fixed(settings) != fixed(&self.settings) {
            let why = "`world.tick_rate`, `world.bodies`, `world.ballistics` and \
                       `bodies.metabolic_rate` are fixed for a world's life";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let mut out = SectionWriter::default();
        self.write_heading(settings, &mut out);
        if let Some(ballistics) = &self.ballistics {
            ballistics.write_retuned(&settings.ballistics, &mut out)?;
        }
        if let Some(bodies) = &self.bodies {
            write_bodies(&mut out, &self.rigs.creatures, bodies)?;
            self.rigs.write_retuned(&self.settings, settings, &mut out)?;
        }
        let retuned = self.rebuild(&out.finish(), settings.fx.enabled()).map_err(|error| {
            let why = format!("the world does not fit the new settings: {}", error.message());
            Error::new(ErrorKind::NotApplicable, why)
        })?;
        let wind = Some(self.wind).filter(|wind| *wind != [0.0; 2]);
        self.turn_into(retuned);
        wind.map_or(Ok(()), |wind| self.set_wind(wind))
    }
}
