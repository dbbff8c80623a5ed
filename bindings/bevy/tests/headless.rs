//! The plug-in in an app with no window.

use std::{f32::consts::FRAC_PI_2, time::Duration};

use bevy::{ecs::schedule::ScheduleLabel, prelude::*, time::TimeUpdateStrategy};
use bevy_woundline::{
    woundline::{
        Aim, BodyEvent, Creature, ErrorKind, EventKind, Explosion, Geometry, Pose, Posture,
        ProjectileDef, Shot, Throw,
    },
    woundline_net::{ClientOptions, Interest, Role, ServerOptions},
    *,
};

const TICK: Duration = Duration::from_micros(15_625);

#[derive(Resource)]
struct Received<M>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let note = |mut messages: MessageReader<M>, mut received: ResMut<Received<M>>| {
        received.0.extend(messages.read().cloned())
    };
    app.insert_resource(Received::<M>(Vec::new())).add_systems(Last, note);
}

fn received<M: Message>(app: &mut App) -> Vec<M> {
    std::mem::take(&mut app.world_mut().resource_mut::<Received<M>>().0)
}

fn app_with(plugin: WoundlinePlugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    listen::<Happened>(&mut app);
    listen::<Refused>(&mut app);
    app
}

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn started() -> App {
    let mut app = app_with(WoundlinePlugin::default());
    app.update();
    app
}

fn world(app: &mut App) -> &mut woundline::World {
    &mut app.world_mut().resource_mut::<Simulation>().into_inner().0
}

fn human(app: &mut App, x: f32) -> Entity {
    app.world_mut()
        .spawn((Body::new(&Creature::preset("human").unwrap()), Transform::from_xyz(x, 8.0, 0.0)))
        .id()
}

/// The entity that a shot from the left hits at this height.
fn entity_hit_at(app: &mut App, y: f32) -> Option<Entity> {
    run(app, 1);
    let shot = Shot::new(world(app).weapon("pistol").unwrap(), [1.0, y], [1.0, 0.0]);
    world(app).shoot(shot).unwrap();
    run(app, 1);
    received::<Happened>(app)
        .into_iter()
        .find(|each| matches!(each.event.kind, EventKind::Hit { .. }))
        .map(|each| each.entity.unwrap())
}

#[test]
fn it_ticks_once_for_each_run_of_its_schedule_and_at_that_rate() {
    for (hertz, plugin) in [
        (None, WoundlinePlugin::default()),
        (Some(60.0), WoundlinePlugin::default().in_schedule(FixedUpdate)),
    ] {
        let mut app = app_with(plugin);
        hertz.into_iter().for_each(|hertz| _ = app.insert_resource(Time::<Fixed>::from_hz(hertz)));
        run(&mut app, 130);
        let elapsed = app.world().resource::<Time<Fixed>>().elapsed_secs_f64();
        assert_eq!(world(&mut app).settings().tick_rate(), hertz.unwrap_or(64.0));
        assert!(elapsed > 1.9 && (world(&mut app).seconds() - elapsed).abs() < 1e-5);
    }

    #[derive(Clone, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
    struct Own;
    let mut app = app_with(WoundlinePlugin::default().in_own_schedule(Own, 20.0));
    run(&mut app, 9);
    (0..10).for_each(|_| app.world_mut().run_schedule(Own));
    assert_eq!(world(&mut app).seconds(), 0.5);
}

#[test]
fn a_mine_wounds_a_body_and_the_message_names_both_entities() {
    let mut app = started();
    let (victim, bomber) = (human(&mut app, 40.0), app.world_mut().spawn_empty().id());
    run(&mut app, 1);
    world(&mut app).explode(Explosion::new("mine", [43.0, 9.0]).attack(attack_by(bomber))).unwrap();
    run(&mut app, 64);
    let wounds = received::<Happened>(&mut app)
        .into_iter()
        .filter(|each| matches!(each.event.kind, EventKind::Body(BodyEvent::Wounded { .. })));
    let blame = Vec::from_iter(wounds.map(|each| (each.entity, each.attacker)));
    assert!(blame.len() > 5 && blame.iter().all(|each| *each == (Some(victim), Some(bomber))));
    assert!(app.world().get::<BodyState>(victim).unwrap().vitals.blood_lost_ml > 0.0);
}

