//! A player's key. A client signs the server's fingerprint with it, so no server learns anything
//! with which to pass as that player on another.

use ring::{
    digest::{SHA256, digest},
    signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey},
};
use serde::{Deserialize, Serialize};
use woundline::{BodyId, Error, ErrorKind, Name, Result, World};
use woundline_quic::Fingerprint;

/// That a client holds a key.
#[derive(Serialize, Deserialize)]
pub struct Proof {
    public_key: Vec<u8>,
    /// Tells apart the clients that run at once with one key and one name.
    instance: u32,
    signature: Vec<u8>,
}

fn challenge(server: Fingerprint, name: Name, instance: u32) -> String {
    format!("woundline join {server} {name} {instance}")
}

impl Proof {
    pub fn new(secret: &str, server: Fingerprint, name: Name, instance: u32) -> Self {
        let seed = digest(&SHA256, secret.as_bytes());
        let key = Ed25519KeyPair::from_seed_unchecked(seed.as_ref()).expect("a seed has 32 bytes");
        let signature = key.sign(challenge(server, name, instance).as_bytes()).as_ref().to_vec();
        Self { public_key: key.public_key().as_ref().to_vec(), instance, signature }
    }

    /// Checks it, and returns who has given it.
    pub(super) fn verify(&self, server: Fingerprint, name: Name) -> Result<Owner> {
        UnparsedPublicKey::new(&ED25519, &self.public_key)
            .verify(challenge(server, name, self.instance).as_bytes(), &self.signature)
            .map_err(|_| Error::new(ErrorKind::Refused, "the key's signature is wrong"))?;
        let who = [&self.public_key[..], &self.instance.to_le_bytes(), name.as_bytes()].concat();
        let hash = digest(&SHA256, &who);
        let bits = hash.as_ref().first_chunk().expect("a hash has 32 bytes");
        Ok(Owner::from_bits(u64::from_le_bytes(*bits)))
    }
}

/// Whom a creature belongs to. It is kept as the tag of the creature's root part, and so is in every
/// save. Saves rely on the way that it is derived.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Owner(u64);

impl Owner {
    /// Tells it from the tag of a creature that has no owner.
    const MARK: u64 = 1 << 62;

    fn from_bits(bits: u64) -> Self {
        Self(bits >> 2 | Self::MARK)
    }

    /// For a client without a key.
    pub(super) fn random() -> Result<Self> {
        getrandom::u64().map(Self::from_bits).map_err(|error| {
            Error::new(ErrorKind::Unavailable, format!("cannot draw a random number: {error}"))
        })
    }

    pub(super) fn of(world: &World, body: BodyId) -> Option<Self> {
        let bodies = world.bodies().ok()?;
        let tag = bodies.part_ref(bodies.parts(body).ok()?.next()?)?.tag;
        (tag & Self::MARK != 0).then_some(Self(tag))
    }

    pub(super) fn find_body(self, world: &World) -> Option<BodyId> {
        world.bodies().ok()?.bodies().find(|body| Self::of(world, *body) == Some(self))
    }

    pub(super) fn claim(self, world: &mut World, body: BodyId) -> Result<()> {
        let root = world.bodies()?.parts(body)?.next();
        root.map_or(Ok(()), |root| world.set_part_tag(root, self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_holds_for_one_server_and_name_and_its_owner_never_changes() {
        let [here, there] = ["0", "1"].map(|digit| digit.repeat(64).parse().unwrap());
        let [al, bo] = ["al", "bo"].map(Name::lookup);
        let proof = Proof::new("secret", here, al, 0);
        assert!(proof.verify(there, al).is_err() && proof.verify(here, bo).is_err());
        let owner = proof.verify(here, al).unwrap();
        assert!(Proof::new("secret", there, al, 0).verify(there, al).unwrap() == owner);
        assert_eq!(owner.0, 7_179_352_182_147_679_860, "saved creatures would lose their owners");
    }
}
