//! What is kept between runs: a server's certificate and token, and a player's key.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
};

use clap::Args;
use woundline::{Error, ErrorKind, Name};
use woundline_quic::{Fingerprint, Identity};

use crate::{
    diagnostic::Failure,
    files,
    play::{key::Proof, login::Token},
};

const TOKEN_VARIABLE: &str = "WOUNDLINE_TOKEN";

#[derive(Args)]
pub struct Secrets {
    /// The folder of your key, and of a server's certificate and token [default: `woundline` in your local data folder]
    #[arg(long, value_name = "FOLDER")]
    state: Option<PathBuf>,
    /// A file that holds the administrator's token
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
}

impl Secrets {
    /// The token from `--token-file` or the environment, if there is one.
    pub fn given_token(&self) -> Result<Option<Token>, Failure> {
        match (&self.token_file, std::env::var_os(TOKEN_VARIABLE).filter(|value| !value.is_empty()))
        {
            (Some(path), _) => read_token(path).map(Some),
            (None, Some(value)) => Token::new(value.as_encoded_bytes())
                .map(Some)
                .map_err(|error| Failure::in_file(Path::new(TOKEN_VARIABLE), error)),
            (None, None) => Ok(None),
        }
    }

    /// The given token, or else the stored one, which is generated on first use. Also returns the
    /// token's file, if it came from one.
    pub fn server_token(&self) -> Result<(Token, Option<PathBuf>), Failure> {
        if let Some(token) = self.given_token()? {
            return Ok((token, self.token_file.clone()));
        }
        let path = self.create_once("token", random_line)?;
        Ok((read_token(&path)?, Some(path)))
    }

    /// The proof of the player's key, which is generated on first use. Keep the lock while playing.
    ///
    /// A user who cannot store a key is warned, and plays without one.
    pub fn player_key(
        &self,
        (address, server): (SocketAddr, Fingerprint),
        name: Name,
    ) -> Result<(Option<Proof>, Option<InstanceLock>), Failure> {
        let stored = self.create_once("key", random_line).and_then(|path| {
            let prefix = format!("locks/{:.8}-{}-{name}", server.to_string(), address.port());
            let lock = InstanceLock::take(&path.with_file_name(prefix));
            Ok((lock.map_err(|error| Failure::io("lock your key", &error))?, path))
        });
        match stored {
            Ok((lock, path)) => {
                let proof = Proof::new(&read_token(&path)?.0, server, name, lock.instance);
                Ok((Some(proof), Some(lock)))
            }
            Err(failure) => {
                _ = writeln!(io::stderr(), "warning: your creature will not be kept: {failure}");
                Ok((None, None))
            }
        }
    }

    /// The token that a server of this user's has stored, if any.
    pub fn stored_token(&self) -> Result<Option<Token>, Failure> {
        self.stored("token").as_deref().map(read_token).transpose()
    }

    pub fn server_identity(&self) -> Result<Identity, Failure> {
        read_identity(&self.create_once("identity.pem", || Ok(Identity::generate()?.to_pem()))?)
    }

    /// Returns the given fingerprint. For a loopback address it defaults to that of the stored
    /// certificate.
    pub fn fingerprint(
        &self,
        given: Option<Fingerprint>,
        address: SocketAddr,
    ) -> Result<Fingerprint, Failure> {
        if let Some(fingerprint) = given {
            return Ok(fingerprint);
        }
        let own = self.stored_identity()?.filter(|_| address.ip().is_loopback());
        let why = "give the fingerprint that the server printed, with --fingerprint";
        Ok(own.ok_or_else(|| Error::new(ErrorKind::Syntax, why))?.fingerprint())
    }

    /// The certificate that a server of this user's has stored, if any.
    fn stored_identity(&self) -> Result<Option<Identity>, Failure> {
        self.stored("identity.pem").as_deref().map(read_identity).transpose()
    }

    fn stored(&self, name: &str) -> Option<PathBuf> {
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

    /// Creates a file that only its owner can read, unless it exists already.
    fn create_once(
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
            // Another server may have created it first, and then that file is used.
            Err(error) if !path.exists() => Err(Failure::unwritable(&path, &error.kind().into())),
            _ => Ok(path),
        }
    }
}

/// Numbers the clients that run at once with one key and one name, so that each has its own
/// creature. The system frees the lock of one that crashes, and the next then takes its place.
pub struct InstanceLock {
    instance: u32,
    path: PathBuf,
    _file: File,
}

impl InstanceLock {
    fn take(prefix: &Path) -> io::Result<Self> {
        prefix.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut instance = 0;
        loop {
            let path = prefix.with_extension(instance.to_string());
            let file = File::create(&path)?;
            match file.try_lock() {
                Ok(()) => return Ok(Self { instance, path, _file: file }),
                Err(TryLockError::WouldBlock) => instance += 1,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }
}

impl Drop for InstanceLock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

fn random_line() -> woundline::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| {
        Error::new(ErrorKind::Unavailable, format!("cannot draw a random number: {error}"))
    })?;
    Ok(format!("{:032x}\n", u128::from_le_bytes(bytes)))
}

fn read_token(path: &Path) -> Result<Token, Failure> {
    Token::new(&files::input(path)?).map_err(|error| Failure::in_file(path, error))
}

fn read_identity(path: &Path) -> Result<Identity, Failure> {
    Identity::from_pem(files::input(path)?).map_err(|error| Failure::in_file(path, error))
}