#[test]
fn a_bullet_goes_through_cover_and_leaves_tracers_for_a_frame() {
    let mut app = started();
    let (victim, shooter) = (human(&mut app, 40.0), app.world_mut().spawn_empty().id());
    let door = Geometry::Box { centre: [30.0, 10.5], size: [0.2, 5.0], angle: 0.0 };
    app.world_mut().spawn(HitShape::cover(door, woundline::Name::new("plank").unwrap()));
    run(&mut app, 1);
    let shot = ProjectileDef::new("rifle_762", [20.0, 11.0], [1.0, 0.0]);
    world(&mut app).fire(shot.attack(attack_by(shooter))).unwrap();
    let charge = Explosion::new("mine", [90.0, 50.0]).attack(attack_by(shooter));
    world(&mut app).throw(Throw::new(charge, [0.0; 2])).unwrap();
    run(&mut app, 1);
    assert_eq!(app.world().resource::<Tracers>()[0].from, [20.0, 11.0]);
    run(&mut app, 1);
    assert!(app.world().resource::<Tracers>().iter().all(|tracer| tracer.from[0] > 30.0));

    let by_shooter = Vec::from_iter(
        received::<Happened>(&mut app).into_iter().filter(|each| each.attacker == Some(shooter)),
    );
    assert!(by_shooter.iter().any(|each| matches!(each.event.kind, EventKind::Thrown(_))));
    assert!(by_shooter.iter().any(|each| match each.event.kind {
        EventKind::Hit { hit, .. } =>
            each.entity == Some(victim) && hit.through.iter().eq(["plank"]),
        _ => false,
    }));
}

#[test]
fn a_track_and_a_downing_name_both_entities() {
    let mut app = started();
    let (victim, shooter) = (human(&mut app, 40.0), app.world_mut().spawn_empty().id());
    run(&mut app, 1);
    let id = app.world().get::<BodyState>(victim).unwrap().id;
    let torso = world(&mut app).bodies().unwrap().find_part(id, "torso").unwrap();
    let blow = world(&mut app).blow("rifle").unwrap().source(source_by(shooter));
    world(&mut app).strike(torso, blow, Aim::default()).unwrap();
    world(&mut app).kill_by(id, source_by(shooter)).unwrap();
    run(&mut app, 64);
    let news = received::<Happened>(&mut app).into_iter().filter(|each| {
        matches!(
            each.event.kind,
            EventKind::Body(BodyEvent::Track { .. } | BodyEvent::Downed { .. })
        )
    });
    let blame = Vec::from_iter(news.map(|each| (each.entity, each.attacker)));
    assert_eq!(blame, [(Some(victim), Some(shooter)); 2]);
}

#[test]
fn a_body_follows_its_stance_and_a_bad_one_is_refused() {
    let mut app = started();
    let body = human(&mut app, 40.0);
    app.world_mut().entity_mut(body).insert(Stance::new(Pose::LEFT, Posture::Prone));
    assert_eq!(entity_hit_at(&mut app, 10.5), None);
    let id = app.world().get::<BodyState>(body).unwrap().id;
    assert_eq!(world(&mut app).facing(id), Ok(Pose::LEFT));
    app.world_mut().get_mut::<Stance>(body).unwrap().posture = Posture::Standing;
    assert_eq!(entity_hit_at(&mut app, 10.5), Some(body));
    app.world_mut().get_mut::<Stance>(body).unwrap().facing = f32::NAN;
    run(&mut app, 1);
    assert_eq!(received::<Refused>(&mut app)[0].error.kind(), ErrorKind::NotFinite);
}

