//! The plain C structs and enums that several calls share, with their conversions.

pub mod advice;
pub mod anatomy;
pub mod autopsy;
pub mod body;
pub mod common;
#[rustfmt::skip]
pub mod described;
mod event;
pub mod files;
pub mod geometry;
pub mod missiles;
pub mod net;
pub mod record;
pub mod shard;
pub mod terrain;
pub(crate) mod value;
mod vitals;
