//! The scenes that are recorded as replays.

use woundline::*;

use super::{MATERIALS, Scene, creature, drug, patient, stab, user_settings};
use crate::stored;

/// Every call that a replay stores, but for `load_map`.
pub(super) fn inputs() -> Result<Scene> {
    let mut scene = Scene::new(&user_settings());
    scene.world.start_recording()?;
    ballistic_inputs(&mut scene)?;
    let saved = scene.world.save()?;
    scene.world.clear_shards()?;
    scene.run(3)?;
    scene.world.load(&saved)?;
    body_inputs(&mut scene)?;

    // A material that sorts before the others renumbers the tiles.
    let more = "[materials.adobe]\nkind = \"soft\"\nhealth = 70\n[impacts]\nfriction = 0.3\n";
    scene.world.retune(&Settings::from_toml([&stored("user.toml"), more.as_bytes()].concat())?)?;
    scene.fill([40, 2], [41, 4], "adobe")?;
    scene.world.load_body(&patient()?.file("patient.body")?, [34.0, 2.0])?;
    scene.world.explode(Explosion::new("grenade", [38.5, 2.5]))?;
    scene.run(12).map(|()| scene)
}

fn ballistic_inputs(scene: &mut Scene) -> Result<()> {
    scene.world.new_map(48, 24)?;
    scene.fill([0, 0], [47, 1], "brick")?;
    let terrain = scene.world.terrain()?;
    let tiles = MATERIALS.map(|name| Tile::new(terrain.material_id(name).unwrap()));
    let cracked = [Tile::new(terrain.material_id("metal")?).damaged(1200); 4];
    scene.world.write_tiles(TileRect::between([0, 2], [15, 2]), &tiles)?;
    scene.world.write_tiles(TileRect::between([46, 2], [46, 5]), &cracked)?;
    let world = &mut scene.world;
    world.set_temperature(-3.0)?;
    let ball = |x| Geometry::Circle { centre: [x, 10.0], radius: 0.8 };
    let pole = Geometry::Capsule { from: [14.0, 9.0], to: [14.0, 11.0], radius: 0.3 };
    let [gone, target] = [5.0, 9.0].map(|x| world.add_shape(ShapeDef::new(ball(x))).unwrap());
    world.remove_shape(gone)?;
    world.add_shape(ShapeDef::new(pole).tag(701).group(2))?;
    world.redefine_shape(target, ShapeDef::new(ball(9.0)).tag(700).mask(3).delicate(true))?;
    world.move_shape(target, ball(18.0))?;
    world.set_armour(target, Some("helmet"))?;
    world.set_armour(target, None)?;
    world.set_armour(target, Some("apron"))?;

    let (attack, musket) = (Attack::by(21).tag(22).mask(1), world.weapon("musket")?);
    let own =
        Weapon::new(WeaponField::Float(44.5), WeaponField::Integer(2), WeaponField::Text("2"))?;
    let shot = Shot::new(own.with_muzzle_reach(0.5)?, [10.0, 10.0], [1.0, 0.0]).attack(attack);
    world.shoot(shot.skip_group(2).range(30.0))?;
    world.shoot(shot)?;
    world.shoot(Shot::new(musket, [20.0, 5.0], [0.0, -1.0]).as_metal(true))?;
    let impact = Impact::new(musket, [46.0, 3.5], [-1.0, 0.0]);
    world.impact(impact.direction([1.0, -0.2]).attack(attack).as_metal(true))?;
    world.impact(impact.harmless(true))?;
    world.scatter(Scatter::new([24.0, 4.0], 4, 4.0).material("clay").attack(attack))?;
    let shard = ShardDef::new("ball", [16.0, 10.0], [40.0, 0.0]);
    world.add_shards(&[shard, shard.material("wood").heat(0.5).damage_share(0.5)], attack)?;
    let quiet = Explosion::new("claymore", [20.0, 12.0]).tile_damage(false).shards(false);
    world.explode(quiet.effects(false))?;
    world.explode(Explosion::custom(2.0, 300.0, [8.0, 3.5]).pressure(false).attack(attack))?;
    world.begin_step()?;
    world.set_hit_damage(0, 12.5)?;
    world.drop_hit(1)?;
    world.finish_step()?;
    scene.run(20)
}

