//! A body's future, found by running a copy of it.

use woundline_core::{Result, check};

use super::Bodies;
use crate::values::{BodyId, DeathCause, PartId, Treatment};

/// About 116 days.
const LONGEST_HORIZON_S: f64 = 1e7;

/// What becomes of a body if nothing more is done to it. Times are from now, and are those at which
/// the real body would raise the events.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// When it is first not conscious: 0 if it is not now, and `None` if not within the horizon.
    pub collapse_s: Option<f64>,
    /// When it dies: 0 if it is dead, and `None` if not within the horizon.
    pub death_s: Option<f64>,
    /// What it dies of.
    pub cause: Option<DeathCause>,
}

impl Bodies {
    /// Gives a copy of a body the treatments, and runs it until it dies or `horizon_s` have passed.
    /// The body itself is untouched. It allocates, and costs what those ticks would.
    pub fn forecast(
        &self,
        body: BodyId,
        treatments: &[(PartId, Treatment)],
        horizon_s: f64,
    ) -> Result<Forecast> {
        check::within("the horizon", horizon_s, 0.0..=LONGEST_HORIZON_S)?;
        let (mut future, copies) = self.extract(body, treatments.len() as u32)?;
        for &(part, treatment) in treatments {
            let slot = self.state.part_slot(part)?;
            let Ok(place) = copies.binary_search_by_key(&part, |(original, _)| *original) else {
                return Err(self.state.refusal(slot, "is not in that body"));
            };
            future.treat(copies[place].1, treatment)?;
        }

        let mut collapse_s = None;
        for tick in 0.. {
            let (body, seconds) = (&future.state.bodies[0], self.state.seconds_at(tick));
            if !body.is_conscious() {
                collapse_s.get_or_insert(seconds);
            }
            if body.death.is_some() {
                return Ok(Forecast { collapse_s, death_s: Some(seconds), cause: body.death });
            }
            let settled = (body.steady || body.suspended || future.state.asleep[0])
                && future.state.loose.count() == 0;
            if settled || seconds >= horizon_s {
                break;
            }
            future.step();
            future.clear_events();
        }
        Ok(Forecast { collapse_s, death_s: None, cause: None })
    }
}
