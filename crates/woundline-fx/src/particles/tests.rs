use proptest::{prelude::*, test_runner::RngSeed};
use woundline_ballistics::{Ballistics, Explosion, Input, ShardDef, Shot, Tile, TileRect, Weapon};
use woundline_core::math::{self, Vec2, vec2};

use super::*;
use crate::{ParticleInstance, scan::tests::random_terrain, settings::from_toml};

struct Scene {
    world: Ballistics,
    particles: Particles,
}

impl Scene {
    fn over(mut world: Ballistics, settings: &str) -> Self {
        world.enable_cues();
        Self {
            world,
            particles: Particles::new(&from_toml(settings), 1, 60.0, 9.81, 0.45).unwrap(),
        }
    }

    /// A floor whose top is at y = 30.
    fn floor(material: &str, settings: &str) -> Self {
        let mut scene =
            Self::over(Ballistics::new(&Default::default(), 1, 60.0).unwrap(), settings);
        let tile = Tile::new(scene.world.terrain().unwrap().material_id(material).unwrap());
        scene.apply(Input::Fill(TileRect::between([0, 0], [255, 29]), tile));
        scene
    }

    /// Applies an input, and returns only the particles that it makes.
    fn apply(&mut self, input: Input<'_>) -> Vec<(Vec2, Vec2, f32)> {
        self.world.apply(&input).unwrap();
        self.show()
    }

    fn show(&mut self) -> Vec<(Vec2, Vec2, f32)> {
        self.particles.clear();
        let cold = self.world.is_cold();
        let (terrain, cues) = self.world.drain_cues();
        self.particles.show(terrain, cues, cold);
        self.particles.rings.iter().flat_map(|ring| ring.motions(1.0 / 60.0)).collect()
    }

    fn drawn(&self, pool: ParticlePool) -> Vec<ParticleInstance> {
        let mut drawn = vec![];
        self.particles.draw(pool, self.world.scenery(), &mut drawn);
        drawn
    }
}

/// Settings under which an effect is 2,000 particles of one emitter, and shots show nothing else.
fn only(effect: &str, emitter: &str) -> String {
    let effects = from_toml("").particle_effects;
    let weights: Vec<String> = effects[effect]
        .mix
        .keys()
        .map(|name| format!("{name} = {}", u8::from(*name == emitter)))
        .collect();
    let other = if effect == "muzzle" { "impact" } else { "muzzle" };
    format!(
        "particle_effects.{effect} = {{ count = [2000, 2000], mix = {{ {} }} }}\nparticle_effects.{other}.count = [0, 0]",
        weights.join(", ")
    )
}

fn shot(power: i32, origin: [f32; 2], direction: [f32; 2]) -> Input<'static> {
    Input::Shoot(Shot::new(Weapon::new(power, 0, 1).unwrap(), origin, direction))
}

fn farthest(motions: &[(Vec2, Vec2, f32)], from: Vec2) -> f32 {
    motions.iter().map(|motion| motion.0.distance(from)).fold(0.0, math::max)
}

#[test]
fn each_explosive_shows_its_count_on_the_ground_and_in_the_air() {
    for (kind, counts, sparks) in [
        ("mine", 180..=280, 0.45),
        ("dynamite", 350..=500, 0.15),
        ("turret", 120..=200, 0.35),
        ("gravbag", 30..=50, 0.7),
    ] {
        let mut scene = Scene::floor("bedrock", "");
        for y in [30.5, 90.0].repeat(20) {
            let count = scene.apply(Input::Explode(Explosion::new(kind, [128.0, y]))).len();
            let drawn = scene.drawn(ParticlePool::Sparks);
            assert!(
                counts.contains(&count) && drawn.len() as f32 > sparks * count as f32,
                "{kind}: {count}"
            );
            assert!(
                drawn.iter().all(|spark| spark.stretch_s > 0.0)
                    && !scene.drawn(ParticlePool::Glowing).is_empty()
            );
        }
        assert_eq!(
            scene.apply(Input::Explode(Explosion::new(kind, [128.0, 90.0]).effects(false))),
            []
        );
    }
}

#[test]
fn sparks_are_40_percent_needles_35_streaks_and_25_globs() {
    let mut scene = Scene::floor("bedrock", "particle_effects.mine.count = [4000, 4000]");
    scene.apply(Input::Explode(Explosion::new("mine", [128.0, 30.5])));
    let sparks = scene.drawn(ParticlePool::Sparks);
    let percent = |stretch_s: f32| {
        100 * sparks.iter().filter(|spark| spark.stretch_s == stretch_s).count()
            / (sparks.len() - 5)
    };
    assert_eq!([0.03, 0.025, 0.012].map(percent), [40, 35, 25]);
}