#[test]
fn a_body_follows_its_parent_and_goes_when_it_is_replaced_removed_or_despawned() {
    let mut app = started();
    let (body, cart) = (human(&mut app, 40.0), app.world_mut().spawn(Transform::default()).id());
    app.world_mut().entity_mut(body).insert(ChildOf(cart));
    assert_eq!([10.5, 30.5].map(|y| entity_hit_at(&mut app, y)), [Some(body), None]);
    app.world_mut().get_mut::<Transform>(cart).unwrap().translation.y = 20.0;
    assert_eq!([10.5, 30.5].map(|y| entity_hit_at(&mut app, y)), [None, Some(body)]);

    let (classic, count) = (Body::new(&Creature::preset("classic").unwrap()), |app: &mut App| {
        world(app).bodies().unwrap().bodies().count()
    });
    app.world_mut().entity_mut(body).insert(classic.clone());
    run(&mut app, 1);
    assert_eq!(
        (count(&mut app), app.world().get::<BodyState>(body).unwrap().vitals.damage),
        (1, 0.0)
    );
    app.world_mut().entity_mut(body).remove::<Body>();
    assert_eq!((count(&mut app), app.world().get::<BodyState>(body)), (0, None));
    app.world_mut().entity_mut(body).insert(classic);
    run(&mut app, 1);
    app.world_mut().despawn(cart);
    assert_eq!(count(&mut app), 0);
}

#[test]
fn a_hit_shape_turns_and_grows_with_its_entity_and_goes_with_it() {
    let mut app = started();
    let plank = HitShape::new(Geometry::Box { centre: [2.0, 0.0], size: [4.0, 0.5], angle: 0.0 });
    let plank = app.world_mut().spawn((plank, Transform::from_xyz(30.0, 20.0, 0.0))).id();
    assert_eq!([20.0, 27.0].map(|y| entity_hit_at(&mut app, y)), [Some(plank), None]);
    let turned = Transform::from_xyz(30.0, 20.0, 0.0)
        .with_rotation(Quat::from_rotation_z(FRAC_PI_2))
        .with_scale(Vec3::splat(2.0));
    app.world_mut().entity_mut(plank).insert(turned);
    assert_eq!([27.0, 29.0].map(|y| entity_hit_at(&mut app, y)), [Some(plank), None]);
    for (mask, expected) in [(0, None), (1, Some(plank))] {
        app.world_mut().get_mut::<HitShape>(plank).unwrap().mask = mask;
        assert_eq!(entity_hit_at(&mut app, 27.0), expected);
    }
    let save = world(&mut app).save().unwrap();
    app.world_mut().get_mut::<Transform>(plank).unwrap().translation.y = 50.0;
    run(&mut app, 2);
    world(&mut app).load(&save).unwrap();
    assert_eq!([27.0, 57.0].map(|y| entity_hit_at(&mut app, y)), [None, Some(plank)]);
    app.world_mut().despawn(plank);
    assert_eq!(entity_hit_at(&mut app, 57.0), None);
}

#[test]
fn a_system_in_review_can_drop_hits() {
    let mut app = started();
    let forgive = |mut world: ResMut<Simulation>| {
        (0..world.pending_hits().len()).for_each(|hit| world.drop_hit(hit).unwrap())
    };
    app.add_systems(FixedPostUpdate, forgive.in_set(WoundlineSystems::Review));
    let body = human(&mut app, 40.0);
    assert_eq!(entity_hit_at(&mut app, 10.5), None);
    assert_eq!(app.world().get::<BodyState>(body).unwrap().vitals.damage, 0.0);
}

#[test]
fn what_the_world_refuses_or_loses_is_told_and_harms_nothing_else() {
    let mut app = started();
    let empty = world(&mut app).save().unwrap();
    let (lost, sound) = (human(&mut app, f32::NAN), human(&mut app, 40.0));
    run(&mut app, 3);
    let refused = Vec::from_iter(
        received::<Refused>(&mut app).into_iter().map(|each| (each.entity, each.error.kind())),
    );
    assert_eq!(refused, [(lost, ErrorKind::NotFinite)]);

    world(&mut app).load(&empty).unwrap();
    let heir = human(&mut app, 60.0);
    run(&mut app, 2);
    assert!(app.world().get::<BodyState>(sound).is_none());
    app.world_mut().despawn(sound);
    assert_eq!(entity_hit_at(&mut app, 10.5), Some(heir));
}

