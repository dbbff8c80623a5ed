//! Reading bodies.

pub(crate) mod ability;
pub(crate) mod autopsy;
pub(crate) mod vitals;
pub(crate) mod wounds;
