//! Commands that turn and pose a body.

use woundline_core::{Error, Name, Result, point::Point};

use crate::{
    console::{
        scope::Scope,
        session::{Action, Session, action},
        words::Words,
    },
    creature::Posture,
    rig::{mount::Pose3d, pose::Pose},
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
    action(move |session| turn(session, name, Some(degrees), None))
}

pub(super) fn posture(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let posture: Posture = words.required("the posture")?.text.parse()?;
    action(move |session| turn(session, name, None, Some(posture)))
}

fn turn(
    session: &mut Session<'_>,
    name: Name,
    facing: Option<f32>,
    posture: Option<Posture>,
) -> Result<()> {
    let body = session.body(name)?;
    match session.world.feet(body)? {
        Point::Xy(feet) => {
            session.world.pose_body(body, Pose { facing, posture, ..Pose::new(feet) })
        }
        Point::Xyz(feet) => {
            session.world.pose_body_3d(body, Pose3d { facing, posture, ..Pose3d::new(feet) })
        }
    }
}
