//! Where a creature's parts join, and how far each joint turns. A creature's file does not say, so
//! this goes by its outlines and by the names of its parts.

use woundline_core::math::{self, Vec2};

use super::limb::{Joint, Limb, angle_between};

/// In degrees each way: a limb of no known kind, and a head, hand or foot.
const LIMB: f32 = 80.0;
const END: f32 = 35.0;

/// The degrees that a limb turns from hanging down the trunk: back and forward when it is seen
/// from the side, and in and out from the front.
const HIP: [[f32; 2]; 2] = [[-25.0, 115.0], [-55.0, 70.0]];
const SHOULDER: [[f32; 2]; 2] = [[-55.0, 175.0], [-30.0, 165.0]];

/// Joins a limb to the one at `index`. `forward` is the x of the way that the creature faces.
pub(super) fn join(limb: &Limb, parent: &Limb, index: usize, forward: f32) -> Joint {
    let pivot = limb.pivot_on(parent);
    let anchors = [pivot - parent.centre, pivot - limb.centre];
    let is_leg = limb.name.contains("leg");
    let is_known = (is_leg || limb.name.contains("arm")) && limb.is_capsule();
    if !is_known || parent.half == Vec2::ZERO || parent.joint.is_some() {
        let is_slender = limb.is_capsule() && limb.half.length() > limb.radius;
        let most = if is_slender { LIMB } else { END }.to_radians();
        return Joint { parent: index, anchors, range: [-most, most], straight: None };
    }
    // A trunk's shoulders are at its upper end, and its hips at the lower.
    let down = parent.half * anchors[0].dot(parent.half).signum() * if is_leg { 1.0 } else { -1.0 };
    let [from_the_side, from_the_front] = if is_leg { HIP } else { SHOULDER };
    let ([least, most], way): ([f32; 2], f32) = if forward.abs() > 0.5 {
        (from_the_side, forward.signum())
    } else {
        (from_the_front, down.perp_dot(anchors[0]).signum())
    };
    let now = angle_between(down, -anchors[1]);
    // One that is crouching has to fold right over its front leg, which has no knee.
    let is_folded = is_leg && now * way > 1.0;
    let most = if is_folded { 170.0 } else { most };
    let least = if is_leg && now * way < -0.3 { -60.0 } else { least };
    let [a, b] = [least, most].map(|degrees| degrees.to_radians() * way - now);
    let range = [math::min(math::min(a, b), 0.0), math::max(math::max(a, b), 0.0)];
    Joint { parent: index, anchors, range, straight: (is_leg && !is_folded).then_some(-now) }
}

/// Pulls a joint together, and back into its range. `tone` is the share of a hip's bend to take out.
pub(super) fn hold(limb: &mut Limb, parent: &mut Limb, joint: Joint, tone: f32) {
    let bend = limb.angle - parent.angle;
    let wanted = joint.straight.map_or(bend, |straight| bend + (straight - bend) * tone);
    let excess = bend - wanted.clamp(joint.range[0], joint.range[1]);
    if excess != 0.0 {
        let share = limb.inverse_inertia / (limb.inverse_inertia + parent.inverse_inertia);
        limb.rotate(-excess * share);
        parent.rotate(excess * (1.0 - share));
    }
    let levers = [parent.lever(joint.anchors[0]), limb.lever(joint.anchors[1])];
    let gap = parent.centre + levers[0] - limb.centre - levers[1];
    if let Some(way) = gap.try_normalize() {
        let push = gap / (parent.mobility(levers[0], way) + limb.mobility(levers[1], way));
        parent.push(levers[0], -push);
        limb.push(levers[1], push);
    }
}
