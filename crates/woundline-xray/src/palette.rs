//! The X-ray's colours.

use woundline::SolidKind;

/// Red, green, blue and opacity, not premultiplied.
pub type Colour = [u8; 4];

/// What an X-ray is drawn on.
pub const FILM: Colour = [7, 12, 22, 255];
pub const LABEL: Colour = [132, 152, 178, 255];
pub const TRACK: Colour = [255, 244, 150, 255];
pub(crate) const CLEAR: Colour = [0; 4];
/// The rim of a part that is missing.
pub(crate) const GHOST: Colour = [132, 152, 178, 70];
pub(crate) const SELECTED: Colour = [240, 246, 255, 235];

const HURT: Colour = [255, 178, 64, 255];
pub(crate) const RUINED: Colour = [255, 58, 48, 255];

pub(crate) fn faded([red, green, blue, opacity]: Colour, share: f32) -> Colour {
    [red, green, blue, (f32::from(opacity) * share) as u8]
}

/// The fill and the rim of a solid. Whatever is whole is cold and whatever is hurt is warm, by its
/// `harm` from 0 to 1.
pub(crate) fn of_solid(kind: SolidKind, harm: f32) -> [Colour; 2] {
    let (whole, fill, rim) = match kind {
        SolidKind::Part => ([70, 140, 215, 255], 0.2, 0.65),
        SolidKind::Organ => ([84, 196, 214, 255], 0.3, 0.7),
        SolidKind::Artery => ([196, 120, 214, 255], 0.7, 0.5),
        SolidKind::Bone | SolidKind::Spine => ([218, 232, 248, 255], 0.6, 0.7),
        _ => ([104, 132, 226, 255], 0.3, 0.6),
    };
    if harm <= 0.0 {
        return [faded(whole, fill), faded(whole, rim)];
    }
    let warm = mixed(HURT, RUINED, harm.sqrt());
    match kind {
        // Flesh warms slowly and stays faint, so that what is hurt inside it shows.
        SolidKind::Part => [faded(mixed(whole, warm, harm.sqrt()), fill), faded(warm, rim)],
        SolidKind::Organ | SolidKind::Viscera => [faded(warm, 0.5), warm],
        _ => [faded(warm, 0.9), warm],
    }
}

fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|each| {
        let [from, to] = [from[each], to[each]].map(f32::from);
        (from + (to - from) * share) as u8
    })
}
