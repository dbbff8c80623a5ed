use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use woundline_body::*;

use crate::lab::Lab;

fn all_parts(bodies: &Bodies) -> Vec<PartId> {
    let attached = bodies.bodies().flat_map(|body| bodies.parts(body).unwrap());
    attached.chain(bodies.loose_parts().flat_map(|root| bodies.subtree(root).unwrap())).collect()
}

fn act(lab: &mut Lab, (action, first, second): (u8, usize, usize)) -> Result<()> {
    let parts = all_parts(&lab.bodies);
    let pick = |index: usize| {
        parts.get(index % parts.len().max(1)).copied().unwrap_or(PartId::from_bits(0))
    };
    let (part, other, bodies) = (pick(first), pick(second), &mut lab.bodies);
    let harm =
        Harm::new(Layer::ALL[second % 5], DamageType::ALL[second % 11], (second % 70) as f32);
    let name = lab.classic.part_names().nth(second % 15).unwrap();
    match action {
        0 => bodies.sever(part),
        1 => bodies.destroy(part),
        2 => bodies.despawn_part(part),
        3 | 4 => bodies.attach(pick(parts.len().wrapping_sub(1 + first % 3)), other),
        5 => bodies.attach_new(&lab.classic, name, part).map(drop),
        6 => bodies.add_effect(part, "burning", [0.0; 4]),
        7 => bodies.give_item(part, second as u64),
        8..=11 => bodies.hurt(part, &[harm], Source::default()).map(drop),
        _ => bodies.advance(0.5).map(drop),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sequence_of_calls_announces_each_loss_and_conserves_parts_and_blood(actions in vec((0..18u8, 0..999usize, 0..999usize), 0..120)) {
        let mut lab = Lab::new();
        let other = lab.bodies.spawn(&lab.classic, BodyDef::new()).unwrap();
        let attached = |bodies: &Bodies| -> BTreeSet<PartId> {
            bodies.bodies().flat_map(|body| bodies.parts(body).unwrap()).collect()
        };
        let mut deaths = 0;
        for action in actions {
            let (hash, before) = (lab.bodies.hash(), attached(&lab.bodies));
            if act(&mut lab, action).is_err() {
                prop_assert_eq!(lab.bodies.hash(), hash);
            }
            let mut announced = vec![];
            for event in lab.bodies.events() {
                match &event.kind {
                    BodyEvent::Severed { part, .. } | BodyEvent::Destroyed { part, .. } | BodyEvent::Despawned { part, .. } => {
                        announced.extend(part.attached.then_some(part.id));
                    }
                    BodyEvent::Died { .. } => deaths += 1,
                    BodyEvent::Fault { message, .. } => panic!("{message}"),
                    _ => {}
                }
            }
            lab.bodies.clear_events();
            announced.sort();
            prop_assert_eq!(announced, Vec::from_iter(before.difference(&attached(&lab.bodies)).copied()));
            prop_assert_eq!(all_parts(&lab.bodies).len() as u32, lab.bodies.part_count());
        }
        let vitals = [lab.vitals(), lab.bodies.vitals(other).unwrap()];
        prop_assert_eq!(deaths, vitals.iter().filter(|each| !each.alive).count());
        prop_assert!(vitals.iter().all(|each| (each.blood_ml + each.blood_lost_ml - 3659.04).abs() < 1e-6));
    }
}
