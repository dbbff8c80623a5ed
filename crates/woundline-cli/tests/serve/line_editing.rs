//! The consoles on a pseudo-terminal.

use std::{
    fs::File,
    io::{Read, Write},
    os::fd::OwnedFd,
    path::Path,
    process::{Child, Command},
    sync::mpsc::{self, Receiver},
    thread,
};

use nix::{
    pty::{Winsize, openpty},
    sys::{
        signal::{Signal, kill},
        termios::{LocalFlags, tcgetattr},
    },
    unistd::Pid,
};

use crate::process::{TIMEOUT, TestServer};

const ASKS_FOR_CURSOR: &str = "\x1b[6n";
const SERVE: &[&str] = &["serve", "--listen", "0", "--state", "state"];

struct Terminal {
    child: Child,
    keyboard: File,
    device: OwnedFd,
    chunks: Receiver<String>,
    unread: String,
}

impl Terminal {
    /// An `attached` terminal answers when it is asked where the cursor is.
    fn start(folder: &Path, arguments: &[&str], attached: bool) -> Self {
        let size = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let stream = || pty.slave.try_clone().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_woundline"));
        command.args(arguments).current_dir(folder).env("TERM", "xterm");
        command.env("XDG_DATA_HOME", folder).env("HOME", folder);
        let child = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn().unwrap();
        let (keyboard, (sender, chunks)) = (File::from(pty.master), mpsc::channel());
        let (mut screen, mut buffer) = (keyboard.try_clone().unwrap(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                let chunk = String::from_utf8_lossy(&buffer[..length]).into_owned();
                if attached && chunk.contains(ASKS_FOR_CURSOR) {
                    screen.write_all(b"\x1b[1;1R").unwrap();
                }
                _ = sender.send(chunk);
            }
        });
        Self { child, keyboard, device: pty.slave, chunks, unread: String::new() }
    }

    /// Types the keys, and reads the output up to the next `text`.
    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.unread.contains(text) {
            let chunk = self.chunks.recv_timeout(TIMEOUT);
            self.unread += &chunk.unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.unread));
        }
        self.unread = self.unread.split_once(text).unwrap().1.to_owned();
    }

    /// Returns the exit status, and checks that the shell gets a working terminal back.
    fn finish(&mut self) -> Option<i32> {
        let status = self.child.wait().unwrap();
        let flags = tcgetattr(&self.device).unwrap().local_flags;
        assert!(flags.contains(LocalFlags::ECHO | LocalFlags::ICANON | LocalFlags::ISIG));
        status.code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn a_line_can_be_edited_and_recalled_and_outlasts_the_output_that_interrupts_it() {
    let mut hosted = TestServer::new(&[]);
    let arguments = ["connect", &hosted.address, "--state", "state"];
    let mut client = Terminal::start(hosted.folder.path(), &arguments, true);
    client.expect("", "your creature is player");
    client.expect("expect player", "expect player");
    hosted.server.type_in("kill player");
    client.expect("", "player DIES");
    client.expect("", "expect player");
    // Two presses of the left arrow, and then the up arrow.
    client.expect(" alive = tue\x1b[D\x1b[Dr\r", "line 1: expected");
    client.expect("\x1b[A\r", "line 2: expected");
    hosted.server.type_in("quit");
    client.expect("", "the server has shut down");
    assert_eq!(client.finish(), Some(3));
}

#[test]
fn every_way_of_stopping_a_server_restores_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    for keys in ["quit\r", "half a line\x03", ""] {
        let mut server = Terminal::start(folder.path(), SERVE, true);
        server.expect("", "listening on");
        if keys.is_empty() {
            kill(Pid::from_raw(server.child.id() as i32), Signal::SIGTERM).unwrap();
        }
        server.expect(keys, "hash");
        assert_eq!(server.finish(), Some(0), "{keys:?}");
    }
}

#[test]
fn ctrl_d_ends_a_client_and_only_the_console_of_a_server() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Terminal::start(folder.path(), SERVE, true);
    server.expect("", "listening on ");
    let address = server.unread.split(',').next().unwrap().to_owned();
    server.expect("\x04", "");
    let mut client =
        Terminal::start(folder.path(), &["connect", &address, "--state", "state"], true);
    client.expect("", "your creature is player");
    client.expect("\x04", "");
    assert_eq!(client.finish(), Some(0));
    server.expect("", "its user quit");
}

#[test]
fn a_terminal_that_nobody_is_attached_to_still_has_a_console() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Terminal::start(folder.path(), SERVE, false);
    server.expect("", "listening on");
    server.expect("quit\r", "hash");
    assert_eq!(server.finish(), Some(0));
}
