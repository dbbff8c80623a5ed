//! The items, effects and doses on parts. They share one arena, since most parts have none.

use woundline_core::Name;

use super::{names::PackedSource, wound::VitalOrgans};

/// All that an effect may remember. It is stored, saved and hashed with the part.
pub type EffectState = [f64; 4];

#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub(crate) next: Option<u32>,
    pub(crate) kind: AttachmentKind,
    pub(crate) culprit: Option<Culprit>,
}

/// Who gave an effect or a dose.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Culprit {
    pub(crate) source: PackedSource,
    /// It takes the blame for the failure of these, when no wound does.
    pub(crate) organs: VitalOrgans,
}

#[derive(Clone, Copy)]
pub(crate) enum AttachmentKind {
    Item(u64),
    Effect {
        name: Name,
        state: EffectState,
    },
    /// It acts from the root of a body. On any other part, it waits for blood to carry it there.
    Dose {
        drug: Name,
        age_s: f64,
    },
}

impl AttachmentKind {
    pub(crate) fn drug(&self) -> Option<Name> {
        if let Self::Dose { drug, .. } = self { Some(*drug) } else { None }
    }

    pub(crate) fn effect(&self) -> Option<(Name, EffectState)> {
        if let Self::Effect { name, state } = self { Some((*name, *state)) } else { None }
    }

    pub(crate) fn is_item(&self, wanted: u64) -> bool {
        matches!(self, Self::Item(item) if *item == wanted)
    }

    pub(crate) fn is_effect(&self, wanted: &str) -> bool {
        matches!(self, Self::Effect { name, .. } if name.matches(wanted))
    }
}
