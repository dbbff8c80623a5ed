//! The fixed tick, with either subsystem or both.

use woundline::*;

use crate::field::*;

#[test]
fn bodies_tick_at_10_hz_whatever_the_tick_rate() {
    for rate in [1.0, 7.0, 33.333, 60.0, 64.0, 1000.0] {
        let mut world = World::new(&Settings::default().with_tick_rate(rate)).unwrap();
        while world.seconds() < 100.0 {
            world.step();
        }
        assert_eq!(world.bodies().unwrap().tick(), 1000, "{rate} Hz");
    }
}

#[test]
fn any_pattern_of_frame_times_gives_the_same_world() {
    let hashes = [&[1.0 / 60.0][..], &[0.001, 0.0, 0.199], &[0.25]].map(|frames| {
        let mut field = Field::new("");
        field.world.explode(Explosion::new("mine", [53.0, 8.5])).unwrap();
        for seconds in frames.iter().cycle() {
            assert_eq!(field.world.advance(*seconds).unwrap().skipped, 0);
            if field.world.tick() >= 600 {
                break;
            }
        }
        field.world.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn catching_up_after_a_stall_is_bounded_and_reported() {
    let mut field = Field::new("");
    let advanced = field.world.advance(10.0 + 0.5 / 60.0).unwrap();
    assert_eq!((advanced.ticks, advanced.skipped, field.world.tick()), (15, 585, 15));
    assert!((field.world.tick_fraction() - 0.5).abs() < 1e-6);
    field.refuses(ErrorKind::OutOfRange, |world| world.advance(-1.0));
}

#[test]
fn bodies_run_alone() {
    let mut world = World::new(&Settings::default().without_ballistics()).unwrap();
    let body =
        world.spawn(&Creature::preset("classic").unwrap(), [0.0; 2], BodyDef::new()).unwrap();
    world.sever(world.bodies().unwrap().find_part(body, "head").unwrap()).unwrap();
    (0..400).for_each(|_| world.step());
    assert!(
        world.events().iter().any(|event| event.tick == 300
            && matches!(event.kind, EventKind::Body(BodyEvent::Died { .. })))
    );
    assert_eq!(
        world.explode(Explosion::new("mine", [1.0; 2])).unwrap_err().kind(),
        ErrorKind::Unavailable
    );
}

#[test]
fn ballistics_run_alone_against_the_games_own_shapes() {
    let mut world = World::new(&Settings::default().without_bodies()).unwrap();
    world
        .add_shape(ShapeDef::new(Geometry::Circle { centre: [53.0, 50.0], radius: 1.0 }).tag(9))
        .unwrap();
    world.explode(Explosion::new("mine", [50.0, 50.0])).unwrap();
    (0..30).for_each(|_| world.step());
    let hits = world.events().iter().filter(
        |event| matches!(event.kind, EventKind::Hit { hit, part: None, .. } if hit.shape_tag == 9),
    );
    assert!(hits.count() > 3);
    assert_eq!(
        world
            .spawn(&Creature::preset("classic").unwrap(), [0.0; 2], BodyDef::new())
            .unwrap_err()
            .kind(),
        ErrorKind::Unavailable
    );
}

#[test]
fn a_world_can_move_to_another_thread() {
    let mut world = Field::new("").world;
    assert_eq!(std::thread::spawn(move || world.advance(0.1).unwrap().ticks).join().unwrap(), 6);
}
