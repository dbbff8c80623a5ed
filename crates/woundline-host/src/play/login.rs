//! What a client sends in order to join, and the administrator's token.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use woundline::{Error, ErrorKind, Result, Settings};
use woundline_core::encoding;
use woundline_net::{Client, ClientOptions};

use super::key::Proof;

/// A client's credentials, as JSON.
#[derive(Default, Serialize, Deserialize)]
pub struct Login {
    pub name: Option<String>,
    pub creature: Option<String>,
    pub token: Option<String>,
    /// Without it, a client cannot come back to its creature.
    pub key: Option<Proof>,
}

/// The name of a client that gives none.
pub const DEFAULT_NAME: &str = "player";

impl Login {
    /// Creates a client that logs in with this. It adopts the server's settings, unless the user
    /// has `given` some.
    pub fn client(&self, settings: &Settings, given: bool) -> Result<Client> {
        let credentials = serde_json::to_vec(self).expect("a login is text");
        Client::new(settings, &credentials, ClientOptions::default().adopt_settings(!given))
    }
}

/// The administrator's token. It has no `Debug` or `Display`, so that it cannot be logged by
/// accident.
pub struct Token(pub String);

impl Token {
    pub(crate) fn new(file: &[u8]) -> Result<Self> {
        let token = encoding::to_unicode(file)?.trim().to_owned();
        if !(1..=256).contains(&token.len()) || token.contains(char::is_control) {
            return Err(Error::new(
                ErrorKind::Syntax,
                "a token or a key is one line of 1 to 256 bytes",
            ));
        }
        Ok(Self(token))
    }

    pub fn matches(&self, claim: &str) -> bool {
        self.0.as_bytes().ct_eq(claim.as_bytes()).into()
    }

    /// Hides the token in text from a client, who may have pasted it by mistake.
    pub fn redact(&self, words: &str) -> String {
        words.replace(&self.0, "[token]").replace(&self.0.to_lowercase(), "[token]")
    }
}
