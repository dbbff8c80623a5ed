//! Threads change no bit and no event.

use woundline::*;

use crate::crowd::{battle_tick, crowd};

#[test]
fn flight_wounds_and_bodies_are_the_same_on_threads() {
    for (is_3d, seed) in [(false, 0), (false, 1), (true, 2), (true, 3)] {
        let [mut alone, mut shared] = [(); 2].map(|()| crowd(450, is_3d, seed));
        shared.set_threads(3).unwrap();
        let (mut most_hits, mut losses) = (0, 0);
        for tick in 0..400 {
            if tick == 200 {
                shared.load(&shared.save().unwrap()).unwrap();
            }
            for world in [&mut alone, &mut shared] {
                world.clear_events();
                battle_tick(world);
            }
            assert!(alone.events() == shared.events(), "seed {seed}, tick {tick}");
            assert!(tick % 20 != 19 || alone.hash() == shared.hash(), "seed {seed}, tick {tick}");
            let count = |is: fn(&EventKind) -> bool| {
                alone.events().iter().filter(|it| is(&it.kind)).count()
            };
            most_hits = most_hits.max(count(|kind| matches!(kind, EventKind::Hit { .. })));
            losses += count(|kind| matches!(kind, EventKind::Body(BodyEvent::Destroyed { .. })));
        }
        assert!(most_hits > 64 && losses > 10, "{most_hits} hits at once, {losses} parts lost");
    }
}
