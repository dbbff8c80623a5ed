//! A limp body: its parts' outlines, joined together, fall against the tiles until they lie still.
//!
//! Each step moves the limbs freely, corrects their places, and takes their velocities from the
//! result. It only reads the world, and gives the same bits on every machine.

mod joints;
mod limb;

use woundline::{Geometry, PartId, World};
use woundline_core::{
    digest::Digest,
    math::{self, Vec2, vec2},
};
use woundline_net::BodyView;

use super::ground::{GRAVITY, Ground};
use limb::Limb;
pub(super) use limb::angle_between;

// In tiles and seconds.
const STEP_S: f32 = 1.0 / 240.0;
/// At this speed a step is too short to take a limb past the middle of a tile.
const MAX_SPEED: f32 = 45.0;
const MAX_SPIN: f32 = 20.0;
/// A creature that reaches farther from its feet would have too many tiles to test.
const MAX_REACH: f32 = 32.0;
const PASSES: u32 = 4;
const FRICTION: f32 = 0.9;
/// Straight legs would prop a body up for good. So for this long, its feet slip until its hips are
/// down, and its trunk is turned over until it lies, in radians a second squared.
const BUCKLING_S: f32 = 3.0;
const SLIPPING: f32 = 0.05;
const TIPPING: f32 = 20.0;
/// Once the hips are down, each pass takes this share of the bend out of them.
const HIP_TONE: f32 = 0.0012;
/// The share of its spin that a limb loses in a second.
const DRAG: f32 = 3.0;
/// It lies still once no limb has moved this far in `STILL_S`.
const STILL: f32 = 0.02;
const STILL_S: f32 = 0.25;
/// A body that is wedged may never lie still, so it is left as it is after this long.
pub const LONGEST_S: f32 = 8.0;

#[derive(Clone)]
pub struct Ragdoll {
    /// Each parent before its children.
    limbs: Vec<Limb>,
    /// Where its feet were when it began, which picks its ground.
    start: [f32; 2],
    age_s: f32,
    /// While it buckles: 1 if it falls to the right, -1 if to the left, and 0 if it only sinks.
    buckling: Option<f32>,
    /// Time that is less than a step, and so has yet to be run.
    owed_s: f32,
    /// Its age when it last moved, with the far end of each limb then.
    moved: (f32, Vec<Vec2>),
    woke_s: f32,
    /// While it lies still, a hash of the tiles around it.
    resting_on: Option<u64>,
}

/// Which way a body falls: 1 to the right or -1 to the left. It goes with its strongest blow.
fn way_to_fall(body: &BodyView, facing: Vec2) -> f32 {
    let strongest = body.tracks.iter().max_by(|a, b| a.energy_j.total_cmp(&b.energy_j));
    let push = strongest
        .and_then(|track| track.lines.first())
        .map_or(0.0, |[from, to]| (to[0] - from[0]) * facing.y - (to[2] - from[2]) * facing.x);
    if push.abs() > 1e-4 { push.signum() } else { [1.0, -1.0][body.id.index() as usize % 2] }
}

impl Ragdoll {
    /// A body as it is posed now, moved down by `drop` tiles. `None` if it has no outlines, or is a
    /// giant.
    pub fn new(world: &World, body: &BodyView, drop: f32) -> Option<Self> {
        let start = body.position?;
        let (ground, mut limbs) = (Ground::at(world, start), Vec::<Limb>::new());
        let forward = math::direction(body.facing?.to_radians()).x;
        for part in &body.parts {
            let Some(outline) = part.geometry else { continue };
            let outline = outline.transformed(1.0, [0.0, -drop * ground.tile]);
            let mut limb = Limb::new(&ground, part.info.part.id, part.info.part.name, outline)?;
            // A part whose parent has no outline hangs from the first that has one.
            let parent = limbs.iter().position(|each| Some(each.part) == part.info.parent);
            let parent = parent.unwrap_or(0);
            limb.joint = limbs.get(parent).map(|on| joints::join(&limb, on, parent, forward));
            limbs.push(limb);
        }
        let mut ragdoll = Self {
            limbs: Some(limbs).filter(|limbs| !limbs.is_empty())?,
            start,
            age_s: 0.0,
            buckling: None,
            owed_s: 0.0,
            moved: (0.0, Vec::new()),
            woke_s: 0.0,
            resting_on: None,
        };
        let ([low, high], feet) = (ragdoll.bounds(), ground.tiles(start) - Vec2::Y * drop);
        if !(feet - low).cmplt(Vec2::splat(MAX_REACH)).all()
            || !(high - feet).cmplt(Vec2::splat(MAX_REACH)).all()
        {
            return None;
        }
        ragdoll.untangle(&ground);
        Some(ragdoll)
    }

