//! What the air, cover, impacts, armour and blasts do, in speeds, distances, masses and materials.
//!
//! Nothing here knows a vector, a tile or a shape. The caller measures the contact, asks a rule,
//! and applies the answer, so one copy of each rule serves any geometry in any dimension.

pub(crate) mod armour;
pub(crate) mod blast;
pub(crate) mod bullet;
pub(crate) mod cover;
pub(crate) mod damage;
pub(crate) mod drag;
mod drag_tables;
pub(crate) mod fragment;
pub(crate) mod impact;
pub(crate) mod pressure;
pub(crate) mod throw;
