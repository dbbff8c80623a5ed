use woundline::*;
use woundline_core::random::Random;
use woundline_net::*;

use crate::sim::*;

/// Tiles that hardly compress: about 3 bytes each.
fn write_noise(world: &mut World, rect: TileRect, random: &mut Random) {
    let material = world.terrain().unwrap().material_id("rock").unwrap();
    let tile = |_| Tile::new(material).damaged(random.count([0, 99]) as u16);
    world.write_tiles(rect, &Vec::from_iter((0..rect.width * rect.height).map(tile))).unwrap();
}

fn churn(session: &mut Session, frames: u32) {
    let mut random = Random::new(session.frames, 0, 0);
    for _ in 0..frames {
        write_noise(&mut session.world, TileRect::between([1, 1], [254, 15]), &mut random);
        session.run(1);
        session.world.clear_events();
    }
}

#[test]
fn a_large_snapshot_goes_in_bounded_pieces_as_they_are_acknowledged() {
    let mut world =
        World::new(&Settings::default().with_map_size(1024, 1024).without_particles()).unwrap();
    write_noise(&mut world, TileRect::between([0, 0], [1023, 1023]), &mut Random::new(1, 0, 0));
    let mut session = Session::new(world, ServerOptions::default());
    session.join(
        Role::Player,
        Conditions { packets_in_flight: usize::MAX, ..Conditions::new(100, 0.0) },
    );
    session.run(8);
    session.peers[0].up.conditions.loss = 1.0;
    session.run(120);
    assert!(
        session.peers[0].down.wire_bytes < 300_000 && session.peers[0].client.world().is_none()
    );
    session.peers[0].set_conditions(Conditions::new(100, 0.05));
    session.run(300);
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
    assert!(
        session.peers[0]
            .client
            .traffic()
            .any(|row| row.kind == "snapshot" && row.messages == 1 && row.bytes > 1 << 20)
    );
}

#[test]
fn a_client_that_stalls_is_resynchronised_and_one_that_is_always_too_slow_is_dropped() {
    let mut session =
        Session::new(cave(&Settings::default()), ServerOptions::default().max_backlog(200_000));
    let [quick, stalled, slow] =
        [(); 3].map(|()| session.join(Role::Player, Conditions::new(30, 0.0)));
    session.run(20);
    session.peers[stalled].frozen = true;
    session.peers[slow].down.conditions.packets_in_flight = 2;
    churn(&mut session, 60);
    session.peers[stalled].frozen = false;
    churn(&mut session, 300);
    session.settle();
    [quick, stalled].into_iter().for_each(|peer| session.assert_agrees(peer, Mode::Seeded));
    assert_eq!([quick, stalled].map(|peer| session.peers[peer].client.counts().snapshots), [1, 2]);
    assert!(
        session.peers[slow].farewell().contains("too slow"),
        "{}",
        session.peers[slow].farewell()
    );
}

#[test]
fn a_client_that_reads_nothing_does_not_grow_the_servers_memory() {
    let mut session =
        Session::new(cave(&Settings::default()), ServerOptions::default().max_backlog(100_000));
    session.join(Role::Player, Conditions::PERFECT);
    session.run(20);
    session.peers[0].frozen = true;
    let heap = allocation_counter::measure(|| churn(&mut session, 300));
    assert!(heap.bytes_max < 1_000_000 && heap.bytes_current < 50_000, "{heap:?}");
    assert!(session.server.farewell(session.peers[0].id).is_some());

    let idle = session.join(Role::Player, Conditions::PERFECT);
    session.run(20);
    session.peers[idle].frozen = true;
    session.run(610);
    assert!(
        session
            .server
            .farewell(session.peers[idle].id)
            .unwrap()
            .contains("acknowledged nothing for 10 s")
    );
}
