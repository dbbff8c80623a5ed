//! Where the hit shapes were at the end of the latest ticks, for lag compensation.
//!
//! Cover is left out. Like the level, it stops a bullet where it is now.

use std::{collections::VecDeque, sync::OnceLock};

use woundline_core::{
    Result, check,
    codec::ensure,
    digest::Digest,
    format::{Lazy, Storable, stored_list, v2_history},
    math::{self, Vec2, Vec3},
    rotation::Rotation,
};

use super::{Form, Geometry, Outline, Shape, ShapeId, Shapes, Volume, runs::Runs};
use crate::{index::Bounds, settings::Tuning, terrain::Frame};

/// The longest history that a world keeps.
pub const MAX_HISTORY_S: f32 = 2.0;
/// What moves faster than this was put in its new place, and was never anywhere between.
pub const TELEPORT_MPS: f32 = 100.0;

/// How a body's part is turned behind its outline. It means nothing to this crate.
pub type PartTurn = [f32; 7];

/// One shape at one moment.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Flat(Outline, Option<PartTurn>),
    Solid(Volume),
}

impl Place {
    pub(crate) fn form(&self) -> Form<'_> {
        match self {
            Self::Flat(outline, _) => Form::Flat(outline),
            Self::Solid(volume) => Form::Solid(volume),
        }
    }

    /// The middle and the half side of a square that holds it, however it is turned. In 3D that is
    /// on the ground.
    fn square(&self) -> (Vec2, f32) {
        match self {
            Self::Flat(it, _) => (it.centre(), it.half[0] + it.half[1] + it.radius),
            Self::Solid(it) => {
                (Bounds::on_ground(it.centre), it.half.length() + it.radii.max_element())
            }
        }
    }

    fn lerp(&self, later: &Self, share: f32) -> Self {
        let nearer = *if share < 0.5 { self } else { later };
        let between = |from: [f32; 2], to: [f32; 2]| Vec2::from(from).lerp(to.into(), share);
        match (self, later, nearer) {
            (Self::Flat(from, _), Self::Flat(to, _), Self::Flat(near, turn)) => {
                // A capsule's ends go straight, as a client shows them. A box only turns.
                let is_capsule = from.half[1] == 0.0 && to.half[1] == 0.0;
                let arm =
                    |it: &Outline| Vec2::from(it.axis) * if is_capsule { it.half[0] } else { 1.0 };
                let arm = math::snap2(arm(from).lerp(arm(to), share));
                let half =
                    if is_capsule { Vec2::X * arm.length() } else { between(from.half, to.half) };
                let outline = Outline {
                    centre: math::snap2(between(from.centre, to.centre)).into(),
                    axis: arm.try_normalize().map_or(near.axis, |axis| math::snap2(axis).into()),
                    half: math::snap2(half).into(),
                    radius: near.radius,
                };
                Self::Flat(outline, turn)
            }
            (Self::Solid(from), Self::Solid(to), Self::Solid(near)) => {
                let is_alike = from.radii == to.radii;
                let half = if is_alike { from.half.lerp(to.half, share) } else { near.half };
                Self::Solid(Volume {
                    centre: math::snap3(from.centre.lerp(to.centre, share)),
                    rotation: from.rotation.lerp(to.rotation, share),
                    half: math::snap3(half),
                    radii: near.radii,
                })
            }
            _ => nearer,
        }
    }
}

/// The shapes at the end of one tick.
#[derive(Default)]
struct Tick {
    /// In order of slot.
    places: Vec<(ShapeId, Place)>,
    /// A cache. Its boxes hold the places all the way from the tick before.
    runs: Runs,
    /// A cache, since a game may hash its world in every tick.
    digest: OnceLock<u64>,
}

impl Tick {
    /// `hint` is its index in another tick, which is mostly the same.
    fn find(&self, shape: ShapeId, hint: usize) -> Option<&Place> {
        let by_slot = || {
            let index = self.places.binary_search_by_key(&shape.index(), |(id, _)| id.index());
            self.places.get(index.ok()?).filter(|(id, _)| *id == shape)
        };
        let found = self.places.get(hint).filter(|(id, _)| *id == shape).or_else(by_slot);
        found.map(|(_, place)| place)
    }

