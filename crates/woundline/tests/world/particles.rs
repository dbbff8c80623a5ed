//! Particles, which must never affect the simulation.

use woundline::*;

use crate::field::Field;

fn firefight(settings: &str) -> World {
    let mut field = Field::new(settings);
    field.world.fill(TileRect::between([70, 8], [71, 20]), "metal").unwrap();
    let rifle = field.world.weapon("rifle").unwrap();
    for round in 0..6 {
        field.world.explode(Explosion::new("mine", [44.0 + 4.0 * round as f32, 8.5])).unwrap();
        field.world.shoot(Shot::new(rifle, [60.0, 12.0 + round as f32], [1.0, 0.0])).unwrap();
        field.run(20);
    }
    field.world
}

#[test]
fn no_particles_and_full_pools_leave_the_hash_as_it_is() {
    let [plain, none, full] = [
        "",
        "particles.enabled = false",
        "particles = { lit_capacity = 8, glowing_capacity = 0, spark_capacity = 8, wind = [9, 0] }",
    ]
    .map(firefight);
    assert!(plain.particle_counts().live > 300 && full.particle_counts().evicted > 300);
    assert_eq!(none.particle_counts().live, 0);
    assert_eq!([none.hash(), full.hash()], [plain.hash(); 2]);
}

#[test]
fn a_designer_adds_an_effect_without_code() {
    let mut field = Field::new(
        "particle_effects.confetti = { count = [7, 7], mix = { paper = 1 } }
         emitters.paper = { pool = 'glowing', speed = [1, 2], life_s = [1, 1], size = [1, 1], color = [1, 2, 3, 255] }",
    );
    field.world.play_effect("Confetti", [9.0, 20.0], [0.0; 2]).unwrap();
    field.run(6);
    let mut buffer = Vec::new();
    let drawn = field.world.particle_instances(ParticlePool::Glowing, &mut buffer);
    assert_eq!((drawn.len(), &drawn[0].colour[..3]), (7, &[1, 2, 3][..]));

    field.refuses(ErrorKind::UnknownName, |world| {
        world.play_effect("confeti", [9.0, 20.0], [0.0; 2])
    });
    field.refuses(ErrorKind::NotFinite, |world| world.set_wind([f32::NAN, 0.0]));
}

#[test]
fn a_tick_makes_no_more_particles_than_twice_what_the_pools_hold() {
    let mut field = Field::new(
        "particles = { lit_capacity = 500, glowing_capacity = 500, spark_capacity = 500 }",
    );
    let mut volley = |count| {
        (0..count).for_each(|_| field.world.play_effect("mine", [99.0, 60.0], [0.0; 2]).unwrap());
        field.run(1);
        field.world.particle_counts()
    };
    let crowded = volley(100);
    assert!(crowded.dropped_effects > 50 && crowded.evicted < 3000, "{crowded:?}");
    assert_eq!(volley(1).dropped_effects, crowded.dropped_effects);
}
