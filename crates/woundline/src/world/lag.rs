//! The methods for lag compensation. Each that changes the world builds an input.

use woundline_ballistics::{Input, MAX_HISTORY_S};
use woundline_core::{Error, ErrorKind, Result, check};

use super::World;

/// Lag compensation: resolving an attack as its player saw the world.
///
/// ```
#[doc = include_str!("../../examples/lag.rs")]
/// ```
impl World {
    /// Keeps where every hit shape was at the end of each tick, for so many seconds: up to 2, and by
    /// default 0. No attack is resolved further back than that.
    pub fn set_history_s(&mut self, seconds: f64) -> Result<()> {
        check::within("the history in seconds", seconds, 0.0..=MAX_HISTORY_S.into())?;
        self.apply_to_ballistics(Input::KeepHistory(seconds as f32)).map(drop)
    }

    /// What [`set_history_s`](Self::set_history_s) last set.
    pub fn history_s(&self) -> f64 {
        self.state.ballistics.as_ref().map_or(0.0, |it| it.history_s().into())
    }

    /// Until [`end_lag_compensation`](Self::end_lag_compensation) or the next step, has
    /// [`shoot`](Self::shoot), [`fire`](Self::fire), [`cast_shapes`](Self::cast_shapes) and
    /// [`strike_at`](Self::strike_at) meet bodies and shapes as they were at the end of `tick`,
    /// which may have a fraction. A projectile keeps that lag for all its flight. The level and the
    /// cover are met as they are now, and nothing is moved.
    ///
    /// `tick` may be a client's claim: one in the future or before the history is taken as the
    /// nearest that the history holds. That tick is returned.
    pub fn begin_lag_compensation(&mut self, tick: f64) -> Result<f64> {
        let tick = check::within("the tick that was seen", tick, f64::MIN..=f64::MAX)?;
        let reach = self.state.ballistics()?.history_reach();
        if self.history_s() == 0.0 {
            let why =
                "this world keeps no history; call `set_history_s`, or write `history SECONDS`";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let newest = (self.state.tick - u64::from(self.state.mid_step)) as f64;
        let lag = woundline_core::math::snap((newest - tick).clamp(0.0, reach.into()) as f32);
        self.apply_to_ballistics(Input::Lag(Some(lag))).map(|_| newest - f64::from(lag))
    }

    /// Has attacks meet the present again.
    pub fn end_lag_compensation(&mut self) -> Result<()> {
        self.apply_to_ballistics(Input::Lag(None)).map(drop)
    }
}
