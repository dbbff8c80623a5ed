//! The memory of bodies. This is a binary of its own, as it replaces the allocator.

use woundline_body::*;

#[test]
fn a_human_takes_at_most_8_kib() {
    let human = Anatomy::preset("human").unwrap();
    let bytes = |count: u32| {
        let settings = Settings::default().with_capacity(count, 16 * count);
        let crowd = || {
            let mut bodies = Bodies::new(&settings).unwrap();
            (0..count).for_each(|_| _ = bodies.spawn(&human, BodyDef::new()).unwrap());
        };
        allocation_counter::measure(crowd).bytes_max
    };
    assert!(bytes(3000) - bytes(2000) <= 1000 * 8192);
}