#[test]
fn a_client_gets_an_entity_for_each_body_that_moves_and_goes_with_it() {
    let mut server = app_with(WoundlinePlugin::default().server(ServerOptions::default()));
    let mut client = app_with(WoundlinePlugin::default().client(b"", ClientOptions::default()));
    server.update();
    let (id, body) = (
        server.world_mut().resource_mut::<NetServer>().connect().unwrap(),
        human(&mut server, 40.0),
    );
    let mut seen = |server: &mut App| {
        let mut packet = vec![0; 1 << 16];
        // A pose is rounded until its body has come to rest.
        for _ in 0..40 {
            [&mut *server, &mut client].into_iter().for_each(App::update);
            let (mut server, mut client) = (
                server.world_mut().resource_mut::<NetServer>(),
                client.world_mut().resource_mut::<NetClient>(),
            );
            _ = server.admit(id, Role::Player);
            let length = server.transmit(id, &mut packet);
            client.receive(&packet[..length]);
            let length = client.transmit(&mut packet);
            server.receive(id, &packet[..length]);
        }
        let mut places =
            client.world_mut().query_filtered::<(&Transform, &Stance), With<RemoteBody>>();
        Vec::from_iter(
            places.iter(client.world()).map(|(place, stance)| (place.translation.x, *stance)),
        )
    };
    assert_eq!(seen(&mut server), [(40.0, Stance::new(Pose::FRONT, Posture::Standing))]);
    let crouching = Stance::new(Pose::LEFT, Posture::Crouching);
    server.world_mut().entity_mut(body).insert(crouching);
    server.world_mut().get_mut::<Transform>(body).unwrap().translation.x = 45.0;
    assert_eq!(seen(&mut server), [(45.0, crouching)]);
    server.world_mut().despawn(body);
    assert_eq!(seen(&mut server), []);
}

#[test]
fn a_client_with_outward_signs_hits_the_entity_that_it_shows() {
    let mut server = app_with(WoundlinePlugin::default().server(ServerOptions::default()));
    let mut client = app_with(WoundlinePlugin::default().client(b"", ClientOptions::default()));
    server.update();
    let id = server.world_mut().resource_mut::<NetServer>().connect().unwrap();
    server.world_mut().resource_mut::<NetServer>().set_interest(id, Interest::new()).unwrap();
    server.world_mut().resource_mut::<Simulation>().set_history_s(0.5).unwrap();
    let (body, mut packet) = (human(&mut server, 40.0), vec![0; 1 << 16]);
    for _ in 0..40 {
        server.world_mut().get_mut::<Transform>(body).unwrap().translation.x += 0.5;
        [&mut server, &mut client].into_iter().for_each(App::update);
        let mut server = server.world_mut().resource_mut::<NetServer>();
        let mut client = client.world_mut().resource_mut::<NetClient>();
        _ = server.admit(id, Role::Player);
        let length = server.transmit(id, &mut packet);
        client.receive(&packet[..length]);
        let length = client.transmit(&mut packet);
        server.receive(id, &packet[..length]);
    }
    let mut shown =
        client.world_mut().query_filtered::<(&Transform, &BodyState), With<RemoteBody>>();
    let (place, state) = shown.single(client.world()).unwrap();
    assert_eq!(state.vitals.blood_ml, 0.0);
    let ray = woundline::Sweep::ray([place.translation.x, 30.0], [place.translation.x, 9.0]);
    let mut simulation = server.world_mut().resource_mut::<Simulation>();
    assert!(simulation.cast_shapes(ray).unwrap().is_none());
    simulation.begin_lag_compensation(client.world().resource::<NetClient>().pose_tick()).unwrap();
    assert!(simulation.cast_shapes(ray).unwrap().is_some());
}
