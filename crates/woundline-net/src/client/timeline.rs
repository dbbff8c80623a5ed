//! One entity's poses over time, and where it is between them.

use std::collections::VecDeque;

use woundline_core::{
    math::{self, Vec3},
    point::Point,
};

use crate::{
    pose::Pose,
    protocol::samples::{SampleKind, Stamp},
};

/// More than the longest delay holds at the highest rate.
const MAX_FRAMES: usize = 512;

/// The scale of time and space in which poses are shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    /// The ticks from one round of poses to the next.
    pub(super) period: f64,
    /// The most ticks for which an entity goes on by itself when its next pose has not come.
    pub(super) coasting: f64,
    /// How far an entity can go in a tick without having been teleported.
    pub(super) stride: f32,
}

struct Frame {
    serial: u64,
    tick: f64,
    pose: Pose,
    /// For each tick. `None` if no other pose was to be expected.
    velocity: Option<Vec3>,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// In order of serial, and so of tick.
    frames: VecDeque<Frame>,
}

impl Timeline {
    /// Adds a pose. `shown` is the moment that is being shown. Of two with one serial, the exact
    /// one is kept.
    pub(super) fn insert(
        &mut self,
        stamp: Stamp,
        pose: Pose,
        kind: PoseKind,
        (shown, pace): (f64, Pace),
    ) {
        let (serial, tick) = (stamp.serial, stamp.tick as f64);
        let index = self.frames.partition_point(|frame| frame.serial < serial);
        let before = self.frames.range(..index).next_back();
        let jumped = match kind {
            PoseKind::Sample(SampleKind { jump: jump @ 1.., .. }) => Some(tick - (jump - 1) as f64),
            _ => None,
        };
        let velocity = before.map_or(Vec3::ZERO, |before| {
            if jumped.is_some() {
                return before.velocity.unwrap_or_default();
            }
            let step =
                (pose.anchor.vec3() - before.pose.anchor.vec3()) / (tick - before.tick) as f32;
            if before.velocity.is_some() && step.length() <= pace.stride {
                step
            } else {
                Vec3::ZERO
            }
        });
        // An exact pose comes at rest, or amid the samples of a body that has lost a part.
        let goes_on = match kind {
            PoseKind::Exact => before.is_some_and(|it| {
                it.velocity.is_some()
                    && tick - it.tick <= 2.0 * pace.period
                    && velocity != Vec3::ZERO
            }),
            PoseKind::Sample(kind) => kind.is_moving,
        };
        let frame = Frame { serial, tick, pose, velocity: goes_on.then_some(velocity) };
        let is_last = index == self.frames.len();
        match self.frames.range_mut(index..).rfind(|same| same.serial == serial) {
            Some(same) if kind == PoseKind::Exact => same.pose = frame.pose,
            Some(same) => same.velocity = frame.velocity,
            None if is_last => self.append(frame, jumped, shown, pace),
            None if index > 0 => self.frames.insert(index, frame),
            None => {}
        }
        if self.frames.len() > MAX_FRAMES {
            self.frames.pop_front();
        }
    }

    /// The way to a new pose starts from what is being shown. For an entity that was still, it
    /// starts no sooner than the round before. For one that `jumped` in some tick, it is that tick.
    fn append(&mut self, frame: Frame, jumped: Option<f64>, shown: f64, pace: Pace) {
        if let Some(last) = self.frames.back() {
            let earliest = match jumped {
                Some(jumped) => jumped - 1.0,
                None if last.velocity.is_none() => frame.tick - pace.period,
                None => shown,
            };
            let (start, serial) = (math::max(shown, earliest), last.serial);
            let landing = jumped.filter(|it| math::max(start, last.tick) < *it && *it < frame.tick);
            if last.tick < start && start < frame.tick {
                self.frames.push_back(Frame {
                    tick: start,
                    pose: last.coasted(start, pace),
                    ..*last
                });
            }
            if let Some(tick) = landing {
                self.frames.push_back(Frame {
                    serial,
                    tick,
                    pose: frame.moved(tick - frame.tick),
                    velocity: frame.velocity,
                });
            }
        }
        self.frames.push_back(frame);
    }

    /// Whether it will show the same from now on.
    pub(super) fn is_settled(&self, moment: f64, pace: Pace) -> bool {
        self.frames.back().is_none_or(|last| {
            moment >= last.tick + if last.velocity.is_some() { pace.coasting } else { 0.0 }
        })
    }

    /// The pose at a moment. It forgets what came before that.
    pub(super) fn at(&mut self, moment: f64, pace: Pace) -> Option<Pose> {
        while self.frames.get(1).is_some_and(|next| next.tick <= moment) {
            self.frames.pop_front();
        }
        let from = self.frames.front()?;
        let Some(to) = self.frames.get(1).filter(|_| moment > from.tick) else {
            return Some(from.coasted(moment, pace));
        };
        let ticks = to.tick - from.tick;
        let distance = from.pose.anchor.vec3().distance(to.pose.anchor.vec3());
        Some(match distance <= pace.stride * ticks as f32 {
            true => from.pose.lerp(&to.pose, ((moment - from.tick) / ticks) as f32),
            false => from.pose.clone(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PoseKind {
    Exact,
    Sample(SampleKind),
}

impl Frame {
    fn coasted(&self, moment: f64, pace: Pace) -> Pose {
        self.moved(math::min(math::max(moment - self.tick, 0.0), pace.coasting))
    }

    /// Its pose after so many ticks at its velocity.
    fn moved(&self, ticks: f64) -> Pose {
        let mut pose = self.pose.clone();
        if let Some(velocity) = self.velocity.filter(|_| ticks != 0.0) {
            let anchor = pose.anchor.vec3() + velocity * ticks as f32;
            pose.anchor = Point::new(anchor, pose.anchor.z().is_some());
        }
        pose
    }
}
