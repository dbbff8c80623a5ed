//! The methods for bodies and their care. Each that changes them builds an input.

use woundline_ballistics::{Geometry, ShapeId, Weapon};
use woundline_body::{
    Air, BodyDef, BodyId, EffectFn, EffectState, Exposure, Harm, PartId, Source, Treatment,
    WoundKind,
};
use woundline_core::{Name, Result, point::check_dimension};

use super::World;
use crate::{
    creature::{Creature, Posture},
    input::{Applied, BodyInput, Input},
    rig::pose::Pose,
};

/// Bodies. [`bodies`](Self::bodies) reads them, and its type, [`Bodies`](crate::Bodies), gives the
/// rules of the calls that have the same name there.
impl World {
    /// Adds a healthy creature with its feet at a point. It stays there until it is moved.
    pub fn spawn(&mut self, creature: &Creature, feet: [f32; 2], def: BodyDef) -> Result<BodyId> {
        self.spawn_at(creature, feet.into(), def)
    }

    /// Adds one of a creature's parts, loose, with its organs. It falls from the point.
    pub fn spawn_part(
        &mut self,
        creature: &Creature,
        part: &str,
        point: [f32; 2],
        def: BodyDef,
    ) -> Result<PartId> {
        self.spawn_part_at(creature, part, point.into(), def)
    }

    /// Attaches a loose part to `parent`, or puts a loose organ into it.
    pub fn attach(&mut self, part: PartId, parent: PartId) -> Result<()> {
        self.apply_to_bodies(BodyInput::Attach { part, parent }).map(drop)
    }

    /// Makes one of a creature's parts, with its organs, and attaches it to `parent`.
    pub fn attach_new(
        &mut self,
        creature: &Creature,
        part: &str,
        parent: PartId,
    ) -> Result<PartId> {
        let input = BodyInput::AttachNew(creature.clone(), Name::lookup(part), parent);
        applied!(self.apply_to_bodies(input), Applied::Part(part) => part)
    }

    /// Moves a body's feet, and its shapes with them. Bare feet are cut by debris where they land.
    pub fn move_body(&mut self, body: BodyId, feet: [f32; 2]) -> Result<()> {
        self.move_body_to(body, feet.into())
    }

    /// Moves, turns and poses a whole body, with its hit shapes and its anatomy. It replaces what
    /// [`pose_part`](Self::pose_part) has set.
    pub fn pose_body(&mut self, body: BodyId, pose: Pose<'_>) -> Result<()> {
        self.apply(Input::Pose(body, pose)).map(drop)
    }

    /// The way that a body faces, in [degrees](Pose::facing).
    pub fn facing(&self, body: BodyId) -> Result<f32> {
        let (root, rigs) = (self.bodies()?.parts(body)?.next(), &self.state.rigs);
        let drawn = || root.map_or(Pose::FRONT, |root| rigs.blueprint(root).skeleton.view_degrees);
        Ok(rigs.stance(body).facing.unwrap_or_else(drawn))
    }

    /// The posture that a body was last given.
    pub fn posture(&self, body: BodyId) -> Result<Posture> {
        self.bodies()?.parts(body).map(|_| self.state.rigs.stance(body).posture)
    }

    /// Puts the middle of a loose part at a point, and throws it with a velocity of up to 60 tiles a
    /// second each way. Call it each tick to have the part follow the game's own physics.
    pub fn place_part(&mut self, part: PartId, point: [f32; 2], velocity: [f32; 2]) -> Result<()> {
        self.apply(Input::PlacePart(part, point.into(), velocity.into())).map(drop)
    }

    /// Gives a part another outline, measured from its body's feet, to follow an animation. Its
    /// anatomy turns with a capsule or a box, and with a circle as its parent's does.
    ///
    /// A loose part's outline is measured from where those feet would be if they had moved with
    /// it. To put one somewhere in the world, use [`place_part`](Self::place_part).
    pub fn pose_part(&mut self, part: PartId, pose: Geometry) -> Result<()> {
        self.apply_to_bodies(BodyInput::Pose(part, pose)).map(drop)
    }

    /// Lets only an [`Attack`](crate::Attack) whose mask shares a bit with this one hit the body.
    pub fn set_body_mask(&mut self, body: BodyId, mask: u32) -> Result<()> {
        self.apply_to_bodies(BodyInput::Mask(body, mask)).map(drop)
    }

    /// Puts new armour, such as `vest`, on each part that it covers, in place of any other.
    pub fn wear(&mut self, body: BodyId, armour: &str) -> Result<()> {
        self.apply_to_bodies(BodyInput::Wear(body, Name::lookup(armour))).map(drop)
    }

