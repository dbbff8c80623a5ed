//! The inputs that strike a body, or harm it in a source's name.

use woundline_ballistics::unit_vector;
use woundline_body::{Aim, Air, Blow, BodyId, EffectState, PartId, Source, Track};
use woundline_core::{Name, Result, point::Point, solid::Line};

use crate::{
    rig::{is_3d, lines::Posed, loose},
    state::{State, missing},
};

#[derive(Clone, Debug)]
pub(crate) enum AttackInput {
    Strike(PartId, Blow, Aim),
    StrikeAt(PartId, Blow, Point, Point),
    Sever(PartId, Source),
    Destroy(PartId, Source),
    Kill(BodyId, Source),
    Effect(PartId, Name, EffectState, Source),
    Air(BodyId, Air, Source),
    Drug(PartId, Name, Source),
}

/// Returns the track of a blow.
pub(super) fn apply(state: &mut State, input: &AttackInput) -> Result<Option<Track>> {
    let bodies = state.bodies.as_mut().ok_or_else(|| missing("bodies"))?;
    let mut posed = Posed::new(&state.rigs, state.ballistics.as_ref());
    let (part, blow, aim) = match *input {
        AttackInput::Strike(part, blow, aim) => (part, blow, aim),
        AttackInput::StrikeAt(part, blow, point, direction) => {
            let is_3d = is_3d(state.ballistics.as_ref());
            let origin = point.checked("the blow's point", is_3d)?;
            let line =
                Line { origin, direction: unit_vector("the blow's direction", direction, is_3d)? };
            bodies.part(part)?;
            posed = posed.at(state.ballistics.as_ref().and_then(|it| it.moment(it.lag())), part);
            (part, blow, posed.aim_along(part, line, true, &mut bodies.line_draws(None)))
        }
        AttackInput::Sever(part, source) => return bodies.sever_by(part, source).map(|()| None),
        AttackInput::Destroy(part, source) => {
            return bodies.destroy_by(part, source).map(|()| None);
        }
        AttackInput::Kill(body, source) => return bodies.kill_by(body, source).map(|()| None),
        AttackInput::Effect(part, effect, start, source) => {
            return bodies.add_effect_by(part, &effect, start, source).map(|()| None);
        }
        AttackInput::Air(body, air, source) => {
            return bodies.set_air_by(body, air, source).map(|()| None);
        }
        AttackInput::Drug(part, drug, source) => {
            return bodies.give_drug_by(part, &drug, source).map(|()| None);
        }
    };
    let track = bodies.strike_posed(part, &blow, &aim, None, &posed)?;
    let push =
        loose::push_of(posed.in_world(part, track.direction), blow.points(), posed.tile_size);
    state.rigs.throw_severed(bodies, push);
    Ok(Some(track))
}
