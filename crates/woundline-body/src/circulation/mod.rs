//! The metabolic tick: blood carries oxygen to the parts, wounds bleed and clot, and tissue heals.
//!
//! Each tick, the circulation decides how much oxygen each part is offered, and `tissue` works out
//! what that does to the part. There are two models, `pulse` and `pressure`, and the creature's file
//! picks one.

pub(crate) mod bleeding;
mod faculties;
mod healing;
pub(crate) mod oxygen;
pub(crate) mod parallel;
pub(crate) mod physiology;
mod pressure;
pub(crate) mod pulse;
mod rounds;
pub(crate) mod summary;
pub(crate) mod tick;
pub(crate) mod tissue;