    fn make_runs(&mut self, earlier: Option<&Self>) {
        self.runs.rebuild(self.places.iter().enumerate().map(|(index, (shape, place))| {
            let (to, reach) = place.square();
            let before = earlier.and_then(|tick| tick.find(*shape, index));
            let (from, reach_before) = before.map_or((to, reach), Place::square);
            Bounds::around(from, to).grown(math::max(reach, reach_before) * 1.5 + 0.02)
        }));
    }
}

#[derive(Default)]
pub(crate) struct History {
    pub(crate) seconds: f32,
    /// How many ticks before the newest the attacks that come now are resolved.
    pub(crate) lag: Option<f32>,
    /// Newest first. Those past `count` are spare.
    ticks: VecDeque<Tick>,
    count: usize,
    /// How many shapes each tick has room for.
    room: usize,
}

impl History {
    pub(crate) fn set_seconds(&mut self, seconds: f32, tuning: &Tuning) -> Result<()> {
        let seconds = check::within("the history in seconds", seconds, 0.0..=MAX_HISTORY_S)?;
        self.seconds = math::snap(seconds);
        let steps = (self.seconds / tuning.tick_s + 1e-3) as usize;
        self.ticks.resize_with(if self.seconds > 0.0 { steps + 1 } else { 0 }, Tick::default);
        (self.count, self.room, self.lag) = (self.count.min(self.ticks.len()), 0, None);
        Ok(())
    }

    /// How many ticks it reaches back from the newest.
    pub(crate) fn reach(&self) -> f32 {
        self.count.saturating_sub(1) as f32
    }

    /// Makes room now, so that a step need not allocate.
    #[inline]
    pub(crate) fn reserve(&mut self, shapes: &Shapes) {
        if self.room < shapes.all.count() as usize {
            self.room = shapes.all.count() as usize * 5 / 4;
            for Tick { places, runs, .. } in &mut self.ticks {
                places.reserve_exact(self.room.saturating_sub(places.len()));
                runs.reserve(self.room);
            }
        }
    }

    pub(crate) fn record(
        &mut self,
        shapes: &Shapes,
        turn_of: impl Fn(ShapeId) -> Option<PartTurn>,
    ) {
        self.lag = None;
        let Some(mut tick) = self.ticks.pop_back() else { return };
        let targets = shapes.all.iter().filter(|(_, shape)| shape.material.is_none());
        tick.places.clear();
        tick.places.extend(targets.map(|(slot, _)| {
            let id = ShapeId(shapes.all.key(slot));
            match shapes.form(slot) {
                Form::Flat(outline) => (id, Place::Flat(*outline, turn_of(id))),
                Form::Solid(volume) => (id, Place::Solid(*volume)),
            }
        }));
        tick.make_runs(self.ticks.front().filter(|_| self.count > 0));
        tick.digest.take();
        self.ticks.push_front(tick);
        self.count = self.ticks.len().min(self.count + 1);
    }

    /// The moment that is `lag` ticks before the newest, or else the oldest. `None` is the present.
    #[inline]
    pub(crate) fn at(&self, lag: Option<f32>, tuning: &Tuning, frame: Frame) -> Option<Moment<'_>> {
        let lag = lag.filter(|_| self.count > 0)?.clamp(0.0, self.reach());
        let (whole, farthest) =
            (lag as usize, TELEPORT_MPS * tuning.tick_s * tuning.tiles_per_metre);
        let back = lag - whole as f32;
        let earlier = (back > 0.0).then(|| &self.ticks[whole + 1]);
        Some(Moment { earlier, later: &self.ticks[whole], share: 1.0 - back, farthest, frame })
    }

    /// It keeps the room that has been reserved.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        if self.ticks.len() != other.ticks.len() {
            self.ticks.resize_with(other.ticks.len(), Tick::default);
            self.room = 0;
        }
        for (own, theirs) in self.ticks.iter_mut().zip(&other.ticks).take(other.count) {
            own.places.clone_from(&theirs.places);
            own.runs.copy_from(&theirs.runs);
            own.digest.clone_from(&theirs.digest);
        }
        (self.seconds, self.lag, self.count) = (other.seconds, other.lag, other.count);
    }

    /// It adds nothing while no history is kept.
    pub(crate) fn add_to(&self, digest: Digest) -> Digest {
        if self.ticks.is_empty() {
            return digest;
        }
        let of = |tick: &Tick| Digest::default().value(&stored_list(&tick.places)).finish();
        let each = self.ticks.iter().take(self.count).map(|it| *it.digest.get_or_init(|| of(it)));
        each.fold(digest.value(&(self.seconds, self.lag)), Digest::word)
    }

    /// The fields of a [`v2_history::History`], or `None` while no history is kept.
    pub(crate) fn stored(&self) -> Option<impl serde::Serialize> {
        let ticks = self.ticks.iter().take(self.count).map(|tick| stored_list(&tick.places));
        (self.seconds > 0.0).then_some((self.seconds, self.lag, Lazy(ticks)))
    }

    pub(crate) fn from_stored(stored: v2_history::History, tuning: &Tuning) -> Result<Self> {
        let mut history = Self::default();
        history.set_seconds(stored.seconds, tuning)?;
        ensure(stored.ticks.len() <= history.ticks.len(), "the history is too long")?;
        (history.lag, history.count) = (stored.lag, stored.ticks.len());
        for (index, places) in stored.ticks.into_iter().enumerate().rev() {
            let mut tick = Tick { places: Storable::from_stored(places)?, ..Tick::default() };
            let is_valid = |(_, place): &(ShapeId, Place)| match place {
                Place::Flat(outline, _) => outline.is_valid(),
                Place::Solid(volume) => volume.is_valid(),
            };
            ensure(
                tick.places.iter().all(is_valid)
                    && tick.places.is_sorted_by(|a, b| a.0.index() < b.0.index()),
                "a hit shape in the history is out of range",
            )?;
            tick.make_runs(history.ticks.get(index + 1));
            history.ticks[index] = tick;
        }
        Ok(history)
    }
}

