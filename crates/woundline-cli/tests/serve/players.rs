//! Keys, names, `players` and `kick`.

use std::fs;

use woundline::{BodyDef, Creature, Name, Settings, TileRect, World};

use crate::{
    ADMIN,
    process::{Process, TestServer},
};

const STRANGER: &[&str] = &["--state", "stranger"];

fn body(client: &Process) -> &str {
    let given = client.seen.iter().rfind(|line| line["event"] == "player");
    given.unwrap()["body"].as_str().unwrap()
}

#[track_caller]
fn expect(mut client: Process, name: &str, fact: &str) {
    client.type_in(&format!("expect {name} {fact}"));
    assert_eq!((client.finish(), body(&client)), (0, name), "{:#?}", client.seen);
}

fn restart(hosted: TestServer, scenario: &str) -> TestServer {
    fs::write(hosted.folder.path().join("a.wl"), scenario).unwrap();
    drop(hosted.server);
    TestServer::in_folder(hosted.folder, &["a.wl"])
}

#[test]
fn a_killed_client_disturbs_nobody_and_gets_its_creature_back_even_on_a_full_server() {
    let mut hosted = TestServer::new(&["--max-clients", "2"]);
    let (mut alice, mut bob) = (hosted.join("alice", ADMIN), hosted.join("bob", &[]));
    bob.child.kill().unwrap();
    bob.child.wait().unwrap();
    alice.type_in("detachbodypart bob.hand_left");
    alice.next("severed", "bob");
    expect(hosted.join("bob", &[]), "bob", "parts = 15");
    assert_eq!(hosted.server.next("left", "")["client"], 2);
    alice.type_in("shrapnel_net diag");
    assert_eq!(alice.next("diagnosis", "")["ok"], true);
    assert!(!alice.printed("resynchronised"));
}

