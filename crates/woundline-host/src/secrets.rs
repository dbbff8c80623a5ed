//! What a server keeps between runs: its certificate, and the administrator's token.

use std::{
    fs,
    io::{self, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
};

use clap::Args;
use subtle::ConstantTimeEq;
use woundline::{Error, ErrorKind};
use woundline_core::text;
use woundline_quic::{Fingerprint, Identity};

use crate::{diagnostic::Failure, files};

const TOKEN_VARIABLE: &str = "WOUNDLINE_TOKEN";

#[derive(Args)]
pub struct Secrets {
    /// The folder of a server's certificate and token [default: `woundline` in your local data folder]
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    /// A file that holds the administrator's token
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
}

/// It has no `Debug` or `Display`, so that it cannot be logged by accident.
pub struct Token(pub String);

impl Token {
    fn new(file: &[u8]) -> woundline::Result<Self> {
        let token = text::to_unicode(file)
            .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
            .to_owned();
        if !(1..=256).contains(&token.len()) || token.contains(char::is_control) {
            return Err(Error::new(ErrorKind::Syntax, "a token is one line of 1 to 256 bytes"));
        }
        Ok(Self(token))
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        Self::new(&files::input(path)?).map_err(|error| Failure::in_file(path, error))
    }

    pub fn is(&self, claim: &str) -> bool {
        self.0.as_bytes().ct_eq(claim.as_bytes()).into()
    }

    /// For a client's text, into which somebody may have pasted it.
    pub fn hidden_in(&self, words: &str) -> String {
        words.replace(&self.0, "[token]").replace(&self.0.to_lowercase(), "[token]")
    }
}

impl Secrets {
    /// The token that the user has named.
    pub fn given_token(&self) -> Result<Option<Token>, Failure> {
        match (&self.token_file, std::env::var_os(TOKEN_VARIABLE).filter(|value| !value.is_empty()))
        {
            (Some(path), _) => Token::read(path).map(Some),
            (None, Some(value)) => Token::new(value.as_encoded_bytes())
                .map(Some)
                .map_err(|error| Failure::in_file(Path::new(TOKEN_VARIABLE), error)),
            (None, None) => Ok(None),
        }
    }

    /// That token, or else the one that the server keeps. It comes with its file, if it has one.
    pub fn server_token(&self) -> Result<(Token, Option<PathBuf>), Failure> {
        if let Some(token) = self.given_token()? {
            return Ok((token, self.token_file.clone()));
        }
        let path = self.keep("token", || {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(|error| {
                Error::new(ErrorKind::Unavailable, format!("cannot make a token: {error}"))
            })?;
            Ok(format!("{:032x}\n", u128::from_le_bytes(bytes)))
        })?;
        Ok((Token::read(&path)?, Some(path)))
    }

    /// That of a server that this user has run.
    pub fn kept_token(&self) -> Result<Option<Token>, Failure> {
        self.kept("token").as_deref().map(Token::read).transpose()
    }

    pub fn server_identity(&self) -> Result<Identity, Failure> {
        read_identity(&self.keep("identity.pem", || Ok(Identity::generate()?.to_pem()))?)
    }

    /// The one given, or else on loopback that of this user's own server.
    pub fn fingerprint(
        &self,
        given: Option<Fingerprint>,
        address: SocketAddr,
    ) -> Result<Fingerprint, Failure> {
        if let Some(fingerprint) = given {
            return Ok(fingerprint);
        }
        let own = self.own_identity()?.filter(|_| address.ip().is_loopback());
        let why = "give the fingerprint that the server printed, with --fingerprint";
        Ok(own.ok_or_else(|| Error::new(ErrorKind::Syntax, why))?.fingerprint())
    }

    /// That of a server that this user has run.
    fn own_identity(&self) -> Result<Option<Identity>, Failure> {
        self.kept("identity.pem").as_deref().map(read_identity).transpose()
    }

    fn kept(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder().ok()?.join(name)).filter(|path| path.exists())
    }

    fn folder(&self) -> Result<PathBuf, Failure> {
        let folder = self.state.clone().or_else(|| Some(dirs::data_local_dir()?.join("woundline")));
        folder.ok_or_else(|| {
            Error::new(
                ErrorKind::Unavailable,
                "you have no home folder; name a folder with --state",
            )
            .into()
        })
    }

    /// Makes a file that only its owner can read, unless it is there.
    fn keep(
        &self,
        name: &str,
        make: impl FnOnce() -> woundline::Result<String>,
    ) -> Result<PathBuf, Failure> {
        let folder = self.folder()?;
        let path = folder.join(name);
        if path.exists() {
            return Ok(path);
        }
        let contents = make()?;
        let write = || {
            fs::create_dir_all(&folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
            draft.write_all(contents.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&path).map(drop).map_err(io::Error::from)
        };
        match write() {
            // Another server may have got there first, which is as good.
            Err(error) if !path.exists() => Err(Failure::unwritable(&path, &error.kind().into())),
            _ => Ok(path),
        }
    }
}

fn read_identity(path: &Path) -> Result<Identity, Failure> {
    Identity::from_pem(files::input(path)?).map_err(|error| Failure::in_file(path, error))
}
