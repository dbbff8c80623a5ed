//! Rigs in a world's hash, and in a replay's checksums.

use super::Rigs;
use woundline_core::{
    checksum::Checksum,
    digest::Digest,
    format::{Storable, hash_extras, stored_list, v2},
};

impl Rigs {
    pub(crate) fn digest(&self) -> u64 {
        let digest = Digest::default().value(&(&self.feet, stored_list(&self.parts)));
        let digest = hash_extras(digest, v2::STANCES, (0..).zip(&self.stances));
        let digest = hash_extras(
            digest,
            v2::ATTITUDES,
            self.placed().map(|(at, each)| (at, &each.attitude)),
        );
        let digest =
            hash_extras(digest, v2::DRIFTS, self.placed().map(|(at, each)| (at, &each.drift)));
        let digest = hash_extras(digest, v2::FEET_DEPTHS, (0..).zip(&self.feet_z));
        let digest =
            hash_extras(digest, v2::MOUNTS, self.placed().map(|(at, each)| (at, &each.mount)));
        self.creatures.iter().fold(digest, |digest, each| digest.word(each.0.digest)).finish()
    }

    /// A checksum of what [`digest`](Self::digest) covers. It takes time only for what has been written.
    pub(crate) fn checksum(&mut self) -> u64 {
        let Self {
            creatures,
            feet,
            feet_z,
            stances,
            parts,
            owners: _,
            body_checksum,
            part_checksum,
        } = self;
        let by_body = body_checksum.update(feet.len() as u32, |sum, at| {
            let at = at as usize;
            let stance = stances.get(at).copied().unwrap_or_default();
            sum.value(&feet[at]).extra(feet_z.get(at).unwrap_or(&0.0)).extra(&stance)
        });
        let by_part = part_checksum.update(parts.len() as u32, |sum, at| {
            parts[at as usize].as_ref().map_or(sum, |each| {
                let sum = sum.word(1).value(&each.to_stored());
                sum.extra(&each.attitude).extra(&each.drift).extra(&each.mount)
            })
        });
        let sum = Checksum::default().word(by_body).word(by_part);
        creatures.iter().fold(sum, |sum, each| sum.word(each.0.digest)).finish()
    }
}