/// The hit shapes at one moment of the past, which may be between two ticks.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// `None` if it is at the end of `later`.
    earlier: Option<&'a Tick>,
    later: &'a Tick,
    share: f32,
    /// How far a shape can go in a tick without having been teleported.
    farthest: f32,
    frame: Frame,
}

/// Where a shape was, in the game's units.
pub enum PastShape {
    /// In a 2D world.
    Flat(Geometry, Option<PartTurn>),
    /// The middle and the rotation of its solid.
    Solid(Vec3, Rotation),
}

impl PastShape {
    /// Its middle.
    pub fn centre(&self) -> Vec3 {
        match *self {
            Self::Flat(geometry, _) => Vec2::from(geometry.centre()).extend(0.0),
            Self::Solid(centre, _) => centre,
        }
    }
}

impl Moment<'_> {
    /// `None` if the shape did not exist yet, or was cover.
    pub fn shape(&self, shape: ShapeId) -> Option<PastShape> {
        Some(match self.place(shape)? {
            Place::Flat(outline, turn) => PastShape::Flat(outline.geometry(self.frame), turn),
            Place::Solid(volume) => PastShape::Solid(volume.centre, volume.rotation),
        })
    }

    pub(crate) fn place(&self, shape: ShapeId) -> Option<Place> {
        let hint = shape.index() as usize;
        self.later.find(shape, hint).and_then(|later| self.blend(shape, later, hint))
    }

    fn blend(&self, shape: ShapeId, later: &Place, hint: usize) -> Option<Place> {
        let place = match self.earlier.and_then(|tick| tick.find(shape, hint)) {
            Some(from) if from.form().centre().distance(later.form().centre()) > self.farthest => {
                *from
            }
            Some(from) => from.lerp(later, self.share),
            None => *later,
        };
        // A file could hold the other kind.
        (matches!(place, Place::Solid(_)) == self.frame.is_3d).then_some(place)
    }

    /// As [`Shapes::cast`], for all but cover.
    pub(crate) fn cast(
        &self,
        shapes: &Shapes,
        [from, to]: [Vec3; 2],
        mask: u32,
        meets: impl Fn(ShapeId, &Shape, Form<'_>, f32) -> bool,
    ) -> Option<(f32, u32)> {
        let test = |index: usize| {
            let (id, later) = &self.later.places[index];
            let (slot, place) = (shapes.all.resolve(id.0)?, self.blend(*id, later, index)?);
            let shape = Some(&shapes.all[slot])
                .filter(|shape| shape.properties.mask & mask != 0 && shape.material.is_none())?;
            let fraction = place.form().sweep(from, to - from, 0.0)?;
            meets(*id, shape, place.form(), fraction).then_some((fraction, slot))
        };
        let (ends, mut first) = ([from, to].map(|point| shapes.in_index(point)), None);
        self.later.runs.for_each_along(ends, |index| {
            first = first.into_iter().chain(test(index)).reduce(math::min)
        });
        first
    }
}
