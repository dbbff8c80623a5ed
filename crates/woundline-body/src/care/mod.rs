//! What a medic can do to a body, and undo.

pub(crate) mod air;
mod chest;
pub(crate) mod dosing;
pub(crate) mod heart;
pub(crate) mod patient;
pub(crate) mod treatment;
