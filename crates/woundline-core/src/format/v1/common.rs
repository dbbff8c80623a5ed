//! What both subsystems store.

use crate::{Name, format::codes::SourceKind};

/// One slot of a pool: its generation, and what it holds.
pub type Slot<T> = (u32, Option<T>);

frozen! {
    struct Id { index: u32, generation: u32 }

    struct Source {
        kind: SourceKind, shard: Option<u64>, burst: Option<u32>, weapon: Name, tag: u64,
        instigator: u64,
    }
}
