//! What a medic can do to a body, and undo.

pub(crate) mod air;
pub(crate) mod heart;
pub(crate) mod treatment;
