//! The reference arena, and what an engine must do to be timed in it.

pub const WIDTH: u32 = 512;
pub const HEIGHT: u32 = 256;
pub const TICKS: u32 = 120;
pub const TICK_S: f32 = 1.0 / 60.0;

// The `medium` class and the bounce of Woundline's default settings.
pub const GRAVITY: f32 = 9.81 * 0.15;
pub const DRAG: f32 = 0.2;
pub const RESTITUTION: f32 = 0.15;
pub const FRICTION: f32 = 0.6;

/// Box2D and Rapier cannot collide points, so their shards are discs this small.
pub const RADIUS: f32 = 0.05;

/// A solid rectangle of tiles.
#[derive(Clone, Copy)]
pub struct Block {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Block {
    pub fn half(self) -> [f32; 2] {
        self.size.map(|side| side as f32 / 2.0)
    }

    pub fn centre(self) -> [f32; 2] {
        [0, 1].map(|axis| self.corner[axis] as f32 + self.half()[axis])
    }

    fn holds(self, point: [f32; 2], margin: f32) -> bool {
        (0..2).all(|axis| (point[axis] - self.centre()[axis]).abs() < self.half()[axis] + margin)
    }
}

#[derive(Clone, Copy)]
pub struct Shard {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

pub struct Arena {
    pub blocks: Vec<Block>,
    pub shards: Vec<Shard>,
}

impl Arena {
    pub fn new(count: u32) -> Self {
        let border = [
            ([0, 0], [WIDTH, 1]),
            ([0, HEIGHT - 1], [WIDTH, 1]),
            ([0, 0], [1, HEIGHT]),
            ([WIDTH - 1, 0], [1, HEIGHT]),
        ];
        let platforms = (1..=15).flat_map(|row| {
            (0..16).map(move |column| ([32 * column + 4 + 16 * (row % 2), 16 * row], [8, 2]))
        });
        let blocks: Vec<Block> = border
            .into_iter()
            .chain(platforms)
            .map(|(corner, size)| Block { corner, size })
            .collect();

        let mut random = fastrand::Rng::with_seed(1);
        let mut shards = Vec::new();
        while shards.len() < count as usize {
            let position = [random.f32() * WIDTH as f32, random.f32() * HEIGHT as f32];
            let ((sin, cos), speed) =
                (libm::sincosf(random.f32() * std::f32::consts::TAU), 20.0 + 70.0 * random.f32());
            if !blocks.iter().any(|block| block.holds(position, RADIUS)) {
                shards.push(Shard { position, velocity: [cos * speed, sin * speed] });
            }
        }
        Self { blocks, shards }
    }

    /// Whether a shard's centre is in a block, or has passed through the border.
    pub fn is_in_wall(&self, [x, y]: [f32; 2]) -> bool {
        let inside = (0.0..WIDTH as f32).contains(&x) && (0.0..HEIGHT as f32).contains(&y);
        !inside || self.blocks.iter().any(|block| block.holds([x, y], 0.0))
    }
}

/// A simulation that has been loaded with an arena.
pub trait Engine {
    /// Runs one tick, and returns how many shards flew in it.
    fn step(&mut self) -> u32;

    fn shards(&self) -> Vec<Shard>;
}
