//! The real window, under Xvfb and driven by xdotool.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

const WIDTH: usize = 800;
const HEIGHT: usize = 600;
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test, and its lines of output.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    fn next(&self, event: &str) -> Value {
        loop {
            let record: Value =
                serde_json::from_str(&self.1.recv_timeout(PATIENCE).expect(event)).unwrap();
            if record["event"] == event {
                return record;
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// The ground below the console and right of the tools, from the file in which Xvfb keeps its screen.
fn ground(folder: &Path) -> Vec<u8> {
    let file = fs::read(folder.join("Xvfb_screen0")).unwrap();
    let rows = file[file.len() - WIDTH * HEIGHT * 4..].chunks(WIDTH * 4).skip(360).take(80);
    rows.flat_map(|row| &row[540 * 4..740 * 4]).copied().collect()
}

fn changed_pixels(a: &[u8], b: &[u8]) -> usize {
    a.chunks(4)
        .zip(b.chunks(4))
        .filter(|(a, b)| (0..3).any(|each| a[each].abs_diff(b[each]) > 12))
        .count()
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "{what}");
        thread::sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a graphics adapter"]
fn a_mine_typed_at_the_console_changes_the_picture_and_the_counts_and_a_lost_device_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let screen = format!("{WIDTH}x{HEIGHT}");
    let server = Running::start(
        Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                &format!("{screen}x24"),
                "-fbdir",
            ])
            .arg(folder.path()),
    );
    let display = format!(":{}", server.1.recv_timeout(PATIENCE).unwrap());
    let xdotool = |arguments: &[&str]| {
        Command::new("xdotool").env("DISPLAY", &display).args(arguments).status().unwrap().success()
    };
    let enter = |line: &str| assert!(xdotool(&["type", &format!("{line}\r")]));

    fs::write(folder.path().join("a.wl"), "map 128 64\nfill dirt 0,0 127,19").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_woundline-sandbox"));
    command.current_dir(folder.path()).args(["a.wl", "--json", "--size", &screen]);
    let mut sandbox = Running::start(
        command
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1"),
    );
    let black = vec![0; ground(folder.path()).len()];
    eventually("the window shows the ground", || {
        changed_pixels(&ground(folder.path()), &black) > 12_000
    });
    assert!(xdotool(&[
        "search",
        "--name",
        "Woundline",
        "windowfocus",
        "--sync",
        "mousemove",
        "640",
        "352",
        "key",
        "grave"
    ]));

    enter("shrapnel_status");
    let (counts, picture) = (sandbox.next("status"), ground(folder.path()));
    enter("shrapnel_explode mine");
    assert_eq!(sandbox.next("explosion")["kind"], "mine");
    enter("shrapnel_status");
    let after = sandbox.next("status");
    let shards = |status: &Value| {
        ["flying", "stuck", "debris"]
            .map(|field| status[field].as_u64().unwrap())
            .iter()
            .sum::<u64>()
    };
    assert!(shards(&counts) == 0 && shards(&after) > 0, "{counts} {after}");
    assert!(after["solid_tiles"].as_u64() < counts["solid_tiles"].as_u64());
    eventually("the crater shows", || changed_pixels(&ground(folder.path()), &picture) > 1000);

    enter("sabotage device");
    enter("shrapnel_status mat");
    assert_eq!(sandbox.next("renderer")["repairs"], 1);
    enter("restart");
    eventually("the new device draws the ground whole again", || {
        changed_pixels(&ground(folder.path()), &picture) < 50
    });
    enter("quit");
    eventually("it quits", || sandbox.0.try_wait().unwrap().is_some_and(|status| status.success()));
}
