//! Real C programs, against the real libraries.
#![cfg(target_os = "linux")]

use std::{env, fs, path::Path, process::Command};

use woundline::{console::*, *};

const SCENARIO: &str = "map 64 32\nfill dirt 0,0 63,7\nspawn a 20,8\nshrapnel_explode 23,8.5\nwait 1\nsave s\nload s\nshrapnel_shot rifle D a\nwait 2";
/// As it was first released. It is never edited, and every later library must serve it.
const FIRST_HEADER: &str = "tests/c/first";

enum Linking {
    Shared,
    Static,
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run(source: &str, headers: &str, linking: Linking, launcher: &[&str]) -> String {
    let (folder, test) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let (program, libraries) = (folder.path().join("program"), test.parent().unwrap());
    let mut cc = Command::new("cc");
    cc.args([
        "-std=c99",
        "-g",
        "-Wall",
        "-Wextra",
        "-Wpedantic",
        "-Werror",
        // A struct may gain members, which an older program leaves at zero.
        "-Wno-missing-field-initializers",
        "-I",
        headers,
        source,
        "-o",
    ])
    .arg(&program);
    match linking {
        Linking::Shared => cc.arg("-L").arg(libraries).arg("-lwoundline_ffi"),
        Linking::Static => {
            cc.arg(libraries.join("libwoundline_ffi.a")).args(["-lm", "-lpthread", "-ldl"])
        }
    };
    output(&mut cc);
    output(
        Command::new("env")
            .args(launcher)
            .arg(program)
            .arg(SCENARIO)
            .env("LD_LIBRARY_PATH", libraries),
    )
}

fn mine_in_rust() -> String {
    let mut world = World::new(
        &Settings::from_toml("world.bodies = false\nterrain.host_owned = true").unwrap(),
    )
    .unwrap();
    world.fill(TileRect::between([0, 0], [255, 7]), "dirt").unwrap();
    world
        .add_shape(
            ShapeDef::new(Geometry::Capsule { from: [40.0, 8.5], to: [40.0, 11.5], radius: 0.5 })
                .tag(7),
        )
        .unwrap();
    world.explode(Explosion::new("mine", [44.0, 8.5])).unwrap();
    for _ in 0..600 {
        let events = world.events().to_vec();
        world.clear_events();
        for event in events {
            if let EventKind::TileDamaged(TileDamage { tile, broken: true, .. }) = event.kind {
                world.fill(TileRect::between(tile, tile), "air").unwrap();
            }
        }
        world.step();
    }
    format!("hash {:016x}\n", world.hash())
}

fn scenario_in_rust() -> String {
    let (mut world, mut console) = (World::new(&Settings::default()).unwrap(), Console::new());
    for command in Script::parse(&world, SCENARIO, |_| unreachable!()).unwrap().commands() {
        (0..console.run(&mut world, command).unwrap().wait_ticks).for_each(|_| world.step());
    }
    format!("hash {:016x}\n", world.hash())
}

#[test]
fn the_example_wounds_its_hero_and_ends_as_the_same_calls_do_in_rust() {
    let said = run("examples/mine.c", "include", Linking::Static, &[]);
    assert!(said.starts_with("7 takes ") && said.ends_with(&mine_in_rust()), "{said}");
}

#[test]
fn a_program_built_on_this_header_or_the_first_works() {
    for headers in ["include", FIRST_HEADER] {
        assert_eq!(run("tests/c/tour.c", headers, Linking::Shared, &[]), scenario_in_rust());
    }
}

#[test]
fn blows_and_poses_end_as_the_same_calls_do_in_rust() {
    let mut world = World::new(&Settings::default().without_ballistics()).unwrap();
    let body = world.spawn(&Creature::preset("human").unwrap(), [0.0; 2], BodyDef::new()).unwrap();
    let [torso, arm, leg] = ["torso", "arm_left", "leg_left"]
        .map(|name| world.bodies().unwrap().find_part(body, name).unwrap());
    let raised = [PartPose::new(arm, [0.5, 3.0], 1.0)];
    let pose = Pose::new([3.0, 4.0]).facing(30.0).posture(Posture::Crouching).parts(&raised);
    world.pose_body(body, pose).unwrap();
    let knife = world.blow("knife").unwrap().source(Source::direct(7, 8));
    let hot = Blow::fragment(2.0, 5.0, 600.0).heat(0.5).weapon(Name::new("grenade").unwrap());
    for (part, blow, aim) in [
        (torso, knife, Aim::side(Side::Back).at_structure("kidneys")),
        (torso, hot, Aim::line([0.1, 1.3, -1.0], [0.0, 0.1, 1.0])),
        (arm, Blow::new(BlowKind::Club, 9.0, 0.1).width_mm(50.0), Aim::default()),
        (leg, Blow::fall(40.0, 9.0), Aim::side(Side::Below)),
        (leg, Blow::new(BlowKind::Blast, 1.0, 0.0).distance_m(0.3), Aim::default()),
    ] {
        world.strike(part, blow, aim).unwrap();
    }
    world.strike_at(torso, Blow::bullet(8.0, 9.0, 350.0), [3.0, 5.5], [1.0, 0.0]).unwrap();
    assert_eq!(
        run("tests/c/tracks.c", "include", Linking::Shared, &[]),
        format!("hash {:016x}\n", world.hash())
    );
}

#[test]
fn shots_and_throws_end_as_the_same_calls_do_in_rust() {
    let mut world = World::new(&Settings::default()).unwrap();
    world.fill(TileRect::between([0, 0], [255, 7]), "bedrock").unwrap();
    let human = Creature::preset("human").unwrap();
    let [shooter, victim] =
        [20.0, 40.0].map(|x| world.spawn(&human, [x, 8.0], BodyDef::new()).unwrap());
    let door = Geometry::Box { centre: [30.0, 10.5], size: [0.2, 5.0], angle: 0.0 };
    world.add_shape(ShapeDef::new(door).group(3).material("plank")).unwrap();
    world.set_air_velocity([-5.0, 1.0]).unwrap();
    let shot = |cartridge| ProjectileDef::new(cartridge, [20.0, 11.0], [1.0, 0.0]);
    world.fire_as(shooter, shot("rifle").attack(Attack::by(7).tag(8)).speed_mps(700.0)).unwrap();
    world.fire_as(shooter, shot("buckshot").spread(0.0)).unwrap();
    world.fire(shot("pistol_9mm").spread(2.0).skip_group(3)).unwrap();
    let charge = Explosion::new("dynamite", [20.0, 11.0]).tile_damage(false);
    world.throw_as(shooter, Throw::at(charge, [5.0, 8.0]).fuse_s(0.5)).unwrap();
    world.throw(Throw::new(charge, [9.0, 9.0]).skip_group(3)).unwrap();
    let torso = world.bodies().unwrap().find_part(victim, "torso").unwrap();
    let tumbling = world.blow("rifle_762").unwrap().tumbles_after_m(0.02);
    world.strike(torso, tumbling, Aim::default()).unwrap();
    (0..40).for_each(|_| world.step());
    assert_eq!(
        run("tests/c/guns.c", "include", Linking::Shared, &[]),
        format!("hash {:016x}\n", world.hash())
    );
}

#[test]
fn assembly_and_care_end_as_the_same_calls_do_in_rust() {
    let mut world = World::new(&Settings::default()).unwrap();
    let [human, classic] = ["human", "classic"].map(|name| Creature::preset(name).unwrap());
    let body = world.spawn(&human, [20.0, 8.0], BodyDef::new().suspended(true)).unwrap();
    let [torso, leg] =
        ["torso", "leg_left"].map(|name| world.bodies().unwrap().find_part(body, name).unwrap());
    let spare = BodyDef::new().name(Name::new("spare").unwrap()).assembly(Assembly::WithoutOrgans);
    world.spawn_part(&classic, "head", [30.0, 9.0], spare).unwrap();
    world.sever(leg).unwrap();
    world.attach_new(&human, "peg_leg", torso).unwrap();
    world.add_effect(torso, "poison", [0.0; 4]).unwrap();
    world.set_bleed(torso, 20.0, Source::direct(7, 8)).unwrap();
    world.wear(body, "vest").unwrap();
    world.hold(body, Some("rifle")).unwrap();
    assert_eq!(
        run("tests/c/parts.c", "include", Linking::Shared, &[]),
        format!("hash {:016x}\n", world.hash())
    );
}

#[test]
fn rollback_replays_and_hiding_work_and_own_shards_end_as_in_rust() {
    let mut world = World::new(&Settings::default().with_map_size(64, 32)).unwrap();
    world.fill(TileRect::between([0, 0], [63, 7]), "dirt").unwrap();
    let stone = ShardDef::new("medium", [9.0, 20.0], [1.0, 2.0])
        .material("stone")
        .heat(0.5)
        .damage_share(2.0);
    world
        .add_shards(&[stone, ShardDef::new("heavy", [9.0, 20.0], [0.0; 2])], Attack::by(7))
        .unwrap();
    let def = ShapeDef::new(Geometry::Circle { centre: [50.0, 20.0], radius: 1.0 });
    let shape = world.add_shape(def.tag(1)).unwrap();
    world.redefine_shape(shape, def.tag(2)).unwrap();
    let (rifle, down) = (world.weapon("rifle").unwrap(), [0.0, -1.0]);
    world.shoot(Shot::new(rifle, [30.0, 20.0], down).range(5.0)).unwrap();
    world.shoot(Shot::new(rifle, [31.0, 9.0], down).range(0.0)).unwrap();
    world
        .impact(Impact::new(rifle, [32.0, 8.0], [0.0, 1.0]).direction(down).harmless(true))
        .unwrap();
    assert_eq!(
        run("tests/c/hosting.c", "include", Linking::Shared, &[]),
        format!("hash {:016x}\n", world.hash())
    );
}

#[test]
fn a_3d_fight_ends_as_the_same_calls_do_in_rust() {
    let mut world = World::new(&Settings::default()).unwrap();
    world.new_level(VoxelGrid::new([16, 8, 24]).voxel_m(0.5).origin([4.0, 0.0, -6.0])).unwrap();
    let corners = [[-20., 0., -20.], [-20., 0., 20.], [20., 0., 20.], [20., 0., -20.]];
    world.add_mesh(&Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]], "concrete").unwrap()).unwrap();
    world.fill_voxels(VoxelBox { first: [0, 0, 2], size: [1, 4, 20] }, "rock").unwrap();
    let human = Creature::preset("human").unwrap();
    let body = world.spawn_3d(&human, [0.0, 0.0, 3.0], BodyDef::new()).unwrap();
    let arm = world.bodies().unwrap().find_part(body, "arm_left").unwrap();
    let raised = [PartPose3d::new(arm, [0.5, 1.5, 0.25], [0.0, 0.0, 0.6, 0.8])];
    let pose = Pose3d::new([1.0, 0.0, 3.0]).facing(30.0).posture(Posture::Crouching);
    world.pose_body_3d(body, pose.clone().parts(&raised)).unwrap();
    let other = world.bodies().unwrap().find_part(body, "arm_right").unwrap();
    let reach = woundline::BonePose3d::new(other, [0.2, 1.4, 0.0], [0.0, 0.0, 0.0, 1.0]);
    world.pose_skeleton_3d(body, pose.parts(&raised), &[reach.towards([0.7, 1.5, 0.0])]).unwrap();
    let mine = Explosion::new_3d("claymore", [1.0, 0.5, -2.0]).aim_3d([0.0, 0.0, 1.0]);
    world.explode(mine).unwrap();
    world.explode(Explosion::custom_3d(2.0, 50.0, [3.0, 1.0, 2.0])).unwrap();
    let grenade = Explosion::new_3d("grenade", [-3.0, 1.0, 2.0]);
    world.throw(Throw::at_3d(grenade, [0.0, 0.0, 1.0]).fuse_s(0.5)).unwrap();
    world.throw(Throw::new_3d(grenade, [1.0, 2.0, 3.0])).unwrap();
    let (muzzle, way) = ([0.0, 1.0, -1.0], [4.0, 0.0, 1.0]);
    world.fire(ProjectileDef::new_3d("rifle", muzzle, way)).unwrap();
    world.shoot(Shot::new_3d(world.weapon("rifle").unwrap(), muzzle, way)).unwrap();
    let shard = ShardDef::new_3d("heavy", [1.0, 5.0, 2.0], [3.0, 4.0, 5.0]);
    world.add_shards(&[shard], Attack::by(7)).unwrap();
    (0..40).for_each(|_| world.step());
    assert_eq!(
        run("tests/c/space.c", "include", Linking::Shared, &[]),
        format!("hash {:016x}\n", world.hash())
    );
}

