//! `shrapnel_net`. The reports themselves are the network's to make.

use woundline_core::{Error, Result};

use super::{Action, Scope, Session, Words, action};
use crate::console::{Network, NetworkReport};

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

impl Session<'_> {
    pub(super) fn network_role(&self) -> &'static str {
        match self.console.network {
            None => "standalone",
            Some(Network::Server) => "server",
            Some(Network::Client { .. }) => "client",
        }
    }

    pub(super) fn ask_network(&mut self, report: NetworkReport) {
        if self.console.network.is_some() {
            self.reply.report = Some(report);
            return;
        }
        let record = self.record("net").with("role", self.network_role());
        self.reply.records.push(record.saying(
            "this world is standalone, so nothing is sent; `woundline serve` puts one on a network",
        ));
    }
}
