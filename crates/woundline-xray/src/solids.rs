//! The flesh, bones and organs of an X-ray.

use std::f32::consts::PI;

use woundline::{Name, Solid, SolidKind, WoundKind};
use woundline_core::math::{self, Vec2, Vec3, vec2};
use woundline_net::{BodyView, PartView};

use super::{
    Mark, View,
    palette::{self, CLEAR, FILM, GHOST, RUINED, faded},
};

/// The corners in each round end of an outline.
const CORNERS: u16 = 18;
/// More would be too fine to see.
const MAX_BARS: usize = 48;

/// An ellipse that is swept along a line, in the picture.
#[derive(Clone, Copy)]
pub(crate) struct Shadow {
    from: Vec2,
    to: Vec2,
    radii: Vec2,
}

impl Shadow {
    pub(crate) fn of(solid: &Solid, view: &View) -> Self {
        // The finest artery still shows.
        let radii = view.vector(solid.radii.into()).abs().max(Vec2::splat(0.35));
        Self { from: view.point(solid.from), to: view.point(solid.to), radii }
    }

    /// Its corners, clockwise on the screen.
    pub(crate) fn outline(&self) -> Vec<[f32; 2]> {
        let axis = ((self.to - self.from) / self.radii).normalize_or(Vec2::X);
        let end = |(centre, out): (Vec2, Vec2)| {
            (0..=CORNERS).map(move |corner| {
                let angle = (f32::from(corner) / f32::from(CORNERS) - 0.5) * PI;
                centre + out.rotate(math::direction(angle)) * self.radii
            })
        };
        let mut corners =
            Vec::from_iter([(self.to, axis), (self.from, -axis)].into_iter().flat_map(end));
        corners.dedup_by(|a, b| a.distance(*b) < 0.05);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < 0.05 {
            corners.pop();
        }
        corners.into_iter().map(Into::into).collect()
    }

    pub(crate) fn area(&self) -> f32 {
        self.radii.x * self.radii.y * PI
            + self.from.distance(self.to) * self.radii.min_element() * 2.0
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let (offset, axis) = ((point - self.from) / self.radii, (self.to - self.from) / self.radii);
        let along = offset.dot(axis) / math::max(axis.length_squared(), 1e-9);
        offset.distance(axis * along.clamp(0.0, 1.0)) <= 1.0
    }

    /// Its left and right edges at a height.
    fn edges_at(&self, y: f32) -> Option<[f32; 2]> {
        let corners = self.outline();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossings = sides
            .filter(|(a, b)| (a[1] < y) != (b[1] < y))
            .map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
        crossings.map(|x| [x, x]).reduce(|a, b| [math::min(a[0], b[0]), math::max(a[1], b[1])])
    }
}

/// The part that a solid is, or for a structure the part that it is in. `None` if that is missing.
pub(crate) fn part_of<'a>(body: &'a BodyView, solid: &Solid) -> Option<&'a PartView> {
    let name = if solid.kind == SolidKind::Organ { solid.name } else { solid.part };
    body.parts.iter().find(|part| part.info.part.name == name)
}

/// From 0 to 1. A structure holds no damage, so it goes by the wounds in it.
fn harm(body: &BodyView, solid: &Solid, part: &PartView) -> f32 {
    if matches!(solid.kind, SolidKind::Part | SolidKind::Organ) {
        return math::min(part.info.damage / math::max(part.info.destroyed_at, 1e-6), 1.0);
    }
    let distance = |solid: &Solid, place: [f32; 3]| {
        Vec3::from(solid.from).midpoint(solid.to.into()).distance(place.into())
    };
    // Of two kidneys, a wound is in the nearer.
    let is_nearest = |place: [f32; 3]| {
        let mut alike =
            body.solids.iter().filter(|it| (it.name, it.part) == (solid.name, solid.part));
        alike.all(|other| distance(other, place) >= distance(solid, place))
    };
    let own = (part.wounds.iter())
        .filter(|wound| wound.structure == Some(solid.name) && wound.place.is_none_or(is_nearest));
    let each = own.map(|wound| match wound.kind {
        WoundKind::Arterial | WoundKind::Spinal => 1.0,
        _ => wound.size / 100.0,
    });
    math::min(each.sum(), 1.0)
}

/// Whether a limb lies across the organs in this view, as an arm does from the side.
fn veils_the_trunk(body: &BodyView, part: Name, view: &View) -> bool {
    let own = body.solids.iter().find(|solid| solid.kind == SolidKind::Part && solid.name == part);
    body.solids.first().zip(own).is_some_and(|(trunk, own)| {
        let Shadow { from, to, .. } = Shadow::of(own, view);
        let is_slender = Vec3::from(own.from).distance(own.to.into()) > own.radii[0] * 4.0;
        trunk.name != part && is_slender && Shadow::of(trunk, view).contains(from.midpoint(to))
    })
}

