//! `serve` and `connect`, as real processes on loopback.

#[cfg(unix)]
mod line_editing;
mod players;
mod process;
mod rogue;
#[cfg(unix)]
mod signals;

use std::fs;

use process::{Process, TestServer};

const ADMIN: &[&str] = &["--token-file", "state/token"];

#[test]
fn all_see_one_player_die_and_the_other_two_stay_untouched() {
    for mode in ["seeded", "explicit"] {
        let mut hosted =
            TestServer::new(&["--creature", "classic", "--mode", mode, "--record", "match.replay"]);
        let mut clients =
            [hosted.join("alice", ADMIN), hosted.join("bob", &[]), hosted.join("carol", &[])];
        clients[0].type_in("shrapnel_explode 20,8.5 -e\ndestroybodypart bob.heart");
        for client in &mut clients {
            assert_eq!(client.next("died", "bob")["cause"], "heart_failure");
            client.type_in("expect alice damage = 0\nexpect carol damage = 0\nexpect carol parts = 14\nshrapnel_status\nshrapnel_net diag");
            assert_eq!(client.next("status", "client")["bodies"], 3);
            assert_eq!(client.next("diagnosis", "")["ok"], true, "{:#?}", client.seen);
            assert!(client.seen.iter().all(|line| line["body"].is_null()
                || line["body"] == "bob"
                || line["event"] == "player"));
        }
        clients[1].type_in("fire L");
        assert_eq!(clients.each_mut().map(Process::finish), [0, 2, 0]);
        assert!(clients[1].printed("your creature is dead"));

        hosted.server.type_in("shrapnel_status\nquit");
        assert_eq!(hosted.server.finish(), 0);
        let token = fs::read_to_string(hosted.folder.path().join("state/token")).unwrap();
        assert!(
            hosted.server.printed(r#""role":"server""#) && !hosted.server.printed(token.trim())
        );
        let mut replay = Process::start(hosted.folder.path(), &["replay", "match.replay"]);
        assert_eq!((replay.finish(), replay.seen.last()), (0, hosted.server.seen.last()));
    }
}

#[test]
fn a_player_may_move_and_fire_and_nothing_else() {
    let mut hosted = TestServer::new(&[]);
    let (mut alice, mut bob) =
        (hosted.join("alice", &[]), hosted.join("bob", &["--creature", "classic"]));
    // A ledge to walk up, and then a wall.
    hosted.server.type_in("move alice 100,8\nmove bob 110,8\nfill rock 98,8 98,8\nfill rock 96,8 97,20\nshrapnel_status");
    hosted.server.next("status", "");
    alice.type_in("kill bob\nshrapnel_explode bob\nfill air 0,0 9,9\nsave x\nfire R");
    assert_eq!(bob.next("wounded", "bob")["by"], "alice");
    alice.type_in("walk L 50");
    let arrived = (0..100).any(|_| {
        alice.type_in("wait 0.25\nfire U");
        let shot = alice.next("shot", "nothing");
        (shot["x"].as_f64().unwrap() - 98.45).abs() < 0.01 && shot["y"].as_f64().unwrap() > 11.0
    });
    assert!(arrived, "{:#?}", alice.seen);
    assert_eq!(alice.finish(), 2);
    assert_eq!(
        alice
            .seen
            .iter()
            .filter(|line| line.to_string().contains("needs the `admin` role"))
            .count(),
        4
    );
    assert!(!alice.printed("died") && !alice.printed("explosion"));
    hosted.server.next("left", "its user quit");
}

#[test]
fn a_player_shoots_through_a_pane_and_throws_and_a_full_pool_stops_nothing() {
    for mode in ["seeded", "explicit"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("s.toml"), "thrown.capacity = 1").unwrap();
        let mut hosted = TestServer::in_folder(folder, &["--mode", mode, "--config", "s.toml"]);
        let (mut alice, mut bob) = (hosted.join("alice", &[]), hosted.join("bob", &[]));
        hosted.server.type_in("move alice 100,8\nmove bob 120,8\nfill glass 110,8 110,14\nthrow gravbag 9,9 9,10 50\nshrapnel_status");
        hosted.server.next("status", "");
        alice.type_in("equip turret\nequip rifle\nfire R\nlob gravbag L\nshrapnel_status");
        assert_eq!(bob.next("shot", "rifle")["projectiles"], 1);
        assert_eq!(bob.next("wounded", "bob")["by"], "alice");
        alice.next("status", "");

        hosted.server.type_in("shrapnel_clear\nshrapnel_status");
        hosted.server.next("status", "");
        alice.type_in("lob gravbag L");
        bob.next("thrown", "alice");
        bob.next("explosion", "gravbag");
        assert!(bob.printed(r#""material_name":"glass""#), "{:#?}", bob.seen);
        assert_eq!(alice.finish(), 2);
        assert!(alice.printed("`turret`") && alice.printed("thrown.capacity"), "{:#?}", alice.seen);
    }
}

#[test]
fn players_in_a_3d_level_are_sent_it_and_shoot_through_its_wall() {
    for mode in ["seeded", "explicit"] {
        let folder = tempfile::tempdir().unwrap();
        let pane = "usemtl glass\nv 5 0 0\nv 5 3 0\nv 5 3 4\nv 5 0 4\nf 1 2 3 4\n";
        let floor = "usemtl rock\nv 0 0 0\nv 10 0 0\nv 10 0 4\nv 0 0 4\nf 5 6 7 8\n";
        fs::write(folder.path().join("hall.obj"), [pane, floor].concat()).unwrap();
        fs::write(folder.path().join("hall.wl"), "map hall.obj").unwrap();
        let mut hosted = TestServer::in_folder(folder, &["hall.wl", "--mode", mode]);
        let (mut alice, mut bob) = (hosted.join("alice", &[]), hosted.join("bob", &[]));
        hosted.server.type_in("move alice 2,0,2\nmove bob 8,0,2\nshrapnel_status");
        hosted.server.next("status", "");
        alice.type_in("equip rifle\nfire 8,1.2,2\nshrapnel_status");
        assert_eq!(alice.next("status", "")["triangles"], 4);
        assert_eq!(bob.next("impact", "glass")["kind"], "entry");
        assert_eq!(bob.next("wounded", "bob")["by"], "alice");
        alice.type_in("lob grenade 4,0,2");
        assert_eq!(bob.next("explosion", "grenade")["shards"], 1000);
    }
}

#[test]
fn a_wrong_token_is_refused_and_none_goes_to_a_wrong_server_or_into_a_log() {
    let mut hosted = TestServer::new(&[]);
    let token = fs::read_to_string(hosted.folder.path().join("state/token")).unwrap();
    fs::write(hosted.folder.path().join("guess"), "hunter2").unwrap();
    fs::write(hosted.folder.path().join("notepad"), format!("\u{feff}{}\r\n", token.trim()))
        .unwrap();

    let other = "0".repeat(64);
    let mut misled = Process::start(
        hosted.folder.path(),
        &[&["connect", &hosted.address, "--fingerprint", &other], ADMIN].concat(),
    );
    assert!(misled.finish() == 3 && misled.printed("nothing was sent"));
    let mut guesser = hosted.connect(&["--token-file", "guess"]);
    assert!(guesser.finish() == 3 && guesser.printed("the token is wrong"));
    assert_eq!(hosted.server.next("left", "")["client"], 1);

    // Its own state folder vouches for the server.
    let mut admin = Process::start(
        hosted.folder.path(),
        &["connect", &hosted.address, "--state", "state", "--token-file", "notepad"],
    );
    admin.type_in(&format!(
        "{token}save ../out\nsave guess\nsave a.save\nload a.save\nexpect player alive = true"
    ));
    assert!(
        admin.finish() == 2
            && admin.printed("scenario's folder")
            && admin.printed("only a saved world")
            && admin.printed("resynchronised")
    );
    hosted.server.next("left", "quit");
    assert!(
        hosted.server.printed("[token]")
            && !hosted.server.printed(token.trim())
            && !hosted.server.printed("hunter2")
    );
}

#[test]
fn a_script_that_ends_on_a_shot_hears_of_it() {
    let hosted = TestServer::new(&[]);
    for number in 0..8 {
        let mut alice = hosted.join(&format!("alice{number}"), &[]);
        alice.type_in("wait 0.1\nfire U");
        assert!(alice.finish() == 0 && alice.printed(r#""event":"shot""#), "{:#?}", alice.seen);
    }
}

#[test]
fn a_scenario_runs_in_real_time_and_the_certificate_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wl"), "spawn zoe classic 9,0\nwait 0.5\nkill zoe").unwrap();
    fs::write(folder.path().join("bad.wl"), "spawn zoe\nspawn zoe").unwrap();
    fs::write(folder.path().join("bodies.toml"), "world.ballistics = false").unwrap();
    fs::write(folder.path().join("none.toml"), "").unwrap();
    let mut bad =
        Process::start(folder.path(), &["serve", "bad.wl", "--listen", "0", "--state", "state"]);
    assert!(bad.finish() == 2 && bad.printed("bad.wl, line 2") && !bad.printed("listening"));

    let mut hosted = TestServer::in_folder(folder, &["a.wl", "--config", "bodies.toml"]);
    assert_eq!(hosted.server.next("died", "zoe")["t"], 0.5);
    let mut strict = hosted.connect(&["--config", "none.toml"]);
    assert!(strict.finish() == 3 && strict.printed("`world.ballistics` is false on the server"));
    let mut guest = hosted.join("guest", &[]);
    guest.type_in("walk R\nexpect zoe alive = false");
    assert!(guest.finish() == 0 && guest.printed("settings_adopted"));
    drop(hosted.server);
    assert_eq!(TestServer::in_folder(hosted.folder, &[]).fingerprint, hosted.fingerprint);
}

#[test]
fn piped_utf16_without_its_mark_is_refused_with_the_remedy() {
    let mut hosted = TestServer::new(&[]);
    for console in [&mut hosted.join("alice", &[]), &mut hosted.server] {
        console.type_in("h\0e\0l\0p\0");
        console.next("error", "save it again as UTF-8");
    }
}
