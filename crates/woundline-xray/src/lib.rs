//! A body's X-ray, from the front and the side, as plain marks that any painter can draw. Lengths
//! are in the picture's points, from its upper left corner with y down.
//! This crate is internal, and any release may change it.

#![expect(missing_docs, reason = "its items are public only so that the programs can share them")]

mod palette;
mod solids;
#[cfg(test)]
mod tests;
mod tracks;

use woundline::{PartId, Solid, SolidKind, SourceKind, TrackInfo};
use woundline_core::math::{Vec2, Vec3, vec2};
use woundline_net::BodyView;

pub use palette::{Colour, FILM, LABEL, TRACK};
use solids::Shadow;

/// The height of the text in a [`Mark`].
pub const TEXT_SIZE: f32 = 11.0;
/// Around and between the views.
const MARGIN: f32 = 14.0;
/// For the views' titles, and for the key to the signs.
const ROW: f32 = 16.0;
const KEY_WIDTH: f32 = 206.0;
/// About the width of a letter, since there is no font to measure.
const LETTER: f32 = 6.0;

/// One thing to paint, over those before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A convex polygon.
    Shape {
        corners: Vec<[f32; 2]>,
        fill: Colour,
        rim: Colour,
        rim_width: f32,
    },
    Line {
        points: Vec<[f32; 2]>,
        colour: Colour,
        width: f32,
    },
    Text {
        centre: [f32; 2],
        text: String,
        colour: Colour,
    },
}

impl Mark {
    fn shape(corners: Vec<[f32; 2]>, fill: Colour, rim: Colour, rim_width: f32) -> Self {
        Self::Shape { corners, fill, rim, rim_width }
    }

    fn label(centre: Vec2, text: &str) -> Self {
        Self::Text { centre: centre.into(), text: text.to_owned(), colour: LABEL }
    }
}

/// One direction from which the body is seen, and its place in the picture.
struct View {
    /// The direction in the creature's frame that points right.
    right: Vec3,
    /// Where the point between its feet is.
    origin: Vec2,
    /// Points to the metre.
    scale: f32,
    /// The corners of the room that it has, with half of each margin.
    area: [Vec2; 2],
}

impl View {
    fn vector(&self, vector: Vec3) -> Vec2 {
        vec2(vector.dot(self.right), -vector.y) * self.scale
    }

    fn point(&self, point: [f32; 3]) -> Vec2 {
        self.origin + self.vector(point.into())
    }
}

/// The body stands as its anatomy was written, whatever its pose. From the front it is seen as in a
/// mirror, as its rig is, and from the side it faces right.
pub struct XRay<'a> {
    body: &'a BodyView,
    views: [View; 2],
    size: Vec2,
}

impl<'a> XRay<'a> {
    /// The largest that fits in `room`. It is `None` for a body without solids.
    pub fn new(body: &'a BodyView, room: [f32; 2]) -> Option<Self> {
        let corners = body.solids.iter().map(|solid| {
            let (from, to, radii) =
                (Vec3::from(solid.from), solid.to.into(), Vec3::from(solid.radii));
            [from.min(to) - radii, from.max(to) + radii]
        });
        let [low, high] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let (extent, borders) = (high - low, vec2(MARGIN * 4.0, MARGIN + ROW * 2.0));
        let both = vec2(extent.x + extent.z, extent.y);
        let scale = ((Vec2::from(room) - borders).max(Vec2::ONE) / both).min_element();
        let size = (both * scale + borders).max(Vec2::X * (KEY_WIDTH + MARGIN));

        let gap = (size.x - both.x * scale) / 4.0;
        let view = |right: Vec3, left: f32, least: f32, width: f32| View {
            right,
            origin: vec2(left - least * scale, MARGIN + high.y * scale),
            scale,
            area: [
                vec2(left - gap / 2.0, MARGIN / 2.0),
                vec2(left + width * scale + gap / 2.0, size.y - ROW * 2.0),
            ],
        };
        let views = [
            view(Vec3::X, gap, low.x, extent.x),
            view(Vec3::NEG_Z, gap * 3.0 + extent.x * scale, -high.z, extent.z),
        ];
        Some(Self { body, views, size })
    }

    pub fn size(&self) -> [f32; 2] {
        self.size.into()
    }

    /// What to paint on a background of [`FILM`]. The `selected` part gets a bright rim. If `only`
    /// gives the index of a track, the others are faint.
    pub fn marks(&self, selected: Option<PartId>, only: Option<usize>) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (view, title) in self.views.iter().zip(["front", "side"]) {
            solids::draw(self.body, view, &mut marks);
            let chosen = self.parts().filter(|(part, _)| Some(*part) == selected);
            marks.extend(chosen.map(|(_, solid)| {
                Mark::shape(
                    Shadow::of(solid, view).outline(),
                    palette::CLEAR,
                    palette::SELECTED,
                    1.2,
                )
            }));
            tracks::draw(&self.body.tracks, view, only, &mut marks);
            let [low, high] = view.area;
            marks.push(Mark::label(vec2(low.x.midpoint(high.x), high.y + ROW * 0.6), title));
        }
        let [low, high] = self.views[0].area;
        for (x, side) in [(low.x + 6.0, "L"), (high.x - 6.0, "R")] {
            marks.push(Mark::label(vec2(x, high.y + ROW * 0.6), side));
        }
        let mut at = vec2((self.size.x - KEY_WIDTH) / 2.0 + 4.0, self.size.y - ROW * 0.55);
        for (sign, meaning) in tracks::SIGNS.into_iter().filter(|_| !self.body.tracks.is_empty()) {
            sign.draw(at, Vec2::X, TRACK, &mut marks);
            marks.push(Mark::label(
                at + Vec2::X * (8.5 + meaning.len() as f32 * LETTER / 2.0),
                meaning,
            ));
            at.x += 22.0 + meaning.len() as f32 * LETTER;
        }
        marks
    }

    /// The smallest part or organ under a point.
    pub fn part_at(&self, point: [f32; 2]) -> Option<PartId> {
        let shadows = self.parts().flat_map(|(part, solid)| {
            self.views.each_ref().map(|view| (part, Shadow::of(solid, view)))
        });
        let under = shadows.filter(|(_, shadow)| shadow.contains(point.into()));
        under.min_by(|a, b| a.1.area().total_cmp(&b.1.area())).map(|(part, _)| part)
    }

    fn parts(&self) -> impl Iterator<Item = (PartId, &Solid)> {
        let solids = self.body.solids.iter();
        solids
            .filter(|solid| matches!(solid.kind, SolidKind::Part | SolidKind::Organ))
            .filter_map(|solid| Some((solids::part_of(self.body, solid)?.info.part.id, solid)))
    }
}

/// A track's sentence: "rifle #3 entered the torso, crossed the heart, came out (410 J)".
pub fn caption(track: &TrackInfo) -> String {
    let source = &track.source;
    let what = match (source.weapon.as_str(), source.burst) {
        ("", None) => String::from("a blow"),
        ("", Some(burst)) => format!("burst #{burst}"),
        (weapon, None) => weapon.to_owned(),
        (weapon, Some(burst)) => format!("{weapon} #{burst}"),
    };
    let shard = if source.kind == SourceKind::Shard { "a shard of " } else { "" };
    // The space does not break, so that the unit stays on its number's line.
    let energy = (track.energy_j >= 0.5).then(|| format!(" ({:.0}\u{a0}J)", track.energy_j));
    format!("{shard}{what} {track}{}", energy.unwrap_or_default())
}
