//! What harm does to a body: damage, wounds, lost parts and death, and who is to blame.

pub(crate) mod blame;
pub(crate) mod damage;
pub(crate) mod effect;
pub(crate) mod incapacity;
pub(crate) mod loss;
pub(crate) mod merging;
pub(crate) mod opening;
pub(crate) mod past_wounds;
mod room;
pub(crate) mod stunning;
