//! Draws each physical explosive's pressure and chance of a hit against distance, as SVG on
//! standard output.

use std::error::Error;

use plotters::prelude::*;
use woundline::{
    BodyDef, Creature, EventKind, Explosion, Mesh, Pose3d, Settings, SourceKind, VoxelGrid, World,
};

/// Each with the cube root of its charge in kg, and the height at which it goes off.
const EXPLOSIVES: [(&str, f64, f32, RGBColor); 3] = [
    ("grenade", 0.585, 0.05, RGBColor(0, 114, 178)),
    ("mortar", 0.749, 0.05, RGBColor(213, 94, 0)),
    ("claymore", 0.965, 0.3, RGBColor(0, 158, 115)),
];
const METRES: [f32; 12] = [2., 3., 4., 5., 7., 10., 15., 20., 25., 30., 40., 50.];
const SEEDS: u64 = 200;

/// Kingery and Bulmash's curve: a scaled range, and the kPa there.
const REFERENCE: [(f64, f64); 8] = [
    (3.42, 88.21),
    (5.13, 41.35),
    (8.55, 18.54),
    (11.7, 12.07),
    (17.1, 7.427),
    (25.65, 4.436),
    (34.2, 2.96),
    (50.0, 1.735),
];

/// The pressure on someone who stands facing it, and whether a fragment hits them.
fn trial(explosive: &str, height: f32, metres: f32, seed: u64) -> woundline::Result<(f64, bool)> {
    let mut world = World::new(
        &Settings::default().with_seed(seed).with_shard_capacity(4096).without_particles(),
    )?;
    world.new_level(VoxelGrid::default())?;
    world.add_mesh(&Mesh::new(
        &[[-99., 0., -99.], [-99., 0., 99.], [199., 0., 0.]],
        &[[0, 1, 2]],
        "dirt",
    )?)?;
    let body = world.spawn_3d(&Creature::preset("human")?, [metres, 0.0, 0.0], BodyDef::new())?;
    world.pose_body_3d(body, Pose3d::new([metres, 0.0, 0.0]).facing(180.0))?;
    world.explode(Explosion::new_3d(explosive, [0.0, height, 0.0]).aim_3d([
        50.0,
        1.0 - height,
        0.0,
    ]))?;
    (0..60).for_each(|_| world.step());
    Ok(world.events().iter().fold((0.0, false), |(kpa, is_hit), event| match event.kind {
        EventKind::Blast { pressure_kpa, .. } => (pressure_kpa.into(), is_hit),
        EventKind::Hit { hit, .. } => (kpa, is_hit || hit.source.kind == SourceKind::Shard),
        _ => (kpa, is_hit),
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (900, 380)).into_drawing_area();
    root.fill(&WHITE)?;
    let (left, right) = root.split_horizontally(450);
    let mut builders = [&left, &right].map(ChartBuilder::on);
    builders
        .iter_mut()
        .for_each(|builder| _ = builder.margin(18).x_label_area_size(44).y_label_area_size(60));
    let mut pressure = builders[0].build_cartesian_2d(0.0..50.0, (0.5..500.0).log_scale())?;
    let mut chance = builders[1].build_cartesian_2d(0.0..50.0, 0.0..100.0)?;
    let (grid, whole) = (RGBColor(232, 232, 232), |value: &f64| format!("{value:.0}"));
    macro_rules! axes {
        ($chart:expr, $label:expr) => {
            let mut mesh = $chart.configure_mesh();
            mesh.max_light_lines(0).bold_line_style(grid).label_style(("sans-serif", 16));
            mesh.x_label_formatter(&whole)
                .y_label_formatter(&whole)
                .x_desc("distance, m")
                .y_desc($label)
                .draw()?;
        };
    }
    axes!(pressure, "peak pressure, kPa");
    axes!(chance, "hit by a fragment, %");
    for (name, cube_root, height, colour) in EXPLOSIVES {
        let (mut pressures, mut chances, line) = (Vec::new(), Vec::new(), colour.stroke_width(2));
        for metres in METRES {
            let trials = (1..=SEEDS)
                .map(|seed| trial(name, height, metres, seed))
                .collect::<Result<Vec<_>, _>>()?;
            let percent =
                100.0 * trials.iter().filter(|(_, is_hit)| *is_hit).count() as f64 / SEEDS as f64;
            eprintln!("{name} at {metres} m: {:.1} kPa, and {percent}% hit", trials[0].0);
            pressures.push((f64::from(metres), trials[0].0));
            chances.push((f64::from(metres), percent));
        }
        pressure
            .draw_series(LineSeries::new(pressures, line))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
        let dots = REFERENCE.map(|(scaled, kpa)| (scaled * cube_root, kpa));
        pressure.draw_series(dots.map(|dot| Circle::new(dot, 3, colour.filled())))?;
        chance.draw_series(LineSeries::new(chances, line))?;
    }
    pressure
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 16))
        .draw()?;
    root.present()?;
    drop((pressure, chance, builders));
    drop((left, right, root));
    print!("{svg}");
    Ok(())
}
