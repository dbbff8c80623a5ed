//! The flight of each cartridge from a level bore, and the reference points for it.

use woundline::{ProjectileDef, Result, Settings, World};

/// Range in m, speed in m/s, drop in m and time in s.
pub(crate) type Row = [f64; 4];

/// Computed with py-ballisticcalc 3.1.1, in still ICAO air at sea level. They check a solver, and
/// are no measurements.
#[rustfmt::skip]
pub(crate) const REFERENCE: [(&str, &[Row]); 5] = [
    ("pistol_9mm", &[
        [25.0, 349.5, 0.0233, 0.06957],
        [50.0, 332.43, 0.0967, 0.14296],
        [75.0, 318.35, 0.2256, 0.21986],
        [100.0, 306.54, 0.415, 0.29993],
        [200.0, 271.84, 1.8696, 0.64763],
    ]),
    ("rifle_556", &[
        [100.0, 817.04, 0.0625, 0.11521],
        [200.0, 718.62, 0.2729, 0.24573],
        [300.0, 627.4, 0.6746, 0.39468],
        [400.0, 542.86, 1.3274, 0.56603],
        [500.0, 463.84, 2.3162, 0.76529],
        [600.0, 390.45, 3.7662, 1.0003],
        [700.0, 328.45, 5.8677, 1.28096],
        [800.0, 303.6, 8.8627, 1.59899],
    ]),
    ("rifle_762", &[
        [100.0, 757.23, 0.0753, 0.12591],
        [200.0, 685.46, 0.3223, 0.26472],
        [300.0, 617.86, 0.7789, 0.4184],
        [400.0, 553.99, 1.4936, 0.58932],
        [500.0, 493.29, 2.5296, 0.78061],
        [600.0, 435.63, 3.9712, 0.99634],
        [700.0, 381.46, 5.9332, 1.24172],
        [800.0, 333.52, 8.5744, 1.52276],
        [900.0, 311.09, 12.0878, 1.83476],
        [1000.0, 296.29, 16.6145, 2.1647],
    ]),
    ("heavy_50", &[
        [100.0, 806.83, 0.0699, 0.12054],
        [200.0, 762.19, 0.2907, 0.24807],
        [300.0, 718.99, 0.6806, 0.38316],
        [400.0, 677.17, 1.2604, 0.52648],
        [500.0, 636.73, 2.0544, 0.67877],
        [600.0, 597.72, 3.0906, 0.84088],
        [700.0, 560.23, 4.4019, 1.01372],
        [800.0, 524.36, 6.0262, 1.19826],
        [900.0, 490.31, 8.0079, 1.39554],
        [1000.0, 458.26, 10.3983, 1.6066],
        [1100.0, 428.46, 13.2567, 1.83243],
        [1200.0, 401.2, 16.6505, 2.07386],
        [1300.0, 376.83, 20.655, 2.33138],
        [1400.0, 355.68, 25.3516, 2.605],
        [1500.0, 337.9, 30.8254, 2.89409],
        [1600.0, 323.21, 37.1608, 3.19748],
        [1700.0, 310.99, 44.4389, 3.51389],
        [1800.0, 300.57, 52.7368, 3.84222],
        [1900.0, 291.48, 62.1286, 4.18166],
        [2000.0, 283.37, 72.686, 4.53163],
    ]),
    ("buckshot", &[
        [10.0, 369.73, 0.0032, 0.0259],
        [25.0, 327.53, 0.0218, 0.06908],
        [50.0, 274.8, 0.1012, 0.15272],
        [75.0, 236.12, 0.2621, 0.25111],
        [100.0, 206.25, 0.5334, 0.36463],
    ]),
];

const MUZZLE: [f32; 2] = [0.0, 250.0];

/// A projectile at the end of a tick, in metres from the muzzle.
struct Sample {
    seconds: f64,
    position: [f64; 2],
    velocity: [f64; 2],
}

pub(crate) struct Flight(Vec<Sample>);

impl Flight {
    pub(crate) fn new(cartridge: &str, tick_rate: f64) -> Result<Self> {
        let settings = Settings::default().with_tick_rate(tick_rate).with_map_size(5000, 256);
        let (mut world, metres) = (World::new(&settings)?, f64::from(settings.metres_per_tile()));
        world.fire(ProjectileDef::new(cartridge, MUZZLE, [1.0, 0.0]).spread(0.0))?;
        let mut samples = Vec::new();
        loop {
            let Some(bullet) = world.projectiles().next() else { return Ok(Self(samples)) };
            samples.push(Sample {
                seconds: world.seconds(),
                position: [0, 1]
                    .map(|axis| f64::from(bullet.position[axis] - MUZZLE[axis]) * metres),
                velocity: bullet.velocity.map(|each| f64::from(each) * metres),
            });
            world.step();
        }
    }

    /// Between two ticks it follows the cubic that has their positions and velocities.
    pub(crate) fn at(&self, range_m: f64) -> Option<Row> {
        let [from, to] = self.0.array_windows().find(|[_, to]| to.position[0] >= range_m)?;
        let length = to.position[0] - from.position[0];
        let along = (range_m - from.position[0]) / length;
        let cubic = |value: fn(&Sample) -> f64, per_second: fn(&Sample) -> f64| {
            let [start, end] = [from, to].map(|each| per_second(each) / each.velocity[0] * length);
            let rise = value(to) - value(from);
            let bend = (1.0 - along) * (start - rise) - along * (end - rise);
            value(from) + along * rise + along * (1.0 - along) * bend
        };
        let [first, last] =
            [from, to].map(|Sample { velocity: [x, y], .. }| (x * x + y * y).sqrt());
        Some([
            range_m,
            first + (last - first) * along,
            -cubic(|each| each.position[1], |each| each.velocity[1]),
            cubic(|each| each.seconds, |_| 1.0),
        ])
    }
}
