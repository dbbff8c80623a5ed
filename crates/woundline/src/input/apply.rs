//! The one function that checks an input and applies it.

use woundline_ballistics::{self as ballistics, Tile, TileRect};
use woundline_core::{Error, ErrorKind, Result};

use super::{Applied, BodyInput, Input, attacks, equipment, placing::RiggedBodies};
use crate::{
    map::MapTiles,
    rig::blows::among_bodies,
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
        Input::Attack(input) => attacks::apply(state, input).map(Applied::Track),
        Input::Pose(body, pose) => rigged(state)?.pose_body(*body, pose).map(|()| Applied::Done),
        Input::Pose3d(body, pose) => {
            rigged(state)?.pose_body_3d(*body, pose).map(|()| Applied::Done)
        }
        Input::PlacePart(part, point, velocity) => {
            rigged(state)?.place_part(*part, *point, *velocity).map(|()| Applied::Done)
        }
        Input::Infuse(body, fluid, ml) => {
            state.bodies_mut()?.infuse(*body, fluid, *ml).map(Applied::Volume)
        }
        Input::Expose(body, exposure) => {
            state.bodies_mut()?.set_exposure(*body, *exposure).map(|()| Applied::Done)
        }
        Input::DespawnWithPieces(body) => {
            state.bodies_mut()?.despawn_with_pieces(*body).map(|()| Applied::Done)
        }
    }
}

#[inline]
fn rigged(State { bodies, ballistics, rigs, .. }: &mut State) -> Result<RiggedBodies<'_>> {
    let bodies = bodies.as_mut().ok_or_else(|| missing("bodies"))?;
    Ok(RiggedBodies { bodies, rigs, ballistics: ballistics.as_mut() })
}

fn apply_to_ballistics(
    state: &mut State,
    input: &ballistics::Input<'_>,
) -> Result<ballistics::Applied> {
    use ballistics::Input::{MoveShape, PutArmour, RedefineShape, RemoveShape, SetArmour};
    if let MoveShape(shape, _) | RedefineShape(shape, _) | RemoveShape(shape) = input
        && state.rigs.owner(*shape).is_some()
    {
        let why = "the shape stands for a body's part; move, pose or despawn that instead";
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    // Armour on a part's shape belongs to the body.
    let piece = match *input {
        SetArmour(shape, kind) => Some((shape, kind.map(|kind| (kind, None)))),
        PutArmour(shape, armour) => Some((shape, Some((armour.kind, Some(armour.durability))))),
        _ => None,
    };
    if let Some((part, piece)) =
        piece.and_then(|(shape, piece)| Some((state.rigs.owner(shape)?, piece)))
    {
        return state.bodies_mut()?.put_armour(part, piece).map(|()| ballistics::Applied::Done);
    }
    if input.is_new_map() {
        check_can_become(state, matches!(input, ballistics::Input::Level(_)))?;
    }
    let State { ballistics, bodies, rigs, .. } = state;
    let ballistics = ballistics.as_mut().ok_or_else(|| missing("ballistics"))?;
    let applied = among_bodies(ballistics, bodies.as_ref(), rigs, |ballistics, flesh| {
        ballistics.apply_among(input, flesh)
    })?;
    if input.is_new_map() {
        state.places.clear();
    }
    Ok(applied)
}

/// A body or a part without a hit shape has a place too, which is of one kind of world.
fn check_can_become(state: &State, is_3d: bool) -> Result<()> {
    let is_peopled = state
        .bodies
        .as_ref()
        .is_some_and(|bodies| bodies.body_count() + bodies.part_count() as usize > 0);
    state.ballistics()?.check_can_become(is_3d, is_peopled)
}

fn load_map(state: &mut State, map: &MapTiles) -> Result<()> {
    check_can_become(state, false)?;
    let (ballistics, [width, height]) = (state.ballistics_mut()?, map.size);
    let palette = map.tiles_in(ballistics.materials())?;
    ballistics.apply(&ballistics::Input::NewMap([width, height]))?;
    let bands = map.cells.chunks((ROWS_PER_WRITE * width) as usize);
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
    let mut rigged = rigged(state)?;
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

        Hold(body, weapon) => equipment::hold(state, body, weapon).map(done),

        // If these remove a part, the departures stage updates its shape.
        Wear(body, kind) => rigged.bodies.wear(body, &kind).map(done),
        TakeOff(body, kind) => rigged.bodies.take_off(body, &kind).map(Applied::Found),
        Rename(part, name) => rigged.bodies.rename(part, name).map(done),
        Tag(part, tag) => rigged.bodies.set_part_tag(part, tag).map(done),
        Suspend(body, suspended) => rigged.bodies.set_suspended(body, suspended).map(done),
        HeartRate(heart, bpm) => rigged.bodies.set_heart_rate(heart, bpm).map(done),
        Heal(part, harm) => rigged.bodies.heal(part, harm).map(done),
        Wound(part, kind, size, source) => {
            rigged.bodies.add_wound(part, kind, size, source).map(done)
        }
        Bleed(part, ml_per_min, source) => {
            rigged.bodies.set_bleed(part, ml_per_min, source).map(done)
        }
        Treat(part, treatment) => rigged.bodies.treat(part, treatment).map(done),
        UndoTreatment(part, treatment) => rigged.bodies.undo_treatment(part, treatment).map(done),
        Transfuse(body, ml) => rigged.bodies.transfuse(body, ml).map(Applied::Volume),
        Air(body, air) => rigged.bodies.set_air(body, air).map(done),
        Sever(part) => rigged.bodies.sever(part).map(done),
        Destroy(part) => rigged.bodies.destroy(part).map(done),
        Kill(body) => rigged.bodies.kill(body).map(done),
        Despawn(body) => rigged.bodies.despawn(body).map(done),
        DespawnPart(part) => rigged.bodies.despawn_part(part).map(done),
        GiveItem(part, item) => rigged.bodies.give_item(part, item).map(done),
        TakeItem(part, item) => rigged.bodies.take_item(part, item).map(Applied::Found),
        AddEffect(part, effect, start) => rigged.bodies.add_effect(part, &effect, start).map(done),
        RemoveEffect(part, effect) => {
            rigged.bodies.remove_effect(part, &effect).map(Applied::Found)
        }
    }
}
