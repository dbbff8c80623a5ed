//! Rigs in snapshots and files.

use woundline_ballistics::{Armour, Ballistics, Geometry, Input, renumber};
use woundline_body::{Bodies, PartId};
use woundline_core::{
    Name, Result, check,
    codec::{corrupt, ensure},
    format::{SectionReader, SectionWriter, Storable, codes, v1, v2, v2_space, v2_wounds},
    math::{Vec2, Vec3},
    point::Point,
    storable,
};

use super::{
    Placement, Rigs, intern_creature,
    loose::MAX_SPEED,
    mount::{Mount, PartPose3d, Pose3d},
    pose::{Attitude, PartPose, Pose, Stance},
    slot,
};
use crate::{
    creature::{Creature, Posture, check_reach},
    settings::Settings,
};

/// A pose may bend and turn an outline to this many times the reach that a rig may be drawn with.
const POSED_REACH: f32 = 10.0;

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
    /// Only in a file of release 1, whose armour was on the hit shapes.
    pub(crate) armour: Option<Armour>,
    pub(crate) attitude: Option<Attitude>,
}

storable! {
    struct Placement => v1::Placement { creature, kind, shape, pose, anchor, mask, weapon, falling }
        - unstored { attitude, drift, mount };
    struct CarriedPlacement => v1::CarriedPlacement { creature, kind, pose, offset, mask, weapon, armour }
        - unstored { attitude };
    struct Attitude => v2_wounds::Attitude { yaw, pitch, roll, depth };
    struct Stance => v2_wounds::Stance { facing, posture };
    enum Posture => codes::Posture { Standing, Crouching, Prone, Lying };
    struct Pose<'_> => v2_wounds::Pose { feet, facing, posture, parts };
    struct PartPose => v2_wounds::PartPose { part, centre, angle };
    struct Pose3d<'_> => v2_space::Pose { feet, facing, posture, parts };
    struct PartPose3d => v2_space::PartPose { part, centre, rotation };
}

impl Storable for Mount {
    type Stored = v2_space::Mount;

    fn to_stored(&self) -> Self::Stored {
        let Self { offset, rotation, anchor_z, drift_z } = *self;
        v2_space::Mount { offset: offset.into(), rotation: rotation.to_stored(), anchor_z, drift_z }
    }

    fn from_stored(
        v2_space::Mount { offset, rotation, anchor_z, drift_z }: Self::Stored,
    ) -> Result<Self> {
        Ok(Self {
            offset: offset.into(),
            rotation: Storable::from_stored(rotation)?,
            anchor_z,
            drift_z,
        })
    }
}

