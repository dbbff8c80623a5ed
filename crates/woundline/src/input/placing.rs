//! The inputs that make, attach and move parts.

use woundline_ballistics::{Ballistics, Geometry};
use woundline_body::{Bodies, BodyDef, BodyId, PartId};
use woundline_core::{Error, ErrorKind, Result, check, math::Vec2};

use crate::{
    creature::{Creature, MAX_REACH, check_reach},
    rig::{
        Rigs, check_anchor,
        loose::MAX_SPEED,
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
        feet: [f32; 2],
        def: BodyDef,
    ) -> Result<BodyId> {
        check_anchor(feet, self.ballistics.as_deref())?;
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
        point: [f32; 2],
        def: BodyDef,
    ) -> Result<PartId> {
        check_anchor(point, self.ballistics.as_deref())?;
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
    pub(super) fn move_body(&mut self, body: BodyId, feet: [f32; 2]) -> Result<()> {
        check_anchor(feet, self.ballistics.as_deref())?;
        self.rigs.move_tree(self.bodies.parts(body)?, self.ballistics.as_deref_mut(), feet);
        self.rigs.set_feet(body, feet);
        Ok(())
    }

    pub(super) fn pose_body(&mut self, body: BodyId, pose: &Pose<'_>) -> Result<()> {
        let (parts, tile_size) = (self.bodies.parts(body)?, tile_size(self.ballistics.as_deref()));
        check_anchor(pose.feet, self.ballistics.as_deref())?;
        let old = self.rigs.stance(body);
        let stance = Stance {
            facing: pose.facing.or(old.facing),
            posture: pose.posture.unwrap_or(old.posture),
        };
        stance.check()?;
        pose.parts.iter().try_for_each(|each| self.check_part_pose(body, each, tile_size))?;

        let resolved = stance.resolved();
        for part in parts {
            let own = pose.parts.iter().rfind(|each| each.part == part);
            self.rigs.set_pose(part, resolved, own, tile_size);
            self.rigs.placement_mut(part).anchor = pose.feet;
            self.rigs.move_shape(self.ballistics.as_deref_mut(), part);
        }
        self.rigs.set_feet(body, pose.feet);
        self.rigs.set_stance(body, stance);
        Ok(())
    }

    fn check_part_pose(&self, body: BodyId, pose: &PartPose, tile_size: f32) -> Result<()> {
        let part = self
            .bodies
            .part_ref(pose.part)
            .map_or_else(|| self.bodies.part(pose.part).map(|info| info.part), Ok)?;
        if !part.attached || part.body != Some(body) {
            let why = format!("`{}` is not in the body that is being posed", part.name);
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.check_has_shape(part.id)?;
        let reach = MAX_REACH * tile_size;
        for each in pose.centre {
            check::within(format_args!("the centre of `{}`", part.name), each, -reach..=reach)?;
        }
        check::within(format_args!("the angle of `{}`", part.name), pose.angle, -1e6..=1e6)
            .map(drop)
    }

    pub(super) fn pose_part(&mut self, part: PartId, pose: Geometry) -> Result<()> {
        let parent = self.bodies.part(part)?.parent;
        check_reach(pose, tile_size(self.ballistics.as_deref()))?;
        self.check_has_shape(part)?;
        self.rigs.set_outline(self.ballistics.as_deref_mut(), part, pose, parent);
        Ok(())
    }

    pub(super) fn place_part(
        &mut self,
        part: PartId,
        point: [f32; 2],
        velocity: [f32; 2],
    ) -> Result<()> {
        let info = self.bodies.part(part)?;
        if info.part.attached || info.parent.is_some() {
            let why =
                format!("`{}` is not loose; move or pose what it is on instead", info.part.name);
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let fastest = MAX_SPEED * tile_size(self.ballistics.as_deref());
        for each in velocity {
            check::within("a loose part's velocity", each, -fastest..=fastest)?;
        }
        check_anchor(point, self.ballistics.as_deref())?;
        let centre = self.rigs.placement(part).pose.map_or([0.0; 2], Geometry::centre);
        let anchor = (Vec2::from(point) - Vec2::from(centre)).into();
        check_anchor(anchor, self.ballistics.as_deref())?;
        self.rigs.move_tree(self.bodies.subtree(part)?, self.ballistics.as_deref_mut(), anchor);
        self.rigs.throw(part, velocity.into());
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
        let made = creature.anatomy().parts_made(part, def)?;
        let shapes = made.filter(|kind| creature.0.rig[*kind as usize].geometry.is_some()).count();
        self.ballistics.as_ref().map_or(Ok(()), |each| each.check_shape_room(shapes as u32))
    }

    fn add_parts(&mut self, root: PartId, creature: &Creature) -> Result<()> {
        self.rigs.add_parts(self.bodies, root, creature, tile_size(self.ballistics.as_deref()))
    }

    fn update_shapes(&mut self, root: PartId, anchor: [f32; 2], mask: u32) -> Result<()> {
        self.rigs.update_shapes(self.bodies, self.ballistics.as_deref_mut(), root, anchor, mask)
    }

    fn follow_parent(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let holder = self.bodies.part(parent)?.part;
        let stance = holder.body.filter(|_| holder.attached).map(|body| self.rigs.stance(body));
        for each in self.bodies.subtree(part)? {
            let is_turned = self.rigs.placement(each).attitude.is_some();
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
        self.update_shapes(part, parent.anchor, parent.mask)
    }
}
