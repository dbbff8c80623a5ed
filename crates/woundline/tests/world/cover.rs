//! What tiles, water, shapes and bodies do to bullets and blasts. `scenarios/weapons` has the outcomes.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use woundline::*;

use crate::{field::*, terminal::Terminal};

const LEFT: [f32; 2] = [-1.0, 0.0];
const CARTRIDGES: [&str; 5] = ["pistol_9mm", "rifle_556", "rifle_762", "heavy_50", "buckshot"];
const MATERIALS: [&str; 8] =
    ["glass", "plank", "wood", "water", "snow", "sheet_metal", "organic", "sand"];

fn kinds(field: &Field) -> Vec<ImpactKind> {
    field.impacts().iter().map(|impact| impact.kind).collect()
}

/// The damage of the hits on bodies, which is before their anatomy has had a say.
fn damage(field: &Field) -> f32 {
    field.hits().iter().filter(|(_, part)| part.is_some()).map(|(hit, _)| hit.damage).sum()
}

fn blast(field: &mut Field, origin: [f32; 2]) -> f32 {
    field.world.clear_events();
    field.world.explode(Explosion::new("dynamite", origin)).unwrap();
    let hits = field.world.pending_hits().iter();
    hits.filter(|hit| field.world.part_of(hit.shape).is_some()).map(|hit| hit.damage).sum()
}

#[test]
fn a_thick_wall_has_one_entry_and_one_exit_and_a_pane_breaks() {
    let mut field = Field::human("");
    field.fill("snow", [70, 8], [71, 20]);
    field.fill("glass", [60, 8], [60, 20]);
    field.fire("heavy_50", [80.0, CHEST], LEFT);
    use ImpactKind::{Entry, Exit};
    assert_eq!(kinds(&field), [Entry, Exit, Entry, Exit]);
    let impacts = field.impacts();
    assert!(impacts.is_sorted_by(|a, b| a.speed_mps > b.speed_mps && a.point[0] > b.point[0]));
    assert_eq!((impacts[0].normal, impacts[1].normal), ([1.0, 0.0], [-1.0, 0.0]));
    assert_eq!(field.world.terrain().unwrap().tile([60, 10]), Some(Tile::default()));
    assert!(field.hits()[0].0.through.iter().eq(["snow", "glass"]));
}

#[test]
fn a_bullet_glances_off_below_the_critical_angle_and_digs_in_above_it() {
    for (material, shallow, steep) in [("concrete", 0.2, 0.4), ("water", 0.07, 0.2)] {
        let mut field = Field::human("");
        field.fill(material, [60, 0], [255, 7]);
        field.fire("rifle_762", [70.0, 9.0], [1.0, -steep]);
        assert_eq!(kinds(&field), [ImpactKind::Entry]);

        field.world.clear_events();
        field.world.fire(ProjectileDef::new("rifle_762", [100.0, 9.0], [1.0, -shallow])).unwrap();
        field.run(2);
        assert_eq!(kinds(&field), [ImpactKind::Ricochet]);
        let ProjectileInfo { velocity: [x, y], speed_mps, .. } =
            field.world.projectiles().next().unwrap();
        assert!(y > 0.0 && y / x < shallow && speed_mps < 700.0, "{x} {y}");
    }
}

#[test]
fn a_shape_with_a_material_is_cover_and_one_without_stops_every_bullet() {
    let behind = |def: ShapeDef, cartridge: &str| {
        let mut field = Field::human("");
        let shape = field.world.add_shape(def).unwrap();
        field.fire(cartridge, [70.0, CHEST], LEFT);
        assert_eq!(field.hits()[0].0.shape, shape);
        damage(&field)
    };
    let crate_ = slab([59.0, 8.0], [60.0, 13.0]);
    assert_eq!(behind(crate_, "heavy_50"), 0.0);
    assert_eq!(behind(crate_.material("wood"), "pistol_9mm"), 0.0);
    let [wood, plank] = ["wood", "plank"].map(|each| behind(crate_.material(each), "rifle_762"));
    assert!(0.0 < wood && wood < plank && plank < 65.0, "{wood} {plank}");
    Field::human("")
        .refuses(ErrorKind::UnknownName, |world| world.add_shape(crate_.material("wod")));
}

