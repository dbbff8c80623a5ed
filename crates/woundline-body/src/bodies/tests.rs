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
    let [arm, heart, head, lung] = ["arm_left", "heart", "head", "lung_left"]
        .map(|name| cached.find_part(body, name).unwrap());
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
                3400 => bodies
                    .add_wound(lung, WoundKind::Pneumothorax, None, Source::default())
                    .unwrap(),
                3500 => bodies.treat(lung, Treatment::Needle).unwrap(),
                3600 => drop(bodies.infuse(body, "saline", 100.0).unwrap()),
                3700 => bodies.set_exposure(body, Exposure::Water(5.0)).unwrap(),
                4000 => bodies.treat(lung, Treatment::Suture).unwrap(),
                5000 => bodies.sever(head).unwrap(),
                _ => {}
            }
            bodies.step();
        }
        (fresh.state.bodies[0].summary, fresh.state.asleep[0]) = (None, false);
        ticks_asleep += u32::from(cached.state.asleep[0]);
        assert_eq!((cached.hash(), cached.events()), (fresh.hash(), fresh.events()), "tick {tick}");
    }
    assert!(ticks_asleep > 1000 && !cached.vitals(body).unwrap().alive, "{ticks_asleep}");
}

/// Checks each index against a walk of its pool.
fn check_indices(bodies: &Bodies) {
    let state = &bodies.state;
    let parts = state.parts.iter().map(|(part, _)| state::WoundList::Part(part));
    for list in parts.chain(state.bodies.iter().map(|(body, _)| state::WoundList::Past(body))) {
        for attacker in 0..ATTACKERS {
            let all = state.wound_list(state.first_wound(list));
            let theirs = all.filter(|(_, wound)| wound.source.instigator == attacker);
            assert!(theirs.map(|(at, _)| at).eq(state.wounds_by(list, attacker).map(|(at, _)| at)));
        }
    }
    for body in bodies.bodies() {
        let (name, tag) = bodies.name_and_tag(body).unwrap();
        let first = |wanted: &dyn Fn((Name, u64)) -> bool| {
            bodies.bodies().find(|each| wanted(bodies.name_and_tag(*each).unwrap()))
        };
        assert_eq!(bodies.find_body(&name), first(&|each| each.0 == name));
        assert_eq!(bodies.find_tagged(tag), first(&|each| each.1 == tag));
        let pieces = |wanted: &dyn Fn(PartRef) -> bool| {
            Vec::from_iter(
                bodies.loose_parts().filter(|root| wanted(bodies.part_ref(*root).unwrap())),
            )
        };
        assert_eq!(bodies.pieces_of(body).unwrap(), pieces(&|root| root.body == Some(body)));
        assert_eq!(bodies.pieces_named(name), pieces(&|root| root.body_name == name));
    }
}

const ATTACKERS: u64 = 6;

#[test]
fn the_indices_and_the_cache_of_acquittals_change_no_result() {
    let human = Anatomy::preset("human").unwrap();
    let mut settings = Settings::default().with_metabolic_rate(1.0).with_capacity(4, 200);
    settings.bodies.wound_capacity = 150;
    let [mut cached, mut fresh] = [(); 2].map(|()| Bodies::new(&settings).unwrap());
    let mut times_full = 0;
    for turn in 0..6000 {
        let draw = |purpose: u64, below: usize| {
            woundline_core::digest::Digest::default().word(turn).word(purpose).finish() as usize
                % below.max(1)
        };
        let all =
            Vec::from_iter(cached.state.parts.iter().map(|(part, _)| cached.state.part_id(part)));
        let [part, other] = [0, 1]
            .map(|each| all.get(draw(each, all.len())).copied().unwrap_or(PartId::from_bits(0)));
        let body = cached.bodies().nth(draw(2, 4)).unwrap_or(BodyId::from_bits(0));
        let source = Source::direct(draw(3, ATTACKERS as usize) as u64, 0);
        let def = BodyDef::new()
            .name(Name::lookup(["al", "bo", "cy"][draw(4, 3)]))
            .tag(draw(5, 3) as u64);
        let kind = [WoundKind::Cut, WoundKind::Burn, WoundKind::Puncture][draw(6, 3)];
        for bodies in [&mut cached, &mut fresh] {
            // Many of these do not apply to what was drawn, which then changes nothing.
            _ = match draw(7, 200) {
                0 => bodies.despawn_with_pieces(body),
                1 => bodies.despawn(body),
                2..6 => bodies.spawn(&human, def).map(drop),
                6 => bodies.sever(part),
                7..20 => bodies.attach(part, other),
                20..26 => bodies.treat(part, Treatment::Suture),
                26..29 => bodies.transfuse(body, 50.0).map(drop),
                29..32 => bodies.set_bleed(part, 1.0, source),
                32..38 => {
                    (0..draw(8, 40)).for_each(|_| bodies.step());
                    Ok(())
                }
                _ => bodies.add_wound(part, kind, Some(0.01), source),
            };
            bodies.clear_events();
        }
        for body in Vec::from_iter(fresh.bodies()) {
            fresh.state.forget_acquittal(state::WoundList::Past(body.index()));
        }
        times_full += u32::from(cached.state.wounds.room() == 0);
        assert_eq!(cached.hash(), fresh.hash(), "turn {turn}");
        if turn % 20 == 0 {
            check_indices(&cached);
            if let Ok((copy, _)) = cached.extract(body, 0) {
                check_indices(&copy);
            }
        }
    }
    assert!(times_full > 20, "{times_full}");
}
