//! The changes that touch a body and its shapes together. Each checks both halves before it
//! changes either.

use woundline_ballistics::{Geometry, Input};
use woundline_body::{BodyDef, BodyId, PartId};
use woundline_core::{Error, ErrorKind, Name, Result, text};

use super::lacks;
use crate::{Creature, World, creature::check_reach, rig::check_anchor};

impl World {
    pub(crate) fn make_body(
        &mut self,
        creature: &Creature,
        feet: [f32; 2],
        def: BodyDef,
    ) -> Result<BodyId> {
        check_anchor(feet, self.ballistics.as_ref())?;
        self.check_shape_room(creature, None, def)?;
        let body = self.bodies_mut()?.spawn(creature.anatomy(), def)?;
        self.rigs.set_feet(body, feet);
        if let Some(root) = self.root_of(body)? {
            self.enrol(root, creature)?;
            self.refit(root, feet, u32::MAX)?;
        }
        Ok(body)
    }

    pub(crate) fn make_loose_part(
        &mut self,
        creature: &Creature,
        part: Name,
        point: [f32; 2],
        def: BodyDef,
    ) -> Result<PartId> {
        check_anchor(point, self.ballistics.as_ref())?;
        self.check_shape_room(creature, Some(&part), def)?;
        let part = self.bodies_mut()?.spawn_part(creature.anatomy(), &part, def)?;
        self.enrol(part, creature)?;
        self.refit(part, self.rigs.anchor_for(part, point), u32::MAX)?;
        Ok(part)
    }

    pub(crate) fn make_attached_part(
        &mut self,
        creature: &Creature,
        part: Name,
        parent: PartId,
    ) -> Result<PartId> {
        self.check_shape_room(creature, Some(&part), BodyDef::new())?;
        let part = self.bodies_mut()?.attach_new(creature.anatomy(), &part, parent)?;
        self.enrol(part, creature)?;
        self.refit_like(part, parent)?;
        Ok(part)
    }

    pub(crate) fn join(&mut self, part: PartId, parent: PartId) -> Result<()> {
        self.bodies_mut()?.attach(part, parent)?;
        self.refit_like(part, parent)
    }

    pub(crate) fn place_body(&mut self, body: BodyId, feet: [f32; 2]) -> Result<()> {
        check_anchor(feet, self.ballistics.as_ref())?;
        for part in self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?.parts(body)? {
            self.rigs.shift(self.ballistics.as_mut(), part, feet, None);
        }
        self.rigs.set_feet(body, feet);
        Ok(())
    }

    pub(crate) fn place_part(&mut self, part: PartId, pose: Geometry) -> Result<()> {
        let name = self.bodies()?.part(part)?.part.name;
        check_reach(pose, self.tile_size())?;
        let placed = self.rigs.placed(part);
        if placed.geometry().is_none() {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                format!("`{name}` has no shape in its creature's rig"),
            ));
        }
        self.rigs.shift(self.ballistics.as_mut(), part, placed.anchor, Some(pose));
        Ok(())
    }

    pub(crate) fn mask_body(&mut self, body: BodyId, mask: u32) -> Result<()> {
        self.root_of(body)?.map_or(Ok(()), |root| self.refit(root, self.rigs.feet(body), mask))
    }

    pub(crate) fn dress(&mut self, body: BodyId, kind: Name) -> Result<()> {
        let bodies = self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?;
        let ballistics = self.ballistics.as_mut().ok_or_else(|| lacks("ballistics"))?;
        let kinds = self.settings.ballistics.armour();
        let Some((_, covers)) = kinds.clone().find(|(name, _)| **name == kind) else {
            return Err(Error::unknown("armour", &kind, kinds.map(|(name, _)| name)));
        };
        let covered =
            |part: &PartId| bodies.kind_name(*part).is_ok_and(|name| covers.contains(&name));
        let mut shapes = bodies
            .parts(body)?
            .filter(covered)
            .filter_map(|part| self.rigs.placed(part).shape)
            .peekable();
        if shapes.peek().is_none() {
            let why =
                format!("`{kind}` covers {}, and this body has no such part", text::list(covers));
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        shapes
            .try_for_each(|shape| ballistics.apply(&Input::SetArmour(shape, Some(kind))).map(drop))
    }

    pub(crate) fn undress(&mut self, body: BodyId, kind: Name) -> Result<bool> {
        let bodies = self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?;
        let ballistics = self.ballistics.as_mut().ok_or_else(|| lacks("ballistics"))?;
        let mut found = false;
        for part in bodies.parts(body)? {
            let worn =
                self.rigs.placed(part).shape.and_then(|shape| ballistics.armour(shape).ok()?);
            if worn.is_some_and(|armour| armour.kind == kind) {
                found |= self.rigs.strip(ballistics, part).is_some();
            }
        }
        Ok(found)
    }

    pub(crate) fn tile_size(&self) -> f32 {
        self.ballistics.as_ref().map_or(1.0, |ballistics| ballistics.frame().tile_size())
    }

    fn root_of(&self, body: BodyId) -> Result<Option<PartId>> {
        Ok(self.bodies()?.parts(body)?.next())
    }

    fn check_shape_room(
        &self,
        creature: &Creature,
        part: Option<&str>,
        def: BodyDef,
    ) -> Result<()> {
        let made = creature.anatomy().parts_made(part, def)?;
        let shapes = made.filter(|kind| creature.0.rig[*kind as usize].geometry.is_some()).count();
        self.ballistics
            .as_ref()
            .map_or(Ok(()), |ballistics| ballistics.check_shape_room(shapes as u32))
    }

    fn enrol(&mut self, root: PartId, creature: &Creature) -> Result<()> {
        let tile_size = self.tile_size();
        self.rigs.enrol(
            self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?,
            root,
            creature,
            tile_size,
        )
    }

    pub(crate) fn refit(&mut self, root: PartId, anchor: [f32; 2], mask: u32) -> Result<()> {
        let bodies = self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?;
        self.rigs.refit(bodies, self.ballistics.as_mut(), root, anchor, mask)
    }

    fn refit_like(&mut self, part: PartId, parent: PartId) -> Result<()> {
        let parent = *self.rigs.placed(parent);
        self.refit(part, parent.anchor, parent.mask)
    }
}
