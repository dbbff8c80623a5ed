//! Meshes and voxels: nothing leaks, and what rests on them falls when they go.

use woundline::*;
use woundline_core::{math, random::Random};

use crate::space::{empty, field, play, room};

#[test]
fn a_closed_mesh_of_bedrock_leaks_nothing_at_any_tick_rate_or_far_from_the_origin() {
    for (rate, at) in [(10, 0.0), (60, 0.0), (240, 0.0), (60, 4000.0), (20, -4000.0)] {
        let mut world = empty(&format!("world.tick_rate = {rate}"));
        world.add_mesh(&room([at - 2.0; 3], [at + 2.0; 3], "bedrock")).unwrap();
        world.explode(Explosion::new_3d("grenade", [at; 3])).unwrap();
        world.explode(Explosion::new_3d("mine", [at + 1.0, at - 2.0, at])).unwrap();
        // At every corner and edge, and along each face's diagonal.
        for way in (0..27).filter(|way| *way != 13) {
            let direction = [way % 3, way / 3 % 3, way / 9].map(|step| step as f32 - 1.0);
            world.fire(ProjectileDef::new_3d("heavy_50", [at; 3], direction).spread(0.0)).unwrap();
        }
        let is_inside = |point: [f32; 3]| point.iter().all(|each| (each - at).abs() <= 2.0);
        for _ in 0..rate * 3 {
            world.step();
            assert_eq!(
                world.shards().find(|shard| !is_inside(shard.position_3d())),
                None,
                "{rate} Hz at {at}"
            );
            assert!(world.projectiles().all(|bullet| is_inside(bullet.position_3d())));
        }
        assert!(world.shards().count() >= 1000, "{rate} Hz at {at}: {:?}", world.shard_counts());
    }
}

#[test]
fn a_cast_finds_what_trying_every_triangle_finds() {
    let mut random = Random::new(7, 0, 0);
    let mut point = |reach: f32| [(); 3].map(|()| random.between([-reach, reach]));
    let mut corners = Vec::new();
    for number in 0..300 {
        let (middle, reach) = (point(20.0), [0.5, 3.0, 15.0][number % 3]);
        corners.extend(
            [(); 3]
                .map(|()| point(reach))
                .map(|aside| [0, 1, 2].map(|axis| middle[axis] + aside[axis])),
        );
    }
    let mut whole = empty("");
    let triangles =
        Vec::from_iter((0..300).map(|number| [0, 1, 2].map(|corner| 3 * number + corner)));
    whole.add_mesh(&Mesh::new(&corners, &triangles, "rock").unwrap()).unwrap();
    let rays = Vec::from_iter((0..500).map(|_| [point(25.0), point(25.0)]));
    let cast = |world: &World, [from, to]: [[f32; 3]; 2]| {
        world.level().unwrap().cast_ray(from, to).unwrap()
    };

    let (mut single, mut pieces, mut nearest) = (empty(""), empty(""), vec![f32::MAX; rays.len()]);
    for triangle in corners.chunks(3) {
        let mesh = Mesh::new(triangle, &[[0, 1, 2]], "rock").unwrap();
        let id = single.add_mesh(&mesh).unwrap();
        for (ray, nearest) in rays.iter().zip(&mut nearest) {
            *nearest =
                cast(&single, *ray).map_or(*nearest, |hit| math::min(hit.fraction, *nearest));
        }
        single.remove_mesh(id).unwrap();
        pieces.add_mesh(&mesh).unwrap();
    }
    for world in [&whole, &pieces] {
        let found = rays.iter().map(|ray| cast(world, *ray).map_or(f32::MAX, |hit| hit.fraction));
        assert_eq!(Vec::from_iter(found), nearest);
    }
    assert!(nearest.iter().filter(|fraction| **fraction <= 1.0).count() > 200);
}

#[test]
fn a_tiled_floor_has_no_seams() {
    let mut world = empty("");
    for [x, z] in (0..64).map(|tile| [tile % 8, tile / 8].map(|each| each as f32)) {
        let corners = [[x, 0., z], [x, 0., z + 1.], [x + 1., 0., z + 1.], [x + 1., 0., z]];
        world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]], "bedrock").unwrap()).unwrap();
    }
    for [x, z] in (0..169).map(|point| [point % 13, point / 13].map(|each| 1.0 + each as f32 / 2.0))
    {
        for aside in [0.0, 0.5] {
            let hit =
                world.level().unwrap().cast_ray([x - aside, 1.0, z], [x + aside, -1.0, z]).unwrap();
            assert_eq!(hit.map(|hit| hit.normal), Some([0.0, 1.0, 0.0]), "{x}, {z}");
        }
    }
}

#[test]
fn resting_shards_fall_when_their_mesh_or_their_voxels_go() {
    let mut on_mesh = field("");
    let mesh = on_mesh.level().unwrap().meshes().next().unwrap().0;
    let mut on_voxels = empty("");
    play(&mut on_voxels, "map 40 4 40\nfill rock 0,0,0 40,0.5,40");
    for world in [&mut on_mesh, &mut on_voxels] {
        play(
            world,
            "shrapnel_debris 40 3 stone 20,1,20\nwait 10\nexpect world flying = 0\nexpect world debris > 10",
        );
    }
    on_mesh.remove_mesh(mesh).unwrap();
    play(&mut on_voxels, "fill air 0,0,0 40,0.5,40");
    for world in [&mut on_mesh, &mut on_voxels] {
        play(
            world,
            "wait 0.1\nexpect world debris = 0\nexpect world stuck = 0\nexpect world flying > 10",
        );
    }
}

#[test]
fn a_blast_breaks_voxels_and_only_reports_its_damage_to_a_mesh() {
    let mut world = empty("");
    play(&mut world, "map 8 4 8\nfill dirt 0,0,0 8,2,8");
    world.add_mesh(&room([3.0, 1.0, 3.0], [5.0, 3.0, 5.0], "plank")).unwrap();
    let before = world.level().unwrap().solid_voxels();
    play(&mut world, "shrapnel_explode dynamite 4,2.1,4\nwait 0.1\nexpect world triangles = 12");
    assert!(world.level().unwrap().solid_voxels() < before);
    let is_to_mesh = |event: &Event| matches!(event.kind, EventKind::LevelDamaged(damage) if matches!(damage.element, LevelElement::Triangle(..)));
    assert!(world.events().iter().any(is_to_mesh));
}

#[test]
fn a_bad_mesh_is_refused_with_its_cause() {
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let why = |corners: &[[f32; 3]], index: u32| {
        Mesh::new(corners, &[[0, 1, index]], "rock").unwrap_err().to_string()
    };
    assert!(why(&corners, 7).contains('7'));
    assert!(why(&[corners[0], corners[1], [f32::NAN; 3]], 2).contains("NaN"));
    let error =
        empty("").add_mesh(&Mesh::new(&corners, &[[0, 1, 2]], "rokc").unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownName);
}
