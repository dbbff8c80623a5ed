//! The plain C structs and enums that several calls share, with their conversions.

pub mod body;
pub mod common;
pub mod event;
pub mod geometry;
pub mod net;
pub mod terrain;
pub mod vitals;
