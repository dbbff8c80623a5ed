//! Thrown explosives.

use woundline::*;

use crate::field::*;

fn stick(from: [f32; 2]) -> Explosion {
    Explosion::new("dynamite", from).attack(Attack::by(7))
}

/// Where it is after each tick, and its explosion.
fn follow(field: &mut Field, throw: Throw) -> (Vec<[f32; 2]>, Detonation) {
    let (thrown, mut path) = (field.world.throw(throw).unwrap(), vec![]);
    loop {
        field.world.clear_events();
        field.run(1);
        path.extend(field.world.thrown().map(|each| each.position));
        for event in field.world.events() {
            if let EventKind::Explosion(blast) = event.kind {
                assert_eq!(blast.source, thrown.source);
                return (path, blast);
            }
        }
    }
}

#[test]
fn it_lands_on_its_target_bounces_rolls_to_rest_and_goes_off_on_time_at_any_tick_rate() {
    let ends = [20, 60, 144].map(|rate| {
        let mut field = Field::human(&format!("world.tick_rate = {rate}"));
        let (path, blast) =
            follow(&mut field, Throw::at(stick([100.0, 11.0]), [130.0, 8.0]).fuse_s(5.0));
        assert_eq!(path.len(), 5 * rate - 1);
        let landing =
            path.windows(3).find(|each| each[1][1] < each[0][1] && each[1][1] < each[2][1]);
        assert!((landing.unwrap()[1][0] - 130.0).abs() < 1.0, "{landing:?}");
        assert!(path[path.len() - 5..].iter().all(|point| *point == blast.origin), "{rate}");
        assert!(blast.origin[1] < 8.1 && blast.shards > 0);
        blast.origin[0]
    });
    assert!(
        ends.iter().all(|x| (130.5..140.0).contains(x) && (x - ends[1]).abs() < 1.0),
        "{ends:?}"
    );
}

#[test]
fn it_comes_back_off_walls_shapes_and_people_and_goes_through_a_window() {
    let ends_at = |build: fn(&mut Field)| {
        let mut field = Field::human("");
        build(&mut field);
        follow(&mut field, Throw::new(stick([60.0, 11.0]), [-40.0, 2.0])).1.origin[0]
    };
    assert!(ends_at(|_| ()) > 50.0);
    assert!(ends_at(|field| field.fill("plank", [55, 8], [55, 20])) > 56.0);
    assert!(ends_at(|field| _ = field.world.add_shape(slab([55.0, 8.0], [55.1, 20.0]))) > 55.1);
    assert!(ends_at(|field| field.fill("glass", [58, 8], [58, 20])) < 58.0);
}

#[test]
fn any_explosive_can_be_thrown_and_wounds_in_its_throwers_name() {
    let mut field = Field::human("");
    let mine = Explosion::new("mine", [50.0, CHEST]).attack(Attack::by(7));
    field.world.throw_as(field.body, Throw::new(mine, [1.0, 0.0]).fuse_s(0.7)).unwrap();
    field.run(60);
    let (_, _, source) = field.wounds()[0];
    assert_eq!((source.weapon.as_str(), source.instigator), ("mine", 7));
}

#[test]
fn it_stays_on_the_map_and_sinks_in_water() {
    let mut field = Field::human("");
    field.fill("water", [200, 0], [255, 30]);
    let (path, blast) =
        follow(&mut field, Throw::new(stick([250.0, 40.0]), [200.0, 0.0]).fuse_s(20.0));
    assert!(
        path.iter().all(|[x, y]| *x < 256.0 && *y >= 0.0) && blast.origin[1] < 0.1,
        "{blast:?}"
    );
}

#[test]
fn a_bad_throw_or_a_full_pool_is_refused() {
    use ErrorKind::*;
    let (mut field, throw) =
        (Field::human("thrown.capacity = 1"), Throw::at(stick([9.0; 2]), [20.0; 2]));
    field.refuses(OutOfRange, |world| world.throw(throw.fuse_s(-1.0)));
    field.refuses(OutOfRange, |world| world.throw(Throw::at(stick([9.0; 2]), [9e5, 9.0])));
    field.refuses(NotFinite, |world| world.throw(Throw::new(stick([9.0; 2]), [f32::NAN; 2])));
    field.refuses(UnknownName, |world| {
        world.throw(Throw::new(Explosion::new("tnt", [9.0; 2]), [0.0; 2]))
    });
    field.world.throw(throw).unwrap();
    field.refuses(Limit, |world| world.throw(throw));
}