#[test]
fn what_comes_out_of_one_person_wounds_the_next_and_the_autopsy_says_so() {
    let mut terminal = Terminal::new("spawn al 40,8\nspawn bo 44,8\nface al L\nface bo L");
    let records = terminal.run("shoot rifle_762 20,10.8 bo.torso\nwait 0.1\nautopsy bo").unwrap();
    let track = &records.last().unwrap()["tracks"][0];
    assert_eq!(track["through"], serde_json::json!(["al"]));
    assert!(track["text"].as_str().unwrap().starts_with("came through al, entered"), "{track}");
}

#[test]
fn the_next_hit_has_the_energy_that_the_track_left() {
    for seed in 0..20 {
        let mut field = Field::human(&format!("world.seed = {seed}"));
        field.pose(seed as f32, Posture::Standing);
        field.world.add_shape(slab([48.0, 8.0], [48.5, 13.0])).unwrap();
        field.fire("rifle_762", [60.0, CHEST], LEFT);
        let left_j = field.world.events().iter().find_map(|event| match &event.kind {
            EventKind::Body(BodyEvent::Track { track, .. }) => Some(track.exit_energy_j),
            _ => None,
        });
        let (left_j, next_j) = (left_j.unwrap(), field.hits()[1].0.damage * 50.0);
        assert!((next_j / left_j - 1.0).abs() < 0.01, "{left_j} {next_j}");
    }
}

#[test]
fn a_bullet_pushes_with_the_momentum_that_it_loses() {
    let mut field = Field::human("");
    field.world.add_shape(slab([40.0, 8.0], [41.0, 13.0])).unwrap();
    field.fire("rifle_762", [52.0, CHEST], LEFT);
    let pushes = Vec::from_iter(field.hits().iter().map(|(hit, _)| -hit.impulse[0] * 0.45));
    let (total, muzzle) = (pushes.iter().sum::<f32>(), 0.00946 * 833.0);
    assert!(
        pushes.len() == 2 && pushes[0] > 0.3 && (0.98..1.0).contains(&(total / muzzle)),
        "{pushes:?}"
    );
}

#[test]
fn a_blast_gives_each_body_one_push_away_from_it() {
    let [near, far] = [53.0, 57.0].map(|x| {
        let mut field = Field::human("");
        blast(&mut field, [x, 10.0]);
        let hits = field.world.pending_hits();
        let pushes =
            Vec::from_iter(hits.iter().map(|hit| hit.impulse).filter(|push| *push != [0.0; 2]));
        assert!(hits.len() > 5 && pushes.len() == 1, "{pushes:?}");
        -pushes[0][0]
    });
    assert!(near > far && far > 0.0, "{near} {far}");
}

#[test]
fn a_wall_that_breaks_still_takes_its_share_of_a_blast() {
    let [open, glass, wood, metal] = ["air", "glass", "wood", "metal"].map(|material| {
        let mut field = Field::human("");
        field.fill(material, [52, 8], [52, 14]);
        let damage = blast(&mut field, [54.0, 10.0]);
        assert_eq!(field.world.terrain().unwrap().tile([52, 10]), Some(Tile::default()));
        damage
    });
    assert!(open > glass && glass > wood && wood > metal, "{open} {glass} {wood} {metal}");
    assert!(metal <= 0.7 * open && glass > 0.9 * open);
}

#[test]
fn a_car_shelters_bodies_from_a_blast_and_never_tiles() {
    let [open, plain, car, block] =
        [None, Some(None), Some(Some("sheet_metal")), Some(Some("metal"))].map(|shape| {
            let mut field = Field::human("");
            field.fill("sand", [45, 8], [51, 8]);
            let def = slab([51.5, 8.0], [54.5, 13.0]);
            if let Some(material) = shape {
                field.world.add_shape(material.map_or(def, |each| def.material(each))).unwrap();
            }
            (blast(&mut field, [55.0, 10.0]), field.world.terrain().unwrap().solid_tiles())
        });
    assert!(
        open == plain && car.0 < 0.8 * open.0 && block.0 < 0.1 * open.0,
        "{open:?} {car:?} {block:?}"
    );
    assert!(car.1 == open.1 && block.1 == open.1);
}

