//! A 3D world has the rules, the saves and the bits of a 2D one.

use woundline::{
    console::{Console, Record, Script},
    *,
};

/// A box of 12 triangles.
pub(crate) fn room(low: [f32; 3], high: [f32; 3], material: &str) -> Mesh {
    let corners = Vec::from_iter(
        (0..8).map(|bits| [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis])),
    );
    let faces =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let triangles = Vec::from_iter(faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]));
    Mesh::new(&corners, &triangles, material).unwrap()
}

pub(crate) fn empty(settings: &str) -> World {
    let mut world =
        World::new(&Settings::from_toml(settings).unwrap().without_particles()).unwrap();
    world.new_level(VoxelGrid::default()).unwrap();
    world
}

/// Level ground at y = 0, a kilometre across.
pub(crate) fn field(settings: &str) -> World {
    let (mut world, corners) =
        (empty(settings), [[-5e2, 0., -5e2], [-5e2, 0., 5e2], [5e2, 0., 5e2], [5e2, 0., -5e2]]);
    world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]], "dirt").unwrap()).unwrap();
    world
}

pub(crate) fn play(world: &mut World, text: &str) -> Vec<Record> {
    let script = Script::parse(world, text, |_| Err(std::io::ErrorKind::NotFound.into())).unwrap();
    let (mut console, mut records) = (Console::new(), Vec::new());
    for command in script.commands() {
        let reply = console.run(world, command).unwrap();
        assert_eq!(reply.unmet, None);
        (0..reply.wait_ticks).for_each(|_| world.step());
        records.extend(reply.records);
    }
    records
}

fn furnish(world: &mut World) {
    play(
        world,
        "map 16 6 16\nfill dirt 0,0,0 16,0.5,16\nfill glass 10,0.5,4 10.25,3,8\nfill water 11,0.25,11 14,0.5,14",
    );
    world.add_mesh(&room([0.1, 0.1, 0.1], [15.9, 5.0, 15.9], "concrete")).unwrap();
    play(
        world,
        "cover door plank 5,0.5,5 5.1,2.6,6\nspawn alice 8,0.5,6\nspawn bob classic 4,0.5,11\nposture bob prone
         shrapnel_explode grenade 6.5,0.6,7\nshoot rifle_762 1,1.7,5.5 alice\nthrow dynamite 2,2,2 9,0.6,9 0.5
         shrapnel_debris 80 12 all 3,2,3\ndetachbodypart alice.arm_left\nwait 0.05",
    );
}

fn battle() -> World {
    let mut world = World::new(&Settings::default()).unwrap();
    furnish(&mut world);
    world
}

fn hashes(world: &mut World) -> Vec<u64> {
    Vec::from_iter((0..120).map(|_| {
        world.step();
        world.hash()
    }))
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    let expected = hashes(&mut battle());
    for level in SimdLevel::available() {
        let mut world = World::new(&Settings::default()).unwrap();
        world.set_simd_level(level).unwrap();
        furnish(&mut world);
        assert_eq!(hashes(&mut world), expected, "{level:?}");
        assert!(world.particle_counts().live > 0);
    }
}

#[test]
fn a_save_and_a_snapshot_go_on_as_the_world_did() {
    let mut world = battle();
    let (file, snapshot) = (world.save().unwrap(), world.snapshot().unwrap());
    let expected = hashes(&mut world);
    let mesh = world.level().unwrap().meshes().next().unwrap().0;
    world.remove_mesh(mesh).unwrap();
    world.restore(&snapshot).unwrap();
    assert_eq!(hashes(&mut world), expected);
    let mut other = World::new(&Settings::default()).unwrap();
    let flat = other.save().unwrap();
    other.load(&file).unwrap();
    assert_eq!(hashes(&mut other), expected);
    other.load(&flat).unwrap();
    assert!(!other.is_3d() && other.terrain().is_ok());
}