#[test]
fn a_dead_player_comes_back_dead_and_nobody_else_gets_the_creature() {
    let mut hosted = TestServer::new(&[]);
    let mut alice = hosted.join("alice", ADMIN);
    // A second client that runs beside the first has a creature of its own.
    expect(hosted.join("alice", &[]), "alice_2", "alive = true");
    alice.type_in("kill alice");
    assert_eq!(alice.finish(), 0);
    let mut stranger = hosted.connect(&[&["--name", "ALICE"], STRANGER].concat());
    stranger.next("player", "");
    expect(stranger, "alice_3", "alive = true");
    expect(hosted.join("alice", &[]), "alice", "alive = false");
    hosted.server.type_in("players");
    assert!(hosted.server.next("listed_player", r#""alice""#)["alive"] == false);
}

#[test]
fn a_creature_is_removed_when_its_grace_is_over() {
    let mut hosted = TestServer::new(&["--grace", "1"]);
    let mut alice = hosted.join("alice", ADMIN);
    alice.type_in("kill alice");
    alice.finish();
    hosted.server.next("left", "alice");
    hosted.server.type_in("wait 1.2\nshrapnel_status");
    assert_eq!(hosted.server.next("status", "")["bodies"], 0);
    expect(hosted.join("alice", &[]), "alice", "alive = true");
}

#[test]
fn a_saved_creature_waits_for_its_key_on_any_server() {
    let hosted = TestServer::new(&[]);
    let mut alice = hosted.join("alice", ADMIN);
    alice.type_in("spawn zoe 20,8\ndetachbodypart alice.hand_left\nsave no/a.save\nsave a.save");
    assert!(alice.finish() == 2 && alice.printed("its folder does not exist"));

    fs::remove_dir_all(hosted.folder.path().join("state")).unwrap();
    let hosted = restart(hosted, "load a.save");
    for name in ["alice", "zoe", "world"] {
        expect(hosted.join(name, STRANGER), &format!("{name}_2"), "parts = 16");
    }
    expect(hosted.join("alice", &[]), "alice", "parts = 15");

    // A `load` does not hand it to whoever has its name by then.
    let mut hosted = restart(hosted, "");
    let mut stranger = hosted.join("alice", STRANGER);
    hosted.server.type_in("load a.save");
    stranger.next("player", "alice_2");
    expect(hosted.join("alice", &[]), "alice", "parts = 15");
}

#[test]
fn a_creature_without_an_owner_goes_to_its_first_claimant_for_good() {
    // As release 1 saved a player.
    let mut world = World::new(&Settings::default()).unwrap();
    world.fill(TileRect::between([0, 0], [255, 7]), "dirt").unwrap();
    let def = BodyDef::new().name(Name::new("alice").unwrap()).tag((1 << 32) + 1);
    world.spawn(&Creature::preset("classic").unwrap(), [9.0, 8.0], def).unwrap();
    let hosted = TestServer::new(&[]);
    fs::write(hosted.folder.path().join("a.save"), world.save().unwrap()).unwrap();

    let hosted = restart(hosted, "load a.save");
    let mut alice = hosted.join("alice", ADMIN);
    alice.type_in("save a.save");
    expect(alice, "alice", "parts = 14");
    let hosted = restart(hosted, "load a.save");
    expect(hosted.join("alice", STRANGER), "alice_2", "parts = 16");
    expect(hosted.join("alice", &[]), "alice", "parts = 14");
}

#[test]
fn a_name_that_the_scenario_will_use_is_reserved() {
    let scenario = "fill dirt 0,0 255,7\nwait 9999\nSpawn BOSS\nspawnpart spare human.head";
    let hosted = restart(TestServer::new(&[]), scenario);
    for name in ["boss", "spare"] {
        assert_eq!(body(&hosted.join(name, &[])), format!("{name}_2"));
    }
}

#[test]
fn an_administrator_joins_a_full_server_and_lists_and_kicks() {
    let mut hosted = TestServer::new(&["--max-clients", "1"]);
    let mut bob = hosted.join("bob", &[]);
    let mut late = hosted.connect(&["--name", "carol"]);
    assert!(late.finish() == 3 && late.printed("the server is full"), "{:#?}", late.seen);

    let mut admin = hosted.join("admin", ADMIN);
    bob.type_in("kick admin\nplayers");
    assert!(bob.next("listed_player", r#""admin""#)["address"].is_null());
    admin.type_in("players\nkick bbo\nKICK Bob Too Loud");
    assert!(admin.next("listed_player", "bob")["address"].is_string());
    admin.next("kicked", "bob");
    assert!(admin.finish() == 2 && admin.printed("`bob`"), "{:#?}", admin.seen);
    assert_eq!(bob.finish(), 3);
    assert!(bob.printed("needs the `admin` role") && bob.printed("administrator: Too Loud"));

    hosted.server.next("left", r#""admin""#);
    let mut carol = hosted.join("carol", &[]);
    hosted.server.type_in("help kick\nplayers\nkick carol");
    assert_eq!(hosted.server.next("help", "kick")["role"], "admin");
    assert_eq!(hosted.server.next("players", "")["absent"], 2);
    carol.next("error", "kicked");
}

#[test]
fn a_client_that_cannot_store_a_key_is_warned_and_plays() {
    let mut hosted = TestServer::new(&[]);
    let mut alice = hosted.join("alice", &["--state", "state/token/below_a_file"]);
    assert!(alice.finish() == 0 && alice.printed("will not be kept"));
    hosted.server.next("left", "alice");
    hosted.server.type_in("shrapnel_status");
    assert_eq!(hosted.server.next("status", "")["bodies"], 0);
}

#[test]
fn with_a_range_a_player_reads_only_its_own_body_and_the_one_that_it_tends() {
    let mut hosted = TestServer::new(&["--range", "40", "--budget", "5000"]);
    let (mut alice, _bob, _carol) = (
        hosted.join("alice", &["--lag-compensation"]),
        hosted.join("bob", &[]),
        hosted.join("carol", &[]),
    );
    hosted.server.type_in("move alice 100,8\nmove bob 103,8\nmove carol 200,8\nshrapnel_status");
    hosted.server.next("status", "");
    alice.type_in("wait 0.5\nexamine bob\ntend carol\nwait 0.2\nautopsy carol\nexamine alice\nshrapnel_status");
    alice.next("body", "alice");
    assert_eq!(alice.next("status", "")["bodies"], 2);
    alice.type_in("fire R");
    assert_eq!(alice.next("hit", "bob")["by"], "alice");
    alice.type_in("tend bob\nwait 0.3\nexamine bob");
    assert!(alice.next("body", "bob")["damage"].as_f64() > Some(0.0));
    assert_eq!(alice.finish(), 2);
    let refusals =
        alice.seen.iter().filter(|line| line.to_string().contains("not sent the full state"));
    assert!(refusals.count() == 2 && alice.printed("is within 2 m"), "{:#?}", alice.seen);
}
