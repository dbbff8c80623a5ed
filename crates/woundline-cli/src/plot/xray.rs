//! Drawing a body's X-ray as SVG. Plotters rounds to whole pixels, which is too coarse for an artery,
//! so this writes its own elements.

use woundline_net::BodyView;
use woundline_xray::{self as xray, Colour, Mark, XRay};

use crate::chart::{Section, WIDTH};

/// The most that the picture takes up.
const ROOM: [f32; 2] = [600.0, 620.0];
const MARGIN: f32 = 12.0;
const TITLE_HEIGHT: f32 = 34.0;
const LINE_HEIGHT: f32 = 18.0;
/// An overestimate of the width of a sentence's letters, since there is no font to measure.
const LETTER_WIDTH: f32 = 7.0;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn paint(attribute: &str, [red, green, blue, opacity]: Colour) -> String {
    let opacity = f32::from(opacity) / 255.0;
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}" {attribute}-opacity="{opacity:.2}""##)
}

fn element(mark: &Mark) -> String {
    let list = |points: &[[f32; 2]]| {
        Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1},{y:.1}"))).join(" ")
    };
    match mark {
        Mark::Shape { corners, fill, rim, rim_width } => format!(
            r#"<polygon points="{}" {} {} stroke-width="{rim_width:.1}"/>"#,
            list(corners),
            paint("fill", *fill),
            paint("stroke", *rim)
        ),
        Mark::Line { points, colour, width } => format!(
            r#"<polyline points="{}" fill="none" {} stroke-width="{width:.1}"/>"#,
            list(points),
            paint("stroke", *colour)
        ),
        // A dark edge, drawn under the letters, keeps them legible over a bone.
        Mark::Text { centre: [x, y], text, colour } => format!(
            r#"<text x="{x:.1}" y="{y:.1}" dy="0.35em" {} {} stroke-width="3" paint-order="stroke">{}</text>"#,
            paint("fill", *colour),
            paint("stroke", xray::FILM),
            escaped(text)
        ),
    }
}

/// Breaks a sentence between words.
fn wrapped(sentence: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < letters)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A body's X-ray, with the sentence of each track beside it. It is `None` for a body that has no
/// tracks, or no solids to draw them on.
pub(super) fn section(body: &BodyView) -> Option<Section> {
    let xray = XRay::new(body, ROOM).filter(|_| !body.tracks.is_empty())?;
    let ([film_width, film_height], size) = (xray.size(), xray::TEXT_SIZE);
    let mut elements = vec![
        format!(
            r#"<text x="{MARGIN}" y="22" font-size="17">{}: X-ray</text>"#,
            escaped(&body.vitals.name)
        ),
        format!(
            r#"<g transform="translate({MARGIN} {TITLE_HEIGHT})" font-size="{size}" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!(
            r#"<rect width="{film_width:.0}" height="{film_height:.0}" rx="6" {}/>"#,
            paint("fill", xray::FILM)
        ),
    ];
    elements.extend(xray.marks(None, None).iter().map(element));
    elements.push(String::from(r##"</g><g font-size="13" fill="#464646">"##));

    let (left, mut y) = (film_width + MARGIN + 48.0, TITLE_HEIGHT);
    let letters = ((WIDTH as f32 - left - MARGIN) / LETTER_WIDTH) as usize;
    for (number, track) in (1..).zip(&body.tracks) {
        elements.push(format!(
            r#"<text x="{:.0}" y="{:.0}" text-anchor="end" font-weight="bold">{number}</text>"#,
            left - 10.0,
            y + LINE_HEIGHT
        ));
        for line in wrapped(&format!("At {:.1} s, {}", track.at_s, xray::caption(track)), letters) {
            y += LINE_HEIGHT;
            elements.push(format!(r#"<text x="{left:.0}" y="{y:.0}">{} </text>"#, escaped(&line)));
        }
        y += LINE_HEIGHT / 3.0;
    }
    elements.push(String::from("</g>"));
    let height = (y as u32).max((TITLE_HEIGHT + film_height) as u32) + 2 * MARGIN as u32;
    Some(Section { height, elements: elements.join("\n") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_label_stays_text() {
        let label = Mark::Text { centre: [0.0; 2], text: "<a>&".into(), colour: xray::LABEL };
        assert!(element(&label).ends_with(">&lt;a&gt;&amp;</text>"));
    }
}
