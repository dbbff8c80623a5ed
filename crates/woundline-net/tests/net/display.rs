use woundline::*;
use woundline_net::*;

use crate::{agreement::*, sim::*};

#[test]
fn a_shard_that_hit_somebody_fades_over_150_ms_and_hurts_nobody_on_the_client() {
    for mode in MODES {
        let mut session = session(mode);
        session.spawn("alice", "classic", 60.0);
        session.join(Role::Player, Weather::CLEAR);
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
                session.seats[0]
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
        let shown = session.seats[0].client.world().unwrap();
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
    session.join(Role::Player, Weather::CLEAR);
    session.run(30);
    // This client's floor is two tiles too high.
    let rock = Tile::new(session.world.terrain().unwrap().material_id("rock").unwrap());
    session.seats[0]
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
            session.seats[0]
                .client
                .shard_instances(&mut vec![])
                .iter()
                .map(|shard| shard.position[1]),
        );
    }
    assert_eq!(heights.last(), Some(&session.world.shards().next().unwrap().position[1]));
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.3), "{heights:?}");
    assert_eq!(session.seats[0].client.counts().eased, 1);
}

#[test]
fn an_effect_plays_once_however_often_its_tick_is_run() {
    let mut session = session(Mode::Seeded);
    [Weather::CLEAR, Weather::new(300, 0.1)]
        .into_iter()
        .for_each(|weather| _ = session.join(Role::Player, weather));
    session.run(180);
    session.mine(60.0);
    for _ in 0..600 {
        // It alters nothing, but a client cannot know that, and flies ahead again.
        session.world.set_temperature(20.0).unwrap();
        session.run(1);
    }
    session.settle();
    let [clear, lossy] = [0, 1].map(|seat| session.seats[seat].client.counts().effects);
    assert!(clear > 20 && clear == lossy, "{clear} {lossy}");
}

#[test]
fn a_predicted_shot_flashes_at_once_and_only_once() {
    let mut session = session(Mode::Seeded);
    let settings = Settings::default().with_map_size(256, 64);
    for _ in 0..2 {
        session.seat(
            Client::new(&settings, b"", ClientOptions::default()).unwrap(),
            Weather::new(200, 0.0),
        );
    }
    session.run(60);
    let shot = Shot::new(session.world.weapon("rifle").unwrap(), [60.0, 20.0], [1.0, -1.0])
        .attack(Attack::by(7).tag(1));
    session.seats[0].client.predict_shot(shot).unwrap();
    session.run(1);
    let particles = |seat: &Seat| seat.client.world().unwrap().particle_counts().live;
    assert!(particles(&session.seats[0]) > 0 && particles(&session.seats[1]) == 0);
    session.world.shoot(shot).unwrap();
    session.run(30);
    assert_eq!([0, 1].map(|seat| session.seats[seat].client.counts().effects), [2, 2]);
    assert!(particles(&session.seats[1]) > 0);
}

#[test]
fn the_display_stops_two_seconds_into_a_partition() {
    let mut session = session(Mode::Seeded);
    session.join(Role::Player, Weather::CLEAR);
    session.run(60);
    session.seats[0].set_weather(Weather::new(0, 1.0));
    session.run(300);
    let client = &session.seats[0].client;
    assert_eq!(client.world().unwrap().tick(), client.confirmed_tick() + 120);
    session.run(320);
    assert!(session.seats[0].farewell().contains("silent for 10 s"));
}
