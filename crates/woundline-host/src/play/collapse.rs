//! A creature that cannot stand is posed by a ragdoll, so its hit shapes and anatomy fall with it.

use woundline::{BodyId, Geometry, PartId, PartPose, Pose, Result, Vitals, World};
use woundline_core::math::{self, Vec2};
use woundline_net::BodyView;

use super::{
    ragdoll::{Ragdoll, angle_between},
    stance,
};

/// The tag of a collapsed body's root part, so that saves and clients know that it lies already.
/// Saves may have anything in its lowest byte.
const COLLAPSED: u64 = u64::from_be_bytes(*b"lying\0\0\0");

pub fn cannot_stand(vitals: &Vitals) -> bool {
    vitals.downed || vitals.walking_speed < 0.05
}

/// Whether a [`Collapse`] has posed the body.
pub fn has_collapsed(body: &BodyView) -> bool {
    body.parts.first().is_some_and(|root| is_collapsed(root.info.part.tag))
}

fn is_collapsed(tag: u64) -> bool {
    tag & !0xff == COLLAPSED
}

/// One body's fall. It is not saved: a body that is loaded falls on from the pose that it has.
#[derive(Clone, Default)]
pub struct Collapse(Option<Fall>);

#[derive(Clone)]
struct Fall {
    ragdoll: Ragdoll,
    /// How far each part was turned from its posture when the ragdoll began.
    first_angles: Vec<(PartId, f32)>,
    /// The outline that it last gave the first part, to notice a command that moves the body.
    posed: Option<Geometry>,
}

impl Collapse {
    /// Lets a body fall for `seconds` if it cannot stand, and stands it up again once it can.
    /// Returns whether it is down.
    pub fn step(&mut self, world: &mut World, body: BodyId, seconds: f32) -> Result<bool> {
        let bodies = world.bodies()?;
        let Some(root) = bodies.parts(body)?.next() else { return Ok(false) };
        let tag = bodies.part(root)?.part.tag;
        if !cannot_stand(&bodies.vitals(body)?) {
            if self.0.take().is_some() || is_collapsed(tag) {
                stance::get_up(world, body)?;
            }
            if is_collapsed(tag) {
                world.set_part_tag(root, 0)?;
            }
            return Ok(false);
        }
        let has_outline = |part: &PartId| matches!(world.part_geometry(*part), Ok(Some(_)));
        let parts = Vec::from_iter(bodies.parts(body)?.filter(has_outline));
        let Some(&first) = parts.first() else { return Ok(true) };
        let outline = world.part_geometry(first)?;
        self.0.take_if(|fall| fall.posed != outline || !fall.ragdoll.keep_only(&parts));
        if self.0.is_none() {
            self.0 = Fall::begin(world, body)?;
            // A save from another game may use the tag for something else.
            if tag == 0 {
                world.set_part_tag(root, COLLAPSED)?;
            }
        }
        if let Some(fall) = &mut self.0
            && fall.ragdoll.advance(world, seconds)
        {
            fall.pose(world, body)?;
            fall.posed = world.part_geometry(first)?;
        }
        Ok(true)
    }
}

impl Fall {
    fn begin(world: &mut World, body: BodyId) -> Result<Option<Self>> {
        let view = BodyView::of(world, body)?;
        let Some(ragdoll) = Ragdoll::new(world, &view, 0.0) else { return Ok(None) };

        // A part's angle is measured from its posture, which only posing the body shows.
        world.pose_body(body, Pose::new(world.body_position(body)?))?;
        let mut first_angles: Vec<(PartId, f32)> = Vec::new();
        for part in &view.parts {
            let id = part.info.part.id;
            let axes = world.part_geometry(id)?.and_then(axis).zip(part.geometry.and_then(axis));
            let parent = first_angles.iter().find(|(each, _)| Some(*each) == part.info.parent);
            let angle = axes.map(|(usual, now)| angle_between(usual, now));
            first_angles.push((id, angle.or(parent.map(|(_, angle)| *angle)).unwrap_or(0.0)));
        }
        // The tag does not tell whether it lies, since a command such as `face` stands a body up.
        let is_bent = first_angles.iter().any(|(_, angle)| angle.abs() > 0.01);
        let ragdoll = if is_bent { ragdoll } else { ragdoll.buckled(world, &view) };
        Ok(Some(Self { ragdoll, first_angles, posed: None }))
    }

    fn pose(&self, world: &mut World, body: BodyId) -> Result<()> {
        let feet = self.ragdoll.feet(world);
        let each = self.ragdoll.outlines(world).zip(self.ragdoll.angles());
        let parts = Vec::from_iter(each.map(|((part, outline), angle)| {
            let first = self.first_angles.iter().find(|(each, _)| *each == part);
            let centre = Vec2::from(outline.centre()) - Vec2::from(feet);
            PartPose::new(part, centre.into(), angle + first.map_or(0.0, |(_, angle)| *angle))
        }));
        world.pose_body(body, Pose::new(feet).parts(&parts))
    }
}

/// A circle has none, and is taken to be turned as its parent is.
fn axis(outline: Geometry) -> Option<Vec2> {
    match outline {
        Geometry::Capsule { from, to, .. } => (Vec2::from(to) - Vec2::from(from)).try_normalize(),
        Geometry::Box { angle, .. } => Some(math::direction(angle)),
        _ => None,
    }
}
