//! Commands that turn and pose a body.

use woundline_core::{Error, Result};

use crate::{
    console::{
        scope::Scope,
        session::{Action, action},
        words::Words,
    },
    creature::Posture,
    rig::pose::Pose,
};

pub(super) fn face(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let word = words.required("the facing")?;
    let degrees = match word.text.as_str() {
        "l" | "left" => Pose::LEFT,
        "r" | "right" => Pose::RIGHT,
        "front" => Pose::FRONT,
        "back" => -Pose::FRONT,
        _ if word.is_number() || word.is_point() => {
            word.number("the facing in degrees", -1e6..=1e6)? as f32
        }
        other => return Err(Error::unknown("facing", other, ["l", "r", "front", "back"])),
    };
    action(move |session| {
        let body = session.body(name)?;
        let pose = Pose::new(session.world.body_position(body)?).facing(degrees);
        session.world.pose_body(body, pose)
    })
}

pub(super) fn posture(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let posture: Posture = words.required("the posture")?.text.parse()?;
    action(move |session| {
        let body = session.body(name)?;
        let pose = Pose::new(session.world.body_position(body)?).posture(posture);
        session.world.pose_body(body, pose)
    })
}
