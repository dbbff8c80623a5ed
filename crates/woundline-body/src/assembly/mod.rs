//! Making bodies and parts, and joining them.

pub(crate) mod attach;
pub(crate) mod spawn;
