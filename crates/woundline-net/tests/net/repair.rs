use woundline::*;
use woundline_net::*;

use crate::{agreement::*, sim::*};

fn dig(session: &mut Session, peer: usize, x: u32) {
    let air = Tile::new(session.world.terrain().unwrap().material_id("air").unwrap());
    session.peers[peer]
        .client
        .write_tiles(TileRect { x, y: 14, width: 6, height: 2 }, &[air; 12])
        .unwrap();
}

#[test]
fn a_divergence_is_repaired_on_that_client_alone_with_only_what_differs() {
    let mut session = session(Mode::Seeded);
    [Conditions::new(300, 0.1); 2]
        .into_iter()
        .for_each(|conditions| _ = session.join(Role::Player, conditions));
    (0..6).for_each(|number| session.mine(mine_x(number)));
    session.run(900);
    dig(&mut session, 0, 98);
    session.run(2);
    assert!(tiles(session.peers[0].client.world().unwrap()) != tiles(&session.world));
    session.run(600);
    session.settle();
    (0..2).for_each(|peer| session.assert_agrees(peer, Mode::Seeded));
    let repairs = |peer: &Peer| {
        Vec::from_iter(peer.events.iter().filter_map(|event| match event {
            ClientEvent::Repaired { chunks, shards, .. } => Some((*chunks, *shards)),
            _ => None,
        }))
    };
    let (chunks, shards) = repairs(&session.peers[0])[0];
    assert!(
        chunks == 1 && (1..session.world.shards().count() / 4).contains(&shards),
        "{chunks} chunks, {shards} shards"
    );
    assert_eq!(
        (repairs(&session.peers[1]).len(), session.peers[0].client.counts().snapshots),
        (0, 1)
    );
}

#[test]
fn a_divergence_in_the_middle_of_blasts_is_repaired_too() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Player, Conditions::new(300, 0.1));
    session.run(120);
    dig(&mut session, 0, 58);
    for number in 0..20 {
        session.mine(50.0 + number as f32);
        session.run(20);
    }
    session.settle();
    session.assert_agrees(0, Mode::Seeded);
    assert!(session.peers[0].client.counts().repairs > 0);
}

#[test]
fn a_client_that_keeps_diverging_gets_a_snapshot_and_then_a_reason() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Player, Conditions::PERFECT);
    session.run(10);
    while session.peers[0].client.farewell().is_none() && session.frames < 1000 {
        dig(&mut session, 0, 58);
        session.run(1);
    }
    assert!(session.peers[0].farewell().contains("serve in `explicit` mode"));
    assert_eq!(session.peers[0].client.counts().snapshots, 3);
}

#[test]
fn explicit_mode_works_over_terrain_that_the_game_synchronises_late() {
    let options = ServerOptions::default().tiles(false);
    assert_eq!(
        Server::new(&mut cave(&Settings::default()), options.clone()).unwrap_err().kind(),
        ErrorKind::NotApplicable
    );
    let mut session = Session::new(cave(&Settings::default()), options.mode(Mode::Explicit));
    session.join(Role::Player, Conditions::new(150, 0.05));
    session.run(60);
    assert_eq!(session.peers[0].client.world().unwrap().terrain().unwrap().solid_tiles(), 0);
    // With no tiles at all, every guess is wrong: the shards fall off the map.
    session.mine(60.0);
    session.run_until_still();
    let whole = TileRect::between([0, 0], [255, 63]);
    session.peers[0].client.write_tiles(whole, &tiles(&session.world)).unwrap();
    session.settle();
    assert!(session.world.shards().count() > 30);
    session.assert_agrees(0, Mode::Explicit);
    assert!(
        session
            .server
            .traffic(session.peers[0].id)
            .all(|row| row.kind != "tiles" || row.bytes == 0)
    );
}
