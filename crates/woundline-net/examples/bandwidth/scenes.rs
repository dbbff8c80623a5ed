//! The scenes with people in them. Each person is a client's own body.

use woundline::{Attack, BodyDef, BodyId, Creature, Explosion, Name, Settings, TileRect, World};
use woundline_core::{math::Vec3, random::Random};
use woundline_net::{ClientId, Interest, ServerOptions};

use crate::{
    baseline::mine_in,
    sim::{
        FLOOR, Session, cave,
        gait::{Runner, carbine_shot},
        mine_x, yard,
    },
};

pub(crate) const POSE_RATE: f64 = 20.0;
/// Clients join in these first frames, which are not measured.
pub(crate) const JOINING_FRAMES: u64 = 120;
const RESPAWN_FRAMES: u64 = 120;
/// How far a shot may go above or below the middle of its target.
const SPREAD_M: f32 = 1.2;
/// In tiles: 45 m.
pub(crate) const SPREAD_RANGE: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// 64 walk among the 20 mines, and each client gets the full state of all, with default options.
    FullCrowd,
    /// The same, with outward signs only.
    Crowd,
    /// 16 jog, posed by their joints. Each fires at another once a second, and the dead come back.
    Animated,
    /// The same in 3D, with a grenade among them.
    Animated3d,
    /// 256 of those in 2D, over 1.8 km, each with a range.
    Spread,
}

pub(crate) struct Scene {
    kind: Kind,
    pub(crate) session: Session,
    /// The client of each of the first people.
    clients: Vec<ClientId>,
    pub(crate) people: Vec<BodyId>,
    /// For each one who jogs, with the frames for which he has been dead.
    runners: Vec<(Runner, u64)>,
    human: Creature,
    random: Random,
}

impl Kind {
    pub(crate) fn people(self) -> usize {
        match self {
            Self::FullCrowd | Self::Crowd => 64,
            Self::Animated | Self::Animated3d => 16,
            Self::Spread => 256,
        }
    }

    fn world(self) -> World {
        match self {
            Self::Animated3d => yard(&Settings::default()),
            Self::Spread => {
                let settings = Settings::default().with_map_size(4096, 64).without_particles();
                let mut world = World::new(&settings).unwrap();
                world.fill(TileRect::between([0, 0], [4095, 15]), "dirt").unwrap();
                world
            }
            _ => cave(&Settings::default()),
        }
    }
}

impl Scene {
    pub(crate) fn new(kind: Kind) -> Self {
        let options = ServerOptions::default();
        let options = if kind == Kind::FullCrowd { options } else { options.pose_rate(POSE_RATE) };
        let mut scene = Self {
            kind,
            session: Session::new(kind.world(), options),
            clients: Vec::new(),
            people: Vec::new(),
            runners: Vec::new(),
            human: Creature::preset("human").unwrap(),
            random: Random::new(0, 0, 0),
        };
        for number in 0..kind.people() {
            let body = match kind {
                Kind::FullCrowd | Kind::Crowd => {
                    scene.session.spawn("player", "human", mine_x(number as u64))
                }
                _ => {
                    let runner = scene.runner(number);
                    scene.runners.push_mut((runner, 0)).0.body
                }
            };
            scene.people.push(body);
        }
        scene
    }

    fn runner(&mut self, number: usize) -> Runner {
        let home = match self.kind {
            Kind::Animated3d => {
                Vec3::new((number % 4) as f32 * 6.0, 0.0, (number / 4) as f32 * 6.0)
            }
            Kind::Spread => Vec3::new(16.0 + number as f32 * 15.8, FLOOR, 0.0),
            _ => Vec3::new(20.0 + number as f32 * 14.0, FLOOR, 0.0),
        };
        let name = Name::new(&format!("player_{number}")).unwrap();
        let def = BodyDef::new().name(name).tag(number as u64 + 1);
        Runner::spawn(&mut self.session.world, &self.human, home, def, number as f32 * 1.37)
    }

    /// Makes the next person a client's own.
    pub(crate) fn seat(&mut self, client: ClientId) {
        let server = &mut self.session.server;
        match self.kind {
            Kind::FullCrowd => return,
            Kind::Spread => server.set_interest(client, Interest::new().range(SPREAD_RANGE)),
            _ => server.set_interest(client, Interest::new()),
        }
        .unwrap();
        server.set_player(client, Some(self.people[self.clients.len()])).unwrap();
        self.clients.push(client);
    }

    /// Makes the game's calls for the coming frame.
    pub(crate) fn act(&mut self) {
        let frame = self.session.frames.checked_sub(JOINING_FRAMES);
        if self.runners.is_empty() {
            self.session.walk(&self.people);
            return frame.and_then(mine_in).into_iter().for_each(|x| self.session.mine(x));
        }
        for number in 0..self.runners.len() {
            self.respawn(number);
            let seconds = self.session.frames as f32 / 60.0;
            self.runners[number].0.pose(&mut self.session.world, seconds);
        }
        let shooters = (0..self.people.len())
            .filter(|it| frame.is_some_and(|frame| (frame + *it as u64 * 7).is_multiple_of(60)));
        Vec::from_iter(shooters).into_iter().for_each(|number| self.fire(number));
        if self.kind == Kind::Animated3d && frame == Some(300) {
            self.session.world.explode(Explosion::new_3d("grenade", [9.0, 0.1, 9.0])).unwrap();
        }
    }

    fn respawn(&mut self, number: usize) {
        let (world, dead) = (&mut self.session.world, &mut self.runners[number].1);
        *dead += u64::from(!world.bodies().unwrap().vitals(self.people[number]).unwrap().alive);
        if *dead == RESPAWN_FRAMES {
            world.despawn_with_pieces(self.people[number]).unwrap();
            self.runners[number] = (self.runner(number), 0);
            self.people[number] = self.runners[number].0.body;
            if let Some(client) = self.clients.get(number) {
                self.session.server.set_player(*client, Some(self.people[number])).unwrap();
            }
        }
    }

    /// At a neighbour's chest, more or less.
    fn fire(&mut self, number: usize) {
        let (world, shooter) = (&mut self.session.world, self.people[number]);
        let miss_m = self.random.between([-SPREAD_M, SPREAD_M]);
        let shot = carbine_shot(world, [shooter, self.people[number ^ 1]], miss_m);
        world.fire_as(shooter, shot.attack(Attack::by(number as u64 + 1))).unwrap();
    }
}
