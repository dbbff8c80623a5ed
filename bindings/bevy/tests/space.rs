//! 3D worlds, and bodies that come from a save, in an app with no window.

use std::{f32::consts::FRAC_PI_2, time::Duration};

use bevy::{
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_woundline::{
    woundline::{BodyDef, Creature, Geometry3d, Shot, VoxelGrid},
    *,
};

#[derive(Default, Resource)]
struct Heard(Vec<Happened>, Vec<String>);

fn started() -> App {
    let mut app = App::new();
    let note = |mut events: MessageReader<Happened>,
                mut refused: MessageReader<Refused>,
                mut heard: ResMut<Heard>| {
        heard.0.extend(events.read().cloned());
        heard.1.extend(refused.read().map(|it| it.error.to_string()));
    };
    app.add_plugins((MinimalPlugins, WoundlinePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(15_625)))
        .init_resource::<Assets<Mesh>>()
        .init_resource::<Assets<SkinnedMeshInverseBindposes>>()
        .init_resource::<Heard>()
        .add_systems(Last, note);
    app.update();
    app
}

fn run(app: &mut App) -> Heard {
    (0..3).for_each(|_| app.update());
    std::mem::take(&mut app.world_mut().resource_mut::<Heard>())
}

fn world(app: &mut App) -> &mut woundline::World {
    &mut app.world_mut().resource_mut::<Simulation>().into_inner().0
}

fn human() -> Creature {
    Creature::preset("human").unwrap()
}

fn top_at(app: &mut App, x: f32) -> Option<f32> {
    let cast = world(app).level().unwrap().cast_ray([x, 9.0, 0.1], [x, -9.0, 0.1]).unwrap();
    cast.map(|cast| (cast.point[1] * 100.0).round() / 100.0)
}

#[test]
fn meshes_join_the_level_when_they_load_and_leave_with_their_entities() {
    let mut app = started();
    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    let (cube, late) = (meshes.add(Cuboid::from_length(1.0)), meshes.reserve_handle());
    let lines = meshes.add(Segment3d::default());
    let ecs = app.world_mut();
    let root = ecs.spawn((LevelMesh::new("concrete"), Transform::from_xyz(0.0, 1.0, 0.0))).id();
    let place = Transform::from_scale(Vec3::splat(2.0));
    let block =
        ecs.spawn((Mesh3d(cube.clone()), place, LevelMesh::new("plank"), ChildOf(root))).id();
    ecs.spawn((Mesh3d(late.clone()), Transform::from_xyz(5.0, 0.0, 0.0), ChildOf(root)));
    ecs.spawn((Mesh3d(cube.clone()), Transform::from_xyz(9.0, 0.0, 0.0)));
    ecs.spawn((Mesh3d(cube), LevelMesh::new("cheese")));
    ecs.spawn((Mesh3d(lines), LevelMesh::new("plank")));
    assert!(world(&mut app).is_3d());
    let refusals = run(&mut app).1;
    assert_eq!(refusals.len(), 2, "{refusals:?}");
    assert!(["cheese", "triangles"].iter().all(|word| refusals.join("").contains(word)));
    assert_eq!([0.0, 5.0, 9.0].map(|x| top_at(&mut app, x)), [Some(2.0), None, None]);

    let mut meshes = app.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.insert(&late, Cuboid::from_length(1.0).into()).unwrap();
    let blast = woundline::Explosion::new_3d("grenade", [0.0, 2.1, 0.0]);
    world(&mut app).explode(blast).unwrap();
    assert!(run(&mut app).0.iter().any(|each| each.entity == Some(block)));
    assert_eq!(top_at(&mut app, 5.0), Some(1.5));
    app.world_mut().despawn(block);
    run(&mut app);
    assert_eq!(top_at(&mut app, 0.0), None);
    app.world_mut().entity_mut(root).remove::<LevelMesh>();
    run(&mut app);
    assert_eq!(world(&mut app).level().unwrap().triangles(), 0);
}

#[test]
fn a_body_follows_its_skinned_rig_and_is_hit_where_that_is() {
    let mut app = started();
    world(&mut app).new_level(VoxelGrid::default()).unwrap();
    let rig =
        Rig::default().bone("arm_left", "LeftArm", Some("LeftHand")).bone("head", "Head", None);
    let place = Transform::from_xyz(5.0, 0.0, 7.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let root = app.world_mut().spawn((Body::new(&human()), rig.clone(), place)).id();
    run(&mut app);

    // The joints' own axes are turned, as in an imported model.
    let turn = Quat::from_rotation_z(1.0);
    let rest =
        [("LeftArm", 0.2, 1.4), ("LeftHand", 0.75, 1.4), ("Head", 0.0, 1.6)].map(|(name, x, y)| {
            (format!("mixamorig:{name}"), Transform::from_xyz(x, y, 0.0).with_rotation(turn))
        });
    let ecs = app.world_mut();
    let joints =
        rest.clone().map(|(name, at)| ecs.spawn((Name::new(name), at, ChildOf(root))).id());
    let poses = Vec::from(rest.map(|(_, at)| at.to_matrix().inverse()));
    let inverse_bindposes = ecs.resource_mut::<Assets<SkinnedMeshInverseBindposes>>().add(poses);
    ecs.spawn((SkinnedMesh { inverse_bindposes, joints: joints.into() }, ChildOf(root)));
    assert_eq!(run(&mut app).1, [""; 0]);

    // He looks along +x, so his left arm is out towards -z.
    let id = app.world().get::<BodyState>(root).unwrap().id;
    let head = world(&mut app).bodies().unwrap().find_part(id, "head").unwrap();
    let Ok(Some(Geometry3d::SweptEllipsoid { rotation, .. })) =
        world(&mut app).part_geometry_3d(head)
    else {
        panic!("no solid");
    };
    assert!((Quat::from_array(rotation) * Vec3::NEG_Z).x > 0.99);
    assert!(world(&mut app).facing(id).unwrap().abs() < 0.01);
    let pistol = world(&mut app).weapon("pistol").unwrap();
    world(&mut app).shoot(Shot::new_3d(pistol, [9.0, 1.4, 6.4], [-1.0, 0.0, 0.0])).unwrap();
    let hit = run(&mut app).0.into_iter().find_map(|each| match each.event.kind {
        woundline::EventKind::Hit { part, .. } => Some((each.entity?, part?.name.to_string())),
        _ => None,
    });
    assert_eq!(hit, Some((root, "arm_left".to_owned())));

    for (bad, word) in [(Rig::humanoid(), "Hips"), (rig.bone("tail", "Head", None), "tail")] {
        app.world_mut().entity_mut(root).insert(bad);
        let refusals = run(&mut app).1;
        assert!(refusals.len() == 1 && refusals[0].contains(word), "{refusals:?}");
    }
    // Without a rig it looks along the entity's -z.
    assert!((world(&mut app).facing(id).unwrap().abs() - 180.0).abs() < 0.01);
}

#[test]
fn bodies_from_a_load_get_entities_that_lead_and_follow_them() {
    let mut other = started();
    world(&mut other).new_level(VoxelGrid::default()).unwrap();
    let id = world(&mut other).spawn_3d(&human(), [1.0, 2.0, 3.0], BodyDef::new().tag(7)).unwrap();
    let save = world(&mut other).save().unwrap();

    let mut app = started();
    let empty = world(&mut app).save().unwrap();
    let adopted = |app: &mut App| {
        run(app);
        let mut all =
            app.world_mut().query_filtered::<(Entity, &Transform, &BodyState), With<AdoptedBody>>();
        Vec::from_iter(all.iter(app.world()).map(|(entity, at, it)| (entity, *at, it.vitals.tag)))
    };
    world(&mut app).load(&save).unwrap();
    let [(entity, at, 7)] = adopted(&mut app)[..] else { panic!("no entity") };
    assert!(at.translation == Vec3::new(1.0, 2.0, 3.0) && at.forward().z > 0.99);

    world(&mut app).move_body_3d(id, [4.0; 3]).unwrap();
    assert_eq!(adopted(&mut app)[0].1.translation, Vec3::splat(4.0));
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation.x = 6.0;
    world(&mut app).kill(id).unwrap();
    assert!(run(&mut app).0.iter().any(|each| each.entity == Some(entity)));
    assert_eq!(world(&mut app).body_position_3d(id), Ok([6.0, 4.0, 4.0]));

    world(&mut app).load(&empty).unwrap();
    assert!(adopted(&mut app).is_empty());
    world(&mut app).load(&save).unwrap();
    let entity = adopted(&mut app)[0].0;
    app.world_mut().despawn(entity);
    assert!(adopted(&mut app).is_empty() && world(&mut app).bodies().unwrap().body_count() == 0);
}

#[test]
fn a_load_gives_an_entity_back_the_body_that_it_had_lost() {
    let mut app = started();
    let empty = world(&mut app).save().unwrap();
    let hero = app.world_mut().spawn(Body::new(&human())).id();
    run(&mut app);
    let peopled = world(&mut app).save().unwrap();
    for (save, has_body) in [(empty, false), (peopled, true)] {
        world(&mut app).load(&save).unwrap();
        run(&mut app);
        let mut all = app.world_mut().query_filtered::<Entity, With<BodyState>>();
        assert_eq!(Vec::from_iter(all.iter(app.world())), Vec::from_iter(has_body.then_some(hero)));
    }
}
