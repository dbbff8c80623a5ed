//! The scene that most tests start from.

use woundline::*;

/// Shards that fly straight and always do 10 damage.
pub(crate) const STRAIGHT: &str = "hits.full_damage_above = 0\n[classes.medium]\ngravity = 0\ndrag = 0\nheat = 0\ndamage = [10, 10]\nsize = [0.1, 0.1]\n";

/// The height of the chest of the field's person.
pub(crate) const CHEST: f32 = 10.8;

/// An upright box, from its lower left to its upper right corner.
pub(crate) fn slab([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> ShapeDef {
    let centre = [(left + right) / 2.0, (bottom + top) / 2.0];
    ShapeDef::new(Geometry::Box { centre, size: [right - left, top - bottom], angle: 0.0 })
}

/// A floor whose top is at y = 8, with one person on it at x = 50.
pub(crate) struct Field {
    pub(crate) world: World,
    pub(crate) classic: Creature,
    pub(crate) body: BodyId,
}

impl Field {
    pub(crate) fn new(settings: &str) -> Self {
        let mut world = World::new(&Settings::from_toml(settings).unwrap()).unwrap();
        world.fill(TileRect::between([0, 0], [255, 7]), "rock").unwrap();
        let classic = Creature::preset("classic").unwrap();
        let body = world.spawn(&classic, [50.0, 8.0], BodyDef::new().tag(11)).unwrap();
        Self { world, classic, body }
    }

    /// The same, with a `human`.
    pub(crate) fn human(settings: &str) -> Self {
        let mut field = Self::new(settings);
        field.world.despawn(field.body).unwrap();
        let human = Creature::preset("human").unwrap();
        field.body = field.world.spawn(&human, [50.0, 8.0], BodyDef::new().tag(11)).unwrap();
        field.world.clear_events();
        field
    }

    pub(crate) fn pose(&mut self, facing: f32, posture: Posture) {
        self.world
            .pose_body(self.body, Pose::new([50.0, 8.0]).facing(facing).posture(posture))
            .unwrap();
    }

    /// Fires a level shot from the right, and returns its track.
    pub(crate) fn shoot_level(&mut self, weapon: &str, y: f32) -> Option<Track> {
        self.world.clear_events();
        let weapon = self.world.weapon(weapon).unwrap();
        self.world.shoot(Shot::new(weapon, [60.0, y], [-1.0, 0.0])).unwrap();
        self.world.step();
        self.world.events().iter().find_map(|event| match &event.kind {
            EventKind::Body(BodyEvent::Track { track, .. }) => Some(track.clone()),
            _ => None,
        })
    }

    pub(crate) fn fill(&mut self, material: &str, from: [u32; 2], to: [u32; 2]) {
        self.world.fill(TileRect::between(from, to), material).unwrap();
    }

    /// Fires a cartridge, and runs until all of it has landed.
    pub(crate) fn fire(&mut self, cartridge: &str, from: [f32; 2], direction: [f32; 2]) {
        self.world.clear_events();
        self.world.fire(ProjectileDef::new(cartridge, from, direction)).unwrap();
        while self.world.projectile_counts().flying > 0 {
            self.world.step();
        }
    }

    pub(crate) fn hits(&self) -> Vec<(Hit, Option<PartRef>)> {
        let hit = |event: &Event| match event.kind {
            EventKind::Hit { hit, part, .. } => Some((hit, part)),
            _ => None,
        };
        self.world.events().iter().filter_map(hit).collect()
    }

    pub(crate) fn impacts(&self) -> Vec<BulletImpact> {
        let impact = |event: &Event| match event.kind {
            EventKind::Impact(impact) => Some(impact),
            _ => None,
        };
        self.world.events().iter().filter_map(impact).collect()
    }

    pub(crate) fn centre(&self, part: PartId) -> [f32; 2] {
        let [low, high] = self.world.part_geometry(part).unwrap().unwrap().bounds().unwrap();
        [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0)
    }

    pub(crate) fn part(&self, name: &str) -> PartId {
        self.world.bodies().unwrap().find_part(self.body, name).unwrap()
    }

    pub(crate) fn vitals(&self) -> Vitals {
        self.world.bodies().unwrap().vitals(self.body).unwrap()
    }

    /// Puts a moving shard at a point, so that it hits what is there in the next step.
    pub(crate) fn stab(&mut self, class: &str, point: [f32; 2]) {
        self.world
            .add_shards(&[ShardDef::new(class, point, [0.0, 5.0])], Attack::by(7).tag(3))
            .unwrap();
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.step());
    }

    pub(crate) fn wounds(&self) -> Vec<(PartRef, f32, Source)> {
        let wound = |event: &Event| match event.kind {
            EventKind::Body(BodyEvent::Wounded { part, damage, source, .. }) => {
                Some((part, damage, source))
            }
            _ => None,
        };
        self.world.events().iter().filter_map(wound).collect()
    }

    /// Asserts that `call` is refused for this reason and changes nothing.
    #[track_caller]
    pub(crate) fn refuses<T: std::fmt::Debug>(
        &mut self,
        kind: ErrorKind,
        call: impl FnOnce(&mut World) -> Result<T>,
    ) {
        let before = (self.world.hash(), self.world.events().len());
        assert_eq!(call(&mut self.world).unwrap_err().kind(), kind);
        assert_eq!((self.world.hash(), self.world.events().len()), before);
    }
}
