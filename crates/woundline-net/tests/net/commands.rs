use woundline::{console::*, *};
use woundline_net::*;

use crate::{agreement::*, sim::*};

fn broken(records: &[Record]) -> Vec<&str> {
    records
        .iter()
        .filter(|record| record.flag("ok") == Some(false))
        .filter_map(|record| record.text("link"))
        .collect()
}

fn diagnose(session: &mut Session) -> Vec<Record> {
    let script = Script::parse(&session.world, "shrapnel_net diag", |_| unreachable!()).unwrap();
    session.server.run(&mut session.world, &mut Console::new(), &script.commands()[0]).unwrap();
    session.events.clear();
    session.run(130);
    let found = session.events.iter().find_map(|event| {
        if let ServerEvent::Diagnosed(records) = event { Some(records.clone()) } else { None }
    });
    found.unwrap()
}

#[test]
fn no_command_of_a_player_changes_the_world() {
    let mut session = session(Mode::Seeded);
    let alice = session.spawn("alice", "human", 60.0);
    let [player, admin] =
        [Role::Player, Role::Admin].map(|role| session.join(role, Conditions::PERFECT));
    session.run(10);
    session.server.set_player(session.peers[admin].id, Some(alice)).unwrap();
    session.paused = true;
    let before = session.world.hash();
    for help in session.command(player, "help").records {
        for arguments in ["", "alice", "alice.heart", "60,16", "alice\rkill alice"] {
            let answer = session.command(
                player,
                &format!("{} {arguments}", help.text("command").unwrap().to_uppercase()),
            );
            if help.text("role") == Some("admin") {
                assert_eq!(
                    answer.error.map(|error| error.kind()),
                    Some(ErrorKind::Refused),
                    "{help}"
                );
            }
            session.run(2);
        }
    }
    assert_eq!(session.world.hash(), before);

    assert_eq!(session.command(admin, "kill alcie").error.unwrap().location().unwrap().span, 5..10);
    assert!(session.command(admin, "save x").error.unwrap().message().contains("no files"));
    assert_eq!(session.command(admin, "destroybodypart head").error, None);
    assert!(session.command(player, "expect alice alive = true").unmet.is_some());
    assert_eq!(session.command(player, "shrapnel_status").records[0].text("role"), Some("client"));
    let client = &session.peers[admin].client;
    assert_eq!((client.role(), client.player()), (Some(Role::Admin), Some(alice)));
    session.server.admit(session.peers[admin].id, Role::Player).unwrap();
    assert_eq!(
        session.command(admin, "shrapnel_explode").error.unwrap().kind(),
        ErrorKind::Refused
    );
}

#[test]
fn inputs_and_messages_of_the_game_arrive_once_and_in_order() {
    let mut session =
        Session::new(cave(&Settings::default()), ServerOptions::default().commands(false));
    session.join(Role::Admin, Conditions::new(300, 0.1));
    session.run(180);
    for number in 0..=255 {
        session.peers[0].client.send(&[number]).unwrap();
        session.server.send(session.peers[0].id, &[number]).unwrap();
        session.run(1);
    }
    session.settle();
    let up = session.events.iter().filter_map(|event| {
        if let ServerEvent::Input { bytes, .. } = event { Some(bytes[0]) } else { None }
    });
    let down = session.peers[0].events.iter().filter_map(|event| {
        if let ClientEvent::Message(bytes) = event { Some(bytes[0]) } else { None }
    });
    assert!(up.eq(0..=255) && down.eq(0..=255));
    assert_eq!(
        session.peers[0].client.send(&[0; MAX_INPUT_BYTES + 1]).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(
        session.command(0, "shrapnel_clear").error.unwrap().message().contains("takes no commands")
    );
}

#[test]
fn diag_names_the_link_that_is_broken() {
    assert_eq!(broken(&diagnose(&mut session(Mode::Seeded))), ["connection"]);
    type Sabotage = fn(&mut Session);
    let cases: [(Mode, &[&str], Sabotage); 7] = [
        (Mode::Seeded, &[], |_| {}),
        (Mode::Explicit, &[], |_| {}),
        (Mode::Seeded, &["clock"], |session| {
            session.paused = true;
            session.run(130);
        }),
        (Mode::Seeded, &["queue"], |session| {
            session.peers[0].down.conditions.packets_in_flight = 0
        }),
        (Mode::Seeded, &["round_trip"], |session| session.peers[0].up.conditions.loss = 1.0),
        (Mode::Explicit, &["terrain"], |session| {
            let floor = session.world.terrain().unwrap().tile([9, 9]).unwrap();
            session.peers[0]
                .client
                .write_tiles(TileRect::between([9, 50], [9, 50]), &[floor])
                .unwrap();
        }),
        (Mode::Seeded, &["terrain", "shards"], |session| {
            let floor = session.world.terrain().unwrap().tile([9, 9]).unwrap();
            session.peers[0]
                .client
                .write_tiles(TileRect::between([50, 16], [69, 35]), &[floor; 400])
                .unwrap();
        }),
    ];
    for (mode, expected, sabotage) in cases {
        let mut session = session(mode);
        session.join(Role::Admin, Conditions::new(50, 0.0));
        session.run(30);
        session.mine(60.0);
        session.run(20);
        sabotage(&mut session);
        assert_eq!(broken(&diagnose(&mut session)), expected);
    }
}

#[test]
fn a_client_can_diagnose_too_even_when_the_server_cannot_hear_it() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Admin, Conditions::new(50, 0.0));
    session.run(30);
    let records = session.command(0, "shrapnel_explode 60,17 -net").records;
    assert!(
        broken(&records).is_empty()
            && records.iter().any(|record| record.text("link") == Some("shards"))
    );
    assert!(
        session
            .command(0, "shrapnel_net")
            .records
            .iter()
            .any(|record| record.text("kind") == Some("spawn"))
    );
    session.peers[0].up.conditions.loss = 1.0;
    assert_eq!(broken(&session.command(0, "shrapnel_net diag").records), ["to_server"]);
}
