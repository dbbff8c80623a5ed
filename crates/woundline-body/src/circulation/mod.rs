//! The metabolic tick.

pub(crate) mod drugs;
pub(crate) mod healing;
pub(crate) mod oxygen;
pub(crate) mod physiology;
pub(crate) mod pressure;
pub(crate) mod pulse;
pub(crate) mod summary;
pub(crate) mod tick;