impl CarriedPlacement {
    pub(crate) fn creature<'a>(&self, creatures: &'a [Creature]) -> &'a Creature {
        &creatures[self.creature as usize]
    }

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
        ensure(self.attitude.is_none_or(|each| each.is_valid()), "a part's turn is out of range")?;
        self.pose.map_or(Ok(()), |pose| check_reach(pose, POSED_REACH * tile_size))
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
        self.feet_z.clone_from(&other.feet_z);
        self.stances.clone_from(&other.stances);
        self.parts.clone_from(&other.parts);
        self.owners.clone_from(&other.owners);
        self.body_checksum.mark_all();
        self.part_checksum.mark_all();
    }

    /// Writes all but the creatures, which go with the bodies.
    pub(crate) fn write(&self, out: &mut SectionWriter) {
        self.write_with(&self.parts, out);
    }

    fn write_with(&self, parts: &[Option<Placement>], out: &mut SectionWriter) {
        out.list(v2::FEET, &self.feet);
        out.list(v2::PLACEMENTS, parts);
        out.extras(v2::STANCES, (0..).zip(&self.stances));
        out.extras(v2::ATTITUDES, self.placed().map(|(at, each)| (at, &each.attitude)));
        out.extras(v2::DRIFTS, self.placed().map(|(at, each)| (at, &each.drift)));
        out.extras(v2::FEET_DEPTHS, (0..).zip(&self.feet_z));
        out.extras(v2::MOUNTS, self.placed().map(|(at, each)| (at, &each.mount)));
    }

    pub(super) fn placed(&self) -> impl Iterator<Item = (u32, &Placement)> {
        (0..).zip(&self.parts).filter_map(|(at, each)| Some((at, each.as_ref()?)))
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
        self.write_with(&parts, out);
        Ok(())
    }

    /// Reads and checks the placements. The creatures and both subsystems must be read first.
    pub(crate) fn read(
        &mut self,
        input: &mut SectionReader<'_>,
        settings: &Settings,
        bodies: &mut Bodies,
        mut ballistics: Option<&mut Ballistics>,
    ) -> Result<()> {
        self.feet.append(&mut input.list(v2::FEET, settings.bodies.body_capacity())?);
        self.parts.append(&mut input.list(v2::PLACEMENTS, settings.bodies.part_capacity())?);
        self.stances.resize(self.feet.len(), Stance::default());
        let Self { stances, parts, feet, feet_z, .. } = self;
        input.extras(v2::FEET_DEPTHS, |at, z| {
            feet.get(at as usize).map(|_| *slot(feet_z, at) = z)
        })?;
        input.extras(v2::MOUNTS, |at, mount| {
            parts.get_mut(at as usize)?.as_mut().map(|each| each.mount = mount)
        })?;
        input.extras(v2::STANCES, |at, stance| {
            stances.get_mut(at as usize).map(|old| *old = stance)
        })?;
        input.extras(v2::ATTITUDES, |at, attitude| {
            parts.get_mut(at as usize)?.as_mut().map(|each| each.attitude = attitude)
        })?;
        input.extras(v2::DRIFTS, |at, drift| {
            parts.get_mut(at as usize)?.as_mut().map(|each| each.drift = drift)
        })?;
        ensure(
            self.parts.iter().flatten().count() == bodies.part_count() as usize,
            "a rig has no part",
        )?;
        let mut roots = Vec::from_iter(bodies.loose_parts());
        for body in bodies.bodies() {
            ensure((body.index() as usize) < self.feet.len(), "a body is nowhere")?;
            let (feet, is_3d) = (self.feet(body), super::is_3d(ballistics.as_deref()));
            super::check_anchor(Point::new(feet, is_3d || feet.z != 0.0), ballistics.as_deref())?;
            self.stance(body).check()?;
            roots.extend(bodies.parts(body)?.next());
        }
        for root in roots {
            let parts = Vec::from_iter(bodies.subtree(root)?);
            for part in parts {
                self.check_part(part, ballistics.as_deref())?;
                ensure(
                    self.placement(part).anchor() == self.placement(root).anchor(),
                    "a part is away from its parent",
                )?;
                self.upgrade(bodies, ballistics.as_deref_mut(), part)?;
            }
        }
        Ok(())
    }

    /// Brings a part from release 1 up to date, and leaves any other as it is. Release 1 did not
    /// turn an anatomy with its outline, and kept a body's armour on its hit shapes.
    pub(crate) fn upgrade(
        &mut self,
        bodies: &mut Bodies,
        ballistics: Option<&mut Ballistics>,
        part: PartId,
    ) -> Result<()> {
        bodies.adopt_anatomy(part, self.creature(part).anatomy())?;
        if self.placement(part).attitude.is_none() {
            self.follow_outline(part, Vec2::X);
        }
        if let Some((ballistics, shape)) = ballistics.zip(self.placement(part).shape)
            && let Some(armour) = ballistics.armour(shape)?
        {
            bodies.put_armour(part, Some((armour.kind, Some(armour.durability))))?;
            ballistics.apply(&Input::SetArmour(shape, None))?;
        }
        Ok(())
    }

    fn check_part(&mut self, part: PartId, ballistics: Option<&Ballistics>) -> Result<()> {
        const FARTHEST: f32 = 0.95 * check::MAX_COORDINATE;
        let placement = self.parts.get(part.index() as usize).copied().flatten();
        let placement = placement.ok_or_else(|| corrupt("a part has no rig"))?;
        check_kind(&self.creatures, placement.creature, placement.kind)?;
        let tile_size = super::tile_size(ballistics);
        placement.pose.map_or(Ok(()), |pose| check_reach(pose, POSED_REACH * tile_size))?;
        // A loose part's anchor may lie a little past where a body can stand.
        let in_tiles = ballistics.map_or(Ok(Vec2::ZERO), |ballistics| {
            ballistics.frame().point_in("a part", placement.anchor)
        })?;
        ensure(
            Vec2::from(placement.anchor).abs().max_element() <= FARTHEST
                && in_tiles.abs().max_element() <= 1.1e6
                && [placement.falling.unwrap_or(0.0), placement.drift]
                    .iter()
                    .all(|speed| speed.abs() <= 2.0 * MAX_SPEED * tile_size)
                && placement.attitude.is_none_or(|each| each.is_valid()),
            "a part's place, turn or speed is out of range",
        )?;
        let is_near = |mount: Mount| {
            placement.anchor().abs().max_element() <= 1.15 * super::FARTHEST_M
                && mount.offset.length() <= 5000.0
                && mount.drift_z.abs() <= 2.0 * MAX_SPEED * tile_size
        };
        ensure(
            placement.mount.is_some() == super::is_3d(ballistics)
                && placement.mount.is_none_or(is_near),
            "a part's place in 3D is out of range",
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

    /// A part's placement for a saved body, without its weapon. It adds the part's
    /// creature to `creatures`.
    pub(crate) fn carry_out(
        &self,
        part: PartId,
        feet: Vec3,
        creatures: &mut Vec<Creature>,
    ) -> CarriedPlacement {
        let Placement { creature, kind, pose, anchor, mask, attitude, .. } = *self.placement(part);
        let creature = intern_creature(creatures, &self.creatures[creature as usize]);
        let offset = (Vec2::from(anchor) - feet.truncate()).into();
        CarriedPlacement {
            creature,
            kind,
            pose,
            offset,
            mask,
            weapon: None,
            armour: None,
            attitude,
        }
    }

    /// As [`add_parts`](Self::add_parts), for one part of a saved body. In 3D it must then be posed.
    pub(crate) fn carry_in(
        &mut self,
        part: PartId,
        carried: &CarriedPlacement,
        creatures: &[Creature],
        is_3d: bool,
    ) {
        let CarriedPlacement { kind, pose, mask, attitude, .. } = *carried;
        let creature = intern_creature(&mut self.creatures, carried.creature(creatures));
        *self.entry(part) = Some(Placement {
            creature,
            kind,
            shape: None,
            pose,
            anchor: [0.0; 2],
            mask,
            weapon: None,
            attitude,
            falling: None,
            drift: 0.0,
            mount: is_3d.then(Mount::default),
        });
    }
}
