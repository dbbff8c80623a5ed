//! What a game reads of bodies. Nothing here changes the state or its hash.

mod ability;
pub(crate) mod autopsy;
pub(crate) mod parts;
pub(crate) mod vitals;
