//! The options for spawning.

use serde::{Deserialize, Serialize};
use woundline_core::Name;

/// Which of its anatomy's parts something starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Assembly {
    /// A body has every part but the spares, and a single part has its organs.
    #[default]
    Whole,
    /// The same without the organs.
    WithoutOrgans,
    /// Only the root.
    RootOnly,
}

/// How to spawn a body, or a loose part.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BodyDef {
    pub(crate) name: Name,
    pub(crate) tag: u64,
    pub(crate) assembly: Assembly,
    pub(crate) suspended: bool,
}

impl BodyDef {
    /// Whole, unnamed and not suspended.
    pub fn new() -> Self {
        Self::default()
    }

    /// A name for events and the console. It need not be unique.
    #[must_use]
    pub fn name(self, name: Name) -> Self {
        Self { name, ..self }
    }

    /// The game's own number for it, which its events include.
    #[must_use]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Leaves parts out, to be attached later.
    #[must_use]
    pub fn assembly(self, assembly: Assembly) -> Self {
        Self { assembly, ..self }
    }

    /// Whether a body starts with its metabolism stopped; see
    /// [`Bodies::set_suspended`](crate::Bodies::set_suspended).
    #[must_use]
    pub fn suspended(self, suspended: bool) -> Self {
        Self { suspended, ..self }
    }
}
