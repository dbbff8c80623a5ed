//! Ctrl-C, SIGTERM and SIGHUP, for a program that must tidy up before it exits.

use std::{
    io, process,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use woundline_host::diagnostic::{ExitStatus, Failure};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on a signal only asks the program to stop. It is ended by force after `patience`, since
/// it may be in a long command, or writing to a pipe that nobody reads.
pub(crate) fn catch(patience: Duration) -> Result<(), Failure> {
    let caught = ctrlc::set_handler(move || {
        request();
        thread::sleep(patience);
        process::exit(ExitStatus::Interrupted as i32);
    });
    caught.map_err(|error| Failure::io("catch Ctrl-C", &io::Error::other(error)))
}

pub(crate) fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
