//! A mine wounds a player.

use woundline::{
    Attack, BodyDef, BodyEvent, Creature, EventKind, Explosion, Settings, TileRect, World,
};

fn main() -> woundline::Result<()> {
    let mut world = World::new(&Settings::default())?;
    world.fill(TileRect::between([0, 0], [255, 7]), "rock")?;
    let player = world.spawn(&Creature::preset("human")?, [40.0, 8.0], BodyDef::new().tag(1))?;
    world.explode(Explosion::new("mine", [40.5, 8.5]).attack(Attack::by(2)))?;

    // A quarter of an hour, since bleeding to death takes minutes.
    for _frame in 0..60 * 900 {
        world.advance(1.0 / 60.0)?;
        for event in world.events() {
            match &event.kind {
                EventKind::Body(BodyEvent::Wounded { part, damage, source, .. }) => {
                    println!("player {} hurt our {} for {damage:.0}", source.instigator, part.name);
                }
                EventKind::Body(BodyEvent::Died { tag, cause, .. }) => {
                    println!("player {tag} died of {}", cause.name());
                }
                _ => {}
            }
        }
        world.clear_events();
    }
    println!("{:.0} mL of blood lost", world.bodies()?.vitals(player)?.blood_lost_ml);
    Ok(())
}
