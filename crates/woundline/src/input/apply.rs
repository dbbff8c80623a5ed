//! The one function that checks an input and applies it.

use woundline_ballistics::{self as ballistics, Tile, TileRect};
use woundline_core::{Error, ErrorKind, Result};

use super::{Applied, BodyInput, Input, equipment, placing::RiggedBodies};
use crate::{
    map::Map,
    save,
    state::{State, missing},
};

/// Rows of a map that are written at a time, so that the largest needs no second copy of itself.
const ROWS_PER_WRITE: u32 = 64;

/// After an error nothing has changed. The events that it raises wait in the subsystems.
pub(crate) fn apply(state: &mut State, input: &Input<'_>) -> Result<Applied> {
    match input {
        Input::Ballistics(input) => apply_to_ballistics(state, input).map(Applied::Ballistics),
        Input::Hurt(part, harms, source) => {
            state.bodies_mut()?.hurt(*part, harms, *source).map(Applied::Damage)
        }
        Input::Body(input) => apply_to_bodies(state, input),
        Input::LoadMap(map) => load_map(state, map).map(|()| Applied::Done),
        Input::LoadBody(block, feet) => save::add_body(state, block, *feet).map(Applied::Body),
    }
}

fn apply_to_ballistics(
    state: &mut State,
    input: &ballistics::Input<'_>,
) -> Result<ballistics::Applied> {
    use ballistics::Input::{MoveShape, NewMap, RedefineShape, RemoveShape};
    if let MoveShape(shape, _) | RedefineShape(shape, _) | RemoveShape(shape) = input
        && state.rigs.owner(*shape).is_some()
    {
        let why = "the shape stands for a body's part; move, pose or despawn that instead";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    let applied = state.ballistics_mut()?.apply(input)?;
    if matches!(input, NewMap(_)) {
        state.places.clear();
    }
    Ok(applied)
}

fn load_map(state: &mut State, map: &Map) -> Result<()> {
    let (ballistics, [width, height]) = (state.ballistics_mut()?, map.size());
    let palette = map.tiles_in(ballistics.terrain())?;
    ballistics.apply(&ballistics::Input::NewMap([width, height]))?;
    let bands = map.cells().chunks((ROWS_PER_WRITE * width) as usize);
    for (y, cells) in (0..).step_by(ROWS_PER_WRITE as usize).zip(bands) {
        let tiles: Vec<Tile> = cells.iter().map(|cell| palette[usize::from(*cell)]).collect();
        let rect = TileRect { x: 0, y, width, height: ROWS_PER_WRITE.min(height - y) };
        ballistics.apply(&ballistics::Input::WriteTiles(rect, tiles.into()))?;
    }
    state.places = map.places_in(ballistics.frame());
    Ok(())
}

fn apply_to_bodies(state: &mut State, input: &BodyInput) -> Result<Applied> {
    use BodyInput::*;
    let State { bodies, ballistics, rigs, .. } = state;
    let bodies = bodies.as_mut().ok_or_else(|| missing("bodies"))?;
    let mut rigged = RiggedBodies { bodies, rigs, ballistics: ballistics.as_mut() };
    let done = |()| Applied::Done;
    match *input {
        // These change hit shapes as well as bodies.
        Spawn(ref creature, feet, def) => rigged.spawn(creature, feet, def).map(Applied::Body),
        SpawnPart(ref creature, part, point, def) => {
            rigged.spawn_part(creature, &part, point, def).map(Applied::Part)
        }
        Attach { part, parent } => rigged.attach(part, parent).map(done),
        AttachNew(ref creature, part, parent) => {
            rigged.attach_new(creature, &part, parent).map(Applied::Part)
        }
        Move(body, feet) => rigged.move_body(body, feet).map(done),
        Pose(part, pose) => rigged.pose_part(part, pose).map(done),
        Mask(body, mask) => rigged.set_mask(body, mask).map(done),

        Wear(body, kind) => equipment::wear(state, body, kind).map(done),
        TakeOff(body, kind) => equipment::take_off(state, body, kind).map(Applied::Found),
        Hold(body, weapon) => equipment::hold(state, body, weapon).map(done),

        // If these remove a part, the departures stage updates its shape.
        Rename(part, name) => bodies.rename(part, name).map(done),
        Tag(part, tag) => bodies.set_part_tag(part, tag).map(done),
        Suspend(body, suspended) => bodies.set_suspended(body, suspended).map(done),
        HeartRate(heart, bpm) => bodies.set_heart_rate(heart, bpm).map(done),
        Heal(part, harm) => bodies.heal(part, harm).map(done),
        Wound(part, kind, size, source) => bodies.add_wound(part, kind, size, source).map(done),
        Bleed(part, ml_per_min, source) => bodies.set_bleed(part, ml_per_min, source).map(done),
        Treat(part, treatment) => bodies.treat(part, treatment).map(done),
        UndoTreatment(part, treatment) => bodies.undo_treatment(part, treatment).map(done),
        Transfuse(body, ml) => bodies.transfuse(body, ml).map(Applied::Volume),
        Air(body, air) => bodies.set_air(body, air).map(done),
        Sever(part) => bodies.sever(part).map(done),
        Destroy(part) => bodies.destroy(part).map(done),
        Kill(body) => bodies.kill(body).map(done),
        Despawn(body) => bodies.despawn(body).map(done),
        DespawnPart(part) => bodies.despawn_part(part).map(done),
        GiveItem(part, item) => bodies.give_item(part, item).map(done),
        TakeItem(part, item) => bodies.take_item(part, item).map(Applied::Found),
        AddEffect(part, effect, start) => bodies.add_effect(part, &effect, start).map(done),
        RemoveEffect(part, effect) => bodies.remove_effect(part, &effect).map(Applied::Found),
    }
}
