//! Where a creature goes in a level that names no place for it.

use woundline_ballistics::Level;
use woundline_core::{
    Result,
    math::{self, Vec3},
};

/// The room that a person needs above a floor, and to each side.
const HEIGHT_M: f32 = 1.8;
const ELBOW_ROOM_M: f32 = 0.6;

/// The places that are tried, in a spiral from the middle.
const TRIES: u32 = 256;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A point on a floor with room around it, as low and as near the middle as it can be. In a level
/// without such a floor, it is the middle of the bottom.
pub fn standing_place(level: &Level) -> Result<[f32; 3]> {
    let [low, high] = level.bounds().unwrap_or_default().map(Vec3::from);
    let (middle, reach) = (low.midpoint(high), (high - low) / 2.0);
    let mut best = (f32::MAX, middle.with_y(low.y));
    for number in 0..TRIES {
        let way = math::direction(number as f32 * GOLDEN_ANGLE) * (number as f32 / TRIES as f32);
        let offset = Vec3::new(way.x, 0.0, way.y) * reach;
        let cost = |height: f32| height + offset.length() / 2.0;
        if cost(low.y) < best.0
            && let Some(floor) =
                lowest_floor(level, (middle + offset).with_y(high.y + 0.01), low.y - 0.01)?
            && cost(floor.y) < best.0
            && has_room(level, floor)?
        {
            best = (cost(floor.y), floor);
        }
    }
    Ok(best.1.into())
}

/// The lowest surface under a point that has a person's height above it, so that it is no roof.
fn lowest_floor(level: &Level, mut from: Vec3, bottom: f32) -> Result<Option<Vec3>> {
    let mut floor = None;
    while from.y > bottom
        && let Some(surface) = level.cast_ray(from.into(), from.with_y(bottom).into())?
    {
        let point = Vec3::from(surface.point);
        if floor.is_none() || from.y - point.y >= HEIGHT_M {
            floor = Some(point);
        }
        from.y = point.y - 0.05;
    }
    Ok(floor)
}

/// The rays cross the place, so that they also meet a wall that stands right on it.
fn has_room(level: &Level, feet: Vec3) -> Result<bool> {
    for height in [0.3, 1.4] {
        for way in [Vec3::X, Vec3::Z].map(|axis| axis * ELBOW_ROOM_M) {
            let middle = feet + Vec3::Y * height;
            if level.cast_ray((middle - way).into(), (middle + way).into())?.is_some() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
