//! The vector path in 3D: moves the shards that stay in their open boxes, and leaves the rest to
//! [`space::fly`]. It only skips work, since both take their arithmetic from [`Leg::new`].

use fearless_simd::{Level, dispatch};
use woundline_core::math::{Vec3, vec3};

use super::{
    Scene,
    space::{self, Leg},
};
use crate::{
    level::Aabb,
    shards::{Lanes, PackedOutcome},
};

/// The shards that one pass takes.
const WIDTH: usize = 64;

/// Flies every lane, and returns how many outcomes it wrote. Without a `level` it takes no short cut.
pub(super) fn fly(level: Option<Level>, scene: &Scene<'_>, lanes: &mut Lanes<'_>) -> usize {
    let mut written = 0;
    for start in (0..lanes.x.len()).step_by(WIDTH) {
        let (count, mut has_moved) = (WIDTH.min(lanes.x.len() - start), [0; WIDTH]);
        if let Some(level) = level.filter(|_| count == WIDTH) {
            dispatch!(level, _simd => advance(scene, lanes, start, &mut has_moved));
        }
        let mut left = has_moved[..count]
            .iter()
            .rfold(0, |bits: u64, moved| bits << 1 | u64::from(*moved == 0));
        while left != 0 {
            let lane = start + left.trailing_zeros() as usize;
            left &= left - 1;
            if let Some(outcome) = space::fly(scene, lanes, lane) {
                lanes.outcomes[written] = PackedOutcome::new(lanes.first + lane as u32, outcome);
                written += 1;
            }
        }
    }
    written
}

/// A copy, so that the compiler knows that no two columns overlap.
#[inline(always)]
fn block<T: Copy>(column: &[T], start: usize) -> [T; WIDTH] {
    *column[start..].first_chunk().expect("only whole blocks are passed")
}

/// It has no branch, so the compiler vectorises it with the instructions of the dispatcher.
#[inline(always)]
fn advance(scene: &Scene<'_>, lanes: &mut Lanes<'_>, start: usize, has_moved: &mut [u32; WIDTH]) {
    // New shards have no box yet, and come in whole blocks.
    let low_x = block(lanes.open[0], start);
    if low_x.iter().fold(true, |all, low| all & (*low == Aabb::EMPTY.low.x)) {
        return;
    }
    let (mut x, mut y, mut z) =
        (block(lanes.x, start), block(lanes.y, start), block(lanes.z, start));
    let (mut vx, mut vy, mut vz) =
        (block(lanes.vx, start), block(lanes.vy, start), block(lanes.vz, start));
    let (fall, damping, since) =
        (block(lanes.fall, start), block(lanes.damping, start), block(lanes.since, start));
    let (low_y, low_z) = (block(lanes.open[1], start), block(lanes.open[2], start));
    let high =
        [block(lanes.open[3], start), block(lanes.open[4], start), block(lanes.open[5], start)];
    let (tuning, shapes, wind, now) = (scene.tuning, scene.shape_bounds, scene.wind, scene.now);
    let (fastest, longest, tick_s) =
        (tuning.shards.max_speed * tuning.shards.max_speed, tuning.max_flight, tuning.tick_s);
    let (full_after, full_fall) = (tuning.full_gravity_after, tuning.full_fall);
    let is_within =
        |low: Vec3, high: Vec3| (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z);
    for at in 0..WIDTH {
        let (from, velocity) = (vec3(x[at], y[at], z[at]), vec3(vx[at], vy[at], vz[at]));
        let (age, is_fragment) = (now.wrapping_sub(since[at]), damping[at] < 0.0);
        let fall = if (age > full_after) & !is_fragment { full_fall } else { fall[at] };
        let leg = Leg::new([from, velocity], wind, [fall, damping[at]], tick_s);
        let moves = is_within(vec3(low_x[at], low_y[at], low_z[at]), leg.to)
            & is_within(leg.to, vec3(high[0][at], high[1][at], high[2][at]))
            & !(is_within(shapes.low, from.max(leg.to)) & is_within(from.min(leg.to), shapes.high))
            & (is_fragment | (leg.velocity.length_squared() <= fastest))
            & (age <= longest);
        let pick = |new: f32, old: f32| if moves { new } else { old };
        (x[at], y[at], z[at]) =
            (pick(leg.to.x, from.x), pick(leg.to.y, from.y), pick(leg.to.z, from.z));
        (vx[at], vy[at]) = (pick(leg.velocity.x, velocity.x), pick(leg.velocity.y, velocity.y));
        (vz[at], has_moved[at]) = (pick(leg.velocity.z, velocity.z), moves.into());
    }
    let Lanes { x: xs, y: ys, z: zs, vx: vxs, vy: vys, vz: vzs, .. } = lanes;
    for (column, new) in [(xs, &x), (ys, &y), (zs, &z), (vxs, &vx), (vys, &vy), (vzs, &vz)] {
        column[start..][..WIDTH].copy_from_slice(new);
    }
}
