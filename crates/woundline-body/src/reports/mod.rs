//! What a game reads of bodies. Nothing here changes the state or its hash.

mod ability;
pub(crate) mod advice;
pub(crate) mod autopsy;
pub(crate) mod parts;
mod readings;
pub(crate) mod signs;
pub(crate) mod vitals;
