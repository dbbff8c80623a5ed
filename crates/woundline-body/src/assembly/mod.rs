//! Putting bodies together.

pub(crate) mod items;
pub(crate) mod spawn;
