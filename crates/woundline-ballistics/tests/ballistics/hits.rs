use woundline_ballistics::*;
use woundline_core::{ErrorKind, Name, source::SourceKind};

use crate::range::*;

const FIXED: &str =
    "classes.medium = { drag = 0, size = [0.2, 0.2], damage = [10, 10] }\nshards.gravity = 0\n";

#[test]
fn each_kind_of_shape_is_hit_where_the_shard_first_touches_it() {
    let shapes = [
        (Geometry::Circle { centre: [51.0, 50.0], radius: 1.0 }, [-1.0, 0.0]),
        (Geometry::Capsule { from: [50.01, 48.0], to: [50.01, 53.0], radius: 0.01 }, [-1.0, 0.0]),
        (Geometry::Box { centre: [52.0, 50.5], size: [4.0, 2.0], angle: 0.0 }, [-1.0, 0.0]),
        (
            Geometry::Box {
                centre: [51.0, 50.0],
                size: [6.0, 2.0],
                angle: std::f32::consts::FRAC_PI_2,
            },
            [-1.0, 0.0],
        ),
    ];
    for (geometry, normal) in shapes {
        let mut range = Range::new(FIXED);
        let shape = range.add(ShapeDef::new(geometry).tag(5));
        let shard = ShardDef::new("medium", [40.0, 50.0], [99.0, 0.0]);
        range.apply(Input::AddShards(vec![shard].into(), Attack::by(7).tag(8)));
        let id = range.only().id;
        range.run(30);
        let [hit] = range.hits()[..] else { panic!("{geometry:?}") };
        assert_near(hit.point, [50.0, 50.0]);
        assert_near(hit.normal, normal);
        assert_near([hit.velocity[0], hit.heat], [99.0, 0.4 - 0.42 * 0.1]);
        assert_eq!(
            (hit.shape, hit.shape_tag, hit.class.as_str(), hit.damage),
            (shape, 5, "medium", 10.0)
        );
        assert_eq!((hit.source.shard, hit.source.instigator, hit.source.tag), (Some(id), 7, 8));
        assert_eq!(range.shards(), []);
    }
}

#[test]
fn size_speed_masks_and_cover_decide_whether_a_shard_hits() {
    let hits = |y: f32, speed: f32, mask: u32, wall: bool| {
        let mut range = Range::new(FIXED);
        range.add(circle([52.0, 50.0], 0.9).mask(0b01));
        range.fill(if wall { "bedrock" } else { "air" }, [50, 0], [50, 99]);
        let shard = ShardDef::new("medium", [49.9, y], [speed, 0.0]);
        range.apply(Input::AddShards(vec![shard].into(), Attack::default().mask(mask)));
        range.run(90);
        range.hits().len()
    };
    assert_eq!([hits(50.99, 99.0, 3, false), hits(51.01, 99.0, 3, false)], [1, 0]);
    assert_eq!([hits(50.0, 3.1, 3, false), hits(50.0, 2.9, 3, false)], [1, 0]);
    assert_eq!([hits(50.0, 99.0, 2, false), hits(50.0, 99.0, 3, true)], [0, 0]);
}

#[test]
fn the_nearer_shape_takes_the_hit_and_moved_shapes_are_found() {
    let mut range = Range::new(FIXED);
    let far = range.add(circle([51.2, 50.0], 0.1));
    let near = range.add(circle([50.6, 50.0], 0.1));
    range.fire("medium", [50.0, 50.0], [99.0, 0.0]);
    range.run(1);
    range.apply(Input::MoveShape(
        far,
        AnyGeometry::Flat(Geometry::Circle { centre: [200.0, 20.0], radius: 1.0 }),
    ));
    range.fire("medium", [190.0, 20.0], [99.0, 0.0]);
    range.run(20);
    assert_eq!(range.hits().iter().map(|hit| hit.shape).collect::<Vec<_>>(), [near, far]);
    range.apply(Input::RemoveShape(far));
    range.refuses(ErrorKind::StaleId, "shape", Input::RemoveShape(far));
    range.refuses(ErrorKind::NotFinite, "NaN", Input::AddShape(circle([1.0, f32::NAN], 1.0)));
    range.refuses(ErrorKind::OutOfRange, "-1", Input::AddShape(circle([1.0, 1.0], -1.0)));
}

