//! Every change to a world, and the one function that checks and applies them.

use std::borrow::Cow;

use woundline_ballistics::{self as ballistics, Geometry};
use woundline_body::{
    Air, BodyDef, BodyId, EffectState, Harm, PartId, Source, Treatment, WoundKind,
};
use woundline_core::{Error, ErrorKind, Name, Result};

use crate::{Creature, Map, World};

#[derive(Clone, Debug)]
pub(crate) enum Input<'a> {
    Ballistics(ballistics::Input<'a>),
    Hurt(PartId, Cow<'a, [Harm]>, Source),
    Body(BodyInput),
    LoadMap(Map),
    LoadBody(Cow<'a, [u8]>, [f32; 2]),
}

#[derive(Clone, Debug)]
pub(crate) enum BodyInput {
    Spawn(Creature, [f32; 2], BodyDef),
    SpawnPart(Creature, Name, [f32; 2], BodyDef),
    Attach { part: PartId, parent: PartId },
    AttachNew(Creature, Name, PartId),
    Move(BodyId, [f32; 2]),
    Pose(PartId, Geometry),
    Mask(BodyId, u32),
    Wear(BodyId, Name),
    TakeOff(BodyId, Name),
    Hold(BodyId, Option<Name>),
    Rename(PartId, Name),
    Tag(PartId, u64),
    Suspend(BodyId, bool),
    HeartRate(PartId, f64),
    Heal(PartId, Harm),
    Wound(PartId, WoundKind, Option<f32>, Source),
    Bleed(PartId, f64, Source),
    Treat(PartId, Treatment),
    UndoTreatment(PartId, Treatment),
    Transfuse(BodyId, f64),
    Air(BodyId, Air),
    Sever(PartId),
    Destroy(PartId),
    Kill(BodyId),
    Despawn(BodyId),
    DespawnPart(PartId),
    GiveItem(PartId, u64),
    TakeItem(PartId, u64),
    AddEffect(PartId, Name, EffectState),
    RemoveEffect(PartId, Name),
}

/// What an input made or found.
pub(crate) enum Applied {
    Done,
    Ballistics(ballistics::Applied),
    Body(BodyId),
    Part(PartId),
    Damage(f32),
    Volume(f64),
    Found(bool),
}

impl World {
    /// After an error nothing has changed.
    pub(crate) fn apply(&mut self, input: Input<'_>) -> Result<Applied> {
        let applied = match &input {
            Input::Ballistics(input) => Applied::Ballistics(self.apply_to_ballistics(input)?),
            Input::Hurt(part, harms, source) => {
                Applied::Damage(self.bodies_mut()?.hurt(*part, harms, *source)?)
            }
            Input::Body(input) => self.apply_to_bodies(input)?,
            Input::LoadMap(map) => self.lay_out(map).map(|()| Applied::Done)?,
            Input::LoadBody(block, feet) => Applied::Body(self.admit_body(block, *feet)?),
        };
        self.collect_events();
        if let Some(recorder) = &mut self.recorder {
            recorder.record_input(&input, self.mid_step);
        }
        Ok(applied)
    }

    fn apply_to_ballistics(
        &mut self,
        input: &ballistics::Input<'_>,
    ) -> Result<ballistics::Applied> {
        use ballistics::Input::{MoveShape, RedefineShape, RemoveShape};
        if let MoveShape(shape, _) | RedefineShape(shape, _) | RemoveShape(shape) = input
            && self.rigs.owner(*shape).is_some()
        {
            let why = "the shape stands for a body's part; move, pose or despawn that instead";
            return Err(Error::new(ErrorKind::NotApplicable, why));
        }
        let applied = self.ballistics_mut()?.apply(input)?;
        if matches!(input, ballistics::Input::NewMap(_)) {
            self.forget_map();
        }
        Ok(applied)
    }

    fn apply_to_bodies(&mut self, input: &BodyInput) -> Result<Applied> {
        let bodies = self.bodies_mut()?;
        match *input {
            BodyInput::Spawn(ref creature, feet, def) => {
                return self.make_body(creature, feet, def).map(Applied::Body);
            }
            BodyInput::SpawnPart(ref creature, part, point, def) => {
                return self.make_loose_part(creature, part, point, def).map(Applied::Part);
            }
            BodyInput::AttachNew(ref creature, part, parent) => {
                return self.make_attached_part(creature, part, parent).map(Applied::Part);
            }
            BodyInput::Attach { part, parent } => self.join(part, parent)?,
            BodyInput::Move(body, feet) => self.place_body(body, feet)?,
            BodyInput::Pose(part, pose) => self.place_part(part, pose)?,
            BodyInput::Mask(body, mask) => self.mask_body(body, mask)?,
            BodyInput::Wear(body, kind) => self.dress(body, kind)?,
            BodyInput::TakeOff(body, kind) => return self.undress(body, kind).map(Applied::Found),
            BodyInput::Hold(body, weapon) => self.arm(body, weapon)?,
            BodyInput::Rename(part, name) => bodies.rename(part, name)?,
            BodyInput::Tag(part, tag) => bodies.set_part_tag(part, tag)?,
            BodyInput::Suspend(body, suspended) => bodies.set_suspended(body, suspended)?,
            BodyInput::HeartRate(heart, bpm) => bodies.set_heart_rate(heart, bpm)?,
            BodyInput::Heal(part, harm) => bodies.heal(part, harm)?,
            BodyInput::Wound(part, kind, size, source) => {
                bodies.add_wound(part, kind, size, source)?
            }
            BodyInput::Bleed(part, ml_per_min, source) => {
                bodies.set_bleed(part, ml_per_min, source)?
            }
            BodyInput::Treat(part, treatment) => bodies.treat(part, treatment)?,
            BodyInput::UndoTreatment(part, treatment) => bodies.undo_treatment(part, treatment)?,
            BodyInput::Transfuse(body, ml) => {
                return bodies.transfuse(body, ml).map(Applied::Volume);
            }
            BodyInput::Air(body, air) => bodies.set_air(body, air)?,
            BodyInput::Sever(part) => bodies.sever(part)?,
            BodyInput::Destroy(part) => bodies.destroy(part)?,
            BodyInput::Kill(body) => bodies.kill(body)?,
            BodyInput::Despawn(body) => bodies.despawn(body)?,
            BodyInput::DespawnPart(part) => bodies.despawn_part(part)?,
            BodyInput::GiveItem(part, item) => bodies.give_item(part, item)?,
            BodyInput::TakeItem(part, item) => {
                return bodies.take_item(part, item).map(Applied::Found);
            }
            BodyInput::AddEffect(part, effect, state) => bodies.add_effect(part, &effect, state)?,
            BodyInput::RemoveEffect(part, effect) => {
                return bodies.remove_effect(part, &effect).map(Applied::Found);
            }
        }
        Ok(Applied::Done)
    }
}
