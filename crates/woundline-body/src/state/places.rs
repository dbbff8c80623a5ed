//! Which parts are made to hold which organs.

use super::State;
use crate::anatomy::PartKind;

impl State {
    /// The organs that a part's own anatomy puts in it, whether or not they are there.
    pub(crate) fn organs_meant_for(&self, part: u32) -> impl Iterator<Item = &PartKind> {
        let (anatomy, index) = self.anatomies.of_kind(self.parts[part].kind);
        anatomy.plan.parts.iter().filter(move |kind| kind.organ && kind.parent == Some(index))
    }

    /// Whether a part is made to hold a heart or a lung.
    pub(crate) fn is_chest(&self, part: u32) -> bool {
        self.organs_meant_for(part).any(|kind| kind.is_heart() || kind.is_lung())
    }

    /// Whether an organ is in a part that is made for one like it, of any creature. Any other part
    /// is in its place wherever it is.
    #[inline]
    pub(crate) fn is_in_its_place(&self, organ: u32) -> bool {
        let (part, kind) = (&self.parts[organ], self.kind(organ));
        let Some(home) = kind.parent.filter(|_| kind.organ) else { return true };
        let Some(host) = part.parent else { return false };
        let (anatomy, index) = self.anatomies.of_kind(part.kind);
        let role = |kind: &PartKind| [kind.brain, kind.eye, kind.is_heart(), kind.is_lung()];
        part.kind - index + home == self.parts[host].kind
            || anatomy.plan.parts[home as usize].name == self.kind(host).name
            || self.organs_meant_for(host).any(|own| role(own) == role(kind))
    }
}
