//! The scenes that release 1 ran to make the stored files.

mod replays;

use woundline::*;

use crate::{
    contents::{contents, later, new_world, summary, take_events},
    stored,
};

/// The stored file's name, and what plays up to the moment at which it is written.
type Recipe = (&'static str, fn() -> Result<Scene>);

pub(crate) const SCENES: &[Recipe] = &[
    ("battle.save", battle),
    ("mid_step.save", mid_step),
    ("clinic.save", clinic),
    ("host.save", host),
    ("empty.save", || Ok(Scene::new(&user_settings()))),
    ("patient.body", patient),
    ("beheaded.body", beheaded),
    ("inputs.replay", replays::inputs),
    #[cfg(feature = "tiled")]
    ("keyframe.replay", replays::keyframe),
];

/// Every material of release 1.
const MATERIALS: [&str; 16] = [
    "air", "water", "bedrock", "snow", "organic", "sand", "wood", "dirt", "rubber", "glass", "ice",
    "plastic", "rock", "ore", "concrete", "metal",
];

/// A world, and the log of its events. Lines that start with `#` say which call raised what follows.
pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) log: String,
}

impl Scene {
    fn new(settings: &Settings) -> Self {
        Self { world: new_world(settings), log: String::new() }
    }

    fn note(&mut self, call: &str) {
        let events = take_events(&mut self.world);
        if !events.is_empty() {
            self.log += &format!("# {call}\n{events}");
        }
    }

    fn run(&mut self, ticks: u32) -> Result<()> {
        self.note("calls");
        for _ in 0..ticks {
            self.world.begin_step()?;
            self.note("begin_step");
            self.world.finish_step()?;
            self.note("finish_step");
        }
        Ok(())
    }

    /// A creature is a preset, or a stored file.
    fn spawn(&mut self, name: &str, tag: u64, kind: &str, feet: [f32; 2]) -> Result<BodyId> {
        self.world.spawn(&creature(kind)?, feet, BodyDef::new().name(Name::new(name)?).tag(tag))
    }

    fn part(&self, body: BodyId, name: &str) -> PartId {
        self.world.bodies().unwrap().find_part(body, name).unwrap()
    }

    fn fill(&mut self, from: [u32; 2], to: [u32; 2], material: &str) -> Result<()> {
        self.world.fill(TileRect::between(from, to), material)
    }

    fn shoot(&mut self, weapon: &str, from: [f32; 2], by: u64) -> Result<()> {
        let shot = Shot::new(self.world.weapon(weapon)?, from, [1.0, 0.0]);
        self.world.shoot(shot.attack(Attack::by(by))).map(drop)
    }

    /// The file that `name` stands for, as today's code writes it.
    pub(crate) fn file(&mut self, name: &str) -> Result<Vec<u8>> {
        match name.rsplit('.').next() {
            Some("save") => self.world.save(),
            Some("replay") => self.world.finish_recording(),
            _ => self.world.save_body(self.world.bodies()?.find_body("pat").unwrap()),
        }
    }
}

/// Runs every scene, and writes its file, its log, its contents and what it does later.
pub(crate) fn write_files(folder: &std::path::Path) -> Result<()> {
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    write("user.dump.toml", user_settings().to_toml().as_bytes());
    write("crowd.log.txt", crowd()?.as_bytes());
    for (name, play) in SCENES {
        let mut scene = play()?;
        let file = scene.file(name)?;
        write(name, &file);
        write(&format!("{name}.log.txt"), scene.log.as_bytes());
        let mut world =
            if name.ends_with(".body") { crate::open(name, &file) } else { scene.world };
        write(&format!("{name}.txt"), contents(&world).as_bytes());
        write(&format!("{name}.later.txt"), later(&mut world).as_bytes());
    }
    Ok(())
}

pub(crate) fn user_settings() -> Settings {
    Settings::from_toml(stored("user.toml")).unwrap()
}

fn creature(kind: &str) -> Result<Creature> {
    match kind {
        "human" | "classic" => Creature::preset(kind),
        _ => Creature::from_toml(kind, stored(&format!("{kind}.toml"))),
    }
}

fn stab(amount: f32) -> [Harm; 2] {
    [Layer::Muscle, Layer::Circulatory].map(|layer| Harm::new(layer, DamageType::Puncture, amount))
}

