//! `history` and `lag`, which try out lag compensation.

use woundline_ballistics::MAX_HISTORY_S;
use woundline_core::Result;

use crate::console::{
    scope::Scope,
    session::{Action, action},
    words::Words,
};

pub(super) fn history(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let word = words.required("SECONDS")?;
    let seconds = word.number("the history in seconds", 0.0..=MAX_HISTORY_S.into())?;
    action(move |session| session.world.set_history_s(seconds))
}

pub(super) fn lag(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let seconds = words.required("SECONDS")?.number("the lag in seconds", 0.0..=1e6)?;
    action(move |session| {
        if seconds == 0.0 {
            return session.world.end_lag_compensation();
        }
        let (now, rate) = (session.world.tick() as f64, session.world.settings().tick_rate());
        let granted = (now - session.world.begin_lag_compensation(now - seconds * rate)?) / rate;
        if seconds - granted > 1e-3 {
            let text = format!("the history reaches back only {granted:.3} s, so that is the lag");
            let record = session.record("lag").with("lag_s", granted);
            session.reply.records.push(record.saying(text));
        }
        Ok(())
    })
}
