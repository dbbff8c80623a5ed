//! Line editing and history, on a thread of their own.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use reedline::{DefaultPrompt, DefaultPromptSegment::Empty, ExternalOutput, Reedline, Signal};

use super::Printer;
use crate::interrupt;

/// How often the editor shows new output, and checks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long exiting waits for the editor. It is long because the editor waits 2 s for each answer
/// from a terminal that nobody is attached to, such as a detached container's.
const STOP_TIMEOUT: Duration = Duration::from_secs(15);

/// The editor's end of the printer's queue, which it shows above the prompt.
struct QueuedOutput(Printer);

impl ExternalOutput for QueuedOutput {
    fn drain(&mut self) -> io::Result<Vec<String>> {
        Ok(Vec::from_iter(Some(self.0.take_text()).filter(|text| !text.is_empty())))
    }
}

impl Drop for QueuedOutput {
    fn drop(&mut self) {
        const ERASE_PROMPT: &[u8] = b"\r\x1b[2K";
        _ = io::stdout().write_all(ERASE_PROMPT).and_then(|()| io::stdout().flush());
        self.0.set_editing(false);
    }
}

/// Dropping it stops the thread, which restores the terminal's settings.
pub(super) struct Editor {
    stop: Arc<AtomicBool>,
    stopped: Receiver<()>,
}

impl Editor {
    /// Sends each typed line to `typed`, until Ctrl-D. It also passes on Ctrl-C, which raises no
    /// signal while a line is being edited.
    pub(super) fn start(printer: Printer, typed: Sender<String>) -> Self {
        printer.set_editing(true);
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
            if matches!(ending, Ok(Signal::CtrlC(_))) {
                interrupt::request();
            }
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