fn drug(name: &str) -> Treatment {
    Treatment::Drug(Name::new(name).unwrap())
}

/// The defaults and the presets: every material, explosive and weapon, with a death and lost limbs.
fn battle() -> Result<Scene> {
    let mut scene = Scene::new(&Settings::default().with_seed(12).with_map_size(96, 40));
    scene.fill([0, 0], [95, 1], "bedrock")?;
    for (x, material) in (0..).step_by(6).zip(MATERIALS) {
        scene.fill([x, 2], [x + 5, 3], material)?;
    }
    scene.fill([93, 4], [95, 20], "metal")?;
    let alice = scene.spawn("alice", 1, "human", [40.0, 4.0])?;
    let bob = scene.spawn("bob", 2, "classic", [50.0, 4.0])?;
    let carol = scene.spawn("carol", 3, "classic", [80.0, 4.0])?;
    for armour in ["vest", "helmet", "boots"] {
        scene.world.wear(alice, armour)?;
        scene.world.wear(carol, armour)?;
    }
    scene.world.hold(alice, Some("pistol"))?;
    scene.world.hold(bob, Some("rifle"))?;
    scene.world.hold(carol, Some("shotgun"))?;
    scene.world.give_item(scene.part(bob, "hand_right"), 900)?;
    let crate_outline = Geometry::Box { centre: [45.0, 12.0], size: [3.0, 1.0], angle: 0.4 };
    let shape = scene.world.add_shape(ShapeDef::new(crate_outline).tag(500))?;
    scene.world.set_armour(shape, Some("boots"))?;
    scene.run(1)?;

    scene.world.explode(Explosion::new("mine", [46.5, 4.5]).attack(Attack::by(3).tag(7)))?;
    scene.note("mine");
    scene.run(30)?;
    // Several hits in one step on a part that an early one destroys.
    for (weapon, height) in [("shotgun", 7.65), ("shotgun", 7.6), ("rifle", 7.7), ("rifle", 5.87)] {
        scene.shoot(weapon, [70.0, height], 1)?;
        scene.note("shot");
    }
    scene.shoot("turret", [85.0, 9.0], 2)?;
    scene.world.sever(scene.part(bob, "arm_right"))?;
    scene.note("sever");
    scene.run(150)?;
    scene.world.explode(Explosion::new("gravbag", [81.5, 4.3]).attack(Attack::by(2)))?;
    scene.world.explode(Explosion::new("turret", [22.0, 11.0]))?;
    scene.run(20)?;
    scene.world.explode(Explosion::new("dynamite", [64.0, 20.0]).attack(Attack::by(1)))?;
    scene.run(5).map(|()| scene)
}

fn mid_step() -> Result<Scene> {
    ambush(&user_settings())
}

/// A user's entries and creatures, stopped between the halves of a step with hits pending.
pub(crate) fn ambush(settings: &Settings) -> Result<Scene> {
    let mut scene = Scene::new(settings);
    scene.fill([0, 0], [63, 1], "dirt")?;
    scene.fill([30, 2], [31, 8], "brick")?;
    for (x, material) in (40..).zip(MATERIALS.into_iter().chain(["acid"])) {
        scene.fill([x, 2], [x, 2], material)?;
    }
    let dan = scene.spawn("dan", 4, "drinker", [20.0, 2.0])?;
    let goo = scene.spawn("goo", 5, "slime", [26.0, 2.0])?;
    scene.world.wear(dan, "vest")?;
    scene.world.wear(goo, "apron")?;
    scene.world.hold(goo, Some("musket"))?;
    let post = Geometry::Capsule { from: [17.0, 2.0], to: [17.0, 3.0], radius: 0.4 };
    scene.world.add_shape(ShapeDef::new(post).tag(501).delicate(true))?;
    scene.world.treat(scene.part(dan, "torso"), drug("oxygen"))?;
    scene.world.explode(Explosion::new("grenade", [28.5, 2.6]).attack(Attack::by(4).tag(8)))?;
    scene.run(120)?;
    scene.world.treat(scene.part(goo, "body"), drug("needle"))?;
    scene.world.explode(Explosion::new("claymore", [23.0, 4.5]).attack(Attack::by(9)))?;
    scene.run(2)?;
    scene.shoot("musket", [10.0, 4.6], 9)?;
    scene.shoot("pistol", [10.0, 2.5], 9)?;
    scene.shoot("pistol", [10.0, 5.7], 9)?;
    scene.note("shots");
    scene.world.begin_step()?;
    scene.world.set_hit_damage(0, 33.0)?;
    scene.world.drop_hit(2)?;
    scene.note("begin_step");
    Ok(scene)
}

