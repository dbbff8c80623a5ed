//! Tests that must reach into the state: to corrupt it, or to drop its caches.

use crate::*;

fn two_bodies() -> (Bodies, BodyId, BodyId) {
    let mut bodies = Bodies::new(&Settings::default()).unwrap();
    let classic = Anatomy::preset("classic").unwrap();
    let [a, b] = [(); 2].map(|()| bodies.spawn(&classic, BodyDef::new()).unwrap());
    (bodies, a, b)
}

fn faults(bodies: &Bodies) -> Vec<String> {
    let fault = |event: &Event| match &event.kind {
        BodyEvent::Fault { part, message } => Some(format!("{}: {message}", part.name)),
        _ => None,
    };
    bodies.events().iter().filter_map(fault).collect()
}

#[test]
fn corrupt_numbers_fault_once_and_stop_nothing_else() {
    let (mut bodies, a, b) = two_bodies();
    let arm = bodies.find_part(b, "arm_left").unwrap();
    bodies.state.bodies[a.index()].blood.volume_ml = f64::NAN;
    bodies.state.parts[arm.index()].reserve_s = f64::INFINITY;
    bodies.destroy(bodies.find_part(b, "heart").unwrap()).unwrap();
    (0..51).for_each(|_| bodies.step());
    assert_eq!(
        faults(&bodies),
        ["torso: the volume of blood is NaN", "arm_left: the oxygen reserve is inf"]
    );
    assert!(!bodies.vitals(b).unwrap().alive);
}

#[test]
fn sleeping_changes_no_result() {
    let [(mut sleeping, a, _), (mut awake, ..)] = [two_bodies(), two_bodies()];
    let arm = sleeping.find_part(a, "arm_left").unwrap();
    let heart = sleeping.find_part(a, "heart").unwrap();
    let cut = Harm::new(Layer::Circulatory, DamageType::Slash, 5.0);
    let mut ticks_asleep = 0;
    for tick in 0..400 {
        for bodies in [&mut sleeping, &mut awake] {
            match tick {
                33 => drop(bodies.hurt(arm, &[cut], Source::default()).unwrap()),
                71 => bodies.heal(arm, cut).unwrap(),
                120 => bodies.set_heart_rate(heart, 5.0).unwrap(),
                128 => bodies.set_heart_rate(heart, 77.0).unwrap(),
                200 => bodies.add_effect(arm, "burning", [0.0; 4]).unwrap(),
                _ => {}
            }
            bodies.step();
        }
        awake.state.bodies[a.index()].steady = false;
        ticks_asleep += u32::from(sleeping.state.bodies[a.index()].steady);
        assert_eq!(sleeping.hash(), awake.hash(), "tick {tick}");
    }
    assert!(ticks_asleep > 250, "{ticks_asleep}");
}

#[test]
fn a_human_has_the_same_future_with_its_caches_dropped_in_every_tick() {
    let human = Anatomy::preset("human").unwrap();
    let settings = Settings::default().with_metabolic_rate(2.0).with_capacity(1, 16);
    let [mut cached, mut fresh] = [(); 2].map(|()| Bodies::new(&settings).unwrap());
    let body =
        [&mut cached, &mut fresh].map(|bodies| bodies.spawn(&human, BodyDef::new()).unwrap())[0];
    let [arm, heart, head] =
        ["arm_left", "heart", "head"].map(|name| cached.find_part(body, name).unwrap());
    let cut = Harm::new(Layer::Muscle, DamageType::Slash, 15.0);
    let mut ticks_asleep = 0;
    for tick in 0..6000 {
        for bodies in [&mut cached, &mut fresh] {
            match tick {
                50 => bodies.set_air(body, Air::Blocked).unwrap(),
                90 => bodies.set_air(body, Air::default()).unwrap(),
                2000 => bodies.set_heart_rate(heart, 0.0).unwrap(),
                2100 => bodies.treat(heart, Treatment::Restart).unwrap(),
                3000 => drop(bodies.hurt(arm, &[cut], Source::default()).unwrap()),
                3100 => bodies.treat(arm, Treatment::Tourniquet).unwrap(),
                3200 => bodies.undo_treatment(arm, Treatment::Tourniquet).unwrap(),
                3300 => {
                    bodies.treat(arm, Treatment::Drug(Name::new("stimulant").unwrap())).unwrap()
                }
                5000 => bodies.sever(head).unwrap(),
                _ => {}
            }
            bodies.step();
        }
        fresh.state.invalidate(state::Holder::Body(0));
        ticks_asleep += u32::from(cached.state.asleep[0]);
        assert_eq!((cached.hash(), cached.events()), (fresh.hash(), fresh.events()), "tick {tick}");
    }
    assert!(ticks_asleep > 1000 && !cached.vitals(body).unwrap().alive, "{ticks_asleep}");
}
