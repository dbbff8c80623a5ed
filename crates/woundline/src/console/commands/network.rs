//! `shrapnel_net`. The command only asks for a report, which the server or client then makes.

use woundline_core::{Error, Result};

use crate::console::{
    scope::Scope,
    session::{Action, action},
    state::NetworkReport,
    words::Words,
};

pub(super) fn net(words: &mut Words, _: &mut Scope<'_>) -> Result<Action> {
    let report = match words.optional() {
        None => NetworkReport::Traffic,
        Some(word) if word.text == "diag" => NetworkReport::Diagnosis,
        Some(word) => return Err(Error::unknown("word", &word.text, ["diag"])),
    };
    action(move |session| {
        session.ask_network(report);
        Ok(())
    })
}
