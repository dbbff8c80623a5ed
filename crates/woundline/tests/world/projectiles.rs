//! Firing cartridges, and their flight through the air. `woundline-cli` checks the trajectories.

use serde_json::json;
use woundline::*;

use crate::{field::*, terminal::Terminal};

const RIGHT: [f32; 2] = [1.0, 0.0];

fn rifle(from: [f32; 2]) -> ProjectileDef {
    ProjectileDef::new("rifle_762", from, RIGHT)
}

#[test]
fn a_bullet_takes_time_and_wounds_with_what_it_has_left() {
    let mut field = Field::human("");
    // 150 m away, and so outside the map. It drops 17 cm on the way.
    let fired = field.world.fire(rifle([-283.0, CHEST + 0.38]).attack(Attack::by(7))).unwrap();
    assert_eq!((fired.projectiles, fired.end, fired.shape), (1, fired.origin, None));
    field.run(11);
    assert!(field.hits().is_empty());
    field.run(1);
    let (hit, _) = field.hits()[0];
    assert!((hit.point[1] - CHEST).abs() < 0.03, "{hit:?}");
    assert!((hit.velocity[0] * 0.45 - 721.0).abs() < 5.0, "{hit:?}");
    assert_eq!((hit.source.weapon.as_str(), hit.source.instigator), ("rifle_762", 7));
}

#[test]
fn a_bullet_feels_the_air_and_not_the_cosmetic_wind() {
    let reach = |set: fn(&mut World) -> Result<()>| {
        let mut field = Field::human("");
        set(&mut field.world).unwrap();
        field.world.fire(ProjectileDef::new("pistol_9mm", [100.0, 9.0], [0.0, 1.0])).unwrap();
        field.run(120);
        field.world.projectiles().next().unwrap().position[0] - 100.0
    };
    assert_eq!(reach(|world| world.set_wind([10.0, 0.0])), 0.0);
    let drift = reach(|world| world.set_air_velocity([10.0, 0.0]));
    assert!((5.0..25.0).contains(&drift), "{drift}");
}

#[test]
fn one_shot_is_one_event_and_its_pellets_spread_by_the_seed() {
    let pattern = |seed: u64| {
        let mut field = Field::human(&format!("world.seed = {seed}"));
        field.world.fire(ProjectileDef::new("shotgun", [60.0, 40.0], RIGHT)).unwrap();
        let shots = field.world.events().iter().map(|event| match event.kind {
            EventKind::Shot(fired) => (fired.source.weapon, fired.projectiles),
            _ => panic!("{event:?}"),
        });
        assert_eq!(Vec::from_iter(shots), [(Name::new("shotgun").unwrap(), 9)]);
        let slope = |pellet: ProjectileInfo| pellet.velocity[1] / pellet.velocity[0];
        Vec::from_iter(field.world.projectiles().map(slope))
    };
    let slopes = pattern(1);
    assert!(slopes.iter().all(|slope| slope.abs() < 0.021) && slopes[0] != slopes[1], "{slopes:?}");
    assert!(slopes == pattern(1) && slopes != pattern(2));
}

#[test]
fn fewer_pellets_hit_from_farther_off_and_each_has_its_own_track() {
    let [near, middle, far] = [5.0, 30.0, 80.0].map(|metres: f32| {
        let mut field = Field::human("");
        let drop = [0.0, 0.07, 0.67][usize::from(metres > 10.0) + usize::from(metres > 50.0)];
        let mut hits = 0;
        for _ in 0..10 {
            field.world.despawn_with_pieces(field.body).unwrap();
            let human = Creature::preset("human").unwrap();
            field.body = field.world.spawn(&human, [50.0, 8.0], BodyDef::new()).unwrap();
            field.fire("buckshot", [50.0 + metres / 0.45, CHEST + drop], [-1.0, 0.0]);
            let mut ids = Vec::from_iter(field.hits().iter().map(|(hit, _)| hit.source.shard));
            hits += ids.len();
            ids.sort();
            assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
        }
        hits
    });
    assert!(near == 90 && (20..60).contains(&middle) && far < 15, "{near} {middle} {far}");
}

#[test]
fn a_bullet_passes_its_shooter_on_the_way_out_and_not_on_the_way_back() {
    let mut field = Field::human("");
    field.world.fire_as(field.body, rifle([50.0, CHEST])).unwrap();
    field.run(30);
    assert!(field.hits().is_empty());

    let up = ProjectileDef::new("pistol_9mm", [50.0, CHEST], [0.0, 1.0]).speed_mps(60.0);
    field.world.fire_as(field.body, up).unwrap();
    field.run(900);
    assert_eq!(field.hits()[0].1.unwrap().name.as_str(), "head");
}

