//! What harm does to a body.

pub(crate) mod effect;
pub(crate) mod fault;
pub(crate) mod loss;
pub(crate) mod opening;
pub(crate) mod past_wounds;
