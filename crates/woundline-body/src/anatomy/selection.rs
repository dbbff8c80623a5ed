//! Which of an anatomy's parts a spawn makes.

use arrayvec::ArrayVec;
use woundline_core::Result;

use super::{Anatomy, MAX_PARTS, kind::PartKind};
use crate::values::{Assembly, BodyDef};

/// Indices into an anatomy's parts, each parent before its children.
pub(crate) type Selection = ArrayVec<u32, MAX_PARTS>;

impl Anatomy {
    /// The parts that spawning a body, or one `part`, would make, as indices into its part names.
    #[doc(hidden)]
    pub fn parts_made(
        &self,
        part: Option<&str>,
        def: BodyDef,
    ) -> Result<impl Iterator<Item = u32>> {
        let selection = match part {
            Some(part) => select_with_organs(self, part, def.assembly)?,
            None => select_body(self, def.assembly),
        };
        Ok(selection.into_iter())
    }
}

pub(crate) fn select_body(anatomy: &Anatomy, assembly: Assembly) -> Selection {
    select(anatomy, 0, assembly, |kind| !kind.spare)
}

pub(crate) fn select_with_organs(
    anatomy: &Anatomy,
    part: &str,
    assembly: Assembly,
) -> Result<Selection> {
    let top = anatomy.find(part)?;
    let spare = anatomy.plan.parts[top as usize].spare;
    Ok(select(anatomy, top, assembly, |kind| kind.organ && kind.spare == spare))
}

fn select(
    anatomy: &Anatomy,
    top: u32,
    assembly: Assembly,
    wanted: impl Fn(&PartKind) -> bool,
) -> Selection {
    let mut selection = Selection::from_iter([top]);
    for (index, kind) in (0..).zip(&anatomy.plan.parts) {
        let included = match assembly {
            Assembly::Whole => true,
            Assembly::WithoutOrgans => !kind.organ,
            Assembly::RootOnly => false,
        };
        if included && wanted(kind) && kind.parent.is_some_and(|parent| selection.contains(&parent))
        {
            selection.push(index);
        }
    }
    selection
}
