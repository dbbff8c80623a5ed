//! The flat description of vitals and events.
//!
//! The public types are nested and `non_exhaustive`, so another crate can only match them with a
//! wildcard, which would swallow a new event in silence. Each type is therefore described where it
//! is defined, as a list of named fields of a few plain kinds. JSON, replication and the bindings
//! read that description and never the type itself.

mod event;
mod field;

pub use event::{Audience, DescribeEvent, EventType};
pub use field::{
    BodyKey, DescribeStruct, FAIR, FINE, Field, FieldType, Kind, PartKey, ROUGH, ShapeKey, Value,
    WordSet,
};
