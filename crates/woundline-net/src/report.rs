//! The output of a diagnosis, from either end.

use std::time::Duration;

use woundline::console::Record;

use crate::id::ClientId;

/// How long a diagnosis waits for an answer.
pub(crate) const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

/// A line for each link in the chain from the server to a client, then one that sums them up.
pub(crate) struct DiagnosisReport {
    seconds: f64,
    /// The client whose links are being added.
    pub(crate) client: Option<ClientId>,
    records: Vec<Record>,
    broken: Vec<String>,
}

impl DiagnosisReport {
    pub(crate) fn new(seconds: f64) -> Self {
        Self { seconds, client: None, records: Vec::new(), broken: Vec::new() }
    }

    pub(crate) fn ok(&mut self, link: &str, detail: &str) {
        self.add(link, true, detail);
    }

    pub(crate) fn broken(&mut self, link: &str, why: &str) {
        self.add(link, false, why);
    }

    pub(crate) fn add(&mut self, link: &str, ok: bool, detail: &str) {
        let name = self.client.map_or(String::new(), |client| format!("{client}'s "))
            + &link.replace('_', " ");
        let record = Record::new(self.seconds, "link")
            .with("link", link)
            .with("client", self.client.map(ClientId::to_bits))
            .with("ok", ok)
            .with("detail", detail);
        self.records.push(
            record.saying(format!("{:6}  {name}: {detail}", if ok { "ok" } else { "BROKEN" })),
        );
        self.broken.extend((!ok).then_some(name));
    }

    pub(crate) fn finish(mut self) -> Vec<Record> {
        let ok = self.broken.is_empty();
        let text = if ok {
            String::from("every link works")
        } else {
            format!("broken: {}", self.broken.join(", "))
        };
        self.records.push(Record::new(self.seconds, "diagnosis").with("ok", ok).saying(text));
        self.records
    }
}
