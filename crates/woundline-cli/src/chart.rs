//! Drawing vitals and events as SVG.

use std::io;

use plotters::{coord::Shift, prelude::*};
use woundline::{Name, Vitals};

pub(crate) const WIDTH: u32 = 1100;
const PANEL_HEIGHT: u32 = 340;
const LEGEND_WIDTH: u32 = 190;

/// Labels of events lie in rows above the curves.
const LANES: usize = 5;
const LANE_HEIGHT: i32 = 14;

/// An overestimate of the width of a label's letters, since there is no font to measure.
const LETTER_WIDTH: i32 = 6;

const INK: RGBColor = RGBColor(70, 70, 70);
const SEVERE: RGBColor = RGBColor(170, 20, 20);

/// Reads a curve's value from a body's vitals now and at first.
type Reading = fn(&Vitals, &Vitals) -> Option<f64>;

/// The colours are Okabe and Ito's, which people with any kind of colour vision can tell apart.
const CURVES: [(&str, RGBColor, Reading); 6] = [
    ("blood, % of full", RGBColor(213, 94, 0), |now, first| {
        Some(100.0 * now.blood_ml / first.blood_ml)
    }),
    ("pulse, a minute", RGBColor(0, 0, 0), |now, _| Some(now.heart_rate)),
    ("pressure, mmHg", RGBColor(0, 114, 178), |now, _| now.mean_pressure),
    ("output, % of rest", RGBColor(230, 159, 0), |now, first| {
        Some(100.0 * now.cardiac_output? / first.cardiac_output.filter(|rest| *rest > 0.0)?)
    }),
    ("saturation, %", RGBColor(0, 158, 115), |now, _| now.saturation),
    ("breaths, a minute", RGBColor(204, 121, 167), |now, _| now.breath_rate),
];

pub(crate) struct Mark {
    pub(crate) seconds: f64,
    pub(crate) label: String,
    pub(crate) severe: bool,
}

/// One body's readings and events.
pub(crate) struct BodyHistory {
    name: Name,
    first: Vitals,
    dead: bool,
    curves: [Vec<(f64, f64)>; CURVES.len()],
    pub(crate) marks: Vec<Mark>,
    /// Drawn under its curves.
    pub(crate) section: Option<Section>,
}

/// A part of the plot that is drawn elsewhere.
pub(crate) struct Section {
    pub(crate) height: u32,
    /// SVG elements, measured from its own upper left corner.
    pub(crate) elements: String,
}

impl BodyHistory {
    pub(crate) fn new(first: Vitals) -> Self {
        Self {
            name: first.name,
            first,
            dead: false,
            curves: Default::default(),
            marks: Vec::new(),
            section: None,
        }
    }

    pub(crate) fn add(&mut self, seconds: f64, vitals: &Vitals) {
        // The curves end at death.
        if std::mem::replace(&mut self.dead, !vitals.alive) {
            return;
        }
        for (curve, (_, _, read)) in self.curves.iter_mut().zip(CURVES) {
            let Some(value) = read(vitals, &self.first) else { continue };
            // A level stretch needs only its two ends.
            if matches!(curve.as_slice(), [.., before, last] if before.1 == value && last.1 == value)
            {
                curve.pop();
            }
            curve.push((seconds, value));
        }
    }
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

fn font(size: u32, colour: &RGBColor) -> TextStyle<'_> {
    // Plotters shrinks what it is asked for by this much.
    ("sans-serif", f64::from(size) * 1.24).into_font().color(colour)
}

pub(crate) fn draw(histories: &[BodyHistory], seconds: f64, note: &str) -> io::Result<String> {
    let height_of = |history: &BodyHistory| {
        PANEL_HEIGHT + history.section.as_ref().map_or(0, |section| section.height)
    };
    let height = histories.iter().map(height_of).sum::<u32>() + 30;
    let (mut svg, mut sections) = (String::new(), String::new());
    let mut fill = || -> Drawn {
        let root = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        root.fill(&WHITE)?;
        let mut top = 0;
        for history in histories {
            panel(&root.clone().shrink((0, top), (WIDTH, PANEL_HEIGHT)), history, seconds)?;
            sections.extend(history.section.iter().map(|Section { elements, .. }| {
                let y = top + PANEL_HEIGHT;
                format!("<g transform=\"translate(0 {y})\" font-family=\"sans-serif\">\n{elements}\n</g>\n")
            }));
            top += height_of(history);
        }
        root.draw_text(
            if histories.is_empty() { "This run had no bodies." } else { note },
            &font(13, &INK),
            (12, top as i32 + 8),
        )?;
        root.present()
    };
    fill().map_err(io::Error::other)?;
    svg.insert_str(svg.rfind("</svg>").unwrap_or(svg.len()), &sections);
    Ok(svg)
}

