//! Standard output and error, written by another thread so that a reader who stops holds up nothing.

use std::{
    collections::VecDeque,
    io::{self, Write},
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use woundline_host::diagnostic::{self, Failure};

use crate::interrupt;

/// The queue is full once it is past this. Until then it takes a text of any length.
const MAX_QUEUED_BYTES: usize = 8 << 20;
/// How long exiting waits for a reader who takes nothing.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WhenFull {
    Wait,
    /// Leave the text out, and count its lines.
    Drop,
}

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Error,
}

#[derive(Default)]
struct Queue {
    texts: VecDeque<(Stream, Vec<u8>)>,
    /// Counts what is being written too.
    bytes: usize,
    dropped_lines: u64,
    /// The line editor then takes the texts, since writing them would garble what is being typed.
    is_editing: bool,
    failure: Option<io::Error>,
}

/// Each flush queues one text, which is printed or dropped whole.
#[derive(Clone)]
pub(crate) struct Printer {
    shared: Arc<(Mutex<Queue>, Condvar)>,
    when_full: WhenFull,
    unflushed: Vec<u8>,
}

impl Printer {
    pub(super) fn start(when_full: WhenFull) -> Self {
        let printer = Self { shared: Arc::default(), when_full, unflushed: Vec::new() };
        let writer = printer.clone();
        thread::spawn(move || writer.write_for_ever());
        printer
    }

    pub(crate) fn print_error(&self, failure: &Failure) {
        let mut text = Vec::new();
        diagnostic::print_to(&mut text, failure);
        self.push(Stream::Error, text);
    }

    /// How many lines have been dropped since the last call, once there is room to say so.
    pub(crate) fn take_dropped_lines(&self) -> Option<u64> {
        let mut queue = self.queue();
        (queue.dropped_lines > 0 && queue.bytes <= MAX_QUEUED_BYTES / 2)
            .then(|| mem::take(&mut queue.dropped_lines))
    }

    pub(super) fn set_editing(&self, is_editing: bool) {
        self.queue().is_editing = is_editing;
        self.shared.1.notify_one();
    }

    /// Takes all that is queued, for the editor to show.
    pub(super) fn take_text(&self) -> String {
        let mut queue = self.queue();
        let text = Vec::from_iter(queue.texts.drain(..).flat_map(|(_, text)| text));
        queue.bytes -= text.len();
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Waits until all is printed, or until it is no use.
    pub(super) fn finish(&self) {
        let (mut left, mut since) = (usize::MAX, Instant::now());
        loop {
            let bytes = self.queue().bytes;
            let is_patient = bytes < left || self.when_full == WhenFull::Wait;
            if is_patient && !interrupt::is_requested() {
                since = Instant::now();
            }
            if bytes == 0 || since.elapsed() > EXIT_PATIENCE {
                return;
            }
            left = bytes;
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Ignores poisoning: a panic cannot leave the queue half written.
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, stream: Stream, text: Vec<u8>) {
        let is_full = || self.queue().bytes > MAX_QUEUED_BYTES;
        while self.when_full == WhenFull::Wait && is_full() && !interrupt::is_requested() {
            thread::sleep(POLL_INTERVAL);
        }
        let mut queue = self.queue();
        if queue.bytes > MAX_QUEUED_BYTES {
            queue.dropped_lines += text.iter().filter(|byte| **byte == b'\n').count() as u64;
        } else {
            queue.bytes += text.len();
            queue.texts.push_back((stream, text));
            self.shared.1.notify_one();
        }
    }

    fn write_for_ever(&self) {
        loop {
            let is_idle = |queue: &mut Queue| queue.is_editing || queue.texts.is_empty();
            let woken = self.shared.1.wait_while(self.queue(), is_idle);
            let next = woken.unwrap_or_else(PoisonError::into_inner).texts.pop_front();
            let Some((stream, text)) = next else { continue };
            // In pieces, so that exiting can tell a slow reader from none.
            for piece in text.chunks(4096) {
                let failure = match stream {
                    Stream::Output => {
                        io::stdout().write_all(piece).and_then(|()| io::stdout().flush()).err()
                    }
                    // With standard error closed there is nobody left to tell.
                    Stream::Error => io::stderr().write_all(piece).err().and(None),
                };
                let mut queue = self.queue();
                queue.bytes -= piece.len();
                queue.failure = queue.failure.take().or(failure);
            }
        }
    }
}

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unflushed.write(bytes)
    }

    /// Reports a failure to write earlier text, unless text may be dropped.
    fn flush(&mut self) -> io::Result<()> {
        if !self.unflushed.is_empty() {
            let text = mem::take(&mut self.unflushed);
            self.push(Stream::Output, text);
        }
        self.queue().failure.take().filter(|_| self.when_full == WhenFull::Wait).map_or(Ok(()), Err)
    }
}
