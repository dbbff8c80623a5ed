//! The methods for the game's own attacks. Each that changes the world builds an input.

use woundline_ballistics::{ShapeHit, Sweep};
use woundline_body::{Aim, Air, Blow, BodyId, EffectState, PartId, Source, Track};
use woundline_core::{Name, Result};

use super::World;
use crate::{
    input::{Applied, AttackInput, Input},
    rig::lines::Posed,
};

/// The game's own hits. [`Bodies`](crate::Bodies) gives the rules of the calls that have the same
/// name there. None of these needs ballistics, except the casts.
///
/// ```
#[doc = include_str!("../../examples/shooter.rs")]
/// ```
impl World {
    /// The blow of a weapon such as `rifle`, one from `[blows]` such as `knife`, or one bullet or
    /// pellet of a cartridge such as `rifle_762`, at the muzzle.
    pub fn blow(&self, name: &str) -> Result<Blow> {
        self.settings().blow(name).map(|(blow, _)| blow)
    }

    /// Lands a blow on a part or an organ at once, through armour, and on through whatever else of
    /// the body is in its line, as the body is posed.
    pub fn strike(&mut self, part: PartId, blow: Blow, aim: Aim) -> Result<Track> {
        applied!(self.attack(AttackInput::Strike(part, blow, aim)), Applied::Track(Some(track)) => track)
    }

    /// As [`strike`](Self::strike), along a line in the world's plane, such as a
    /// [cast](Self::cast_shapes) gives. A line that misses the part's outline counts as just inside it.
    pub fn strike_at(
        &mut self,
        part: PartId,
        blow: Blow,
        point: [f32; 2],
        direction: [f32; 2],
    ) -> Result<Track> {
        let input = AttackInput::StrikeAt(part, blow, point.into(), direction.into());
        applied!(self.attack(input), Applied::Track(Some(track)) => track)
    }

    /// The track that [`strike`](Self::strike) would make if it were called now. It changes nothing.
    pub fn trace(&self, part: PartId, blow: Blow, aim: Aim) -> Result<Track> {
        let posed = Posed::new(&self.state.rigs, self.state.ballistics.as_ref());
        self.bodies()?.trace_posed(part, &blow, &aim, None, &posed)
    }

    /// The first hit shape that a ray or a moving outline meets, of those that no solid tile hides
    /// from where it starts. [`part_of`](Self::part_of) gives the shape's part.
    pub fn cast_shapes(&self, sweep: Sweep) -> Result<Option<ShapeHit>> {
        self.state.ballistics()?.cast_shapes(&sweep)
    }

    /// As [`cast_shapes`](Self::cast_shapes), passing through the attacker's own parts.
    pub fn cast_shapes_as(&self, attacker: BodyId, sweep: Sweep) -> Result<Option<ShapeHit>> {
        self.feet(attacker)?;
        self.cast_shapes(sweep.skip_body(attacker.to_bits()))
    }

    /// As [`sever`](Self::sever), naming who is to blame.
    pub fn sever_by(&mut self, part: PartId, source: Source) -> Result<()> {
        self.attack(AttackInput::Sever(part, source)).map(drop)
    }

    /// As [`destroy`](Self::destroy), naming who is to blame.
    pub fn destroy_by(&mut self, part: PartId, source: Source) -> Result<()> {
        self.attack(AttackInput::Destroy(part, source)).map(drop)
    }

    /// As [`kill`](Self::kill), naming who is to blame.
    pub fn kill_by(&mut self, body: BodyId, source: Source) -> Result<()> {
        self.attack(AttackInput::Kill(body, source)).map(drop)
    }

    /// As [`add_effect`](Self::add_effect), naming who is to blame.
    pub fn add_effect_by(
        &mut self,
        part: PartId,
        effect: &str,
        state: EffectState,
        source: Source,
    ) -> Result<()> {
        self.attack(AttackInput::Effect(part, Name::lookup(effect), state, source)).map(drop)
    }

    /// As [`set_air`](Self::set_air), naming who is to blame.
    pub fn set_air_by(&mut self, body: BodyId, air: Air, source: Source) -> Result<()> {
        self.attack(AttackInput::Air(body, air, source)).map(drop)
    }

    /// Gives one dose of a drug, naming who is to blame.
    pub fn give_drug_by(&mut self, part: PartId, drug: &str, source: Source) -> Result<()> {
        self.attack(AttackInput::Drug(part, Name::lookup(drug), source)).map(drop)
    }

    pub(super) fn attack(&mut self, input: AttackInput) -> Result<Applied> {
        self.apply(Input::Attack(input))
    }
}
