//! The same inputs give the same world, and the hash notices every difference.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use woundline::*;

use crate::field::*;

/// Makes the call that `action` picks, out of nearly all that change a world. `a` and `b` pick its
/// arguments, which are often invalid, so that refusals are tested too.
pub(crate) fn act(field: &mut Field, (action, a, b): (u8, u16, u16)) -> Result<()> {
    let (world, classic) = (&mut field.world, &field.classic);
    let bodies = world.bodies()?;
    let all: Vec<BodyId> = bodies.bodies().collect();
    let body = all.get(usize::from(a) % all.len().max(1)).copied().unwrap_or(field.body);
    let parts: Vec<PartId> = all
        .iter()
        .flat_map(|body| bodies.parts(*body).unwrap())
        .chain(bodies.loose_parts())
        .collect();
    let pick = |n: u16| {
        parts
            .iter()
            .rev()
            .nth(usize::from(n) % parts.len().max(1))
            .copied()
            .unwrap_or(PartId::from_bits(1))
    };
    let (part, point) =
        (pick(a), [40.0 + f32::from(a % 200) / 10.0, 6.0 + f32::from(b % 60) / 10.0]);
    let kind = *classic.anatomy().part_names().nth(usize::from(b) % 15).unwrap();
    let harm = Harm::new(
        Layer::ALL[usize::from(b) % 5],
        DamageType::ALL[usize::from(b) % 11],
        f32::from(b % 60),
    );
    match action {
        0 | 1 => world.spawn(classic, point, BodyDef::new()).map(drop),
        2 => world.spawn_part(classic, &kind, point, BodyDef::new()).map(drop),
        3 => world.attach(pick(a % 3), pick(b)),
        4 => world.attach_new(classic, &kind, part).map(drop),
        5 => world.move_body(body, point),
        6 => world.wear(body, ["vest", "boots", "helmet"][usize::from(b) % 3]),
        7 => world.hurt(part, &[harm], Source::direct(1, 2)).map(drop),
        8 => world.sever(part),
        9 => world.destroy(part),
        10 => world.despawn_part(part),
        11 => {
            if b % 2 == 0 {
                world.despawn(body)
            } else {
                world.kill(body)
            }
        }
        12 => world.add_effect(part, "burning", [0.0; 4]),
        13 | 14 => {
            world.explode(Explosion::new(["mine", "dynamite"][usize::from(b) % 2], point)).map(drop)
        }
        15 => world.scatter(Scatter::new(point, 30, 3.0)).map(drop),
        16 => world.fill(
            TileRect { x: point[0] as u32, y: point[1] as u32, width: 3, height: 2 },
            ["sand", "air", "water"][usize::from(b) % 3],
        ),
        17..=19 => {
            let cartridge = ["rifle_762", "buckshot", "pistol", "heavy_50"][usize::from(b) % 4];
            // Some are slow, so that they are in flight for many ticks.
            let shot = ProjectileDef::new(
                cartridge,
                point,
                [f32::from(a % 21) - 10.0, f32::from(b % 3) - 1.0],
            );
            world.fire_as(body, if a % 3 == 0 { shot.speed_mps(80.0) } else { shot }).map(drop)
        }
        20 => {
            let shot = Shot::new(world.weapon("rifle")?, point, [f32::from(a % 3) - 1.0, -0.1]);
            world.shoot(shot).map(drop)
        }
        21 => {
            let throw = Throw::at(Explosion::new("mine", point), [50.0, 9.0]);
            world.throw_as(body, throw.fuse_s(f32::from(b % 20) / 10.0)).map(drop)
        }
        22 => {
            let def = slab(point, [point[0] + 0.3, point[1] + 3.0]);
            world
                .add_shape(def.material(["plank", "sheet_metal", "lead"][usize::from(b) % 3]))
                .map(drop)
        }
        23 => world.set_air_velocity([f32::from(a % 30), 0.0]),
        24 => world.drop_hit(usize::from(b) % 4),
        25 => world.begin_step(),
        26 => {
            if b % 8 == 0 {
                world.new_map(200, 30)
            } else {
                world.set_temperature(-5.0)
            }
        }
        _ => world.advance(f64::from(b % 250) / 1000.0).map(drop),
    }
}