/// The words of each declaration in a header, without comments or the preprocessor's lines.
fn declarations(header: &str) -> Vec<Vec<&str>> {
    let is_code = |line: &&str| !line.trim().starts_with(['/', '*', '#']);
    let each = header.split("\n\n").map(|block| block.lines().filter(is_code));
    each.map(|lines| lines.flat_map(str::split_whitespace).collect()).collect()
}

#[test]
fn the_programs_call_every_function_and_the_header_keeps_all_that_the_first_had() {
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let [first, now] =
        [FIRST_HEADER, "include"].map(|folder| read(&Path::new(folder).join("woundline.h")));
    let later = declarations(&now);
    for released in declarations(&first) {
        // Only a struct or an enum may grow, and only before its closing brace.
        let kept = released.iter().take_while(|word| !word.starts_with('}')).count();
        let found = later.iter().any(|each| each.starts_with(&released[..kept]));
        assert!(found, "the header has changed or lost:\n{}", released.join(" "));
    }

    let programs = ["tour", "tracks", "guns", "parts", "hosting", "space"]
        .map(|name| read(format!("tests/c/{name}.c").as_ref()))
        .concat();
    let functions = now
        .split([' ', '*'])
        .filter_map(|word| Some(word.split_once('(')?.0))
        .filter(|name| name.starts_with("wl_"));
    let (called, missed): (Vec<_>, Vec<_>) =
        functions.partition(|name| programs.contains(&format!("{name}(")));
    assert!(called.len() > 90 && missed.is_empty(), "{missed:?}");
}

#[test]
#[ignore = "needs valgrind and a C++ compiler"]
fn all_are_clean_under_valgrind_and_the_header_is_also_c_plus_plus() {
    let valgrind = [
        "UNDER_VALGRIND=1",
        "valgrind",
        "--quiet",
        "--error-exitcode=9",
        "--leak-check=full",
        "--errors-for-leak-kinds=all",
    ];
    assert!(
        run("examples/mine.c", "include", Linking::Shared, &valgrind).ends_with(&mine_in_rust())
    );
    assert_eq!(run("tests/c/tour.c", "include", Linking::Shared, &valgrind), scenario_in_rust());
    for source in ["tracks", "guns", "parts", "hosting", "space"] {
        assert!(
            run(&format!("tests/c/{source}.c"), "include", Linking::Shared, &valgrind)
                .starts_with("hash ")
        );
    }
    output(Command::new("c++").args([
        "-fsyntax-only",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-xc++",
        "include/woundline.h",
    ]));
}