    /// Takes the legs from under a body that is on its feet, since on straight ones it would balance.
    #[must_use]
    pub fn buckled(mut self, world: &World, body: &BodyView) -> Self {
        let (ground, [low, high]) = (Ground::at(world, self.start), self.bounds());
        let facing = math::direction(body.facing.unwrap_or(0.0).to_radians());
        let (size, mut way) = (high - low, way_to_fall(body, facing));
        self.buckling = Some(0.0);
        if self.limbs[0].half.y.abs() <= self.limbs[0].half.x.abs() {
            return self;
        }
        let has_room = |way: f32| {
            let beside = self.limbs[0].centre + vec2(way * size.y * 0.25, 0.0);
            ground.has_room(beside, vec2(size.y * 0.5, 0.5))
        };
        if !has_room(way) && has_room(-way) {
            way = -way;
        }
        self.buckling = Some(way);
        // No two bodies in a row fall alike.
        let vigour = 0.8 + 0.2 * (body.id.index() % 3) as f32;
        let falls_back = facing.x * way < -0.5;
        let mut legs = [1.0, 0.45].into_iter().cycle();
        for limb in &mut self.limbs {
            let height = (limb.centre.y - low.y) / size.y;
            limb.velocity = vec2(way * vigour * (height * 3.5 - 0.6), -height * 3.0);
            limb.spin = match limb.joint {
                // One that falls backwards sits down first, and any other folds over its hips.
                None if falls_back => way * 1.8,
                None => -way * 3.5,
                Some(joint) if joint.straight.is_some() => {
                    -way * if falls_back { 5.0 } else { 2.5 } * legs.next().unwrap_or(1.0)
                }
                Some(_) => way * 6.0 * vigour * limb.half.length(),
            };
        }
        self
    }

    /// Drops the limbs that the body has lost. Returns false if `parts`, which are those of the
    /// body that have outlines, are no longer this ragdoll's.
    pub fn keep_only(&mut self, parts: &[PartId]) -> bool {
        while let Some(lost) = self.limbs.iter().rposition(|limb| !parts.contains(&limb.part)) {
            self.limbs.remove(lost);
            for joint in self.limbs.iter_mut().filter_map(|limb| limb.joint.as_mut()) {
                if joint.parent == lost {
                    return false;
                }
                joint.parent -= usize::from(joint.parent > lost);
            }
            self.wake();
        }
        !parts.is_empty() && self.limbs.len() == parts.len()
    }

    /// Lets it fall for a while, and returns whether it may have moved. One that lies still wakes
    /// when a tile around it changes.
    pub fn advance(&mut self, world: &World, seconds: f32) -> bool {
        let ground = Ground::at(world, self.start);
        if let Some(tiles) = self.resting_on {
            if tiles == self.tiles_around(&ground) {
                return false;
            }
            self.wake();
            self.untangle(&ground);
        }
        self.owed_s += seconds;
        while self.owed_s > STEP_S / 2.0 && self.resting_on.is_none() {
            self.owed_s -= STEP_S;
            self.step(&ground);
        }
        true
    }

    pub fn is_still(&self) -> bool {
        self.resting_on.is_some()
    }

    /// Where each part is, in the game's units.
    pub fn outlines(&self, world: &World) -> impl Iterator<Item = (PartId, Geometry)> {
        let ground = Ground::at(world, self.start);
        self.limbs.iter().map(move |limb| (limb.part, limb.outline(&ground)))
    }

