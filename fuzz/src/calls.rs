//! Sequences of calls on a world, with arguments that are mostly valid and sometimes arbitrary.

use arbitrary::Unstructured;
use woundline::*;
use woundline_core::random::Random;

use crate::{
    attacks,
    draw::Draw,
    missiles,
    scene::{self, CREATURES},
};

const MOST_CALLS: usize = 200;
const FIRST_MISSILE_CALL: u8 = 64 + attacks::CALLS;

pub fn seeds() -> Vec<Vec<u8>> {
    let mut random = Random::new(0, 0, 0);
    (0..40).map(|_| (0..300).map(|_| random.bits() as u8).collect()).collect()
}

/// Records the calls. Their replay must reach the same bits on the scalar path.
pub fn run(input: &[u8]) {
    let (mut world, mut twin) = (scene::busy(), scene::empty());
    world.start_recording().unwrap();
    make(&mut world, &mut Unstructured::new(input));
    twin.set_simd_level(SimdLevel::Scalar).unwrap();
    let mut replay = Replay::open(&world.finish_recording().unwrap(), &mut twin).unwrap();
    while replay.step(&mut twin).unwrap() {}
    assert_eq!((replay.divergence(), twin.hash()), (None, world.hash()));
    scene::examine(&mut world);
}

pub fn make(world: &mut World, bytes: &mut Unstructured<'_>) {
    let mut draw = Draw { bytes, shapes: Vec::new(), snapshot: None };
    for _ in 0..MOST_CALLS {
        if draw.bytes.is_empty() {
            break;
        }
        let (call, before) =
            (draw.any::<u8>() % (FIRST_MISSILE_CALL + missiles::CALLS), world.hash());
        let outcome = match call {
            ..24 => on_terrain_and_shapes(call, world, &mut draw),
            24..54 => on_bodies(call - 24, world, &mut draw),
            54..64 => on_time(call - 54, world, &mut draw),
            64..FIRST_MISSILE_CALL => attacks::on_attacks(call - 64, world, &mut draw),
            _ => missiles::on_missiles(call - FIRST_MISSILE_CALL, world, &mut draw),
        };
        if let Err(error) = outcome {
            assert_eq!(world.hash(), before, "refused call {call} has changed the world: {error}");
        }
    }
}

fn on_terrain_and_shapes(call: u8, world: &mut World, draw: &mut Draw<'_, '_>) -> Result<()> {
    let (point, attack) = (draw.point(), Attack::by((draw.any::<u8>() % 4).into()));
    let shape = draw.id(&draw.shapes.clone(), ShapeId::from_bits);
    match call {
        0 => world.new_map(draw.number(60.0) as u32 % 200, draw.number(30.0) as u32 % 200),
        1 | 2 => world.fill(
            draw.rect(),
            draw.among(&["air", "water", "sand", "glass", "plank", "metal", "bedrock", "tin"]),
        ),
        3 => {
            let material = draw.among(world.terrain()?.materials()).id;
            let rect = TileRect { width: 2, height: 1, ..draw.rect() };
            world.write_tiles(rect, &[Tile::new(material).damaged(draw.any::<u8>().into()); 2])
        }
        4 => world.set_temperature(draw.number(40.0) - 20.0),
        5 | 6 => {
            let kind = draw.among(&["mine", "dynamite", "turret", "gravbag"]);
            world
                .explode(Explosion::new(kind, point).attack(attack).tile_damage(draw.any()))
                .map(drop)
        }
        7 => world
            .explode(Explosion::custom(draw.number(12.0), draw.number(2000.0), point))
            .map(drop),
        8 => world
            .scatter(Scatter::new(point, draw.any::<u8>().into(), draw.number(100.0)))
            .map(drop),
        9 => {
            let class = draw.among(&["micro", "hot", "medium", "heavy", "massive"]);
            let shard = ShardDef::new(class, point, draw.vector(120.0)).heat(draw.number(1.0));
            world.add_shards(&[shard.damage_share(draw.number(2.5)); 17], attack).map(drop)
        }
        10 => world.clear_shards(),
        11 => world.add_shape(draw.shape_def()).map(|shape| draw.shapes.push(shape)),
        12 => world.move_shape(shape, draw.geometry(point)),
        13 => world.redefine_shape(shape, draw.shape_def()),
        14 => world.remove_shape(shape),
        15 => world.set_armour(shape, draw.among(&[None, Some("vest"), Some("boots")])),
        16 => world.set_hit_damage((draw.any::<u8>() % 4).into(), draw.number(200.0)),
        17 => world.drop_hit((draw.any::<u8>() % 4).into()),
        18 => {
            let shot = Shot::new(draw.weapon()?, point, draw.vector(1.0)).range(draw.number(60.0));
            world.shoot(shot.attack(attack).as_metal(draw.any())).map(drop)
        }
        19 => {
            let impact =
                Impact::new(draw.weapon()?, point, draw.vector(1.0)).direction(draw.vector(1.0));
            world.impact(impact.as_metal(draw.any())).map(drop)
        }
        20 => world.muzzle_blast(draw.weapon()?, point, draw.vector(1.0)),
        21 => world
            .set_wind(draw.vector(9.0))
            .and_then(|()| world.play_effect("mine", point, draw.vector(1.0))),
        22 => world.terrain()?.cast_ray(point, draw.point()).map(drop),
        _ => world.terrain()?.cast_box(point, draw.point(), draw.vector(20.0)).map(drop),
    }
}