fn body_inputs(scene: &mut Scene) -> Result<()> {
    let (human, source) = (creature("human")?, Source::direct(31, 32));
    let ann = scene.spawn("ann", 11, "human", [20.0, 2.0])?;
    let goo = scene.spawn("goo", 12, "slime", [28.0, 2.0])?;
    let [torso, arm, hand, leg, heart] =
        ["torso", "arm_left", "hand_left", "leg_left", "heart"].map(|name| scene.part(ann, name));
    let [body, feeler] = ["body", "feeler"].map(|name| scene.part(goo, name));
    let world = &mut scene.world;
    let husk = BodyDef::new().assembly(Assembly::RootOnly).suspended(true);
    let husk = world.spawn(&creature("classic")?, [4.0, 3.0], husk)?;
    let hollow = BodyDef::new().name(Name::new("spare")?).assembly(Assembly::WithoutOrgans);
    let head = world.spawn_part(&human, "head", [30.0, 6.0], hollow)?;
    let tail = world.spawn_part(&creature("drinker")?, "tail", [31.0, 6.0], BodyDef::new())?;
    world.attach(tail, body)?;
    world.rename(tail, Name::new("graft")?)?;
    world.set_part_tag(tail, 33)?;
    world.move_body(ann, [24.0, 2.0])?;
    world.pose_part(hand, Geometry::Circle { centre: [-1.2, 3.0], radius: 0.2 })?;
    world.set_body_mask(goo, 5)?;
    world.wear(ann, "boots")?;
    world.wear(ann, "helmet")?;
    world.take_off(ann, "helmet")?;
    world.hold(ann, Some("pistol"))?;
    world.hold(ann, None)?;
    world.hold(goo, Some("musket"))?;
    world.shoot_as(ann, Shot::new(world.weapon("pistol")?, [24.0, 2.9], [1.0, 0.0]))?;
    world.give_item(feeler, 903)?;
    world.give_item(hand, 904)?;
    world.take_item(hand, 904)?;
    world.add_effect(leg, "burning", [0.0; 4])?;
    world.add_effect(body, "rot", [0.0, 0.2, 3.0, 4.0])?;
    world.hurt(arm, &stab(6.0), source)?;
    // One blow with every layer and every type of damage in it.
    let layers = Layer::ALL[..5].iter().cycle();
    let blow =
        layers.zip(&DamageType::ALL[..11]).map(|(layer, kind)| Harm::new(*layer, *kind, 1.0));
    world.hurt(torso, &Vec::from_iter(blow), source)?;
    world.heal(arm, stab(2.0)[0])?;
    use WoundKind::*;
    for kind in [Cut, Puncture, Arterial, Internal, Burn, Fracture, Embedded] {
        world.add_wound(leg, kind, (kind == Cut).then_some(7.5), source)?;
    }
    world.set_bleed(torso, 120.0, source)?;
    world.set_heart_rate(heart, 0.0)?;
    world.set_air(ann, Air::Blocked)?;
    world.set_air(goo, Air::Vacuum)?;
    scene.run(60)?;

    use Treatment::*;
    let reversible = [Bandage, Tourniquet, Splint, Cpr, drug("stimulant")];
    reversible.into_iter().try_for_each(|treatment| scene.world.treat(leg, treatment))?;
    scene.run(30)?;
    let world = &mut scene.world;
    reversible.into_iter().try_for_each(|treatment| world.undo_treatment(leg, treatment))?;
    for treatment in [Extract, Suture, Restart, Transfusion(5.0), drug("oxygen"), drug("needle")] {
        world.treat(leg, treatment)?;
    }
    world.transfuse(ann, 3.0)?;
    world.set_air(ann, Air::Oxygen(40.0))?;
    world.remove_effect(leg, "burning")?;
    world.set_suspended(husk, false)?;
    world.sever(leg)?;
    world.attach_new(&human, "prosthetic_leg_left", torso)?;
    world.destroy(hand)?;
    scene.run(30)?;
    scene.world.kill(goo)?;
    scene.world.despawn(husk)?;
    scene.world.despawn_part(head)?;
    scene.run(30)
}

/// A map from Tiled, and a recording that is long enough to hold a keyframe.
#[cfg(feature = "tiled")]
pub(super) fn keyframe() -> Result<Scene> {
    let mut scene = Scene::new(&user_settings());
    scene.world.start_recording()?;
    scene.world.load_map(&Map::from_tmx("yard.tmx", |path| Ok(stored(path)))?)?;
    let goo = scene.spawn("goo", 13, "slime", scene.world.place("gate")?)?;
    scene.world.hurt(scene.part(goo, "liver"), &stab(4.0), Source::direct(1, 0))?;
    scene.run(3590)?;
    scene.world.explode(Explosion::new("grenade", scene.world.place("well")?))?;
    scene.run(30).map(|()| scene)
}
