//! Raw pointers from C, wrapped so that safe code can check and use them.

pub(crate) mod arguments;
pub(crate) mod out;
pub mod status;
pub(crate) mod structs;
