//! Version 1 of saves, saved bodies and replays, and the names that release 1 shipped.
//!
//! Never edit these types. Postcard stores fields and variants by position, so any change would
//! misread users' files. Field names are not stored.

#![allow(missing_docs, reason = "each field mirrors a documented live one")]

/// Declares stored types. All their fields are public.
macro_rules! frozen {
    () => {};
    ($(#[$doc:meta])* struct $name:ident { $($field:ident: $type:ty),* $(,)? } $($rest:tt)*) => {
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name { $(pub $field: $type),* }
        frozen!($($rest)*);
    };
    ($(#[$doc:meta])* enum $name:ident $variants:tt $($rest:tt)*) => {
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name $variants
        frozen!($($rest)*);
    };
}

mod ballistics;
mod bodies;
mod common;
mod inputs;
pub mod names;
mod world;

pub use ballistics::*;
pub use bodies::*;
pub use common::*;
pub use inputs::*;
pub use world::*;
