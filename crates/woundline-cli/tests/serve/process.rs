//! The command as a child process, whose output is read as JSON. Each wait is bounded.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(90);

/// A client without `--state` keeps its key in the test's folder.
pub(crate) fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_woundline"));
    command.args(arguments).arg("--json").current_dir(folder).env_remove("WOUNDLINE_TOKEN");
    command.env("XDG_DATA_HOME", folder).env("HOME", folder);
    command
}

pub(crate) struct Process {
    pub(crate) child: Child,
    lines: Receiver<Value>,
    /// All that has been read. A line of standard error is an `error` event.
    pub(crate) seen: Vec<Value>,
}

impl Process {
    pub(crate) fn start(folder: &Path, arguments: &[&str]) -> Self {
        let mut child = command(folder, arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for (stream, sender) in streams.into_iter().zip([sender.clone(), sender]) {
            let parse = |line: String| {
                serde_json::from_str(&line).unwrap_or(json!({"event": "error", "text": line}))
            };
            thread::spawn(move || {
                BufReader::new(stream)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(parse(line)))
            });
        }
        Self { child, lines, seen: vec![] }
    }

    pub(crate) fn type_in(&mut self, text: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}").unwrap();
    }

    /// The next line of this event that holds these words.
    #[track_caller]
    pub(crate) fn next(&mut self, event: &str, words: &str) -> Value {
        let deadline = Instant::now() + TIMEOUT;
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.seen.push(line.clone());
            if line["event"] == event && line.to_string().contains(words) {
                return line;
            }
        }
        panic!("no `{event}` with `{words}` in {:#?}", self.seen);
    }

    /// Ends its input, and returns its exit status.
    pub(crate) fn finish(&mut self) -> i32 {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + TIMEOUT;
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.seen.push(line);
        }
        assert!(Instant::now() < deadline, "it has not ended: {:#?}", self.seen);
        self.child.wait().unwrap().code().unwrap()
    }

    pub(crate) fn printed(&self, words: &str) -> bool {
        self.seen.iter().any(|line| line.to_string().contains(words))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(crate) struct TestServer {
    pub(crate) server: Process,
    pub(crate) address: String,
    pub(crate) fingerprint: String,
    pub(crate) folder: TempDir,
}

impl TestServer {
    pub(crate) fn new(arguments: &[&str]) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), arguments)
    }

    pub(crate) fn in_folder(folder: TempDir, arguments: &[&str]) -> Self {
        let mut server = Process::start(
            folder.path(),
            &[&["serve", "--listen", "0", "--state", "state"], arguments].concat(),
        );
        let greeting = server.next("listening", "127.0.0.1");
        let [address, fingerprint] =
            ["address", "fingerprint"].map(|field| greeting[field].as_str().unwrap().to_owned());
        Self { server, address, fingerprint, folder }
    }

    pub(crate) fn connect(&self, arguments: &[&str]) -> Process {
        Process::start(
            self.folder.path(),
            &[&["connect", &self.address, "--fingerprint", &self.fingerprint], arguments].concat(),
        )
    }

    pub(crate) fn join(&self, name: &str, arguments: &[&str]) -> Process {
        let mut client = self.connect(&[&["--name", name], arguments].concat());
        client.next("player", name);
        client
    }
}
