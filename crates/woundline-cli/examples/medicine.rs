//! Draws the human's course under blood loss and under each condition, over the reference points, as
//! SVG on standard output.

use std::error::Error;

use plotters::{coord::Shift, prelude::*};
use woundline::{
    Anatomy, Bodies, BodyDef, BodyId, Exposure, Result, Source, Treatment, Vitals, WoundKind,
    body::Settings,
};

const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];

/// Guyton's curves, as held in the validation data of the Pulse Physiology Engine: the percentage of
/// blood lost, and that of the resting value.
#[rustfmt::skip]
const GUYTON_OUTPUT: &[(f64, f64)] = &[
    (0.8, 100.3), (2.8, 99.6), (5.1, 99.1), (7.7, 98.5), (9.6, 97.3), (11.6, 95.0),
    (13.9, 92.5), (16.7, 87.9), (18.8, 83.6), (21.1, 78.5), (23.2, 72.5), (24.9, 66.6),
    (26.3, 62.5), (27.7, 58.3), (29.2, 53.7), (31.0, 49.4), (33.2, 45.7), (35.4, 42.0),
    (37.2, 38.8), (38.2, 35.8), (39.5, 31.5), (40.7, 27.1), (41.6, 22.3), (42.8, 16.5),
    (43.7, 11.7), (44.3, 6.0), (45.1, 2.3),
];
#[rustfmt::skip]
const GUYTON_PRESSURE: &[(f64, f64)] = &[
    (5.0, 101.0), (10.0, 101.0), (15.0, 102.0), (17.5, 100.9), (20.0, 98.3), (22.8, 90.8),
    (25.3, 83.6), (27.1, 77.4), (28.0, 72.2), (29.0, 68.3), (30.3, 62.5), (31.2, 58.1),
    (32.7, 53.8), (34.1, 49.4), (36.2, 46.0), (37.9, 44.1), (40.1, 43.0), (41.5, 38.8),
    (42.9, 35.4), (44.0, 28.7), (44.9, 20.9), (45.5, 12.2), (45.5, 4.4),
];

/// What is done to a body before each second.
type Script = fn(&mut Bodies, BodyId, u32) -> Result<()>;

struct Curve {
    name: &'static str,
    script: Script,
    read: fn(&Vitals) -> Option<f64>,
    reference: &'static [(f64, f64)],
}