#[test]
fn tracers_join_up_from_the_muzzle_to_the_wall_until_the_events_are_cleared() {
    let mut field = Field::human("");
    field.fill("concrete", [200, 8], [200, 40]);
    field.fire("rifle_556", [60.0, 20.0], RIGHT);
    let tracers = field.world.tracers();
    assert!(tracers.len() > 3 && tracers.windows(2).all(|pair| pair[0].to == pair[1].from));
    assert_eq!((tracers[0].from, tracers[0].calibre_mm), ([60.0, 20.0], 5.69));
    assert_eq!(tracers[tracers.len() - 1].to, field.impacts()[0].point);
    field.world.clear_events();
    assert!(field.world.tracers().is_empty());
}

#[test]
fn a_bad_shot_is_refused_and_a_full_pool_is_counted() {
    use ErrorKind::*;
    let mut field = Field::human("projectiles.capacity = 12");
    let from = [60.0, 20.0];
    field.refuses(OutOfRange, |world| world.fire(ProjectileDef::new("rifle_762", from, [0.0; 2])));
    field.refuses(NotFinite, |world| world.fire(rifle([f32::NAN, 0.0])));
    field.refuses(OutOfRange, |world| world.fire(rifle(from).speed_mps(5001.0)));
    field.refuses(OutOfRange, |world| world.fire(rifle(from).spread(-1.0)));
    field.refuses(UnknownName, |world| world.fire(ProjectileDef::new("rifle_726", from, RIGHT)));
    field.refuses(NotFinite, |world| world.set_air_velocity([0.0, f32::INFINITY]));

    let shots = [(); 3].map(|()| field.world.fire(ProjectileDef::new("buckshot", from, RIGHT)));
    let counts = shots.map(|fired| fired.map(|fired| (fired.projectiles, fired.refused)).unwrap());
    assert_eq!(counts, [(9, 0), (3, 6), (0, 9)]);
    assert_eq!(field.world.projectile_counts().refused, 15);
}

#[test]
fn a_cartridge_needs_five_figures_and_each_impossible_one_is_named() {
    let file = "[cartridges.slug]\nmass_g = 28\ncalibre_mm = 18.5\nmuzzle_mps = 470\ndrag = 'g1'\n\
                ballistic_coefficient = 0.07\n";
    let mut field = Field::human(file);
    field.fire("slug", [40.0, CHEST], RIGHT);
    assert!(field.vitals().damage > 20.0);
    for (good, bad, line) in [
        ("= 28", "= 0", 2),
        ("= 18.5", "= -1", 3),
        ("= 470", "= 9000", 4),
        ("= 470", "= nan", 4),
        ("'g1'", "'g9'", 5),
        ("= 0.07", "= 0", 6),
    ] {
        let error = Settings::from_toml(file.replace(good, bad)).unwrap_err();
        assert_eq!(error.location().unwrap().line, line, "{error}");
    }
    let error = Settings::from_toml("weapons.rifle.cartridge = 'slug'").unwrap_err();
    assert!(error.message().contains("slug"), "{error}");
}

#[test]
fn the_console_fires_at_points_parts_and_organs_and_lists_what_flies() {
    let mut terminal = Terminal::new("spawn al 20,8\nspawn bo 40,8\nface bo L");
    let records = terminal.run("shoot rifle_762 al bo.brain\nshrapnel_list\nwait 0.2").unwrap();
    assert_eq!((&records[0]["event"], &records[0]["projectiles"]), (&json!("shot"), &json!(1)));
    assert_eq!((&records[1]["cartridge"], &records[1]["x"]), (&json!("rifle_762"), &json!(20.0)));
    assert!(
        records[1]["id"] == "1.0" && records[1]["speed_mps"].as_f64().unwrap().round() == 833.0
    );
    let track = records.iter().find(|record| record["event"] == "track").unwrap();
    assert!(
        track["by"] == "al" && track["path"].as_array().unwrap().contains(&json!("brain")),
        "{track}"
    );

    for (line, why) in [
        ("shoot rifle_762 3,3 3,3", "no direction"),
        ("shoot turret al bo", "shrapnel_shot"),
        ("shoot rifle_762 al bo.hed", "head"),
        ("shoot rifle_762 al", "TO is missing"),
        ("shoot rifle_762 4 5", "not a point"),
        ("air_velocity 5000,0", "the air's speed"),
        ("cover door off", "no cover called"),
    ] {
        let error = terminal.run(line).unwrap_err();
        assert!(error.to_string().contains(why), "{line}: {error}");
    }
}
