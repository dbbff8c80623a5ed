//! Draws the human's response to blood loss over its reference points, as SVG on standard output.

use std::error::Error;

use plotters::prelude::*;
use woundline::{BodyDef, Creature, Settings, Source, World};

/// Guyton's curve, as held in the validation data of the Pulse Physiology Engine, in percent:
/// blood lost, cardiac output, mean pressure.
const REFERENCE: [[f64; 3]; 7] = [
    [10.0, 97.0, 100.0],
    [15.0, 91.0, 102.0],
    [20.0, 81.0, 98.0],
    [25.0, 66.0, 84.0],
    [30.0, 52.0, 63.0],
    [35.0, 43.0, 47.0],
    [40.0, 30.0, 43.0],
];

/// 40% in ten minutes.
const BLEED_ML_PER_MIN: f64 = 220.0;

fn measure() -> woundline::Result<Vec<[f64; 3]>> {
    let mut world = World::new(&Settings::default().without_ballistics())?;
    let body = world.spawn(&Creature::preset("human")?, [0.0; 2], BodyDef::new())?;
    let rest = world.bodies()?.vitals(body)?;
    world.set_bleed(
        world.bodies()?.find_part(body, "torso")?,
        BLEED_ML_PER_MIN,
        Source::default(),
    )?;
    let percent = |now: Option<f64>, rest: Option<f64>| {
        now.zip(rest).map_or(0.0, |(now, rest)| 100.0 * now / rest)
    };
    let mut curve = Vec::new();
    for _lost_percent in 0..=50 {
        let now = world.bodies()?.vitals(body)?;
        curve.push([
            100.0 * now.blood_lost_ml / rest.blood_ml,
            percent(now.cardiac_output, rest.cardiac_output),
            percent(now.mean_pressure, rest.mean_pressure),
        ]);
        (0..15 * 60).for_each(|_| world.step());
    }
    Ok(curve)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (curve, mut svg) = (measure()?, String::new());
    let root = SVGBackend::with_string(&mut svg, (720, 400)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&root)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(54)
        .build_cartesian_2d(0.0..50.0, 0.0..115.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(232, 232, 232))
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|value| format!("{value:.0}"))
        .y_label_formatter(&|value| format!("{value:.0}"))
        .x_desc("blood lost, %")
        .y_desc("% of the resting value")
        .draw()?;
    for (column, name, colour) in
        [(1, "cardiac output", RGBColor(230, 159, 0)), (2, "mean pressure", RGBColor(0, 114, 178))]
    {
        chart
            .draw_series(LineSeries::new(
                curve.iter().map(|row| (row[0], row[column])),
                colour.stroke_width(2),
            ))?
            .label(format!("{name} (dots: Guyton)"))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        chart.draw_series(
            REFERENCE.map(|row| Circle::new((row[0], row[column]), 4, colour.filled())),
        )?;
        let misses = REFERENCE.map(|row| curve[row[0] as usize][column] - row[column]);
        eprintln!("{name}, less the reference: {misses:.1?}");
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerLeft)
        .label_font(("sans-serif", 16))
        .draw()?;
    root.present()?;
    drop((chart, root));
    print!("{svg}");
    Ok(())
}
