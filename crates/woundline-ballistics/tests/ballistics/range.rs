use woundline_ballistics::*;
use woundline_core::{ErrorKind, random::Random};

/// Shards that keep their speed and their line, so that a test can aim them.
pub(crate) const VACUUM: &str = "shards.gravity = 0\nclasses.micro.drag = 0\nclasses.hot.drag = 0\n\
    classes.medium.drag = 0\nclasses.heavy.drag = 0\nclasses.massive.drag = 0\n";

/// A firing range.
pub(crate) struct Range {
    pub(crate) world: Ballistics,
    pub(crate) events: Vec<Event>,
}

impl Range {
    pub(crate) fn new(settings: &str) -> Self {
        Self::with(settings, 1, 60.0)
    }

    pub(crate) fn with(settings: &str, seed: u64, tick_rate: f64) -> Self {
        let world =
            Ballistics::new(&Settings::from_toml(settings).unwrap(), seed, tick_rate).unwrap();
        Self { world, events: vec![] }
    }

    pub(crate) fn apply(&mut self, input: Input<'_>) -> Applied {
        let applied = self.world.apply(&input).unwrap();
        self.events.extend(self.world.drain_events());
        applied
    }

    pub(crate) fn tile(&self, material: &str) -> Tile {
        Tile::new(self.world.terrain().unwrap().material_id(material).unwrap())
    }

    pub(crate) fn fill(&mut self, material: &str, from: [u32; 2], to: [u32; 2]) {
        self.apply(Input::Fill(TileRect::between(from, to), self.tile(material)));
    }

    /// Blocks of every kind of material over the first 64 x 48 tiles.
    pub(crate) fn clutter(&mut self, random: &mut Random) {
        for _ in 0..120 {
            let material = ["rock", "dirt", "glass", "metal", "water", "sand", "bedrock", "air"]
                [random.count([0, 7]) as usize];
            let corner = [random.count([0, 60]), random.count([0, 44])];
            self.fill(material, corner, corner.map(|at| at + random.count([0, 3])));
        }
    }

    pub(crate) fn fire(&mut self, class: &str, position: [f32; 2], velocity: [f32; 2]) {
        self.volley(1, class, position, velocity);
    }

    pub(crate) fn volley(
        &mut self,
        count: usize,
        class: &str,
        position: [f32; 2],
        velocity: [f32; 2],
    ) {
        self.apply(Input::AddShards(
            vec![ShardDef::new(class, position, velocity); count].into(),
            Attack::default(),
        ));
    }

    pub(crate) fn explode(&mut self, explosion: Explosion) -> Detonation {
        let Applied::Explosion(Some(detonation)) = self.apply(Input::Explode(explosion)) else {
            panic!("a dud")
        };
        detonation
    }

    pub(crate) fn add(&mut self, def: ShapeDef) -> ShapeId {
        let Applied::Shape(shape) = self.apply(Input::AddShape(def)) else { panic!("no shape") };
        shape
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step();
            self.events.extend(self.world.drain_events());
        }
    }

    pub(crate) fn shards(&self) -> Vec<ShardInfo> {
        let mut shards: Vec<_> = self.world.shards().collect();
        shards.sort_by_key(|shard| shard.id);
        shards
    }

    #[track_caller]
    pub(crate) fn only(&self) -> ShardInfo {
        let shards = self.shards();
        assert_eq!(shards.len(), 1, "{shards:?}");
        shards[0]
    }

    pub(crate) fn hits(&self) -> Vec<Hit> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(*hit) } else { None })
            .collect()
    }

    pub(crate) fn tile_damage(&self) -> Vec<TileDamage> {
        self.events
            .iter()
            .filter_map(
                |event| if let Event::TileDamaged(each) = event { Some(*each) } else { None },
            )
            .collect()
    }

    pub(crate) fn is_solid(&self, point: [f32; 2]) -> bool {
        let terrain = self.world.terrain().unwrap();
        let tile = terrain.locate(point).and_then(|at| terrain.tile(at));
        tile.is_some_and(|tile| terrain.materials()[tile.material.index()].kind.is_solid())
    }

    /// Asserts that `input` is refused for this reason and changes nothing.
    #[track_caller]
    pub(crate) fn refuses(&mut self, kind: ErrorKind, words: &str, input: Input<'_>) {
        let before = (self.world.hash(), self.world.shapes_hash());
        let error = self.world.apply(&input).unwrap_err();
        assert!(
            error.kind() == kind && error.message().contains(words),
            "{:?}: {error}",
            error.kind()
        );
        assert_eq!((self.world.hash(), self.world.shapes_hash()), before);
        assert_eq!(self.world.drain_events().count(), 0);
    }
}

pub(crate) fn speed(velocity: [f32; 2]) -> f32 {
    (velocity[0] * velocity[0] + velocity[1] * velocity[1]).sqrt()
}

pub(crate) fn circle(centre: [f32; 2], radius: f32) -> ShapeDef {
    ShapeDef::new(Geometry::Circle { centre, radius })
}

#[track_caller]
pub(crate) fn assert_near(found: [f32; 2], expected: [f32; 2]) {
    assert!(
        speed([found[0] - expected[0], found[1] - expected[1]]) < 0.01,
        "{found:?} is not {expected:?}"
    );
}
