//! Line editing and history, on a thread of their own.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use reedline::{DefaultPrompt, DefaultPromptSegment::Empty, ExternalOutput, Reedline, Signal};
use woundline_host::diagnostic::{self, Failure};

/// How often the editor shows new output, and checks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long exiting waits for the editor. It is long because the editor waits 2 s for each answer
/// from a terminal that nobody is attached to, such as a detached container's.
const STOP_TIMEOUT: Duration = Duration::from_secs(15);
/// Past this, printing waits for the terminal, as it does without an editor.
const MAX_QUEUED_BYTES: usize = 1 << 20;

/// Standard output. While the editor runs, text is queued for it to show above the prompt, since
/// writing it directly would garble the line that is being typed.
#[derive(Clone, Default)]
pub(crate) struct Printer(Arc<Mutex<Option<Vec<u8>>>>);

impl Printer {
    /// Ignores poisoning: a panic cannot leave the queue half written.
    fn queue(&self) -> MutexGuard<'_, Option<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn print_error(&self, failure: &Failure) {
        match &mut *self.queue() {
            Some(queue) => diagnostic::print_to(queue, failure),
            None => diagnostic::print(failure),
        }
    }
}

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut *self.queue() {
            Some(queue) => queue.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.queue().is_none() {
            return io::stdout().flush();
        }
        while self.queue().as_ref().is_some_and(|queue| queue.len() > MAX_QUEUED_BYTES) {
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }
}

/// The editor's end of the queue. Dropping it prints what is left, and ends the queueing.
struct QueuedOutput(Printer);

impl ExternalOutput for QueuedOutput {
    fn drain(&mut self) -> io::Result<Vec<String>> {
        let whole_lines = self.0.queue().as_mut().and_then(|queue| {
            let end = queue.iter().rposition(|byte| *byte == b'\n')?;
            Some(String::from_utf8_lossy(queue.drain(..=end).as_slice()).into_owned())
        });
        Ok(Vec::from_iter(whole_lines))
    }
}

impl Drop for QueuedOutput {
    fn drop(&mut self) {
        const ERASE_PROMPT: &[u8] = b"\r\x1b[2K";
        let (mut queue, mut out) = (self.0.queue(), io::stdout());
        let rest = [ERASE_PROMPT, &queue.take().unwrap_or_default()].concat();
        _ = out.write_all(&rest).and_then(|()| out.flush());
    }
}

/// Dropping it stops the thread, which restores the terminal's settings.
pub(super) struct Editor {
    stop: Arc<AtomicBool>,
    stopped: Receiver<()>,
}

impl Editor {
    /// Sends each typed line to `typed`, until Ctrl-D. Ctrl-C sets `interrupted`, since it raises
    /// no signal while a line is being edited.
    pub(super) fn start(
        printer: Printer,
        typed: Sender<String>,
        interrupted: Arc<AtomicBool>,
    ) -> Self {
        *printer.queue() = Some(Vec::new());
        let (stop, (done, stopped)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let signal = Arc::clone(&stop);
        thread::spawn(move || {
            // The history stays in memory, so that a token pasted by mistake reaches no file.
            let mut editor = Reedline::create()
                .with_ansi_colors(false)
                .with_external_printer(QueuedOutput(printer))
                .with_poll_interval(POLL_INTERVAL)
                .with_break_signal(signal);
            let ending = loop {
                match editor.read_line(&DefaultPrompt::new(Empty, Empty)) {
                    Ok(Signal::Success(line)) => _ = typed.send(line),
                    ending => break ending,
                }
            };
            drop((editor, done));
            interrupted.fetch_or(matches!(ending, Ok(Signal::CtrlC(_))), Ordering::Relaxed);
        });
        Self { stop, stopped }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // The editor never returns from a terminal that has been closed, which needs no restoring.
        if io::stdin().is_terminal() {
            _ = self.stopped.recv_timeout(STOP_TIMEOUT);
        }
    }
}
