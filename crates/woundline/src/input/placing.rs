//! The inputs that make, attach and move parts.

use woundline_ballistics::{AnyGeometry, Ballistics, Geometry};
use woundline_body::{Bodies, BodyDef, BodyId, PartId};
use woundline_core::{
    Error, ErrorKind, Name, Result, check,
    math::Vec3,
    point::{Point, check_dimension},
    rotation::Rotation,
};

use crate::{
    creature::{Creature, MAX_REACH, Posture, check_reach},
    rig::{
        Rigs, check_anchor, is_3d,
        loose::MAX_SPEED,
        mount::{PartPose3d, Pose3d},
        pose::{PartPose, Pose, Stance},
        tile_size,
    },
};

/// Bodies together with their hit shapes. Each change checks both before it touches either.
pub(super) struct RiggedBodies<'a> {
    pub(super) bodies: &'a mut Bodies,
    pub(super) rigs: &'a mut Rigs,
    pub(super) ballistics: Option<&'a mut Ballistics>,
}

impl RiggedBodies<'_> {
    pub(super) fn spawn(
        &mut self,
        creature: &Creature,
        feet: Point,
        def: BodyDef,
    ) -> Result<BodyId> {
        let feet = check_anchor(feet, self.ballistics.as_deref())?;
        self.check_shape_room(creature, None, def)?;
        let body = self.bodies.spawn(creature.anatomy(), def)?;
        self.rigs.set_feet(body, feet);
        self.rigs.set_stance(body, Stance::default());
        if let Some(root) = self.root_of(body)? {
            self.add_parts(root, creature)?;
            self.update_shapes(root, feet, u32::MAX)?;
        }
        Ok(body)
    }

    pub(super) fn spawn_part(
        &mut self,
        creature: &Creature,
        part: &str,
        point: Point,
        def: BodyDef,
    ) -> Result<PartId> {
        let point = check_anchor(point, self.ballistics.as_deref())?;
        self.check_shape_room(creature, Some(part), def)?;
        let part = self.bodies.spawn_part(creature.anatomy(), part, def)?;
        self.add_parts(part, creature)?;
        self.update_shapes(part, self.rigs.anchor_for(part, point), u32::MAX).map(|()| part)
    }

    pub(super) fn attach_new(
        &mut self,
        creature: &Creature,
        part: &str,
        parent: PartId,
    ) -> Result<PartId> {
        self.check_shape_room(creature, Some(part), BodyDef::new())?;
        let part = self.bodies.attach_new(creature.anatomy(), part, parent)?;
        self.add_parts(part, creature)?;
        self.follow_parent(part, parent).map(|()| part)
    }

    pub(super) fn attach(&mut self, part: PartId, parent: PartId) -> Result<()> {
        self.bodies.attach(part, parent)?;
        self.follow_parent(part, parent)
    }

    #[inline]
    pub(super) fn move_body(&mut self, body: BodyId, feet: Point) -> Result<()> {
        let feet = check_anchor(feet, self.ballistics.as_deref())?;
        self.rigs.move_tree(self.bodies.parts(body)?, self.ballistics.as_deref_mut(), feet);
        self.rigs.set_feet(body, feet);
        Ok(())
    }

    pub(super) fn pose_body(&mut self, body: BodyId, pose: &Pose<'_>) -> Result<()> {
        let (feet, stance) = self.check_pose(body, pose.feet.into(), pose.facing, pose.posture)?;
        let tile_size = tile_size(self.ballistics.as_deref());
        self.rigs.fetch(pose.parts.iter().map(|each| each.part));
        for each in pose.parts.iter() {
            let name =
                self.check_part_pose(body, each.part, &each.centre, MAX_REACH * tile_size)?;
            check::within(format_args!("the angle of `{name}`"), each.angle, -1e6..=1e6)?;
        }
        let resolved = stance.resolved();
        self.pose_each(body, feet, stance, |rigs, _, part| {
            rigs.set_pose(
                part,
                resolved,
                pose.parts.iter().rfind(|each: &&PartPose| each.part == part),
                tile_size,
            )
        })
    }

    pub(super) fn pose_body_3d(&mut self, body: BodyId, pose: &Pose3d<'_>) -> Result<()> {
        let (feet, stance) = self.check_pose(body, pose.feet.into(), pose.facing, pose.posture)?;
        let rotation_of = |pose: &PartPose3d| Rotation::new("a part's rotation", pose.rotation);
        self.rigs.fetch(pose.parts.iter().map(|each| each.part));
        for each in pose.parts.iter() {
            self.check_part_pose(body, each.part, &each.centre, MAX_REACH)?;
            rotation_of(each)?;
        }
        let (resolved, tile_size) = (stance.resolved(), tile_size(self.ballistics.as_deref()));
        self.pose_each(body, feet, stance, |rigs, bodies, part| {
            rigs.set_pose(part, resolved, None, tile_size);
            let own = pose.parts.iter().rfind(|each| each.part == part);
            if let Some((own, rotation)) = own.and_then(|own| Some((own, rotation_of(own).ok()?))) {
                rigs.set_mount(part, own.centre.into(), rotation);
            } else if !pose.parts.is_empty()
                && rigs.placement(part).pose.is_none()
                && let Some(holder) = bodies.part(part).ok().and_then(|info| info.parent)
            {
                rigs.placement_mut(part).mount = rigs.placement(holder).mount;
            }
        })
    }

    fn check_pose(
        &self,
        body: BodyId,
        feet: Point,
        facing: Option<f32>,
        posture: Option<Posture>,
    ) -> Result<(Vec3, Stance)> {
        self.bodies.parts(body).map(drop)?;
        let (feet, old) = (check_anchor(feet, self.ballistics.as_deref())?, self.rigs.stance(body));
        let stance =
            Stance { facing: facing.or(old.facing), posture: posture.unwrap_or(old.posture) };
        stance.check().map(|()| (feet, stance))
    }

    /// Has `pose` place each part, after its parent, and moves the shapes there.
    fn pose_each(
        &mut self,
        body: BodyId,
        feet: Vec3,
        stance: Stance,
        pose: impl Fn(&mut Rigs, &Bodies, PartId),
    ) -> Result<()> {
        for part in self.bodies.parts(body)? {
            pose(self.rigs, self.bodies, part);
            self.rigs.placement_mut(part).set_anchor(feet);
            self.rigs.move_shape(self.ballistics.as_deref_mut(), part);
        }
        self.rigs.set_feet(body, feet);
        self.rigs.set_stance(body, stance);
        Ok(())
    }

    /// Returns the part's name.
    fn check_part_pose(
        &self,
        body: BodyId,
        part: PartId,
        centre: &[f32],
        reach: f32,
    ) -> Result<Name> {
        let part = self
            .bodies
            .part_ref(part)
            .map_or_else(|| self.bodies.part(part).map(|info| info.part), Ok)?;
        if !part.attached || part.body != Some(body) {
            let why = format!("`{}` is not in the body that is being posed", part.name);
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.check_has_shape(part.id)?;
        for each in centre {
            check::within(format_args!("the centre of `{}`", part.name), *each, -reach..=reach)?;
        }
        Ok(part.name)
    }

    pub(super) fn pose_part(&mut self, part: PartId, pose: Geometry) -> Result<()> {
        let parent = self.bodies.part(part)?.parent;
        check_dimension("the outline", false, is_3d(self.ballistics.as_deref()))?;
        check_reach(pose, tile_size(self.ballistics.as_deref()))?;
        self.check_has_shape(part)?;
        self.rigs.set_outline(self.ballistics.as_deref_mut(), part, pose, parent);
        Ok(())
    }

    pub(super) fn place_part(&mut self, part: PartId, point: Point, velocity: Point) -> Result<()> {
        let info = self.bodies.part(part)?;
        if info.part.attached || info.parent.is_some() {
            let why =
                format!("`{}` is not loose; move or pose what it is on instead", info.part.name);
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let fastest = MAX_SPEED * tile_size(self.ballistics.as_deref());
        let is_3d = is_3d(self.ballistics.as_deref());
        check_dimension("the velocity", velocity.z().is_some(), is_3d)?;
        for each in velocity.coordinates() {
            check::within("a loose part's velocity", *each, -fastest..=fastest)?;
        }
        let point = check_anchor(point, self.ballistics.as_deref())?;
        let centre = self.rigs.relative_geometry(part).map_or(Vec3::ZERO, AnyGeometry::centre);
        let anchor = check_anchor(Point::new(point - centre, is_3d), self.ballistics.as_deref())?;
        self.rigs.move_tree(self.bodies.subtree(part)?, self.ballistics.as_deref_mut(), anchor);
        self.rigs.throw(part, velocity.vec3());
        Ok(())
    }

    fn check_has_shape(&self, part: PartId) -> Result<()> {
        if self.rigs.placement(part).pose.is_none() {
            let why = format!(
                "`{}` has no shape in its creature's rig",
                self.bodies.part(part)?.part.name
            );
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        Ok(())
    }

    pub(super) fn set_mask(&mut self, body: BodyId, mask: u32) -> Result<()> {
        let root = self.root_of(body)?;
        root.map_or(Ok(()), |root| self.update_shapes(root, self.rigs.feet(body), mask))
    }

    fn root_of(&self, body: BodyId) -> Result<Option<PartId>> {
        Ok(self.bodies.parts(body)?.next())
    }

    fn check_shape_room(
        &self,
        creature: &Creature,
        part: Option<&str>,
        def: BodyDef,
    ) -> Result<()> {
        if is_3d(self.ballistics.as_deref()) {
            creature.0.skeleton.check_reach()?;
        }
        let made = creature.anatomy().parts_made(part, def)?;
        let shapes = made.filter(|kind| creature.0.rig[*kind as usize].geometry.is_some()).count();
        self.ballistics.as_ref().map_or(Ok(()), |each| each.check_shape_room(shapes as u32))
    }

    fn add_parts(&mut self, root: PartId, creature: &Creature) -> Result<()> {
        self.rigs.add_parts(self.bodies, root, creature, self.ballistics.as_deref())
    }

    fn update_shapes(&mut self, root: PartId, anchor: Vec3, mask: u32) -> Result<()> {
        self.rigs.update_shapes(self.bodies, self.ballistics.as_deref_mut(), root, anchor, mask)
    }

    fn follow_parent(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let holder = self.bodies.part(parent)?.part;
        let stance = holder.body.filter(|_| holder.attached).map(|body| self.rigs.stance(body));
        for each in self.bodies.subtree(part)? {
            let is_turned =
                self.rigs.placement(each).attitude.is_some() || is_3d(self.ballistics.as_deref());
            if let Some(stance) = stance.filter(|stance| is_turned || *stance != Stance::default())
            {
                self.rigs.set_pose(
                    each,
                    stance.resolved(),
                    None,
                    tile_size(self.ballistics.as_deref()),
                );
            }
        }
        let parent = *self.rigs.placement(parent);
        self.update_shapes(part, parent.anchor(), parent.mask)
    }
}
