//! What one client can make the server do in an update.

use woundline::*;
use woundline_net::*;

use crate::sim::*;

fn perfect() -> Conditions {
    Conditions { packets_in_flight: usize::MAX, ..Conditions::new(0, 0.0) }
}

#[test]
fn a_burst_of_commands_runs_one_an_update_unless_it_is_an_administrators() {
    for (role, most) in [(Role::Player, 1), (Role::Admin, 50)] {
        let mut session = Session::new(cave(&Settings::default()), ServerOptions::default());
        session.spawn("al", "human", 30.0);
        session.join(role, perfect());
        session.run(10);
        (0..50).for_each(|_| _ = session.peers[0].client.command("examine al").unwrap());
        let runs = Vec::from_iter((0..70).map(|_| {
            session.events.clear();
            session.run(1);
            session.events.iter().filter(|it| matches!(it, ServerEvent::Command { .. })).count()
        }));
        assert_eq!((runs.iter().max(), runs.iter().sum()), (Some(&most), 50));
    }
}

#[test]
fn clients_that_keep_joining_a_large_world_share_a_few_snapshots() {
    let mut world =
        World::new(&Settings::default().with_map_size(1024, 512).without_particles()).unwrap();
    let rock = Tile::new(world.terrain().unwrap().material_id("rock").unwrap());
    let tiles = Vec::from_iter((0..1024 * 512).map(|at| rock.damaged((at % 7) as u16)));
    world.write_tiles(TileRect::between([0, 0], [1023, 511]), &tiles).unwrap();
    let mut session = Session::new(world, ServerOptions::default());
    let mut started = std::collections::BTreeMap::new();
    for frame in 0..120 {
        if frame < 30 && frame % 5 == 0 {
            session.join(Role::Player, perfect());
        }
        session.run(1);
        for peer in &session.peers {
            if session.server.traffic(peer.id).any(|row| row.kind == "snapshot" && row.bytes > 0) {
                started.entry(peer.id).or_insert(frame);
            }
        }
    }
    let frames = Vec::from_iter(started.into_values());
    assert!(frames[0] > 8, "it is compressed over many updates: {frames:?}");
    assert!(
        frames[1] > frames[0] + 30 && frames[1..].iter().all(|it| *it == frames[1]),
        "{frames:?}"
    );
    session.settle();
    (0..6).for_each(|peer| session.assert_agrees(peer, Mode::Seeded));
}

#[test]
fn only_an_administrator_takes_a_kept_place_and_silent_connections_give_way() {
    let options = ServerOptions::default().max_clients(1).admin_places(1);
    let mut session = Session::new(cave(&Settings::default()), options);
    session.join(Role::Player, perfect());
    session.run(10);
    let silent = session.server.connect().unwrap();
    assert!(session.server.connect().is_err());
    session.run(70);
    let late = session.join(Role::Player, perfect());
    assert!(session.server.farewell(silent).is_some());
    session.run(10);
    let late = session.peers[late].id;
    let refusal = session.server.admit(late, Role::Player).unwrap_err();
    assert_eq!(refusal.message(), "the server is full: it takes 1 clients");
    session.server.admit(late, Role::Admin).unwrap();
}
