//! Draws each cartridge's speed and drop over its reference points, as SVG on standard output.

mod flight;

use std::error::Error;

use flight::{Flight, REFERENCE};
use plotters::prelude::*;

const COLOURS: [RGBColor; 5] = [
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
];

/// The column of a row, its label, and the top of its axis.
const PANELS: [(usize, &str, f64); 2] = [(1, "speed, m/s", 1000.0), (2, "drop, m", 18.0)];

const FARTHEST_M: f64 = 1200.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (900, 380)).into_drawing_area();
    root.fill(&WHITE)?;
    for (area, (column, label, top)) in root.split_evenly((1, 2)).into_iter().zip(PANELS) {
        let mut builder = ChartBuilder::on(&area);
        builder.margin(18).x_label_area_size(44).y_label_area_size(60);
        let mut chart = builder.build_cartesian_2d(0.0..FARTHEST_M, 0.0..top)?;
        let whole = |value: &f64| format!("{value:.0}");
        chart
            .configure_mesh()
            .x_labels(7)
            .max_light_lines(0)
            .bold_line_style(RGBColor(232, 232, 232))
            .label_style(("sans-serif", 16))
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("range, m")
            .y_desc(label)
            .draw()?;
        for ((cartridge, rows), colour) in REFERENCE.into_iter().zip(COLOURS) {
            let rows = Vec::from_iter(rows.iter().filter(|row| row[0] <= FARTHEST_M));
            let (flight, range_m) = (Flight::new(cartridge, 60.0)?, rows[rows.len() - 1][0]);
            let curve = (0..=50).filter_map(|step| flight.at(range_m * f64::from(step) / 50.0));
            let line = colour.stroke_width(2);
            chart
                .draw_series(LineSeries::new(curve.map(|row| (row[0], row[column])), line))?
                .label(cartridge)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
            let dots =
                rows.iter().map(|row| Circle::new((row[0], row[column]), 3, colour.filled()));
            chart.draw_series(dots)?;
        }
        if column == 2 {
            let mut legend = chart.configure_series_labels();
            legend
                .position(SeriesLabelPosition::UpperLeft)
                .label_font(("sans-serif", 16))
                .draw()?;
        }
    }
    root.present()?;
    drop(root);
    print!("{svg}");
    Ok(())
}
