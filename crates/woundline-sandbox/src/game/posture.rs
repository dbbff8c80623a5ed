//! Creatures that nobody steers: they drop onto the ground, and lie down when they cannot stand.
//!
//! A part's tag holds its posture, so that saves, rewinds and clients all know it.

use std::collections::BTreeMap;

use woundline::{BodyId, Event, EventKind, Geometry, Result, Vitals, World};
use woundline_core::math::{Vec2, vec2};
use woundline_host::play::player::{GRAVITY, MAX_FALL_SPEED};

/// The tag of a lying part. Its lowest byte holds the angle in degrees.
const LYING_TAG: u64 = u64::from_be_bytes(*b"lying\0\0\0");
/// Stored in place of the angle, for a slumped creature.
const SLUMPED: i8 = i8::MAX;
/// The height of a lying creature's spine, in tiles.
const SPINE: f32 = 0.36;
const STANCE: Vec2 = vec2(0.9, 0.2);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Posture {
    /// Anticlockwise from upright, in radians.
    pub(crate) angle: f32,
    /// From 0 to 1. A wide creature sinks onto its belly, and does not tip over.
    pub(crate) slump: f32,
}

pub(crate) fn is_down(vitals: &Vitals) -> bool {
    !vitals.conscious || vitals.walking_speed < 0.05
}

/// The body that an event pushes, and how far to the right.
pub(crate) fn push_of(event: &Event) -> Option<(BodyId, f32)> {
    let EventKind::Hit { hit, part, .. } = &event.kind else { return None };
    Some(((*part)?.body?, hit.direction[0]))
}

/// The tiles from a creature's feet down to the ground, if that is within `reach`.
pub(crate) fn gap_below(world: &World, feet: [f32; 2], reach: f32) -> Option<f32> {
    let terrain = world.terrain().ok()?;
    let (size, fall) = (STANCE * terrain.tile_size(), [0.0, -reach * terrain.tile_size()]);
    let cast = terrain.cast_box([feet[0], feet[1] + size.y / 2.0], size.into(), fall).ok()??;
    Some(cast.fraction * reach).map(|gap| if gap < 1e-3 { 0.0 } else { gap })
}

impl Posture {
    fn of_degrees(degrees: i8) -> Self {
        match degrees {
            SLUMPED => Self { angle: 0.0, slump: 1.0 },
            _ => Self { angle: f32::from(degrees).to_radians(), slump: 0.0 },
        }
    }

    pub(crate) fn of_tag(tag: u64) -> Self {
        Self::of_degrees(if tag & !0xff == LYING_TAG { tag as i8 } else { 0 })
    }

    fn tag(self) -> u64 {
        let degrees =
            if self.slump > 0.0 { SLUMPED } else { self.angle.to_degrees().round() as i8 };
        if degrees == 0 { 0 } else { LYING_TAG | u64::from(degrees as u8) }
    }

    /// Picks how a creature with these upright bounds lies here. It tips over as far as there is
    /// room, and prefers the right if `pushed` is above 0.
    pub(crate) fn lying(
        world: &World,
        feet: [f32; 2],
        bounds: Option<[Vec2; 2]>,
        pushed: f32,
    ) -> Self {
        let Some([_, high]) = bounds.filter(|[low, high]| high.y > (high.x - low.x) * 1.3) else {
            return Self::of_degrees(SLUMPED);
        };
        let is_clear = |degrees: &i8| {
            let Ok(terrain) = world.terrain() else { return degrees.abs() <= 90 };
            let [from, to] = [0.0, high.y - 0.3].map(|height| {
                let along = Self::of_degrees(*degrees).apply(Vec2::Y * height) + Vec2::Y * 0.02;
                (Vec2::from(feet) + along * terrain.tile_size()).into()
            });
            terrain.cast_ray(from, to).is_ok_and(|cast| cast.is_none())
        };
        let farthest = |side: i8| {
            (1..=11).map(|step| step * 10 * side).take_while(is_clear).last().unwrap_or(0)
        };
        let side = if pushed > 0.0 { -1 } else { 1 };
        let (favoured, other) = (farthest(side), farthest(-side));
        let degrees =
            if other.abs() - favoured.abs() > 30 && pushed.abs() <= 1.0 { other } else { favoured };
        Self::of_degrees(if degrees.abs() < 20 { SLUMPED } else { degrees })
    }

    fn stretch(self) -> Vec2 {
        vec2(1.0 - 0.55 * self.angle.sin().abs(), 1.0 - 0.5 * self.slump)
    }

