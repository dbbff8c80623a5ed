//! The inputs that make, attach and move parts.

use woundline_ballistics::{Ballistics, Geometry};
use woundline_body::{Bodies, BodyDef, BodyId, PartId};
use woundline_core::{Error, ErrorKind, Result};

use crate::{
    creature::{Creature, check_reach},
    rig::{Rigs, check_anchor, tile_size},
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

    pub(super) fn move_body(&mut self, body: BodyId, feet: [f32; 2]) -> Result<()> {
        check_anchor(feet, self.ballistics.as_deref())?;
        for part in self.bodies.parts(body)? {
            self.rigs.move_part(self.ballistics.as_deref_mut(), part, feet, None);
        }
        self.rigs.set_feet(body, feet);
        Ok(())
    }

    pub(super) fn pose_part(&mut self, part: PartId, pose: Geometry) -> Result<()> {
        let name = self.bodies.part(part)?.part.name;
        check_reach(pose, tile_size(self.ballistics.as_deref()))?;
        let placement = self.rigs.placement(part);
        if placement.pose.is_none() {
            let why = format!("`{name}` has no shape in its creature's rig");
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        self.rigs.move_part(self.ballistics.as_deref_mut(), part, placement.anchor, Some(pose));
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
        let parent = *self.rigs.placement(parent);
        self.update_shapes(part, parent.anchor, parent.mask)
    }
}