fn run_to_tick(world: &mut World, tick: u64) {
    while world.tick() < tick {
        world.step();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn refusals_change_nothing_and_the_recorded_inputs_alone_give_the_same_future(actions in vec((0..38u8, any::<u16>(), any::<u16>()), 1..200)) {
        let settings = "shards.capacity = 200\nhits.shape_capacity = 60";
        let (mut played, mut replayed) = (Field::new(settings), Field::new(settings));
        played.world.clear_events();
        played.world.start_recording().unwrap();
        for action in actions {
            let before = played.world.hash();
            if act(&mut played, action).is_err() {
                prop_assert_eq!(played.world.hash(), before);
            }
        }
        replayed.world.set_simd_level(SimdLevel::Scalar).unwrap();
        let mut replay = Replay::open(&played.world.finish_recording().unwrap(), &mut replayed.world).unwrap();
        replayed.world.clear_events();
        while replay.step(&mut replayed.world).unwrap() {}
        prop_assert_eq!(replay.divergence(), None);
        let end = played.world.tick() + 400;
        run_to_tick(&mut played.world, end);
        run_to_tick(&mut replayed.world, end);
        prop_assert_eq!(replayed.world.hash(), played.world.hash());
        prop_assert!(replayed.world.events() == played.world.events());
    }

    #[test]
    fn a_bystander_who_shields_nothing_changes_nobodys_wounds(seed: u64, bystander_first: bool) {
        // What a bystander stops could have gone on to the victim only by a ricochet or a bounce,
        // and in the open there is neither.
        let wounds = |with_bystander: bool| {
            let mut world = World::new(&Settings::default().with_seed(seed)).unwrap();
            let classic = Creature::preset("classic").unwrap();
            let mut people = vec![(1, 97.0), (2, 103.0)];
            people.truncate(1 + usize::from(with_bystander));
            people.rotate_left(usize::from(bystander_first));
            for (tag, x) in people {
                world.spawn(&classic, [x, 62.0], BodyDef::new().tag(tag)).unwrap();
            }
            for _ in 0..2 {
                world.explode(Explosion::new("mine", [100.0, 64.0])).unwrap();
                (0..200).for_each(|_| world.step());
            }
            [1, 2].map(|tag| {
                let wound = |event: &Event| match event.kind {
                    EventKind::Body(BodyEvent::Wounded { part, damage, source, .. }) if part.body_tag == tag => Some((event.tick, part.name, damage, source)),
                    _ => None,
                };
                world.events().iter().filter_map(wound).collect::<Vec<_>>()
            })
        };
        let ([alone, _], [watched, bystander]) = (wounds(false), wounds(true));
        prop_assert!(bystander.iter().any(|wound| wound.3.shard.is_some()));
        prop_assert_eq!(alone, watched);
    }
}

#[test]
fn the_hash_sees_every_kind_of_state() {
    let changes: [fn(&mut Field) -> Result<()>; 14] = [
        |_| Ok(()),
        |field| field.world.set_temperature(0.0),
        |field| field.world.move_body(field.body, [50.0, 9.0]),
        |field| field.world.wear(field.body, "vest"),
        |field| field.world.set_body_mask(field.body, 1),
        |field| field.world.set_heart_rate(field.part("heart"), 61.0),
        |field| field.world.give_item(field.part("head"), 1),
        |field| field.world.fill(TileRect::between([9, 9], [9, 9]), "water"),
        |field| field.world.scatter(Scatter::new([9.0, 9.0], 0, 0.0)).map(drop),
        |field| field.world.set_air_velocity([1.0, 0.0]),
        |field| field.world.fire(ProjectileDef::new("pistol", [9.0; 2], [1.0; 2])).map(drop),
        |field| field.world.throw(Throw::new(Explosion::new("mine", [9.0; 2]), [1.0; 2])).map(drop),
        |field| field.world.add_shape(slab([9.0; 2], [10.0; 2])).map(drop),
        |field| field.world.add_shape(slab([9.0; 2], [10.0; 2]).material("wood")).map(drop),
    ];
    let mut hashes: Vec<u64> = changes
        .iter()
        .map(|change| {
            let mut field = Field::new("");
            change(&mut field).unwrap();
            field.world.hash()
        })
        .collect();
    hashes.extend(
        ["world.seed = 1", "impacts.friction = 0.5", "bodies.metabolic_rate = 20"]
            .map(|settings| Field::new(settings).world.hash()),
    );
    assert_eq!(hashes.iter().collect::<std::collections::BTreeSet<_>>().len(), hashes.len());
}
