//! Times the same calls on today's library and on release 1, in one process and on one thread.

#![expect(clippy::duplicate_mod, reason = "the cases are built once for each release")]

#[path = ""]
mod today {
    use woundline as library;
    pub mod cases;
}

#[path = ""]
mod release_1 {
    use woundline_1 as library;
    pub mod cases;
}

use std::error::Error;

const ROUNDS: usize = 9;

/// A time, in its row's unit.
type Timed = Result<f64, Box<dyn Error>>;

/// The two take turns, which spreads any drift in the machine's speed over both.
fn row(case: &str, unit: &str, sides: [&dyn Fn() -> Timed; 2]) -> Result<(), Box<dyn Error>> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (side, times) in sides.iter().zip(&mut times) {
            times.push(side()?);
        }
    }
    let [old, new] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("{case:<56}{old:>9.2} {unit}{new:>9.2} {unit}{:>8.2}", new / old);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    use {release_1::cases as old, today::cases as new};
    println!("{:<56}{:>12}{:>12}{:>8}", "", "release 1", "today", "ratio");
    for count in [8_500, 65_536, 1_000_000] {
        let case = format!("filling the buffer to draw {count} particles, for each");
        row(&case, "ns", [&|| old::particles(count), &|| new::particles(count)])?;
    }
    let case = "100 dynamites among 1,000 people, the worst tick";
    row(case, "ms", [&old::dynamites, &new::dynamites])
}
