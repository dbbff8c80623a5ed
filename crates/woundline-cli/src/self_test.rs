//! `woundline self-test`.

use std::io::{self, Write};

use woundline::{SIMULATION_VERSION, SimdLevel};
use woundline_host::diagnostic::{self, ExitStatus};

pub(crate) fn self_test() -> ExitStatus {
    if let Err(error) = woundline::self_test(2) {
        diagnostic::print(&error.into());
        return ExitStatus::CheckFailed;
    }
    let levels = Vec::from_iter(SimdLevel::available().map(SimdLevel::name)).join(", ");
    _ = writeln!(
        io::stdout(),
        "simulation version {SIMULATION_VERSION} gives the expected bits with {levels}, on one thread and on two"
    );
    ExitStatus::Passed
}
