//! What a signal, a crash or an unread log leaves behind.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;

use crate::process::{Process, TIMEOUT, TestServer, command};

fn signal(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !holds() {
        assert!(Instant::now() < deadline);
        thread::sleep(Duration::from_millis(50));
    }
}

/// The exit status and the verdict.
fn replay(folder: &Path) -> (i32, Value) {
    let mut replay = Process::start(folder, &["replay", "r"]);
    let status = replay.finish();
    (status, replay.seen.iter().find(|line| line["event"] == "replay").cloned().unwrap_or_default())
}

#[test]
fn ctrl_c_tells_the_clients_and_finishes_the_replay() {
    let mut hosted = TestServer::new(&["--record", "r"]);
    // The end of its input does not stop a server.
    drop(hosted.server.child.stdin.take());
    let mut alice = hosted.join("alice", &[]);
    signal(&hosted.server.child, Signal::SIGINT);
    alice.next("error", "the server has shut down");
    assert_eq!([hosted.server.finish(), alice.finish(), replay(hosted.folder.path()).0], [0, 3, 0]);
}

#[test]
fn a_signal_finishes_the_replay_of_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = "spawn a\nwound a.leg_left cut\nwait 1\nexamine a\n".to_owned();
    fs::write(folder.path().join("a.wl"), scenario + &"wait 80000\n".repeat(10)).unwrap();
    for each in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let mut run = Process::start(folder.path(), &["run", "a.wl", "--record", "r"]);
        run.next("body", "");
        signal(&run.child, each);
        assert!(run.finish() == 130 && run.printed("interrupted at"), "{:#?}", run.seen);
        let (status, verdict) = replay(folder.path());
        assert!(status == 0 && verdict["ticks"].as_u64() >= Some(60), "{verdict}");
    }
}

#[test]
fn a_killed_server_leaves_a_replay_that_plays_under_its_own_name() {
    let mut hosted = TestServer::new(&["--record", "r"]);
    hosted.server.type_in("spawn zoe 20,8\nkill zoe");
    let died = hosted.server.next("died", "zoe")["t"].as_f64().unwrap();
    let folder = hosted.folder.path();
    wait_until(|| replay(folder).1["t"].as_f64() > Some(died));
    hosted.server.child.kill().unwrap();
    let mut played = Process::start(folder, &["replay", "r", "--events"]);
    assert!(played.finish() == 2 && played.printed("cut off") && played.printed(r#""died""#));

    // A server that fails to start leaves it alone.
    let before = fs::read(folder.join("r")).unwrap();
    fs::write(folder.join("bad.wl"), "spawn zoe\nspawn zoe").unwrap();
    let again = ["serve", "bad.wl", "--listen", "0", "--state", "state", "--record", "r"];
    assert_eq!(Process::start(folder, &again).finish(), 2);
    assert_eq!(fs::read(folder.join("r")).unwrap(), before);
}

#[test]
fn a_server_whose_output_is_not_read_goes_on_and_counts_what_it_drops() {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let mut serve = command(folder.path(), &["serve", "--listen", "0", "--state", "state"]);
    let mut server = Running(serve.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let greeting: Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    let address = greeting["address"].as_str().unwrap();
    let mut flood = |name: &str| {
        // Each `help` prints over 5 kB.
        let input = server.0.stdin.as_mut().unwrap();
        writeln!(input, "{}spawn {name} 20,8\nsave {name}", "help\n".repeat(2000)).unwrap();
        wait_until(|| folder.path().join(name).exists());
        let mut alice = Process::start(folder.path(), &["connect", address, "--state", "state"]);
        alice.type_in(&format!("expect {name} alive = true"));
        assert_eq!(alice.finish(), 0, "{:#?}", alice.seen);
    };

    flood("first");
    let mut records = lines.by_ref().map(|line| serde_json::from_str::<Value>(&line).unwrap());
    assert!(records.find(|line| line["event"] == "dropped").unwrap()["lines"].as_u64() > Some(0));
    flood("second");
    signal(&server.0, Signal::SIGTERM);
    wait_until(|| server.0.try_wait().unwrap().is_some());
    assert_eq!(server.0.wait().unwrap().code(), Some(0));
}