fn on_bodies(call: u8, world: &mut World, draw: &mut Draw<'_, '_>) -> Result<()> {
    let body = draw.id(&Vec::from_iter(world.bodies()?.bodies()), BodyId::from_bits);
    let (part, choice) = (draw.part(world)?, draw.any::<u8>());
    let (creature, source) =
        (&CREATURES[usize::from(choice) % CREATURES.len()], Source::direct((choice % 4).into(), 0));
    let kinds = Vec::from_iter(creature.anatomy().part_names());
    let (kind, def) =
        (kinds[usize::from(choice / 4) % kinds.len()], BodyDef::new().tag((choice % 4).into()));
    let (armour, effect) = (
        ["vest", "boots", "helmet", "plate"][usize::from(choice % 4)],
        ["poison", "burning"][usize::from(choice % 2)],
    );
    match call {
        0 => world.spawn(creature, draw.point(), def).map(drop),
        1 => world.spawn_part(creature, kind, draw.point(), def).map(drop),
        2 => world.attach(part, draw.part(world)?),
        3 => world.attach_new(creature, kind, part).map(drop),
        4 => world.move_body(body, draw.point()),
        5 => {
            let centre = draw.vector(3.0);
            world.pose_part(part, draw.geometry(centre))
        }
        6 => world.set_body_mask(body, choice.into()),
        7 if choice < 160 => world.wear(body, armour),
        7 => world.take_off(body, armour).map(drop),
        8 => world.hurt(part, &[draw.harm(), draw.harm()], source).map(drop),
        9 => world.heal(part, draw.harm()),
        10 => world.sever(part),
        11 => world.destroy(part),
        12 => world.kill(body),
        13 => world.despawn(body),
        14 => world.despawn_part(part),
        15 => world.set_heart_rate(part, draw.amount(240.0)),
        16 => world.set_suspended(body, draw.any()),
        17 => world.rename(part, if choice < 128 { *kind } else { Name::new("spare")? }),
        18 if choice < 160 => world.give_item(part, (choice % 4).into()),
        18 => world.take_item(part, (choice % 4).into()).map(drop),
        19 if choice < 160 => world.add_effect(part, effect, [draw.number(9.0); 4].map(Into::into)),
        19 => world.remove_effect(part, effect).map(drop),
        20 => world.add_wound(
            part,
            draw.among(WoundKind::ALL),
            (choice < 128).then(|| draw.number(60.0)),
            source,
        ),
        21 => world.set_bleed(part, draw.amount(9000.0), source),
        22 => {
            let thin = Air::Oxygen(draw.amount(100.0));
            world.set_air(body, draw.among(&[Air::Blocked, Air::Vacuum, thin]))
        }
        23 | 24 => world.treat(part, draw.treatment()),
        25 => world.undo_treatment(part, draw.treatment()),
        26 if draw.any() => {
            let celsius = draw.amount(100.0) as f32;
            world.set_exposure(
                body,
                draw.among(&[Exposure::Air(celsius), Exposure::Water(celsius), Exposure::None]),
            )
        }
        26 => world.transfuse(body, draw.amount(3000.0)).map(drop),
        27 => world.hold(body, draw.among(&[None, Some("rifle")])),
        28 => {
            let loaded = world.load_body(&world.save_body(body)?, draw.point());
            assert!(
                loaded.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::Corrupt),
                "{loaded:?}"
            );
            loaded.map(drop)
        }
        _ => {
            world.bodies()?.forecast(body, &[(part, draw.treatment())], f64::from(choice)).map(drop)
        }
    }
}

fn on_time(call: u8, world: &mut World, draw: &mut Draw<'_, '_>) -> Result<()> {
    match call {
        0 => world.begin_step(),
        1 => world.finish_step(),
        2 => world.snapshot().map(|snapshot| draw.snapshot = Some(snapshot)),
        3 => draw.snapshot.as_ref().map_or(Ok(()), |snapshot| world.restore(snapshot)),
        _ => world.advance(draw.amount(0.25)).map(drop),
    }
}