    /// Takes armour of this kind off, and says whether the body wore any.
    pub fn take_off(&mut self, body: BodyId, armour: &str) -> Result<bool> {
        applied!(self.apply_to_bodies(BodyInput::TakeOff(body, Name::lookup(armour))), Applied::Found(found) => found)
    }

    /// Deals harms to one part, past any armour, and returns the damage taken after susceptibility.
    pub fn hurt(&mut self, part: PartId, harms: &[Harm], source: Source) -> Result<f32> {
        applied!(self.apply(Input::Hurt(part, harms.into(), source)), Applied::Damage(damage) => damage)
    }

    /// Removes damage, never below 0.
    pub fn heal(&mut self, part: PartId, harm: Harm) -> Result<()> {
        self.apply_to_bodies(BodyInput::Heal(part, harm)).map(drop)
    }

    /// Cuts a part off, or takes an organ out.
    pub fn sever(&mut self, part: PartId) -> Result<()> {
        self.apply_to_bodies(BodyInput::Sever(part)).map(drop)
    }

    /// Destroys a part with its organs. The parts on it fall off.
    pub fn destroy(&mut self, part: PartId) -> Result<()> {
        self.apply_to_bodies(BodyInput::Destroy(part)).map(drop)
    }

    /// Destroys a creature's brains, wherever they are.
    pub fn kill(&mut self, body: BodyId) -> Result<()> {
        self.apply_to_bodies(BodyInput::Kill(body)).map(drop)
    }

    /// Removes a body with its attached parts, without a death.
    pub fn despawn(&mut self, body: BodyId) -> Result<()> {
        self.apply_to_bodies(BodyInput::Despawn(body)).map(drop)
    }

    /// As [`despawn`](Self::despawn), and also removes the loose parts that came from it.
    pub fn despawn_with_pieces(&mut self, body: BodyId) -> Result<()> {
        self.apply(Input::DespawnWithPieces(body)).map(drop)
    }

    /// Removes a part with all that is on it or in it.
    pub fn despawn_part(&mut self, part: PartId) -> Result<()> {
        self.apply_to_bodies(BodyInput::DespawnPart(part)).map(drop)
    }

    /// Sets a heart's beats a minute, and holds them there.
    pub fn set_heart_rate(&mut self, heart: PartId, bpm: f64) -> Result<()> {
        self.apply_to_bodies(BodyInput::HeartRate(heart, bpm)).map(drop)
    }

    /// Stops or restarts a body's metabolism.
    pub fn set_suspended(&mut self, body: BodyId, suspended: bool) -> Result<()> {
        self.apply_to_bodies(BodyInput::Suspend(body, suspended)).map(drop)
    }

    /// Gives a part another name, so that one body can have two of a kind.
    pub fn rename(&mut self, part: PartId, name: Name) -> Result<()> {
        self.apply_to_bodies(BodyInput::Rename(part, name)).map(drop)
    }

    /// Sets the game's own number for a part, which events hand back.
    pub fn set_part_tag(&mut self, part: PartId, tag: u64) -> Result<()> {
        self.apply_to_bodies(BodyInput::Tag(part, tag)).map(drop)
    }

    /// Has a part wear or hold one of the game's own items.
    pub fn give_item(&mut self, part: PartId, item: u64) -> Result<()> {
        self.apply_to_bodies(BodyInput::GiveItem(part, item)).map(drop)
    }

    /// Takes an item back, and says whether the part had it.
    pub fn take_item(&mut self, part: PartId, item: u64) -> Result<bool> {
        applied!(self.apply_to_bodies(BodyInput::TakeItem(part, item)), Applied::Found(found) => found)
    }

    /// Makes `code` available to [`add_effect`](Self::add_effect). Code is no part of the state,
    /// so each world that is to agree with this one must register the same.
    pub fn register_effect(&mut self, name: &str, code: EffectFn) -> Result<()> {
        self.state.bodies_mut()?.register_effect(name, code)
    }

    /// Starts an effect on a part, or starts it again.
    pub fn add_effect(&mut self, part: PartId, effect: &str, state: EffectState) -> Result<()> {
        self.apply_to_bodies(BodyInput::AddEffect(part, Name::lookup(effect), state)).map(drop)
    }

    /// Ends an effect, and says whether the part had it.
    pub fn remove_effect(&mut self, part: PartId, effect: &str) -> Result<bool> {
        applied!(self.apply_to_bodies(BodyInput::RemoveEffect(part, Name::lookup(effect))), Applied::Found(found) => found)
    }

