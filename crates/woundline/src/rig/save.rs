//! Rigs in snapshots and files.

use woundline_ballistics::{Armour, Ballistics, Geometry, renumber};
use woundline_body::{Bodies, PartId};
use woundline_core::{
    Name, Result, check,
    codec::{corrupt, ensure},
    digest::Digest,
    format::{SectionReader, SectionWriter, stored_list, v1, v2},
    math::Vec2,
    storable,
};

use super::{Placement, Rigs, intern_creature, slot};
use crate::{
    creature::{Creature, check_reach},
    settings::Settings,
};

/// A part's [`Placement`] in a saved body, with names in place of one world's ids and indices.
#[derive(Clone, Copy)]
pub(crate) struct CarriedPlacement {
    creature: u32,
    kind: u32,
    pose: Option<Geometry>,
    /// From the body's feet to the part's anchor.
    pub(crate) offset: [f32; 2],
    pub(crate) mask: u32,
    pub(crate) weapon: Option<Name>,
    pub(crate) armour: Option<Armour>,
}

storable! {
    struct Placement => v1::Placement { creature, kind, shape, pose, anchor, mask, weapon, falling };
    struct CarriedPlacement => v1::CarriedPlacement { creature, kind, pose, offset, mask, weapon, armour };
}

impl CarriedPlacement {
    pub(crate) fn has_shape(&self) -> bool {
        self.pose.is_some()
    }

    /// Converts it for a world whose tiles are `scale` times as large as where it was saved.
    pub(crate) fn rescaled(self, scale: f32) -> Self {
        let pose = self.pose.map(|pose| pose.transformed(scale, [0.0; 2]));
        Self { pose, offset: self.offset.map(|each| each * scale), ..self }
    }

    pub(crate) fn check(&self, creatures: &[Creature], tile_size: f32) -> Result<()> {
        check_kind(creatures, self.creature, self.kind)?;
        self.pose.map_or(Ok(()), |pose| check_reach(pose, tile_size))
    }
}

fn check_kind(creatures: &[Creature], creature: u32, kind: u32) -> Result<()> {
    let creature = creatures.get(creature as usize);
    ensure(
        creature.is_some_and(|creature| (kind as usize) < creature.0.rig.len()),
        "a part has no rig",
    )
}

impl Rigs {
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.creatures.clone_from(&other.creatures);
        self.feet.clone_from(&other.feet);
        self.parts.clone_from(&other.parts);
        self.owners.clone_from(&other.owners);
    }

    pub(crate) fn digest(&self) -> u64 {
        let digest = Digest::default().value(&(&self.feet, stored_list(&self.parts)));
        self.creatures.iter().fold(digest, |digest, each| digest.word(each.0.digest)).finish()
    }

    /// Writes all but the creatures, which go with the bodies.
    pub(crate) fn write(&self, out: &mut SectionWriter) {
        out.list(v2::FEET, &self.feet);
        out.list(v2::PLACEMENTS, &self.parts);
    }

    /// As [`write`](Self::write), with each held weapon's index converted to the `new` settings.
    pub(crate) fn write_retuned(
        &self,
        old: &Settings,
        new: &Settings,
        out: &mut SectionWriter,
    ) -> Result<()> {
        let (names, mut parts) = (Vec::from_iter(old.weapons()), self.parts.clone());
        for weapon in parts.iter_mut().flatten().filter_map(|placement| placement.weapon.as_mut()) {
            if let Some(name) = names.get(usize::from(*weapon)) {
                *weapon = renumber("weapon", name, new.weapons())?;
            }
        }
        out.list(v2::FEET, &self.feet);
        out.list(v2::PLACEMENTS, &parts);
        Ok(())
    }

    /// Reads and checks the placements. The creatures and both subsystems must be read first.
    pub(crate) fn read(
        &mut self,
        input: &mut SectionReader<'_>,
        settings: &Settings,
        bodies: &Bodies,
        ballistics: Option<&Ballistics>,
    ) -> Result<()> {
        self.feet.append(&mut input.list(v2::FEET, settings.bodies.body_capacity())?);
        self.parts.append(&mut input.list(v2::PLACEMENTS, settings.bodies.part_capacity())?);
        ensure(
            self.parts.iter().flatten().count() == bodies.part_count() as usize,
            "a rig has no part",
        )?;
        let mut roots = Vec::from_iter(bodies.loose_parts());
        for body in bodies.bodies() {
            let feet =
                self.feet.get(body.index() as usize).ok_or_else(|| corrupt("a body is nowhere"))?;
            super::check_anchor(*feet, ballistics)?;
            roots.extend(bodies.parts(body)?.next());
        }
        for root in roots {
            for part in bodies.subtree(root)? {
                self.check_part(part, ballistics)?;
                ensure(
                    self.placement(part).anchor == self.placement(root).anchor,
                    "a part is away from its parent",
                )?;
            }
        }
        Ok(())
    }

    fn check_part(&mut self, part: PartId, ballistics: Option<&Ballistics>) -> Result<()> {
        const FARTHEST: f32 = 0.95 * check::MAX_COORDINATE;
        let placement = self.parts.get(part.index() as usize).copied().flatten();
        let placement = placement.ok_or_else(|| corrupt("a part has no rig"))?;
        check_kind(&self.creatures, placement.creature, placement.kind)?;
        let tile_size = super::tile_size(ballistics);
        placement.pose.map_or(Ok(()), |pose| check_reach(pose, tile_size))?;
        // A loose part's anchor may lie a little past where a body can stand.
        let in_tiles = ballistics.map_or(Ok(Vec2::ZERO), |ballistics| {
            ballistics.frame().point_in("a part", placement.anchor)
        })?;
        ensure(
            Vec2::from(placement.anchor).abs().max_element() <= FARTHEST
                && in_tiles.abs().max_element() <= 1.1e6
                && placement.falling.is_none_or(|speed| speed >= 0.0),
            "a part's place or speed is out of range",
        )?;
        let Some(shape) = placement.shape else { return Ok(()) };
        ensure(
            ballistics.is_some_and(|ballistics| ballistics.has_shape(shape)),
            "a part's shape is missing",
        )?;
        ensure(
            slot(&mut self.owners, shape.index()).replace(part).is_none(),
            "two parts have one shape",
        )
    }

    /// A part's placement for a saved body, without its weapon and armour. It adds the part's
    /// creature to `creatures`.
    pub(crate) fn carry_out(
        &self,
        part: PartId,
        feet: [f32; 2],
        creatures: &mut Vec<Creature>,
    ) -> CarriedPlacement {
        let Placement { creature, kind, pose, anchor, mask, .. } = *self.placement(part);
        let creature = intern_creature(creatures, &self.creatures[creature as usize]);
        let offset = (Vec2::from(anchor) - Vec2::from(feet)).into();
        CarriedPlacement { creature, kind, pose, offset, mask, weapon: None, armour: None }
    }

    /// As [`add_parts`](Self::add_parts), for one part of a saved body.
    pub(crate) fn carry_in(
        &mut self,
        part: PartId,
        carried: &CarriedPlacement,
        creatures: &[Creature],
    ) {
        let CarriedPlacement { kind, pose, mask, .. } = *carried;
        let creature = intern_creature(&mut self.creatures, &creatures[carried.creature as usize]);
        *slot(&mut self.parts, part.index()) = Some(Placement {
            creature,
            kind,
            shape: None,
            pose,
            anchor: [0.0; 2],
            mask,
            weapon: None,
            falling: None,
        });
    }
}