#[test]
fn dust_rises_behind_a_front_of_40_tiles_a_second_in_the_colour_of_the_ground() {
    let mut scene = Scene::floor("sand", &only("mine", "front_dust"));
    let dust =
        scene.apply(Input::Explode(Explosion::new("mine", [128.0, 30.5]).tile_damage(false)));
    assert!(dust.iter().all(|(position, _, wait)| {
        (wait * 40.0 - position.distance(vec2(128.0, 30.5))).abs() < 0.5
    }));
    assert!(
        (11.0..12.5).contains(&farthest(&dust, vec2(128.0, 30.5)))
            && scene.drawn(ParticlePool::Lit).is_empty()
    );
    (0..20).for_each(|_| scene.particles.step());
    let drawn = scene.drawn(ParticlePool::Lit);
    assert!(
        drawn.len() == 2000
            && drawn.iter().all(|each| (f32::from(each.colour[2]) / f32::from(each.colour[0])
                - 136.0 / 218.0)
                .abs()
                < 0.01)
    );
}

#[test]
fn steam_appears_only_in_the_cold() {
    let mut scene = Scene::floor("rock", &only("mine", "cold_steam"));
    let counts = [20.0, -3.0].map(|celsius| {
        scene.apply(Input::Temperature(celsius));
        scene.apply(Input::Explode(Explosion::new("mine", [128.0, 60.0]))).len()
    });
    assert_eq!(counts, [0, 2000]);
}

#[test]
fn a_muzzle_blast_reaches_12_tiles_or_18_for_a_turret_and_grows_with_the_root_of_its_power() {
    let mut scene = Scene::floor("rock", &only("muzzle", "surface_dust"));
    let [weak, strong] = [25, 100].map(|power| scene.apply(shot(power, [128.0, 31.0], [0.0, 1.0])));
    assert_eq!((weak.len(), strong.len()), (2000, 4000));
    let turret = scene.apply(Input::Shoot(Shot::new(
        scene.world.weapon("turret").unwrap(),
        [128.0, 31.0],
        [0.0, 1.0],
    )));
    assert_eq!([weak, turret].map(|dust| farthest(&dust, vec2(128.0, 31.0)).round()), [12.0, 18.0]);
}

#[test]
fn metal_conducts_an_impact_and_soft_ground_absorbs_it() {
    for (floor, reach, count) in
        [("metal", 6.0, 2000), ("rock", 4.4, 2000), ("concrete", 4.4, 2000), ("sand", 2.8, 2800)]
    {
        let dust = Scene::floor(floor, &only("impact", "surface_dust")).apply(shot(
            25,
            [128.5, 40.0],
            [0.0, -1.0],
        ));
        assert!(
            dust.len() == count && (farthest(&dust, vec2(128.5, 30.0)) - reach).abs() < 0.5,
            "{floor}"
        );
        let sparks = Scene::floor(floor, &only("impact", "surface_spark")).apply(shot(
            25,
            [128.5, 40.0],
            [0.0, -1.0],
        ));
        assert_eq!(sparks.len(), if floor == "metal" { 2000 } else { 0 });
        assert!(
            sparks.iter().all(|(position, velocity, _)| velocity.x * (position.x - 128.5) >= 0.0
                && velocity.y < 0.13 * velocity.length())
        );
    }
}

#[test]
fn the_plume_sprays_back_against_the_bullet() {
    let plume =
        Scene::floor("rock", &only("impact", "plume")).apply(shot(25, [120.0, 40.0], [1.0, -1.0]));
    // The cosine of its spread, 22 degrees.
    let is_back = |velocity: Vec2| velocity.normalize().dot(vec2(-1.0, 1.0).normalize()) > 0.927;
    assert!(plume.len() == 2000 && plume.iter().all(|motion| is_back(motion.1)));
}

#[test]
fn an_exit_throws_spall_onwards_and_a_broken_pane_only_slivers() {
    let others = |shown: &str| {
        let hidden = ["muzzle", "impact", "spall", "shatter"].into_iter().filter(|it| *it != shown);
        String::from_iter(hidden.map(|it| format!("particle_effects.{it}.count = [0, 0]\n")))
    };
    let through = |material: &str, shown: &str| {
        let mut scene = Scene::floor("air", &others(shown));
        let tile = Tile::new(scene.world.terrain().unwrap().material_id(material).unwrap());
        scene.apply(Input::Fill(TileRect::between([50, 0], [50, 60]), tile));
        scene.apply(shot(40, [40.0, 20.5], [1.0, 0.0]))
    };
    let spall = through("plank", "spall");
    assert!(spall.len() > 5 && spall.iter().all(|(at, way, _)| at.x >= 51.0 && way.x > 0.0));
    assert!(through("glass", "shatter").len() > 5 && !through("plank", "impact").is_empty());
    for (material, effect) in
        [("glass", "impact"), ("glass", "spall"), ("plank", "shatter"), ("rock", "spall")]
    {
        assert_eq!(through(material, effect), [], "{material}, {effect}");
    }
}