/// Bodies alone: every kind of wound, treatments in place, drugs, effects, items and a slow death.
fn clinic() -> Result<Scene> {
    let mut scene = Scene::new(&user_settings().without_ballistics());
    let eve = scene.spawn("eve", 6, "human", [0.0; 2])?;
    let finn = scene.spawn("finn", 7, "drinker", [3.0, 0.0])?;
    let goo = scene.spawn("goo", 8, "slime", [6.0, 0.0])?;
    let [torso, arm, leg, heart] =
        ["torso", "arm_left", "leg_left", "heart"].map(|name| scene.part(eve, name));
    use WoundKind::*;
    for (kind, part) in [(Cut, arm), (Puncture, torso), (Arterial, leg), (Internal, torso)]
        .into_iter()
        .chain([(Burn, arm), (Fracture, arm), (Embedded, leg)])
    {
        scene.world.add_wound(part, kind, None, Source::direct(7, 1))?;
    }
    scene.world.sever(scene.part(eve, "hand_right"))?;
    scene.world.hurt(scene.part(finn, "liver"), &stab(12.0), Source::direct(6, 2))?;
    scene.world.sever(scene.part(finn, "leg_right"))?;
    scene.world.set_bleed(scene.part(goo, "body"), 40.0, Source::direct(6, 3))?;
    scene.run(600)?;
    for (part, treatment) in [
        (arm, Treatment::Bandage),
        (arm, Treatment::Splint),
        (leg, Treatment::Tourniquet),
        (torso, drug("painkiller")),
        (torso, drug("needle")),
        (torso, drug("oxygen")),
    ] {
        scene.world.treat(part, treatment)?;
    }
    scene.world.attach_new(&creature("human")?, "hook_right", scene.part(eve, "arm_right"))?;
    scene.world.give_item(arm, 901)?;
    scene.world.add_effect(arm, "frostbite", [0.0; 4])?;
    scene.world.add_effect(leg, "rot", [0.0, 0.05, 1.0, 2.0])?;
    scene.run(5400)?;
    scene.world.set_heart_rate(heart, 0.0)?;
    scene.world.set_air(goo, Air::Oxygen(9.0))?;
    scene.world.set_suspended(goo, true)?;
    scene.run(900)?;
    scene.world.treat(torso, Treatment::Cpr)?;
    scene.world.treat(torso, drug("needle"))?;
    scene.world.add_effect(torso, "poison", [0.0; 4])?;
    scene.run(63).map(|()| scene)
}

/// No bodies, the game's own terrain, units and tick rate, and a shard pool that overflows.
fn host() -> Result<Scene> {
    let mut scene = Scene::new(&Settings::from_toml(
        "world = { seed = 3, tick_rate = 50, bodies = false }\n\
         terrain = { width = 40, height = 24, origin = [-320, -64], tile_size = 16, host_owned = true }\n\
         shards.capacity = 48",
    )?);
    scene.fill([0, 0], [39, 2], "sand")?;
    scene.fill([4, 2], [12, 2], "water")?;
    scene.fill([34, 3], [35, 20], "metal")?;
    scene.world.set_temperature(-12.5)?;
    let ball = Geometry::Circle { centre: [60.0, 20.0], radius: 20.0 };
    let boot = Geometry::Box { centre: [0.0, 200.0], size: [200.0, 8.0], angle: 0.0 };
    let turret = scene.world.add_shape(ShapeDef::new(ball).tag(600).group(4).mask(6))?;
    let foot = scene.world.add_shape(ShapeDef::new(boot).tag(601).treads(true))?;
    scene.world.set_armour(turret, Some("helmet"))?;
    scene.world.scatter(Scatter::new([0.0, 0.0], 30, 60.0).material("wood"))?;
    scene.run(200)?;
    let down = Geometry::Box { centre: [0.0, -12.0], size: [60.0, 8.0], angle: 0.0 };
    scene.world.move_shape(foot, down)?;
    scene.run(2)?;
    scene.shoot("shotgun", [-100.0, 20.0], 11)?;
    scene.shoot("shotgun", [-100.0, 22.0], 11)?;
    scene.shoot("rifle", [-100.0, 120.0], 11)?;
    scene.world.explode(Explosion::custom(70.0, 900.0, [-90.0, 10.0]).attack(Attack::by(12)))?;
    scene.run(6).map(|()| scene)
}