pub(crate) fn draw(body: &BodyView, view: &View, marks: &mut Vec<Mark>) {
    let mut solids = Vec::from_iter(body.solids.iter());
    // Of a pair that overlap from the side, the one that is hurt goes on top.
    solids.sort_by_cached_key(|solid| {
        part_of(body, solid).is_none_or(|part| harm(body, solid, part) > 0.0)
    });
    solids.sort_by_key(|solid| match solid.kind {
        SolidKind::Part => 0,
        SolidKind::Organ => 3,
        SolidKind::Artery => 5,
        SolidKind::Bone if solid.slats_m.is_some() => 4,
        SolidKind::Bone | SolidKind::Spine => 1,
        _ => 2,
    });
    for solid in solids {
        let shadow = Shadow::of(solid, view);
        let Some(part) = part_of(body, solid) else {
            let has_host = body.parts.iter().any(|part| part.info.part.name == solid.part);
            marks.extend(match solid.kind {
                // An organ that is gone leaves a hole.
                SolidKind::Organ if has_host => {
                    Some(Mark::shape(shadow.outline(), faded(FILM, 0.7), RUINED, 1.2))
                }
                SolidKind::Part => Some(Mark::shape(shadow.outline(), CLEAR, GHOST, 1.0)),
                _ => None,
            });
            continue;
        };
        let strength = if veils_the_trunk(body, solid.part, view) { 0.35 } else { 1.0 };
        let [fill, rim] = palette::of_solid(solid.kind, harm(body, solid, part))
            .map(|each| faded(each, strength));
        match (solid.kind, solid.slats_m, solid.shell_m) {
            (_, Some(slat_m), _) => slats(body, solid, view, slat_m, marks),
            (_, _, Some(shell_m)) => {
                let width = math::max(shell_m * view.scale, 1.0);
                let radii = (shadow.radii - width / 2.0).max(Vec2::splat(0.35));
                let outline = Shadow { radii, ..shadow }.outline();
                marks.push(Mark::shape(outline, faded(fill, 0.15), faded(rim, 0.8), width));
            }
            (SolidKind::Spine, ..) => {
                let each = vertebrae(shadow).map(|each| each.outline());
                marks
                    .extend(each.map(|outline| Mark::shape(outline, faded(fill, 0.8), CLEAR, 0.0)));
            }
            (SolidKind::Bone, ..) => {
                marks.extend(
                    long_bone(shadow).map(|each| Mark::shape(each.outline(), fill, CLEAR, 0.0)),
                );
            }
            _ => marks.push(Mark::shape(shadow.outline(), fill, rim, 0.9)),
        }
    }
}

/// A shaft, with a knob at each end if it is slender.
fn long_bone(shaft: Shadow) -> impl Iterator<Item = Shadow> {
    let is_slender = shaft.from.distance(shaft.to) > shaft.radii.max_element() * 8.0;
    let knobs =
        [shaft.from, shaft.to].map(|end| Shadow { from: end, to: end, radii: shaft.radii * 1.7 });
    [shaft].into_iter().chain(knobs.into_iter().filter(move |_| is_slender))
}

fn vertebrae(spine: Shadow) -> impl Iterator<Item = Shadow> {
    let (along, radius) = (spine.to - spine.from, spine.radii.min_element());
    let gaps = ((along.length() / radius / 1.6) as usize).clamp(1, MAX_BARS);
    let across = along.normalize_or(Vec2::Y).perp() * radius * 0.45;
    (0..=gaps).map(move |index| {
        let centre = spine.from + along * index as f32 / gaps as f32;
        Shadow { from: centre - across, to: centre + across, radii: spine.radii * 0.62 }
    })
}

/// Level bars, at the heights at which a blow meets them. Only those that were broken are warm.
fn slats(body: &BodyView, solid: &Solid, view: &View, slat_m: f32, marks: &mut Vec<Mark>) {
    let shadow = Shadow::of(solid, view);
    let [low, high] = [
        math::min(solid.from[1], solid.to[1]) - solid.radii[1],
        math::max(solid.from[1], solid.to[1]) + solid.radii[1],
    ];
    let wounds = part_of(body, solid).into_iter().flat_map(|part| &part.wounds);
    let breaks = wounds.filter(|wound| wound.structure == Some(solid.name));
    let first = (low / slat_m / 2.0).floor();
    let middles = (0..MAX_BARS).map(|bar| ((first + bar as f32) * 2.0 + 0.5) * slat_m);
    for height in middles.take_while(|height| *height < high) {
        let y = view.point([0.0, height, 0.0]).y;
        let Some([left, right]) = shadow.edges_at(y) else { continue };
        let is_broken = (breaks.clone())
            .any(|wound| wound.place.is_none_or(|place| (place[1] - height).abs() <= slat_m));
        let [fill, _] = palette::of_solid(solid.kind, if is_broken { 0.2 } else { 0.0 });
        // Bowed, as a ring looks from a little above.
        let bow = math::min((right - left) * 0.08, slat_m * view.scale * 1.5);
        let points = (0..=12_u8).map(|step| {
            let across = math::direction(f32::from(step) / 12.0 * PI);
            vec2(left.midpoint(right) + across.x * (right - left) / 2.0, y + (across.y - 0.5) * bow)
        });
        marks.push(Mark::Line {
            points: points.map(Into::into).collect(),
            colour: faded(fill, if is_broken { 1.0 } else { 0.5 }),
            width: slat_m * view.scale * 0.7,
        });
    }
}