#[test]
fn shards_and_bullets_show_where_they_meet_tiles_and_water() {
    for (floor, class, velocity, pool) in [
        ("metal", "hot", [60.0, -20.0], ParticlePool::Sparks),
        ("rock", "hot", [0.0, -20.0], ParticlePool::Lit),
        ("sand", "hot", [0.0, -20.0], ParticlePool::Lit),
        ("rock", "micro", [0.0, -20.0], ParticlePool::Sparks),
        ("glass", "heavy", [0.0, -14.0], ParticlePool::Lit),
        ("water", "hot", [0.0, -90.0], ParticlePool::Lit),
    ] {
        let mut scene = Scene::floor(floor, "");
        scene.apply(Input::AddShards(
            vec![ShardDef::new(class, [128.5, 30.05], velocity)].into(),
            Default::default(),
        ));
        scene.world.step();
        let shown = scene.show();
        assert!(
            !scene.drawn(pool).is_empty() && farthest(&shown, vec2(128.5, 30.0)) < 0.2,
            "{class} on {floor}: {shown:?}"
        );
    }
    let splash = Scene::floor("water", "particle_effects.muzzle.count = [0, 0]").apply(shot(
        25,
        [128.0, 40.0],
        [0.0, -1.0],
    ));
    assert!(splash.len() >= 8 && farthest(&splash, vec2(128.0, 30.0)) < 0.01);
}

#[test]
fn a_particle_fades_smoothly_to_nothing() {
    let file = "particle_effects.dot = { count = [1, 1], mix = { dot = 1 } }\n\
        emitters.dot = { pool = 'glowing', speed = [0, 0], life_s = [2, 2], size = [1, 1], growth = 3, colour = [200, 0, 0, 255], end_colour = [0, 0, 200, 255] }";
    let mut scene = Scene::floor("air", file);
    scene.particles.show_named(
        scene.world.scenery(),
        "dot",
        Vec3::new(9.0, 9.0, 0.0),
        Vec3::ZERO,
        false,
    );
    let mut life = vec![];
    while let [drawn] = scene.drawn(ParticlePool::Glowing)[..] {
        life.push(drawn);
        scene.particles.step();
    }
    assert!(life.windows(2).all(|pair| {
        (0..=4).contains(&(i32::from(pair[0].colour[3]) - i32::from(pair[1].colour[3])))
    }));
    assert_eq!(
        (life[0].colour, life[0].size, life[119].colour, life[119].size.round()),
        ([200, 0, 0, 255], 1.0, [2, 0, 198, 0], 3.0)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_particle_starts_in_a_solid_or_heads_into_the_face_it_left(seed: u64) {
        let mut random = Random::new(seed, 0, 0);
        let mut scene = Scene::over(random_terrain(&mut random), "");
        let mut on_a_face = 0;
        for round in 0..90 {
            let point = [random.between([0.0, 48.0]), random.between([0.0, 40.0])];
            let shown = match round % 9 {
                // Whole numbers put the blast against a face.
                0 => scene.apply(Input::Explode(Explosion::new("gravbag", point.map(f32::round)))),
                1 => scene.apply(Input::Explode(Explosion::new("mine", point))),
                2..=5 => scene.apply(shot(200, point, math::direction(random.between([0.0, 6.3])).into())),
                _ => {
                    scene.world.step();
                    scene.show()
                }
            };
            let solid = |point: Vec2| scene.world.terrain().unwrap().is_solid(math::floor2(point));
            for (position, velocity, _) in shown {
                prop_assert!(!solid(position));
                for side in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().filter(|side| solid(position + *side * 0.015)) {
                    prop_assert!(velocity.dot(side) <= 0.0);
                    on_a_face += 1;
                }
            }
        }
        prop_assert!(on_a_face > 200);
    }
}

#[test]
fn a_ring_that_has_wrapped_draws_each_particle_once_and_in_order() {
    let settings = "particles.lit_capacity = 37\nparticle_effects.few = { count = [11, 11], mix = { grit = 1 } }";
    let mut scene = Scene::floor("rock", settings);
    for round in 1..=12 {
        let point = Vec3::new(10.0 * round as f32, 60.0, 0.0);
        scene.particles.show_named(scene.world.scenery(), "few", point, Vec3::Y, false);
        scene.particles.step();
        let (drawn, held) = (scene.drawn(ParticlePool::Lit), scene.particles.rings[0].motions(1.0));
        assert_eq!(drawn.len(), (11 * round).min(37));
        assert!(drawn.is_sorted_by_key(|each| (each.position[0] / 10.0 + 0.5) as u32));
        for (drawn, (position, velocity, _)) in drawn.iter().zip(held) {
            assert_eq!((drawn.position, drawn.velocity), (position.into(), velocity.into()));
            assert!((0.04..=0.12).contains(&drawn.size) && drawn.colour[..3] == [150, 142, 130]);
        }
    }
}