struct Panel {
    titles: [&'static str; 2],
    /// The last x, and the seconds in each of its units.
    x: (f64, f64),
    y: (f64, f64),
    curves: [Curve; 2],
}

fn bleed(bodies: &mut Bodies, body: BodyId, ml_per_min: f64) -> Result<()> {
    bodies.set_bleed(bodies.find_part(body, "leg_left")?, ml_per_min, Source::default())
}

fn bleed_out(bodies: &mut Bodies, body: BodyId, second: u32) -> Result<()> {
    if second == 0 { bleed(bodies, body, 220.0) } else { Ok(()) }
}

fn puncture(bodies: &mut Bodies, body: BodyId, second: u32) -> Result<()> {
    let lung = bodies.find_part(body, "lung_left")?;
    if second == 0 {
        bodies.add_wound(lung, WoundKind::Pneumothorax, None, Source::default())
    } else {
        Ok(())
    }
}

fn bleed_and_vent(bodies: &mut Bodies, body: BodyId, second: u32) -> Result<()> {
    match second {
        0 => puncture(bodies, body, 0).and(bleed(bodies, body, 350.0)),
        120 => bleed(bodies, body, 0.0)
            .and(bodies.treat(bodies.find_part(body, "torso")?, Treatment::Needle)),
        _ => Ok(()),
    }
}

fn resuscitate(bodies: &mut Bodies, body: BodyId, second: u32, fluid: &str) -> Result<()> {
    match second {
        0 => bleed(bodies, body, 262.0),
        300 => bleed(bodies, body, 0.0),
        600..900 => bodies.infuse(body, fluid, 500.0 / 300.0).map(drop),
        _ => Ok(()),
    }
}

fn panels() -> [Panel; 6] {
    let curve = |name, script: Script, read: fn(&Vitals) -> Option<f64>, reference| Curve {
        name,
        script,
        read,
        reference,
    };
    let blood: Script = |bodies, body, second| resuscitate(bodies, body, second, "blood");
    let saline: Script = |bodies, body, second| resuscitate(bodies, body, second, "saline");
    let pulse: fn(&Vitals) -> Option<f64> = |now| Some(now.heart_rate);
    [
        Panel {
            titles: ["blood lost at 220 mL/min, %", "% of the resting value"],
            x: (48.0, 15.0),
            y: (0.0, 115.0),
            curves: [
                curve(
                    "mean pressure",
                    bleed_out,
                    |now| Some(now.mean_pressure? / 0.9),
                    GUYTON_PRESSURE,
                ),
                curve(
                    "cardiac output",
                    bleed_out,
                    |now| Some(now.cardiac_output? / 56.0),
                    GUYTON_OUTPUT,
                ),
            ],
        },
        Panel {
            titles: ["minutes of an untreated pneumothorax", "% and beats a minute"],
            x: (14.0, 60.0),
            y: (0.0, 190.0),
            curves: [
                curve("saturation (at most)", puncture, |now| now.saturation, &[(2.0, 95.0)]),
                curve("pulse (at least)", puncture, pulse, &[(2.0, 80.0)]),
            ],
        },
        Panel {
            titles: ["minutes of that and a bleed, both treated at 2", "% and beats a minute"],
            x: (8.0, 60.0),
            y: (50.0, 120.0),
            curves: [
                curve(
                    "saturation (at least)",
                    bleed_and_vent,
                    |now| now.saturation,
                    &[(6.0, 95.0)],
                ),
                curve(
                    "pulse (about, then at most)",
                    bleed_and_vent,
                    pulse,
                    &[(1.0, 90.0), (6.0, 110.0)],
                ),
            ],
        },
        Panel {
            titles: ["minutes: bled, then given 500 mL", "haemoglobin, g"],
            x: (60.0, 60.0),
            y: (520.0, 850.0),
            curves: [
                curve("saline", saline, |now| now.haemoglobin_g, &[(5.0, 630.0), (15.0, 630.0)]),
                curve("blood", blood, |now| now.haemoglobin_g, &[(15.0, 690.0)]),
            ],
        },
        Panel {
            titles: ["minutes: bled, then given 500 mL", "volume of blood, mL"],
            x: (60.0, 60.0),
            y: (3700.0, 5600.0),
            curves: [
                curve("saline", saline, |now| Some(now.blood_ml), &[(5.0, 4190.0)]),
                curve("blood", blood, |now| Some(now.blood_ml), &[]),
            ],
        },
        Panel {
            titles: ["hours in cold water", "core temperature, °C"],
            x: (4.0, 3600.0),
            y: (26.0, 38.0),
            curves: [
                curve(
                    "5 °C",
                    |bodies, body, _| bodies.set_exposure(body, Exposure::Water(5.0)),
                    |now| now.core_temperature,
                    &[(1.0, 35.0)],
                ),
                curve(
                    "10 °C",
                    |bodies, body, _| bodies.set_exposure(body, Exposure::Water(10.0)),
                    |now| now.core_temperature,
                    &[],
                ),
            ],
        },
    ]
}

fn measure(curve: &Curve, (last, unit_s): (f64, f64)) -> Result<Vec<(f64, f64)>> {
    let mut bodies = Bodies::new(&Settings::default())?;
    let body = bodies.spawn(&Anatomy::preset("human")?, BodyDef::new())?;
    let (seconds, mut points) = ((last * unit_s) as u32, Vec::new());
    for second in 0..=seconds {
        if second % (seconds / 200).max(1) == 0 {
            points.extend(
                (curve.read)(&bodies.vitals(body)?).map(|y| (f64::from(second) / unit_s, y)),
            );
        }
        (curve.script)(&mut bodies, body, second)?;
        (0..10).for_each(|_| bodies.step());
    }
    Ok(points)
}

fn draw(area: &DrawingArea<SVGBackend<'_>, Shift>, panel: &Panel) -> Result<(), Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .margin(14)
        .x_label_area_size(42)
        .y_label_area_size(58)
        .build_cartesian_2d(0.0..panel.x.0, panel.y.0..panel.y.1)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_labels(7)
        .y_labels(7)
        .bold_line_style(RGBColor(232, 232, 232))
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|value| format!("{value:.0}"))
        .y_label_formatter(&|value| format!("{value:.0}"))
        .x_desc(panel.titles[0])
        .y_desc(panel.titles[1])
        .draw()?;
    for (curve, colour) in panel.curves.iter().zip(COLOURS) {
        let points = measure(curve, panel.x)?;
        let gaps = curve.reference.iter().map(|&(x, y)| {
            let gap = |within: f64| {
                let near = points.iter().filter(|(at, _)| (at - x).abs() <= within);
                near.map(|(_, ours)| (ours - y).abs()).reduce(woundline_core::math::min)
            };
            format!(
                "{x}: {:.1} ({:.1})",
                gap(panel.x.0 / 400.0).unwrap_or(f64::NAN),
                gap(1.0).unwrap_or(f64::NAN)
            )
        });
        eprintln!(
            "{}, gap at each dot (and within a unit): {}",
            curve.name,
            Vec::from_iter(gaps).join(", ")
        );
        chart
            .draw_series(LineSeries::new(points, colour.stroke_width(2)))?
            .label(curve.name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        chart.draw_series(
            curve.reference.iter().map(|point| Circle::new(*point, 3, colour.filled())),
        )?;
    }
    Ok(chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerLeft)
        .label_font(("sans-serif", 16))
        .draw()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (900, 900)).into_drawing_area();
    root.fill(&WHITE)?;
    root.split_evenly((3, 2))
        .iter()
        .zip(&panels())
        .try_for_each(|(area, panel)| draw(area, panel))?;
    root.present()?;
    drop(root);
    print!("{svg}");
    Ok(())
}
