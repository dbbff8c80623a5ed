//! A 3D game that finds its own hits, and leaves the wounds to `Bodies`.

use woundline_body::{
    Aim, Anatomy, Blow, Bodies, BodyDef, Name, Result, Settings, Side, Source, WoundKind,
};

fn main() -> Result<()> {
    let mut bodies = Bodies::new(&Settings::default())?;
    let guard = bodies.spawn(&Anatomy::preset("human")?, BodyDef::new())?;
    bodies.wear(guard, "plate")?;
    let player = Source::direct(1, 0);

    // The game's ray has met the collider of the left arm, from the side, where there is no plate.
    let arm = bodies.find_part(guard, "arm_left")?;
    let (point, direction) = ([-0.28, 1.33, 0.0], [1.0, -0.1, -0.1]);
    let bullet = Blow::bullet(9.5, 7.62, 780.0).weapon(Name::new("battle_rifle")?).source(player);
    let track = bodies.strike(arm, bullet, Aim::line(point, direction))?;
    if track.exit {
        println!("the bullet flies on at {:.0} m/s", track.exit_speed_mps);
    }
    let holes = bodies.wounds(arm)?.filter(|wound| wound.kind == WoundKind::Puncture);
    for place in holes.filter_map(|wound| wound.place) {
        println!("a decal goes at {place:.2?}");
    }

    // A melee attack that knows only the part and the side.
    let (head, club) = (bodies.find_part(guard, "head")?, bodies.settings().blow("club")?);
    bodies.strike(head, club.source(player), Aim::side(Side::Back))?;

    // In the game's loop, until it is over.
    while bodies.vitals(guard)?.alive {
        bodies.advance(1.0 / 60.0)?;
        bodies.clear_events();
    }
    let autopsy = bodies.autopsy(guard)?;
    for track in &autopsy.tracks {
        println!("the {} {track}", track.source.weapon);
    }
    assert_eq!(autopsy.source.map(|source| source.instigator), Some(1));
    Ok(())
}
