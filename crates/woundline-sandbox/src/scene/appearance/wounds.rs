//! Wounds, stumps and dressings on a part.

use woundline::{Solid, WoundInfo, WoundKind};
use woundline_core::{
    math::{Vec2, Vec3, vec2},
    random::Random,
};
use woundline_net::PartView;

use super::{Colour, STEEL, Shape, flat, limb, side_of};

const LINEN: Colour = [244, 240, 228];
const RAW: Colour = [168, 18, 22];

/// More would not fit on a limb.
const MAX_WOUNDS_SHOWN: usize = 6;

/// A stripe across a part. `along` is its distance from the middle, as a share of the length.
fn band(shape: &Shape, along: f32, width: f32) -> Shape {
    Shape::block(shape.at(vec2(along, 0.0)), shape.axis(), vec2(width, shape.radius - 0.03), 0.03)
}

/// Where a point of a part's solid is on its outline, from -1 to 1 along and across. `is_long` says
/// that the outline's axis is the solid's, and not the picture's level.
fn share_of(place: [f32; 3], solid: &Solid, facing: Vec2, is_long: bool) -> Vec2 {
    let seen = |vector: Vec3| vec2(vector.x * facing.y - vector.z * facing.x, vector.y);
    let (from, to, [x, y, z]) = (Vec3::from(solid.from), Vec3::from(solid.to), solid.radii);
    let (half, radii) = (seen(to - from) / 2.0, vec2((x * facing.y).hypot(z * facing.x), y));
    let along = if is_long { half.normalize_or(Vec2::Y) } else { Vec2::X };
    let offset = seen(Vec3::from(place) - from.midpoint(to));
    let share = |way: Vec2| offset.dot(way) / (half.dot(way).abs() + (way * radii).length());
    // Kept off the very edge, where half of the mark would hang in the air.
    vec2(share(along), share(along.perp())).clamp_length_max(1.0) * 0.8
}

/// A wound that has no place, or whose part has no `solid`, is put somewhere that stays the same.
pub(super) fn draw(
    part: &PartView,
    shape: &Shape,
    solid: Option<&Solid>,
    facing: Vec2,
    into: &mut Vec<Shape>,
) {
    let mut random = Random::new(part.info.part.id.index().into(), 0, 0);
    let (stumps, others): (Vec<&WoundInfo>, Vec<&WoundInfo>) =
        part.wounds.iter().partition(|wound| wound.kind == WoundKind::Stump);
    for wound in others
        .iter()
        .filter(|wound| {
            !matches!(
                wound.kind,
                WoundKind::Internal
                    | WoundKind::Fracture
                    | WoundKind::Spinal
                    | WoundKind::Pneumothorax
            )
        })
        .take(MAX_WOUNDS_SHOWN)
    {
        let anywhere = vec2(random.between([-0.6, 0.6]), random.between([-0.45, 0.45]));
        let share = wound
            .place
            .zip(solid)
            .map_or(anywhere, |(place, solid)| share_of(place, solid, facing, shape.is_line()));
        let (point, size) =
            (shape.at(share), (0.03 + wound.size.sqrt() * 0.008).min(shape.radius * 0.45));
        let slant = Vec2::from_angle(random.between([0.0, 3.0])) * size * 1.5;
        into.push(match wound.kind {
            _ if wound.dressed => limb(band(shape, share.x, 0.06), LINEN),
            WoundKind::Cut => {
                flat(Shape::line(point - slant, point + slant, size * 0.4), [70, 4, 8])
            }
            WoundKind::Burn => flat(Shape::disc(point, size), [40, 26, 22]),
            WoundKind::Embedded => limb(Shape::line(point, point + slant * 2.0, 0.015), STEEL),
            _ => flat(Shape::disc(point, size), [62, 2, 6]),
        });
    }
    if others.iter().any(|wound| wound.kind == WoundKind::Fracture && wound.dressed) {
        into.push(limb(
            Shape::line(shape.at(vec2(-0.7, 0.0)), shape.at(vec2(0.7, 0.0)), 0.04),
            [190, 150, 96],
        ));
    }
    if part.info.tourniquet {
        into.push(limb(band(shape, -0.55, 0.02), [250, 120, 20]));
    }
    for stump in stumps {
        let Some(missing) = stump.stump_of.filter(|name| {
            !["brain", "heart", "lung", "eye"].iter().any(|organ| name.contains(organ))
        }) else {
            continue;
        };
        let (point, size) = (stump_point(part, shape, &missing, facing), shape.radius.min(0.17));
        into.push(limb(
            Shape::disc(point, size),
            if stump.dressed || stump.tied { LINEN } else { RAW },
        ));
        into.push(flat(Shape::disc(point, size * 0.3), [214, 200, 180]));
    }
}

/// Where a missing part was joined on.
fn stump_point(part: &PartView, shape: &Shape, missing: &str, facing: Vec2) -> Vec2 {
    let side = -side_of(missing) * facing.y;
    shape.at(match missing.split('_').next() {
        _ if part.info.parent.is_some() || part.info.part.name != "torso" => vec2(0.9, 0.0),
        Some("leg") => vec2(-0.88, side * 0.5),
        Some("arm") => vec2(0.62, side),
        _ => vec2(1.0, 0.0),
    })
}
