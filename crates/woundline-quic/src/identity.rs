//! A server's certificate, and the fingerprint by which clients know it.

use std::{fmt, str::FromStr};

use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};
use woundline::{Error, ErrorKind, Result};
use woundline_core::{encoding, text};

use crate::socket::{SERVER_NAME, failure, provider};

/// A self-signed certificate with its private key. Store it between runs: a new one has a new
/// fingerprint, which every client would have to be given.
pub struct Identity {
    pem: String,
    pub(crate) certificate: CertificateDer<'static>,
    pub(crate) key: PrivateKeyDer<'static>,
}

impl Identity {
    /// Generates a new certificate and key.
    pub fn generate() -> Result<Self> {
        let made = rcgen::generate_simple_self_signed([SERVER_NAME.to_owned()])
            .map_err(failure("make a certificate"))?;
        Self::from_pem(made.cert.pem() + &made.signing_key.serialize_pem())
    }

    /// Reads a certificate and its key, in PEM.
    pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self> {
        let refuse = |why: &str| Error::new(ErrorKind::Corrupt, why);
        let pem = encoding::to_unicode(file.as_ref())?;
        // A certificate and a key that were joined from two files may each have a byte-order mark.
        let tidied = text::tidy(&pem);
        let certificate = CertificateDer::from_pem_slice(tidied.as_bytes())
            .map_err(|_| refuse("it holds no whole certificate in PEM"))?;
        let key = PrivateKeyDer::from_pem_slice(tidied.as_bytes())
            .map_err(|_| refuse("it holds no whole private key in PEM"))?;
        CertifiedKey::from_der(vec![certificate.clone()], key.clone_key(), &provider())
            .map_err(|_| refuse("its key is not that of its certificate"))?;
        Ok(Self { pem, certificate, key })
    }

    /// Returns what [`from_pem`](Self::from_pem) reads. That includes the private key, so store it
    /// where only the server can read it.
    pub fn to_pem(&self) -> String {
        self.pem.clone()
    }

    /// The fingerprint to give to clients, for [`Connection::open`](crate::Connection::open).
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.certificate)
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Identity").field(&self.fingerprint()).finish()
    }
}

/// The SHA-256 of a certificate. It displays as 64 hex digits, and parses from them in either case,
/// with or without colons and spaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(certificate: &[u8]) -> Self {
        let mut bytes = [0; 32];
        bytes.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, certificate).as_ref());
        Self(bytes)
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits =
            text.chars().filter(|c| *c != ':' && !c.is_whitespace()).map(|c| c.to_digit(16));
        let digits = digits.collect::<Option<Vec<u32>>>().filter(|digits| digits.len() == 64);
        let digits = digits.ok_or_else(|| {
            Error::new(
                ErrorKind::Syntax,
                "a fingerprint is 64 hex digits, as the server prints them",
            )
        })?;
        Ok(Self(std::array::from_fn(|index| {
            (digits[2 * index] << 4 | digits[2 * index + 1]) as u8
        })))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
