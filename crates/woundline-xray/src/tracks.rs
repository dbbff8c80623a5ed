//! The tracks on an X-ray: a line for each, with a sign at either end and a number.

use std::f32::consts::TAU;

use woundline::{TrackEnd, TrackInfo};
use woundline_core::math::{self, Vec2};

use super::{
    Mark, View,
    palette::{CLEAR, Colour, FILM, TRACK, faded},
};

/// The radius of a sign, and the least distance between two numbers.
const SIGN: f32 = 3.2;
const NUMBER_ROOM: f32 = 12.0;

/// What marks an end of a track.
#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Entry,
    Exit,
    Lodged,
    Stopped,
}

pub(crate) const SIGNS: [(Sign, &str); 4] = [
    (Sign::Entry, "entry"),
    (Sign::Exit, "exit"),
    (Sign::Lodged, "lodged"),
    (Sign::Stopped, "armour"),
];

impl Sign {
    /// `way` is the track's direction, with a length of 1.
    pub(crate) fn draw(self, at: Vec2, way: Vec2, colour: Colour, marks: &mut Vec<Mark>) {
        let polygon = |corners: u8, radius: f32| {
            let corner = |each: u8| math::direction(f32::from(each) / f32::from(corners) * TAU);
            Vec::from_iter((0..corners).map(|each| (at + way.rotate(corner(each)) * radius).into()))
        };
        let casing = faded(FILM, f32::from(colour[3]) / 300.0);
        match self {
            Self::Entry => marks.extend([
                Mark::shape(polygon(16, SIGN), CLEAR, casing, 3.0),
                Mark::shape(polygon(16, SIGN), CLEAR, colour, 1.3),
            ]),
            Self::Exit => marks.push(Mark::shape(polygon(3, SIGN * 1.55), colour, casing, 0.8)),
            Self::Lodged => marks.push(Mark::shape(polygon(16, SIGN * 0.85), colour, casing, 0.8)),
            Self::Stopped => marks.extend([Vec2::ONE, Vec2::ONE.perp()].map(|arm| Mark::Line {
                points: vec![(at - arm * SIGN).into(), (at + arm * SIGN).into()],
                colour,
                width: 1.6,
            })),
        }
    }
}

/// With `only`, the other tracks are faint.
pub(crate) fn draw(tracks: &[TrackInfo], view: &View, only: Option<usize>, marks: &mut Vec<Mark>) {
    let (mut numbers, mut labels) = (Vec::new(), Vec::new());
    let strongest = tracks.iter().fold(1e-6, |most, track| math::max(most, track.energy_j));
    for (index, track) in tracks.iter().enumerate() {
        let lines = Vec::from_iter(track.lines.iter().map(|line| line.map(|end| view.point(end))));
        let (Some(&[entry, first_end]), Some(&[last_start, end])) = (lines.first(), lines.last())
        else {
            continue;
        };
        let is_faint = only.is_some_and(|only| only != index);
        let colour = faded(TRACK, if is_faint { 0.2 } else { 1.0 });
        let width = 1.0 + (track.energy_j / strongest).sqrt();
        for line in lines.iter().filter(|[from, to]| from.distance(*to) > 0.5) {
            let points = Vec::from_iter(line.map(Into::into));
            let casing = faded(FILM, if is_faint { 0.0 } else { 0.7 });
            marks.push(Mark::Line { points: points.clone(), colour: casing, width: width + 2.0 });
            marks.push(Mark::Line { points, colour, width });
        }
        let way = (end - last_start).normalize_or(Vec2::X);
        // Seen end on, a track is only its entry.
        let is_end_on = entry.distance(end) < SIGN;
        if track.end != TrackEnd::Stopped || lines.len() > 1 {
            Sign::Entry.draw(entry, Vec2::X, colour, marks);
        }
        match track.end {
            TrackEnd::Exited if !is_end_on => Sign::Exit.draw(end, way, colour, marks),
            TrackEnd::Stopped => Sign::Stopped.draw(last_start, way, colour, marks),
            TrackEnd::Lodged => Sign::Lodged.draw(end, way, colour, marks),
            _ => {}
        }
        if !is_faint {
            let back = if is_end_on { Vec2::NEG_X } else { (entry - first_end).normalize_or(-way) };
            let at = place_number(entry, back, &numbers, view);
            numbers.push(at);
            labels.push(Mark::Text { centre: at.into(), text: (index + 1).to_string(), colour });
        }
    }
    marks.extend(labels);
}

/// A place beside a track's entry, on the side that it came from unless another number is there.
fn place_number(entry: Vec2, back: Vec2, taken: &[Vec2], view: &View) -> Vec2 {
    let turns = [0.0, 0.9, -0.9, 1.8, -1.8, 3.1].map(math::direction);
    let mut places = [11.0, 20.0]
        .into_iter()
        .flat_map(|distance| turns.map(|turn| entry + turn.rotate(back) * distance))
        .map(|place| place.clamp(view.area[0], view.area[1]));
    let is_free = |place: &Vec2| taken.iter().all(|other| other.distance(*place) >= NUMBER_ROOM);
    places.find(is_free).unwrap_or(entry + back * 11.0)
}
