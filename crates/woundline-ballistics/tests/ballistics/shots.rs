use woundline_ballistics::*;
use woundline_core::{ErrorKind, random::Random, source::SourceKind};

use crate::range::*;

fn shoot(range: &mut Range, shot: Shot) -> Fired {
    let Applied::Shot(fired) = range.apply(Input::Shoot(shot)) else { panic!("a misfire") };
    fired
}

fn rifle(range: &Range, origin: [f32; 2], direction: [f32; 2]) -> Shot {
    Shot::new(range.world.weapon("rifle").unwrap(), origin, direction)
}

#[test]
fn power_follows_the_formula_in_whatever_form_the_fields_come() {
    let range = Range::new(
        "weapons.odd = { structure_damage = '12.1', knockback = 3, shots_per_fire = 2.0 }",
    );
    assert_eq!(
        ["pistol", "turret", "rifle", "shotgun"].map(|name| range
            .world
            .weapon(name)
            .unwrap()
            .power()),
        [45.0, 80.0, 189.0, 500.0]
    );
    let forms = [
        Weapon::new(12.1_f32, 3, 2),
        Weapon::new(12.1_f64, 3.0, 2_i64),
        Weapon::new(" 12.1 ", "3", "2e0"),
        range.world.weapon("odd"),
    ];
    assert_eq!(forms.map(|weapon| weapon.unwrap().power()), [31.460001; 4]);
    assert_eq!(
        [Weapon::new(30, -5, 0), Weapon::new(1, 0, 1), Weapon::new(-9, 0, 1)]
            .map(|weapon| weapon.unwrap().power()),
        [30.0, 10.0, 10.0]
    );
    assert_eq!(
        ["1,5", "NaN", ""].map(|text| Weapon::new(text, 0, 1).unwrap_err().kind()),
        [ErrorKind::Syntax, ErrorKind::NotFinite, ErrorKind::Syntax]
    );
}

#[test]
fn a_shot_skips_its_shooter_and_ends_in_the_first_shape_or_tile() {
    let mut range = Range::new("terrain.width = 600\nshots.full_range = 500");
    range.add(circle([10.0, 50.0], 1.0).group(4));
    let far = range.add(circle([490.0, 50.14], 0.15));
    range.add(circle([495.0, 50.0], 1.0));
    let shot = rifle(&range, [10.0, 50.0], [7.0, 0.0]).skip_group(4).attack(Attack::by(9));
    assert_eq!(shoot(&mut range, shot).shape, Some(far));
    range.run(1);
    let hit = range.hits()[0];
    assert_near(hit.point, [489.946, 50.0]);
    assert_eq!(
        (
            hit.damage,
            hit.direction,
            hit.source.kind,
            hit.source.weapon.as_str(),
            hit.source.instigator
        ),
        (47.25, [1.0, 0.0], SourceKind::Bullet, "rifle", 9)
    );

    range.fill("dirt", [100, 0], [100, 99]);
    let ends = [(); 3].map(|()| shoot(&mut range, shot)).map(|fired| (fired.tile, fired.shape));
    assert_eq!(ends, [(Some([100, 50]), None), (Some([100, 50]), None), (None, Some(far))]);
    assert_eq!(range.tile_damage().iter().map(|each| each.damage).collect::<Vec<_>>(), [105, 15]);
    range.refuses(
        ErrorKind::OutOfRange,
        "must not be zero",
        Input::Shoot(rifle(&range, [1.0; 2], [0.0; 2])),
    );
    range.refuses(ErrorKind::NotFinite, "NaN", Input::Shoot(shot.range(f32::NAN)));
}

#[test]
fn metal_sheds_up_to_five_slow_weak_chips_from_a_power_of_20() {
    for (wall, power, as_metal, chips) in [
        ("metal", 19, false, 0),
        ("metal", 20, false, 1),
        ("metal", 500, false, 5),
        ("rock", 300, false, 0),
        ("rock", 300, true, 5),
    ] {
        let mut range = Range::new("");
        range.fill(wall, [50, 0], [50, 99]);
        let fired = shoot(
            &mut range,
            Shot::new(Weapon::new(power, 0, 1).unwrap(), [45.0, 10.0], [1.0, 4.0])
                .as_metal(as_metal),
        );
        assert_eq!((fired.chips, range.shards().len() as u32), (chips, chips));
        assert!(range.shards().iter().all(|chip| speed(chip.velocity) <= 18.0
            && chip.velocity[0] <= 0.0
            && !range.is_solid(chip.position)));
        range.add(circle(fired.end, 1.0).delicate(true));
        range.run(1);
        assert!(
            range.hits().len() as u32 == chips
                && range.hits().iter().all(|hit| hit.damage <= 15.0 * 0.4)
        );
    }
}

#[test]
fn a_game_can_land_its_own_bullet_a_little_to_either_side_of_a_face() {
    for x in [49.95, 50.0, 50.05] {
        let mut range = Range::new("");
        range.fill("metal", [50, 0], [51, 99]);
        let impact = Impact::new(range.world.weapon("pistol").unwrap(), [x, 20.5], [-1.0, 0.0]);
        let before = range.world.hash();
        assert_eq!(
            (range.apply(Input::Impact(impact.harmless(true))), range.world.hash()),
            (Applied::Chips(None), before)
        );
        assert!(matches!(
            range.apply(Input::Impact(impact)),
            Applied::Chips(Some(Burst { shards: 2, .. }))
        ));
        assert_eq!(range.tile_damage()[0].tile, [50, 20]);
    }
}

#[test]
fn a_replica_needs_only_to_know_how_shots_went_on_from_shapes() {
    let [mut server, mut empty] = [(); 2].map(|()| Range::new(""));
    [&mut server, &mut empty]
        .into_iter()
        .for_each(|range| range.clutter(&mut Random::new(1, 0, 0)));
    let mut replica = BallisticsReplica::new(empty.world, false);
    server.world.start_log(false);
    let mut random = Random::new(2, 0, 0);
    let mut point = || [random.between([0.0, 64.0]), random.between([0.0, 48.0])];
    for index in 0..40 {
        let def = circle(point(), 1.0);
        server.add(if index % 2 == 0 { def.material("plank") } else { def });
    }
    for _ in 0..500 {
        let shot = rifle(&server, point(), point().map(|each| each - 28.0));
        shoot(&mut server, shot);
        server.run(1);
        for change in server.world.drain_changes() {
            match change {
                Change::Step => replica.step(),
                change => replica.apply(&change, &Default::default()).unwrap(),
            }
        }
        assert_eq!(replica.state().hash(), server.world.hash());
    }
    assert!(server.hits().len() > 50 && server.tile_damage().len() > 50);
}