#[test]
fn each_class_has_its_damage_and_chances() {
    let classes = [
        ("micro", [1.0, 3.0], 0.15, 0.0, 0.0, 0.0),
        ("hot", [3.0, 8.0], 0.15, 0.15, 0.0, 0.0),
        ("medium", [6.0, 15.0], 1.0, 0.4, 0.0, 0.0),
        ("heavy", [12.0, 25.0], 1.0, 0.7, 0.08, 0.25),
        ("massive", [25.0, 50.0], 1.0, 0.9, 1.0, 0.8),
    ];
    for (class, [least, most], glancing, embeds, breaks_bone, knocking_mass) in classes {
        for head in [false, true] {
            let mut range = Range::new(VACUUM);
            range.add(circle([51.0, 50.0], 0.5).delicate(head));
            range.volley(2000, class, [50.0, 50.0], [60.0, 0.0]);
            range.run(1);
            let (hits, share) = (range.hits(), if head { 1.0 } else { glancing });
            let rate = |test: fn(&Hit) -> bool| {
                hits.iter().filter(|hit| test(hit)).count() as f32 / 2000.0
            };
            assert!(hits.len() == 2000 && hits.is_sorted_by_key(|hit| hit.source.shard));
            assert!(
                hits.iter().all(|hit| (least * share..=most * share).contains(&hit.damage)),
                "{class}"
            );
            assert!((rate(|hit| hit.embeds) - embeds).abs() < 0.04, "{class}");
            assert!((rate(|hit| hit.breaks_bone) - breaks_bone).abs() < 0.02, "{class}");
            assert_near(hits[0].impulse, [60.0 * knocking_mass, 0.0]);
        }
    }
}

#[test]
fn armour_divides_damage_until_it_is_worn_out_and_dropped_hits_spare_it() {
    let mut range =
        Range::new(&format!("{FIXED}armour.plate = {{ divisor = 5, durability = 20 }}"));
    let shape = range.add(circle([51.0, 50.0], 0.5));
    range.refuses(
        ErrorKind::UnknownName,
        "`plate`",
        Input::SetArmour(shape, Some(Name::lookup("plat"))),
    );
    range.apply(Input::SetArmour(shape, Some(Name::lookup("plate"))));
    range.volley(6, "medium", [50.0, 50.0], [60.0, 0.0]);
    range.world.begin_step(&());
    range.apply(Input::DropHit(0));
    range.apply(Input::SetHitDamage(1, 5.0));
    range.refuses(ErrorKind::OutOfRange, "no hit 6", Input::DropHit(6));
    range.world.finish_step();
    assert_eq!(range.world.spent_shards().len(), 6);
    range.run(1);
    assert_eq!(
        range.hits().iter().map(|hit| hit.damage).collect::<Vec<_>>(),
        [1.0, 2.0, 2.0, 10.0, 10.0]
    );
    assert!(matches!(range.events[3], Event::ArmourWornOut(worn, _) if worn == shape));
    assert_eq!(range.world.armour(shape), Ok(None));
}

#[test]
fn debris_cuts_only_a_bare_foot_that_moves_onto_it_while_it_is_dry_and_whole() {
    let foot = |x: f32| Geometry::Box { centre: [x, 10.1], size: [0.5, 0.2], angle: 0.0 };
    let step = |prepare: fn(&mut Range, ShapeId), to: f32| {
        let mut range = Range::new(FIXED);
        range.fill("rock", [0, 0], [255, 9]);
        let shape = range.add(ShapeDef::new(foot(48.0)).treads(true));
        range.volley(2, "medium", [48.0, 10.01], [0.0, -2.0]);
        range.run(5);
        prepare(&mut range, shape);
        range.apply(Input::MoveShape(shape, AnyGeometry::Flat(foot(to))));
        range.run(5);
        assert!(range.hits().iter().all(|hit| hit.source.kind == SourceKind::Debris));
        assert_eq!(range.shards().len(), 2 - range.hits().len());
        range.hits().iter().map(|hit| (hit.damage, hit.absorbed)).collect::<Vec<_>>()
    };
    assert_eq!(step(|_, _| {}, 47.9), [(3.0, 0.0); 2]);
    assert_eq!(step(|_, _| {}, 48.0), []);
    assert_eq!(step(|_, _| {}, 47.0), []);
    assert_eq!(
        step(
            |range, foot| _ = range.apply(Input::SetArmour(foot, Some(Name::lookup("boots")))),
            47.9
        ),
        [(0.0, 3.0); 2]
    );
    assert_eq!(step(|range, _| range.fill("water", [40, 10], [60, 10]), 47.9), []);
    assert_eq!(step(|range, _| range.run(450 * 60 * 3 / 4), 47.9), []);
}
