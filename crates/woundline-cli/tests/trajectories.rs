//! Flight against an independent solver, with the points that the manual draws.

#[path = "../examples/trajectories/flight.rs"]
mod flight;

use flight::{Flight, REFERENCE};

#[test]
fn speed_time_and_drop_are_within_a_hundredth_at_each_tick_rate() {
    for tick_rate in [20.0, 60.0, 144.0] {
        let mut worst = [0.0; 3];
        for (cartridge, rows) in REFERENCE {
            let flight = Flight::new(cartridge, tick_rate).unwrap();
            for wanted in rows {
                let found = flight.at(wanted[0]).unwrap();
                for column in 1..4 {
                    // A drop of less than a metre may be out by a centimetre.
                    let scale = if column == 2 && wanted[2] < 1.0 { 1.0 } else { wanted[column] };
                    let error = (found[column] - wanted[column]).abs() / scale;
                    assert!(error < 0.01, "{cartridge} at {tick_rate} Hz: {found:?} {wanted:?}");
                    if error > worst[column - 1] {
                        worst[column - 1] = error;
                    }
                }
            }
        }
        println!("{tick_rate} Hz: the worst errors of speed, drop and time are {worst:.4?}");
    }
}
