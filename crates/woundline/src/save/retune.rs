//! Changing the settings of a running world.

use woundline_core::{Error, ErrorKind, Result, format::SectionWriter};

use super::{world::write_heading, write_bodies};
use crate::{settings::Settings, state::State};

/// The state as a world with `settings` would have saved it.
pub(crate) fn write_retuned(state: &State, settings: &Settings) -> Result<Vec<u8>> {
    let fixed = |Settings { world, bodies, .. }: &Settings| {
        (world.tick_rate, bodies.metabolic_rate(), world.bodies, world.ballistics)
    };
    if fixed(settings) != fixed(&state.settings) {
        let why = "`world.tick_rate`, `world.bodies`, `world.ballistics` and \
                   `bodies.metabolic_rate` are fixed for a world's life";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    let mut out = SectionWriter::default();
    write_heading(state, settings, &mut out);
    if let Some(ballistics) = &state.ballistics {
        ballistics.write_retuned(&settings.ballistics, &mut out)?;
    }
    if let Some(bodies) = &state.bodies {
        write_bodies(&mut out, &state.rigs.creatures, bodies)?;
        state.rigs.write_retuned(&state.settings, settings, &mut out)?;
    }
    Ok(out.finish())
}
