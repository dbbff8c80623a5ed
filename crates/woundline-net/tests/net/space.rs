//! A 3D world, in both modes.

use woundline::*;
use woundline_net::*;

use crate::{agreement::*, sim::*};

/// A roof of 3,200 triangles, whose bumps keep it from being compressed.
fn roof() -> Mesh {
    let corners = (0..41 * 41).map(|at| {
        [(at % 41) as f32 * 0.4, 4.0 + (at * at % 997) as f32 / 9970.0, (at / 41) as f32 * 0.4]
    });
    let firsts = (0..40 * 41).filter(|at| at % 41 < 40);
    let triangles = firsts.flat_map(|at| [[at, at + 1, at + 41], [at + 1, at + 42, at + 41]]);
    Mesh::new(&Vec::from_iter(corners), &Vec::from_iter(triangles), "concrete").unwrap()
}

fn shelter(mode: Mode) -> Session {
    let mut world = World::new(&Settings::default().without_particles()).unwrap();
    world.new_level(VoxelGrid::new([64, 16, 64])).unwrap();
    world.fill_voxels(VoxelBox::between([0, 0, 0], [63, 3, 63]), "dirt").unwrap();
    world.add_mesh(&roof()).unwrap();
    Session::new(world, ServerOptions::default().mode(mode))
}

#[test]
fn early_and_late_clients_agree_on_the_level_the_fragments_and_the_wounded() {
    for mode in MODES {
        let mut session = shelter(mode);
        let body = session
            .world
            .spawn_3d(&Creature::preset("human").unwrap(), [8.0, 1.0, 6.0], BodyDef::new())
            .unwrap();
        let door = Geometry3d::Box {
            centre: [6.0, 2.0, 8.0],
            size: [0.1, 2.0, 2.0],
            rotation: [0.0, 0.0, 0.0, 1.0],
        };
        session.world.add_shape(ShapeDef::new_3d(door).material("plank")).unwrap();
        session.join(Role::Player, Conditions::new(150, 0.05));
        session.run(120);
        session.world.explode(Explosion::new_3d("grenade", [8.0, 1.1, 8.0])).unwrap();
        session
            .world
            .fire(ProjectileDef::new_3d("rifle", [1.0, 2.0, 8.0], [1.0, -0.1, 0.0]))
            .unwrap();
        session.run(2);
        session.join(Role::Player, Conditions::PERFECT);
        session
            .world
            .throw(
                Throw::at_3d(Explosion::new_3d("mine", [2.0, 2.0, 2.0]), [5.0, 1.0, 5.0])
                    .fuse_s(1.0),
            )
            .unwrap();
        session.run(200);
        session.run_until_still();
        session.settle();
        let (level, shards) = (session.world.level().unwrap(), in_order(session.world.shards()));
        assert!(level.solid_voxels() < 64 * 64 * 4 && shards.len() > 500);
        for peer in &session.peers {
            let theirs = peer.client.world().unwrap().level().unwrap();
            assert_eq!(
                (theirs.triangles(), theirs.solid_voxels()),
                (3200, level.solid_voxels()),
                "{mode:?}"
            );
            let places = |shards: &[ShardInfo]| {
                Vec::from_iter(shards.iter().map(|shard| (shard.id, shard.position_3d())))
            };
            assert!(
                places(&in_order(peer.client.confirmed_shards())) == places(&shards),
                "{mode:?}"
            );
            assert_eq!(peer.client.counts().repairs, 0, "{mode:?}");
            let view = peer.client.body(body).unwrap();
            assert!(
                view.position_3d == Some([8.0, 1.0, 6.0])
                    && !view.tracks.is_empty()
                    && view.parts[0].geometry_3d.is_some()
            );
        }
    }
}

fn received(session: &Session, peer: usize) -> u64 {
    session.peers[peer].client.traffic().map(|each| each.bytes).sum()
}

#[test]
fn a_client_that_has_the_mesh_is_not_sent_it_and_a_grenade_costs_its_input() {
    let mut session = shelter(Mode::Seeded);
    session.join(Role::Player, Conditions::PERFECT);
    let mut client =
        Client::new(session.world.settings(), b"player", ClientOptions::default()).unwrap();
    client.offer_meshes(&[roof()]);
    session.connect(client, Conditions::PERFECT);
    session.run(240);
    let [without, with] = [0, 1].map(|peer| received(&session, peer));
    assert!(with + 20_000 < without, "{with} of {without}");
    assert_eq!(session.peers[1].client.world().unwrap().level().unwrap().triangles(), 3200);

    session.run(240);
    let (before, quiet) = (received(&session, 1), received(&session, 1) - with);
    session.world.explode(Explosion::new_3d("grenade", [8.0, 3.0, 8.0])).unwrap();
    session.run(240);
    let cost = received(&session, 1) - before - quiet;
    assert!(cost < 200 && session.peers[1].client.confirmed_shards().count() > 500, "{cost}");
}
