//! What users store: the layout of each released format, apart from the live types.
//!
//! A reader [upgrades](upgrade) an older file to the newest format and then reads that, so no
//! other code knows of versions. Each crate converts between its live types and the stored ones
//! with [`storable!`](crate::storable). State is hashed in its stored form too, so a change to a live
//! type alters neither a file nor a hash.
//!
//! | To store | Do |
//! |---|---|
//! | a new field or kind of state | add a section to [`v2`], and write and hash it only when it is not idle |
//! | a new input | add a variant at the end of [`v2::Entry`] |
//! | a new kind of wound, treatment or the like | add a variant at the end of its enum in [`codes`] |
//! | a new setting | give it a neutral default, and list it as `later` in [`stable_order!`](crate::stable_order) |
//!
//! Nothing in [`v1`] ever changes.

mod built_ins;
pub mod codes;
mod sections;
mod stable_order;
mod storable;
pub mod upgrade;
pub mod v1;
pub mod v2;
pub mod v2_history;
pub mod v2_medicine;
pub mod v2_space;
pub mod v2_weapons;
pub mod v2_wounds;

pub use built_ins::{defaults_for, release_1_shipped};
pub use sections::{SectionReader, SectionWriter, hash_extras};
pub use stable_order::is_neutral;
pub use storable::{Lazy, Storable, hashed_pool, stored_list};