#[test]
fn a_ray_follows_the_rules_of_range_water_and_cover_and_reports_its_first_contact() {
    let shoot = |weapon: &str, from: f32, material: &str, tiles: u32| {
        let mut field = Field::human("terrain.width = 600");
        field.fill(material, [53, 8], [52 + tiles, 20]);
        let shot = Shot::new(field.world.weapon(weapon).unwrap(), [from, CHEST], LEFT);
        let fired = field.world.shoot(shot).unwrap();
        field.run(1);
        (damage(&field), fired.tile)
    };
    let (open, _) = shoot("rifle", 70.0, "air", 1);
    let (pane, first) = shoot("rifle", 70.0, "glass", 1);
    assert!(pane > 0.8 * open && pane < open && first == Some([53, 10]), "{open} {pane}");
    assert_eq!(shoot("rifle", 70.0, "concrete", 1).0, 0.0);
    assert_eq!(shoot("rifle", 70.0, "water", 11).0, 0.0);
    assert!(shoot("shotgun", 530.0, "air", 1).0 < 0.02 * shoot("shotgun", 60.0, "air", 1).0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn more_cover_never_hurts_more(walls in vec((0..8_usize, 52..60_u32), 1..5), cartridge in 0..4_usize, is_blast: bool) {
        let harm = |walls: &[(usize, u32)]| {
            let mut field = Field::human("");
            // The first wall in each place stays.
            walls.iter().rev().for_each(|(material, x)| field.fill(MATERIALS[*material], [*x, 8], [*x, 20]));
            if is_blast {
                return blast(&mut field, [60.5, 10.0]);
            }
            field.fire(CARTRIDGES[cartridge], [60.5, CHEST], LEFT);
            damage(&field)
        };
        let (less, more) = (harm(&walls[..walls.len() - 1]), harm(&walls));
        prop_assert!(more <= less, "{more} > {less}");
    }

    #[test]
    fn no_crossing_adds_energy(blocks in vec((0..8_usize, 40..70_u32, 8..16_u32), 0..60), cartridge in 0..5_usize, slope in -0.3..0.3_f32) {
        let mut field = Field::human("projectiles.gravity_mps2 = 0");
        for (index, (material, x, y)) in blocks.into_iter().enumerate() {
            if index % 4 == 0 {
                let def = slab([x as f32, y as f32], [x as f32 + 2.0, y as f32 + 0.3]);
                field.world.add_shape(def.material(MATERIALS[material])).unwrap();
            } else {
                field.fill(MATERIALS[material], [x, y], [x, y]);
            }
        }
        field.fire(CARTRIDGES[cartridge], [72.0, CHEST], [-1.0, slope]);
        let own = field.world.tracers().iter().filter(|tracer| tracer.pellet == 0);
        let speeds = Vec::from_iter(own.map(|tracer| tracer.speed_mps));
        prop_assert!(speeds.is_sorted_by(|before, after| after <= before), "{speeds:?}");
    }

    #[test]
    fn nothing_is_crossed_unmet_at_any_tick_rate(rate in 1.0..300.0_f64, speed in 200.0..5000.0_f32, from in -400.0..59.0_f32, slope in -0.02..0.02_f32) {
        let mut field = Field::human(&format!("world.tick_rate = {rate}\nprojectiles.gravity_mps2 = 0"));
        field.fill("glass", [60, 30], [60, 127]);
        let foil = field.world.add_shape(slab([61.2, 30.0], [61.201, 120.0]).material("plank")).unwrap();
        // Its tiles touch only at their corners.
        (0..60).for_each(|step| field.fill("bedrock", [70 + step, 50 + step], [70 + step, 50 + step]));
        field.world.clear_events();
        field.world.fire(ProjectileDef::new("heavy_50", [from, 80.0], [1.0, slope]).speed_mps(speed)).unwrap();
        field.run((4.0 * rate) as u32);
        prop_assert_eq!(kinds(&field), [ImpactKind::Entry, ImpactKind::Exit, ImpactKind::Entry]);
        prop_assert_eq!(Vec::from_iter(field.hits().iter().map(|(hit, _)| hit.shape)), [foil]);
    }
}
