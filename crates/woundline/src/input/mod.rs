//! Every change that a game can make to a world, as a value that a replay can store.

mod apply;
mod attacks;
mod equipment;
mod placing;

use std::borrow::Cow;

pub(crate) use apply::apply;
pub(crate) use attacks::AttackInput;
use woundline_ballistics::{self as ballistics, Geometry};
use woundline_body::{
    Air, BodyDef, BodyId, EffectState, Exposure, Harm, PartId, Source, Track, Treatment, WoundKind,
};
use woundline_core::{Name, point::Point};

use crate::{
    creature::Creature,
    map::MapTiles,
    rig::{mount::Pose3d, pose::Pose},
};

#[derive(Clone, Debug)]
pub(crate) enum Input<'a> {
    Ballistics(ballistics::Input<'a>),
    Hurt(PartId, Cow<'a, [Harm]>, Source),
    Body(BodyInput),
    LoadMap(MapTiles),
    LoadBody(Cow<'a, [u8]>, Point),
    Attack(AttackInput),
    Pose(BodyId, Pose<'a>),
    Pose3d(BodyId, Pose3d<'a>),
    PlacePart(PartId, Point, Point),
    DespawnWithPieces(BodyId),
    Infuse(BodyId, Name, f64),
    Expose(BodyId, Exposure),
}

impl Input<'_> {
    /// Visits, always in one order, the points that a replay stores without their z.
    pub(crate) fn visit_points(&mut self, mut visit: impl FnMut(&mut Point)) {
        use BodyInput::{Move, Spawn, SpawnPart};
        match self {
            Self::Ballistics(input) => input.visit_points(visit),
            Self::LoadBody(_, point)
            | Self::Body(Spawn(_, point, _) | SpawnPart(_, _, point, _) | Move(_, point)) => {
                visit(point)
            }
            Self::PlacePart(_, point, way)
            | Self::Attack(AttackInput::StrikeAt(_, _, point, way)) => {
                [point, way].into_iter().for_each(visit)
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum BodyInput {
    Spawn(Creature, Point, BodyDef),
    SpawnPart(Creature, Name, Point, BodyDef),
    Attach { part: PartId, parent: PartId },
    AttachNew(Creature, Name, PartId),
    Move(BodyId, Point),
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
    Track(Option<Track>),
}
