use woundline::*;
use woundline_net::*;

use crate::{agreement::*, sim::*};

#[test]
fn a_shard_that_hit_somebody_fades_over_150_ms_and_hurts_nobody_on_the_client() {
    for mode in MODES {
        let mut session = session(mode);
        session.spawn("alice", "classic", 60.0);
        session.join(Role::Player, Conditions::PERFECT);
        session.run(30);
        session
            .world
            .add_shards(
                &[ShardDef::new("heavy", [54.0, FLOOR + 3.0], [30.0, 0.0])],
                Attack::default(),
            )
            .unwrap();
        let mut opacities = vec![];
        for _ in 0..60 {
            session.run(1);
            opacities.extend(
                session.peers[0]
                    .client
                    .shard_instances(&mut vec![])
                    .iter()
                    .map(|shard| shard.opacity),
            );
        }
        let fading = Vec::from_iter(opacities.iter().filter(|opacity| **opacity < 1.0));
        assert!(
            opacities.len() > 15 && fading.len() == 8 && fading.is_sorted_by(|a, b| a > b),
            "{opacities:?}"
        );
        let shown = session.peers[0].client.world().unwrap();
        assert!(
            shown.bodies().is_err()
                && shown.pending_hits().is_empty()
                && shown.shards().count() == 0
        );
    }
}

#[test]
fn a_correction_is_eased() {
    let mut session =
        Session::new(cave(&Settings::default()), ServerOptions::default().mode(Mode::Explicit));
    session.join(Role::Player, Conditions::PERFECT);
    session.run(30);
    // This client's floor is two tiles too high.
    let rock = Tile::new(session.world.terrain().unwrap().material_id("rock").unwrap());
    session.peers[0]
        .client
        .write_tiles(TileRect { x: 50, y: 16, width: 20, height: 2 }, &[rock; 40])
        .unwrap();
    session
        .world
        .add_shards(&[ShardDef::new("heavy", [60.0, FLOOR + 2.5], [0.0, -1.0])], Attack::default())
        .unwrap();
    let mut heights = vec![];
    for _ in 0..300 {
        session.run(1);
        heights.extend(
            session.peers[0]
                .client
                .shard_instances(&mut vec![])
                .iter()
                .map(|shard| shard.position[1]),
        );
    }
    assert_eq!(heights.last(), Some(&session.world.shards().next().unwrap().position[1]));
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.3), "{heights:?}");
    assert_eq!(session.peers[0].client.counts().eased, 1);
}

#[test]
fn an_effect_plays_once_however_often_its_tick_is_run() {
    let mut session = session(Mode::Seeded);
    [Conditions::PERFECT, Conditions::new(300, 0.1)]
        .into_iter()
        .for_each(|conditions| _ = session.join(Role::Player, conditions));
    session.run(180);
    session.mine(60.0);
    for _ in 0..600 {
        // This input changes nothing, but the client cannot know that, so it predicts the same
        // ticks again.
        session.world.set_temperature(20.0).unwrap();
        session.run(1);
    }
    session.settle();
    let [clear, lossy] = [0, 1].map(|peer| session.peers[peer].client.counts().effects);
    assert!(clear > 20 && clear == lossy, "{clear} {lossy}");
}

#[test]
fn a_predicted_shot_flashes_at_once_and_only_once() {
    let mut session = session(Mode::Seeded);
    let settings = Settings::default().with_map_size(256, 64);
    for _ in 0..2 {
        session.connect(
            Client::new(&settings, b"", ClientOptions::default()).unwrap(),
            Conditions::new(200, 0.0),
        );
    }
    session.run(60);
    let shot = Shot::new(session.world.weapon("rifle").unwrap(), [60.0, 20.0], [1.0, -1.0])
        .attack(Attack::by(7).tag(1));
    session.peers[0].client.predict_shot(shot).unwrap();
    session.run(1);
    let particles = |peer: &Peer| peer.client.world().unwrap().particle_counts().live;
    assert!(particles(&session.peers[0]) > 0 && particles(&session.peers[1]) == 0);
    session.world.shoot(shot).unwrap();
    session.run(30);
    assert_eq!([0, 1].map(|peer| session.peers[peer].client.counts().effects), [2, 2]);
    assert!(particles(&session.peers[1]) > 0);
}

#[test]
fn the_display_stops_two_seconds_into_a_partition() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Player, Conditions::PERFECT);
    session.run(60);
    session.peers[0].set_conditions(Conditions::new(0, 1.0));
    session.run(300);
    let client = &session.peers[0].client;
    assert_eq!(client.world().unwrap().tick(), client.confirmed_tick() + 120);
    session.run(320);
    assert!(session.peers[0].farewell().contains("silent for 10 s"));
}