    /// Where a point of the upright creature goes, in tiles from its feet.
    pub(crate) fn apply(self, point: Vec2) -> Vec2 {
        Vec2::from_angle(self.angle).rotate(point * self.stretch())
            + Vec2::Y * SPINE * self.angle.sin().abs()
    }

    pub(crate) fn undo(self, point: Vec2) -> Vec2 {
        Vec2::from_angle(-self.angle).rotate(point - Vec2::Y * SPINE * self.angle.sin().abs())
            / self.stretch()
    }
}

#[derive(Clone, Default)]
pub(super) struct IdleBodies {
    /// In tiles a second.
    falling: BTreeMap<BodyId, f32>,
    pushed: BTreeMap<BodyId, f32>,
}

impl IdleBodies {
    pub(super) fn on_event(&mut self, event: &Event) {
        self.pushed.extend(push_of(event));
    }

    /// Drops and poses the bodies. The `steered` ones are only posed, since `Player` makes them
    /// fall.
    pub(super) fn step(&mut self, world: &mut World, steered: &[BodyId]) -> Result<()> {
        let (Ok(bodies), Ok(terrain)) = (world.bodies(), world.terrain()) else { return Ok(()) };
        let (bodies, tile, bottom) =
            (Vec::from_iter(bodies.bodies()), terrain.tile_size(), terrain.origin()[1]);
        let (seconds, before) =
            (1.0 / world.settings().tick_rate() as f32, std::mem::take(&mut self.falling));
        self.pushed.retain(|body, _| bodies.contains(body));
        for body in bodies {
            let [x, y] = world.body_position(body)?;
            let speed = (before.get(&body).unwrap_or(&0.0) + GRAVITY * seconds).min(MAX_FALL_SPEED);
            let fall = gap_below(world, [x, y], speed * seconds).unwrap_or(speed * seconds);
            let feet = [x, (y - fall * tile).max(bottom.min(y))];
            if feet[1] != y && !steered.contains(&body) {
                self.falling.insert(body, speed);
                world.move_body(body, feet)?;
            }
            self.pose(world, body, tile, before.contains_key(&body))?;
        }
        Ok(())
    }

    fn pose(&self, world: &mut World, body: BodyId, tile: f32, has_moved: bool) -> Result<()> {
        let (bodies, feet) = (world.bodies()?, world.body_position(body)?);
        let mut parts = Vec::new();
        for part in bodies.parts(body)? {
            // A save from another game may use the tag for something else, and such a part is left
            // alone.
            let tag = bodies.part(part)?.part.tag;
            if let Some(shape) =
                world.part_geometry(part)?.filter(|_| Posture::of_tag(tag).tag() == tag)
            {
                let from_feet = shape.transformed(1.0 / tile, feet.map(|each| -each / tile));
                parts.push((part, Posture::of_tag(tag), from_feet));
            }
        }
        let Some(&(_, now, _)) = parts.first() else { return Ok(()) };
        let wanted = match is_down(&bodies.vitals(body)?) {
            false => Posture::default(),
            true if now != Posture::default() && !has_moved => now,
            true => {
                let upright = parts.iter().filter_map(|(_, current, shape)| {
                    reposed(*shape, *current, Posture::default()).bounds().ok()
                });
                let bounds = upright
                    .map(|corners| corners.map(Vec2::from))
                    .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
                let pushed = self.pushed.get(&body).copied().unwrap_or(0.0);
                Posture::lying(
                    world,
                    feet,
                    bounds,
                    if now.angle == 0.0 { pushed } else { now.angle * -1e3 },
                )
            }
        };
        for (part, current, shape) in parts.into_iter().filter(|(_, current, _)| *current != wanted)
        {
            world.pose_part(part, reposed(shape, current, wanted).transformed(tile, [0.0; 2]))?;
            world.set_part_tag(part, wanted.tag())?;
        }
        Ok(())
    }
}

fn reposed(shape: Geometry, old: Posture, new: Posture) -> Geometry {
    let map = |point: [f32; 2]| new.apply(old.undo(point.into())).into();
    match shape {
        Geometry::Circle { centre, radius } => Geometry::Circle { centre: map(centre), radius },
        Geometry::Capsule { from, to, radius } => {
            Geometry::Capsule { from: map(from), to: map(to), radius }
        }
        Geometry::Box { centre, size, angle } => {
            Geometry::Box { centre: map(centre), size, angle: angle + new.angle - old.angle }
        }
        other => other,
    }
}
