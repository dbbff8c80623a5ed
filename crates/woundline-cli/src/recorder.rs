//! `--record`. The file grows under its own name, so that a crash leaves a replay that plays.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use woundline::{World, internal};
use woundline_host::{
    diagnostic::Failure,
    files::{AtomicFile, OutputKind},
};

/// What has been recorded goes to the disk this often, by the wall clock.
const WRITE_INTERVAL: Duration = Duration::from_millis(250);

/// A recording that has not yet replaced any older file of its name.
pub(crate) struct Draft {
    path: PathBuf,
    file: AtomicFile,
}

impl Draft {
    /// Opens the file now, so that a bad path is reported before the run and not after it.
    pub(crate) fn start(path: &Path, world: &mut World) -> Result<Self, Failure> {
        let file =
            OutputKind::Replay.create(path).map_err(|error| Failure::unwritable(path, &error))?;
        world.start_recording()?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Gives the file its name, once it holds enough to play.
    pub(crate) fn publish(self, world: &mut World) -> Result<Recorder, Failure> {
        let Self { path, mut file } = self;
        internal::flush_recording(world);
        let written = file.write_all(&world.drain_recording()?);
        let file = written
            .and_then(|()| file.commit_and_keep_open())
            .map_err(|error| Failure::unwritable(&path, &error))?;
        let (blocks, queued) = mpsc::channel();
        let writer = Some(thread::spawn(move || append(file, &queued)));
        Ok(Recorder { path, blocks, writer, written_at: Instant::now() })
    }
}

/// It runs on a thread of its own, so that a slow disk holds up no tick.
fn append(mut file: File, queued: &Receiver<Vec<u8>>) -> io::Result<()> {
    for first in queued {
        file.write_all(&first)?;
        queued.try_iter().try_for_each(|block| file.write_all(&block))?;
        file.sync_data()?;
    }
    Ok(())
}

pub(crate) struct Recorder {
    path: PathBuf,
    blocks: Sender<Vec<u8>>,
    /// `None` once it has failed.
    writer: Option<JoinHandle<io::Result<()>>>,
    written_at: Instant,
}

impl Recorder {
    /// Writes out what has been recorded, if that is due.
    pub(crate) fn update(&mut self, world: &mut World) -> Result<(), Failure> {
        if self.written_at.elapsed() < WRITE_INTERVAL {
            return Ok(());
        }
        self.written_at = Instant::now();
        internal::flush_recording(world);
        let sent = self.blocks.send(world.drain_recording()?);
        sent.or_else(|_| join(&self.path, self.writer.take()))
    }

    pub(crate) fn finish(self, world: &mut World) -> Result<(), Failure> {
        // If the recording has failed, what came before that is still written.
        let ends = [world.drain_recording(), world.finish_recording()];
        let ended = ends.into_iter().try_for_each(|end| end.map(|end| _ = self.blocks.send(end)));
        drop(self.blocks);
        join(&self.path, self.writer).and(ended.map_err(Failure::from))
    }
}

fn join(path: &Path, writer: Option<JoinHandle<io::Result<()>>>) -> Result<(), Failure> {
    let written = writer.map_or(Ok(()), |writer| writer.join().expect("writing does not panic"));
    written.map_err(|error| Failure::unwritable(path, &error))
}
