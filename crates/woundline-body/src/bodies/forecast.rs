//! A body's future, found by running a copy of it.

use woundline_core::{Result, check};

use super::Bodies;
use crate::values::{BodyId, DeathCause, PartId, Treatment};

/// About 116 days.
const LONGEST_HORIZON_S: f64 = 1e7;

/// A forecast that looks no further than this runs every tick.
const EXACT_HORIZON_S: f64 = 900.0;

/// A longer one does so for this long, and then takes a second's worth at a time.
const EXACT_S: f64 = 20.0;

/// The step of a body that is calm, once the tolerance has grown to allow it.
const DOZING_STRIDE_S: f64 = 10.0;

/// How far off a time may then be: so many seconds, and this share of it.
const TOLERANCE: (f64, f64) = (3.0, 0.01);

/// What becomes of a body if nothing more is done to it. Times are from now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// When it is first not conscious: 0 if it is not now, and `None` if not within the horizon.
    pub collapse_s: Option<f64>,
    /// When it dies: 0 if it is dead, and `None` if not within the horizon.
    pub death_s: Option<f64>,
    /// What it dies of.
    pub cause: Option<DeathCause>,
    /// How far each time may be from the real body's, which is 0 if they are exact to the tick. A
    /// body that only just collapses or dies can be further off.
    pub tolerance_s: f64,
}

impl Bodies {
    /// Gives a copy of a body the treatments, and runs it until it dies or `horizon_s` have passed.
    /// The body itself is untouched. It allocates. Up to a horizon of 15 minutes it is exact, and
    /// costs what those ticks would. Past that it is rougher, and costs about a tenth of them.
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

        // The figures of a body without a physiology depend on the length of its tick.
        let can_stride = horizon_s > EXACT_HORIZON_S && future.state.plan(0).physiology().is_some();
        let rate = self.settings.metabolic_rate();
        let (mut collapse_s, mut tick, mut is_exact) = (None, 0, true);
        loop {
            let (body, seconds) = (&future.state.bodies[0], self.state.seconds_at(tick));
            if !body.is_conscious() {
                collapse_s.get_or_insert(seconds);
            }
            let settled = (body.steady || body.suspended || future.state.asleep[0])
                && future.state.loose.count() == 0;
            if body.death.is_some() || settled || seconds >= horizon_s {
                let death_s = body.death.map(|_| seconds);
                let latest_s = death_s.or(collapse_s).unwrap_or(seconds);
                let tolerance_s = if is_exact { 0.0 } else { TOLERANCE.0 + TOLERANCE.1 * latest_s };
                return Ok(Forecast { collapse_s, death_s, cause: body.death, tolerance_s });
            }
            let stride_s = match body.physiology.dozed_s {
                _ if !can_stride || seconds < EXACT_S => 0.0,
                Some(_) if TOLERANCE.1 * seconds >= DOZING_STRIDE_S / 2.0 => DOZING_STRIDE_S,
                _ => 1.0,
            };
            let most = ((stride_s * rate) as u64).max(1);
            let ticks = (((horizon_s - seconds) * rate) as u64).clamp(1, most);
            future.stride(ticks);
            future.clear_events();
            (tick, is_exact) = (tick + ticks, is_exact && ticks == 1);
        }
    }
}