    /// How far each part has turned since the ragdoll began, in the order of the outlines.
    pub(super) fn angles(&self) -> impl Iterator<Item = f32> {
        self.limbs.iter().map(|limb| limb.angle)
    }

    /// Where it would stand up, in the game's units: on the floor under its trunk.
    pub fn feet(&self, world: &World) -> [f32; 2] {
        let ground = Ground::at(world, self.start);
        ground.units(ground.floor_under(self.limbs[0].centre, self.bounds()[0].y))
    }

    fn bounds(&self) -> [Vec2; 2] {
        let each = self.limbs.iter().map(Limb::bounds);
        each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }

    fn tiles_around(&self, ground: &Ground<'_>) -> u64 {
        let [low, high] = self.bounds();
        let tiles = ground.solids_in([low - 0.1, high + 0.1]);
        tiles.fold(Digest::default(), |digest, tile| digest.value(&tile.to_array())).finish()
    }

    fn wake(&mut self) {
        (self.resting_on, self.woke_s, self.owed_s) = (None, self.age_s, 0.0);
        self.moved = (self.age_s, Vec::new());
    }

    /// Takes it out of any tiles that it is in. Left to a step, that would throw it.
    fn untangle(&mut self, ground: &Ground<'_>) {
        (0..40).for_each(|_| self.correct(ground, 0.0, 0.0));
    }

    fn correct(&mut self, ground: &Ground<'_>, friction: f32, tone: f32) {
        for index in 0..self.limbs.len() {
            let (earlier, [limb, ..]) = self.limbs.split_at_mut(index) else { continue };
            if let Some(joint) = limb.joint {
                joints::hold(limb, &mut earlier[joint.parent], joint, tone);
            }
        }
        self.limbs.iter_mut().for_each(|limb| limb.meet(ground, friction));
    }

    fn step(&mut self, ground: &Ground<'_>) {
        self.age_s += STEP_S;
        let mut is_slipping = false;
        if let Some(way) = self.buckling {
            let (lowest, trunk) = (self.bounds()[0].y, &mut self.limbs[0]);
            // A seated trunk rests on its thighs, a little above the ground.
            is_slipping = trunk.bounds()[0].y - lowest > 0.45;
            let uprightness =
                math::max(trunk.lever(trunk.half * trunk.half.y).normalize_or_zero().y, 0.0);
            trunk.spin -= way * TIPPING * uprightness * STEP_S;
            self.buckling
                .take_if(|_| !is_slipping && uprightness < 0.35 || self.age_s > BUCKLING_S);
        }
        for limb in &mut self.limbs {
            limb.velocity =
                (limb.velocity - Vec2::Y * GRAVITY * STEP_S).clamp_length_max(MAX_SPEED);
            limb.spin = (limb.spin * (1.0 - DRAG * STEP_S)).clamp(-MAX_SPIN, MAX_SPIN);
            limb.fly(STEP_S);
        }
        let (friction, tone) = if is_slipping { (SLIPPING, 0.0) } else { (FRICTION, HIP_TONE) };
        (0..PASSES).for_each(|_| self.correct(ground, friction, tone));
        self.limbs.iter_mut().for_each(|limb| limb.measure(STEP_S));

        let ends = self.limbs.iter().map(|limb| limb.centre + limb.lever(limb.half));
        let (since_s, before) = &mut self.moved;
        if before.is_empty() || ends.clone().zip(&*before).any(|(a, b)| a.distance(*b) > STILL) {
            *since_s = self.age_s;
            before.clear();
            before.extend(ends);
        }
        let is_falling = self.limbs[0].velocity.y < -2.0;
        if self.age_s - *since_s > STILL_S || self.age_s - self.woke_s > LONGEST_S && !is_falling {
            self.limbs.iter_mut().for_each(|limb| (limb.velocity, limb.spin) = (Vec2::ZERO, 0.0));
            self.resting_on = Some(self.tiles_around(ground));
        }
    }
}
