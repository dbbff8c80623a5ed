//! A 2D shooter's hits: poses, armour, a gun, a knife and the kill feed.

use woundline::{
    Attack, BodyDef, BodyEvent, Creature, EventKind, Pose, Posture, Result, Settings, Shot, Source,
    Sweep, World,
};

const ALICE: u64 = 1;
const BOB: u64 = 2;

fn main() -> Result<()> {
    let mut world = World::new(&Settings::default())?;
    let soldier = Creature::preset("action")?;
    let alice = world.spawn(&soldier, [10.0, 8.0], BodyDef::new().tag(ALICE))?;
    let bob = world.spawn(&soldier, [20.0, 8.0], BodyDef::new().tag(BOB))?;
    world.wear(bob, "vest")?;

    // One call for each body that has moved, turned or ducked.
    world.pose_body(alice, Pose::new([18.5, 8.0]).facing(Pose::RIGHT))?;
    world.pose_body(bob, Pose::new([20.0, 8.0]).facing(Pose::LEFT).posture(Posture::Standing))?;

    // A knife: find what is in reach, and strike it.
    let reach = Sweep::ray([18.5, 9.0], [20.5, 9.0]);
    if let Some(hit) = world.cast_shapes_as(alice, reach)?
        && let Some(part) = world.part_of(hit.shape)
    {
        let knife = world.blow("knife")?.source(Source::direct(ALICE, 0));
        world.strike_at(part, knife, hit.point, [1.0, 0.0])?;
    }

    // A gun: one shot at the chest, and one at the head.
    for (weapon, height) in [("pistol", 10.7), ("rifle", 11.65)] {
        let shot = Shot::new(world.weapon(weapon)?, [18.5, height], [1.0, 0.0]);
        world.shoot_as(alice, shot.attack(Attack::by(ALICE)))?;
        world.step();
    }

    for event in world.events() {
        match &event.kind {
            EventKind::Body(BodyEvent::Track { track, source, .. }) => match track.stopped_by {
                Some(armour) => println!("{}: stopped by the {armour}", source.weapon),
                None => println!("{}: {}", source.weapon, track.path),
            },
            EventKind::Body(BodyEvent::Downed { tag, source: Some(source), .. }) => {
                println!(
                    "player {} downed player {tag} with a {}",
                    source.instigator, source.weapon
                );
            }
            _ => {}
        }
    }
    world.clear_events();
    assert!(world.bodies()?.vitals(bob)?.downed);
    Ok(())
}