fn panel(area: &Area<'_>, history: &BodyHistory, seconds: f64) -> Drawn {
    let (unit, unit_s) = match seconds {
        ..180.0 => ("seconds", 1.0),
        ..10_800.0 => ("minutes", 60.0),
        ..259_200.0 => ("hours", 3600.0),
        _ => ("days", 86_400.0),
    };
    let highest = history
        .curves
        .iter()
        .flatten()
        .fold(100.0, |most, point| if point.1 > most { point.1 } else { most });
    area.draw_text(&history.name, &font(17, &BLACK), (12, 8))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(34 + LANES as i32 * LANE_HEIGHT)
        .margin_right(LEGEND_WIDTH)
        .x_label_area_size(42)
        .y_label_area_size(50)
        .build_cartesian_2d(
            0.0..if seconds > 0.0 { seconds / unit_s } else { 1.0 },
            0.0..highest * 1.08,
        )?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(232, 232, 232))
        .label_style(font(12, &INK))
        .y_labels(8)
        .y_label_formatter(&|value| format!("{value:.0}"))
        .x_label_formatter(&|value| ((value * 1e6).round() / 1e6).to_string())
        .x_desc(unit)
        .draw()?;

    let (base_x, base_y) = area.get_base_pixel();
    let (across, down) = chart.plotting_area().get_pixel_range();
    let (top, bottom) = (down.start - base_y, down.end - base_y);
    let column = |seconds: f64| chart.backend_coord(&(seconds / unit_s, 0.0)).0 - base_x;
    marks(area, &history.marks, column, [top, bottom])?;

    let drawn = history.curves.iter().zip(&CURVES).filter(|(points, _)| !points.is_empty());
    for (row, (points, (name, colour, _))) in (0..).zip(drawn) {
        let points = points.iter().map(|(seconds, value)| (seconds / unit_s, *value));
        chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
        let (x, y) = (across.end - base_x + 16, top + 12 + row * 20);
        area.draw(&PathElement::new([(x, y), (x + 22, y)], colour.stroke_width(3)))?;
        area.draw_text(name, &font(12, &INK), (x + 30, y - 5))?;
    }
    Ok(())
}

/// Draws a line and a label for each event. Events on the same line share the label of the most
/// severe.
fn marks(
    area: &Area<'_>,
    marks: &[Mark],
    column: impl Fn(f64) -> i32,
    [top, bottom]: [i32; 2],
) -> Drawn {
    let mut lane_ends = [0; LANES];
    let mut rest = marks;
    while let Some(first) = rest.first() {
        let x = column(first.seconds);
        let (group, later) =
            rest.split_at(rest.partition_point(|mark| column(mark.seconds) <= x + 3));
        rest = later;

        let mut labels: Vec<&str> = Vec::new();
        for mark in group.iter().rev().filter(|mark| mark.severe).chain(group) {
            if !labels.contains(&mark.label.as_str()) {
                labels.push(&mark.label);
            }
        }
        let text = match labels.as_slice() {
            [first, second, more @ ..] if more.len() > 1 => {
                format!("{first}, {second} and {} more", more.len())
            }
            all => all.join(", "),
        };
        let severe = group.iter().any(|mark| mark.severe);
        let colour = if severe { &SEVERE } else { &INK };
        // A label goes below every label that its line would cross, if it can. The last two lanes
        // are kept for severe events. An event whose label finds no room still gets its line.
        let lanes = &lane_ends[..if severe { LANES } else { LANES - 2 }];
        let below = lane_ends.iter().rposition(|end| *end > x).map_or(0, |taken| taken + 1);
        let lane = (below < lanes.len())
            .then_some(below)
            .or_else(|| lanes.iter().position(|end| *end <= x));
        let y = lane.map_or(top, |lane| top - (LANES - lane) as i32 * LANE_HEIGHT);
        area.draw(&PathElement::new(
            [(x, y), (x, bottom)],
            colour.mix(if severe { 0.7 } else { 0.35 }),
        ))?;
        if let Some(lane) = lane {
            let width = text.chars().count() as i32 * LETTER_WIDTH;
            lane_ends[lane] = x + width + 10;
            area.draw_text(&text, &font(11, colour), ((x + 4).min(WIDTH as i32 - width), y + 1))?;
        }
    }
    Ok(())
}