    /// The creature that a part was made from.
    pub fn creature_of(&self, part: PartId) -> Result<&Creature> {
        self.bodies()?.part(part).map(|_| self.state.rigs.creature(part))
    }

    /// Where a body's feet are.
    pub fn body_position(&self, body: BodyId) -> Result<[f32; 2]> {
        self.expect_2d(self.feet(body)?)
    }

    /// Where a part is, attached or loose. `None` for one without a shape, such as an organ.
    pub fn part_geometry(&self, part: PartId) -> Result<Option<Geometry>> {
        check_dimension("an outline", false, self.is_3d())?;
        self.bodies()?.part(part).map(|_| self.state.rigs.placement(part).geometry())
    }

    /// The hit shape that stands for a part.
    pub fn shape_of(&self, part: PartId) -> Result<Option<ShapeId>> {
        self.bodies()?.part(part).map(|_| self.state.rigs.placement(part).shape)
    }

    /// The part that a hit shape stands for, unless the shape is the game's own or is gone.
    pub fn part_of(&self, shape: ShapeId) -> Option<PartId> {
        self.state.rigs.owner(shape)
    }

    /// Puts a weapon from the settings in a body's hand, in place of any other, or empties its hands.
    pub fn hold(&mut self, body: BodyId, weapon: Option<&str>) -> Result<()> {
        self.apply_to_bodies(BodyInput::Hold(body, weapon.map(Name::lookup))).map(drop)
    }

    /// The weapon that a body holds, and the part that holds it.
    pub fn held_weapon(&self, body: BodyId) -> Result<Option<(Weapon, PartId)>> {
        Ok(self.bodies()?.parts(body)?.find_map(|part| Some((self.state.weapon_in(part)?, part))))
    }

    pub(super) fn apply_to_bodies(&mut self, input: BodyInput) -> Result<Applied> {
        self.apply(Input::Body(input))
    }
}

/// Wounds and their treatment. [`Bodies`](crate::Bodies) gives the rules of these calls, and has the
/// queries: [`wounds`](crate::Bodies::wounds), [`signs`](crate::Bodies::signs),
/// [`advice`](crate::Bodies::advice), [`forecast`](crate::Bodies::forecast) and
/// [`autopsy`](crate::Bodies::autopsy).
impl World {
    /// Opens one wound, with no damage to the layers: of `size` points, or else of its kind's usual size.
    pub fn add_wound(
        &mut self,
        part: PartId,
        kind: WoundKind,
        size: Option<f32>,
        source: Source,
    ) -> Result<()> {
        self.apply_to_bodies(BodyInput::Wound(part, kind, size, source)).map(drop)
    }

    /// Gives a part a bleed that neither follows the pressure nor clots. A rate of 0 ends it.
    pub fn set_bleed(&mut self, part: PartId, ml_per_min: f64, source: Source) -> Result<()> {
        self.apply_to_bodies(BodyInput::Bleed(part, ml_per_min, source)).map(drop)
    }

    /// Sets what a body has to breathe. The world never does this itself, not even under water.
    pub fn set_air(&mut self, body: BodyId, air: Air) -> Result<()> {
        self.apply_to_bodies(BodyInput::Air(body, air)).map(drop)
    }

    /// Treats a part, or the body that it is in. A treatment that has nothing to act on is refused.
    pub fn treat(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        self.apply_to_bodies(BodyInput::Treat(part, treatment)).map(drop)
    }

    /// Takes off a treatment that stays in place, or removes a drug.
    pub fn undo_treatment(&mut self, part: PartId, treatment: Treatment) -> Result<()> {
        self.apply_to_bodies(BodyInput::UndoTreatment(part, treatment)).map(drop)
    }

    /// Sets what warms or cools a body. The world never does this itself.
    pub fn set_exposure(&mut self, body: BodyId, exposure: Exposure) -> Result<()> {
        self.apply(Input::Expose(body, exposure)).map(drop)
    }

    /// Gives a body a fluid from the settings, such as `saline`, and returns the mL that it had room for.
    pub fn infuse(&mut self, body: BodyId, fluid: &str, ml: f64) -> Result<f64> {
        applied!(self.apply(Input::Infuse(body, Name::lookup(fluid), ml)), Applied::Volume(ml) => ml)
    }

    /// Gives a body blood, and returns the mL that it had room for.
    pub fn transfuse(&mut self, body: BodyId, ml: f64) -> Result<f64> {
        applied!(self.apply_to_bodies(BodyInput::Transfuse(body, ml)), Applied::Volume(ml) => ml)
    }
}