/// One body with all that a saved body carries.
fn patient() -> Result<Scene> {
    let mut scene = Scene::new(&user_settings());
    let pat = scene.spawn("pat", 10, "drinker", [8.0, 0.0])?;
    let [torso, leg] = ["torso", "leg_left"].map(|name| scene.part(pat, name));
    scene.world.wear(pat, "vest")?;
    scene.world.hold(pat, Some("musket"))?;
    scene.world.sever(scene.part(pat, "leg_right"))?;
    scene.world.attach_new(&creature("human")?, "peg_leg", torso)?;
    scene.shoot("musket", [2.0, 1.9], 4)?;
    scene.shoot("pistol", [2.0, 1.0], 5)?;
    scene.world.explode(Explosion::new("grenade", [10.0, 2.5]).attack(Attack::by(5)))?;
    scene.run(90)?;
    for (part, treatment) in [(leg, Treatment::Bandage), (torso, drug("needle"))] {
        scene.world.treat(part, treatment)?;
    }
    scene.world.give_item(torso, 902)?;
    scene.world.add_effect(leg, "frostbite", [0.0; 4])?;
    scene.world.add_effect(torso, "rot", [0.0, 0.1, 0.0, 0.0])?;
    scene.run(33).map(|()| scene)
}

/// A living `classic` whose brain is in a loose part, which goes with the saved body.
fn beheaded() -> Result<Scene> {
    let mut scene = Scene::new(&user_settings());
    let pat = scene.spawn("pat", 14, "classic", [8.0, 0.0])?;
    scene.world.sever(scene.part(pat, "head"))?;
    scene.run(20).map(|()| scene)
}

/// Thousands of events among bodies that come apart, as a checksum for each tenth of a second.
pub(crate) fn crowd() -> Result<String> {
    let mut scene = Scene::new(&user_settings().with_map_size(96, 32));
    scene.fill([0, 0], [95, 5], "dirt")?;
    let kinds = ["human", "classic", "drinker", "slime"].into_iter().cycle();
    for (tag, kind) in (1..=24).zip(kinds) {
        let body = scene.spawn(&format!("b{tag}"), tag, kind, [3.5 * tag as f32, 6.0])?;
        scene.world.wear(body, "apron")?;
        scene.world.hold(body, Some("pistol"))?;
        if kind != "slime" {
            scene.world.wear(body, "boots")?;
        }
    }
    let mut out = String::new();
    for round in 0..100 {
        let explosive = ["mine", "claymore", "dynamite", "grenade"][round as usize / 2 % 4];
        let x = (round * 37 % 90) as f32 + 0.5;
        if round < 40 && round % 2 == 0 {
            scene.world.explode(Explosion::new(explosive, [x, 6.5]).attack(Attack::by(round)))?;
        }
        scene.shoot("rifle", [x, 6.2 + (round % 8) as f32 / 2.0], round)?;
        for body in Vec::from_iter(scene.world.bodies()?.bodies()) {
            let [x, y] = scene.world.body_position(body)?;
            scene.world.move_body(body, [x + 0.05, y])?;
        }
        scene.run(6)?;
        let lines = Vec::from_iter(scene.log.lines().map(String::from));
        out += &format!("to tick {}: {}\n", scene.world.tick(), summary(&lines));
        scene.log.clear();
    }
    // The names of the settings' entries come first, and are left out, as new defaults add to them.
    let state = contents(&scene.world);
    let state = Vec::from_iter(
        state.lines().skip_while(|line| !line.starts_with("shards ")).map(String::from),
    );
    Ok(out + &format!("contents: {}\n", summary(&state)))
}