#[test]
fn a_replay_reaches_the_hash_of_its_recording() {
    let mut world = World::new(&Settings::default()).unwrap();
    world.start_recording().unwrap();
    furnish(&mut world);
    let last = hashes(&mut world).pop().unwrap();
    let (file, mut played) =
        (world.finish_recording().unwrap(), World::new(&Settings::default()).unwrap());
    let mut replay = Replay::open(&file, &mut played).unwrap();
    while replay.step(&mut played).unwrap() {}
    assert_eq!(played.hash(), last);
}

#[test]
fn each_kind_of_world_refuses_the_points_of_the_other_and_is_unchanged() {
    let (mut solid, mut flat) = (battle(), World::new(&Settings::default()).unwrap());
    let (human, before) = (Creature::preset("human").unwrap(), [solid.hash(), flat.hash()]);
    let body = solid.bodies().unwrap().find_body("alice").unwrap();
    let errors = [
        solid.explode(Explosion::new("mine", [1.0; 2])).map(drop),
        solid.spawn(&human, [1.0; 2], BodyDef::new()).map(drop),
        solid.move_body(body, [1.0; 2]),
        solid.body_position(body).map(drop),
        solid.fire(ProjectileDef::new("rifle", [1.0; 2], [1.0, 0.0])).map(drop),
        solid.fill(TileRect::between([0, 0], [1, 1]), "rock"),
        solid
            .add_shape(ShapeDef::new(Geometry::Circle { centre: [1.0; 2], radius: 1.0 }))
            .map(drop),
        solid.terrain().map(drop),
        flat.explode(Explosion::new_3d("mine", [1.0; 3])).map(drop),
        flat.spawn_3d(&human, [1.0; 3], BodyDef::new()).map(drop),
        flat.add_mesh(&room([0.0; 3], [1.0; 3], "rock")).map(drop),
        flat.level().map(drop),
    ];
    for error in errors.map(Result::unwrap_err) {
        assert!(error.message().contains("3D") || error.message().contains("2D"), "{error}");
    }
    assert_eq!([solid.hash(), flat.hash()], before);
}

#[test]
fn a_bullet_goes_through_a_door_and_a_person_but_not_a_wall() {
    for (material, is_hurt) in [("plank", true), ("concrete", false)] {
        let mut world = field("");
        world.add_mesh(&room([2.0, -1.0, -9.0], [9.0, 3.0, 9.0], material)).unwrap();
        play(&mut world, "spawn ann 4,0,0\nshoot rifle_762 0,1.3,0 4,1.3,0\nwait 0.1");
        let bodies = world.bodies().unwrap();
        let tracks = bodies.tracks(bodies.find_body("ann").unwrap()).unwrap();
        assert_eq!(!tracks.is_empty(), is_hurt);
        assert!(tracks.iter().all(|track| track.through.to_string() == "came through plank"));
    }
}

#[test]
fn a_part_is_hit_where_its_pose_puts_it() {
    let mut world = field("");
    let body = world
        .spawn_3d(&Creature::preset("human").unwrap(), [5.0, 0.0, 0.0], BodyDef::new())
        .unwrap();
    let head = world.bodies().unwrap().find_part(body, "head").unwrap();
    let parts = [PartPose3d::new(head, [0.0, 1.0, 2.0], [0.0, 0.0, 0.0, 1.0])];
    world.pose_body_3d(body, Pose3d::new([5.0, 0.0, 0.0]).parts(&parts)).unwrap();
    world
        .fire(ProjectileDef::new_3d("rifle_762", [0.0, 1.0, 2.0], [1.0, 0.0, 0.0]).spread(0.0))
        .unwrap();
    world.advance(0.1).unwrap();
    let hit = world.events().iter().find_map(|event| match event.kind {
        EventKind::Hit { hit, part: Some(part), .. } => Some((part.id, hit.point_3d())),
        _ => None,
    });
    let (part, [_, y, z]) = hit.unwrap();
    assert!(part == head && (y - 1.0).abs() < 0.01 && (z - 2.0).abs() < 0.01, "{hit:?}");
    assert!(world.bodies().unwrap().vitals(body).unwrap().downed);
}
