//! An hour of simulated war on a bad network, with clients coming and going, in 2D and in 3D. It
//! prints the heap of the server and its clients every five minutes, and fails if that is not flat.

#[path = "../tests/sim/mod.rs"]
mod sim;

use std::{collections::VecDeque, process::ExitCode};

use sim::{Conditions, FLOOR, Session, cave, mine_x, yard};
use woundline::{
    Attack, BodyDef, BodyEvent, BodyId, Creature, EventKind, Explosion, Mesh, Name, ProjectileDef,
    Result, Settings, Shot, Throw, TileRect, VoxelBox, VoxelGrid, World,
};
use woundline_core::random::Random;
use woundline_net::{Mode, Role, ServerOptions};

const SECOND: u64 = 60;
const PERIOD: u64 = 300 * SECOND;
const PERIODS: u64 = 12;
/// Visitors are gone by this long before each reading, so that all readings are of the same clients.
const QUIET_TIME: u64 = 15 * SECOND;
const PEOPLE: usize = 12;
/// How much the heap may grow after half time, by when every pool and buffer has had time to fill.
const MAX_GROWTH: f64 = 0.02;

/// In 3D the same places are this many times as large, in metres.
const METRES: f32 = 0.2;

/// A concrete floor, with room for a bank of voxels along it.
fn trench(settings: &Settings) -> Result<World> {
    let mut world = yard(settings);
    let floor: Vec<Mesh> = world.level()?.meshes().map(|(_, mesh)| mesh.clone()).collect();
    world.new_level(VoxelGrid::new([208, 4, 2]).origin([0.0, 0.0, 2.0]))?;
    floor.iter().try_for_each(|mesh| world.add_mesh(mesh).map(drop)).map(|()| world)
}

struct War {
    session: Session,
    creatures: [Creature; 2],
    random: Random,
    /// Oldest first.
    people: VecDeque<BodyId>,
    visits: u64,
    blasts: u64,
    deaths: u64,
}

impl War {
    fn new(mode: Mode, is_3d: bool) -> Result<Self> {
        let settings = Settings::default().with_shard_capacity(2000);
        let world = if is_3d { trench(&settings)? } else { cave(&settings) };
        let mut session = Session::new(world, ServerOptions::default().mode(mode));
        session.join(Role::Admin, Conditions::new(80, 0.02));
        let creatures = [Creature::preset("human")?, Creature::preset("classic")?];
        let (random, people) = (Random::new(1, 0, 0), VecDeque::new());
        Ok(Self { session, creatures, random, people, visits: 0, blasts: 0, deaths: 0 })
    }

    fn fight(&mut self) -> Result<()> {
        let (frame, world) = (self.session.frames, &mut self.session.world);
        let (x, attack) = (self.random.between([20.0, 236.0]), Attack::by(frame).tag(frame));
        let is_3d = world.is_3d();
        if frame.is_multiple_of(10 * SECOND) {
            let def = BodyDef::new().name(Name::new(&format!("soldier{frame}"))?).tag(frame);
            let creature = &self.creatures[usize::from(self.random.chance(0.25))];
            self.people.push_back(match is_3d {
                true => world.spawn_3d(creature, [x * METRES, 0.0, 0.0], def)?,
                false => world.spawn(creature, [x, FLOOR], def)?,
            });
            if self.people.len() > PEOPLE {
                self.people.pop_front().into_iter().try_for_each(|oldest| world.despawn(oldest))?;
            }
        }
        if frame % (3 * SECOND) == 7 {
            let pick = self.random.count([0, 3]) as usize;
            if is_3d {
                let kind = ["mine", "grenade", "claymore", "gravbag"][pick];
                let charge = Explosion::new_3d(kind, [x * METRES, 1.5, -3.0]).attack(attack);
                world.throw(Throw::at_3d(charge, [x * METRES, 0.0, 0.0]).fuse_s(1.0))?;
            } else {
                let kind = ["mine", "dynamite", "turret", "gravbag"][pick];
                world.explode(Explosion::new(kind, [x, FLOOR + 0.5]).attack(attack))?;
            }
            self.blasts += 1;
        }
        if frame % SECOND == 13 {
            let direction = [self.random.between([-1.0, 1.0]), -0.02];
            if is_3d {
                let way = [direction[0], direction[1], 0.0];
                world.fire(
                    ProjectileDef::new_3d("rifle", [x * METRES, 1.35, 0.0], way).attack(attack),
                )?;
            } else {
                let shot = Shot::new(world.weapon("rifle")?, [x, FLOOR + 3.0], direction);
                world.shoot(shot.attack(attack))?;
            }
        }
        if frame % (60 * SECOND) == 31 {
            match is_3d {
                true => world.fill_voxels(VoxelBox::between([0; 3], [207, 3, 1]), "dirt")?,
                false => world.fill(TileRect::between([1, 1], [254, 15]), "dirt")?,
            }
            // A human part takes hours to decay, so a game clears the field now and then.
            Vec::from_iter(world.bodies()?.loose_parts())
                .into_iter()
                .try_for_each(|part| world.despawn_part(part))?;
        }
        if !is_3d {
            self.session.walk(self.people.make_contiguous());
            return Ok(());
        }
        for (number, person) in (0..).zip(&self.people) {
            let z = ((frame + number * 37) % 480).abs_diff(240) as f32 / 100.0 - 1.2;
            world.move_body_3d(*person, [mine_x(number) * METRES, 0.0, z])?;
        }
        Ok(())
    }

    /// The first client stays for the whole war. Each other leaves, hangs or is cut off.
    fn come_and_go(&mut self) {
        let session = &mut self.session;
        let curfew = session.frames % PERIOD >= PERIOD - QUIET_TIME;
        if session.frames.is_multiple_of(10 * SECOND) && !curfew {
            session.join(Role::Player, Conditions::new(self.random.count([20, 250]).into(), 0.05));
            self.visits += 1;
        }
        for (number, peer) in session.peers.iter_mut().enumerate().filter(|(_, peer)| !peer.frozen)
        {
            if self.random.chance(0.002) {
                // Either is refused until it has joined.
                _ = peer.client.command("shrapnel_guninfo");
                _ = peer.client.send(b"an input");
            }
            if number > 0 && (curfew || self.random.chance(0.001)) {
                match self.random.count([0, 2]) {
                    0 => peer.client.leave("enough"),
                    1 => peer.frozen = true,
                    _ => session.server.disconnect(peer.id, "the line is cut"),
                }
            }
            peer.events.clear();
        }
        session.peers.retain(|peer| session.server.farewell(peer.id).is_none());
    }

    fn period(&mut self) -> Result<()> {
        for _ in 0..PERIOD {
            self.fight()?;
            self.come_and_go();
            self.session.run(1);
            let events = self.session.world.events().iter();
            self.deaths += events
                .filter(|event| matches!(event.kind, EventKind::Body(BodyEvent::Died { .. })))
                .count() as u64;
            self.session.world.clear_events();
            self.session.events.clear();
        }
        Ok(())
    }
}

/// The bytes that `work` leaves allocated, and what it returns.
fn kept<T>(work: impl FnOnce() -> T) -> (i64, T) {
    let mut outcome = None;
    let bytes = allocation_counter::measure(|| outcome = Some(work())).bytes_current;
    (bytes, outcome.expect("the work has run"))
}

fn is_flat(mode: Mode, is_3d: bool) -> Result<bool> {
    println!(
        "{}, in {}\n{:>7}{:>10}{:>8}{:>8}{:>8}",
        mode.name(),
        if is_3d { "3D" } else { "2D" },
        "minutes",
        "heap, KiB",
        "visits",
        "blasts",
        "deaths"
    );
    let ((mut heap, war), mut readings) = (kept(|| War::new(mode, is_3d)), Vec::new());
    let mut war = war?;
    for period in 1..=PERIODS {
        let (more, outcome) = kept(|| war.period());
        outcome?;
        heap += more;
        readings.push(heap as f64);
        let War { visits, blasts, deaths, .. } = war;
        println!(
            "{:>7}{:>10}{visits:>8}{blasts:>8}{deaths:>8}",
            period * PERIOD / SECOND / 60,
            heap / 1024
        );
    }
    let [stayer] = &war.session.peers[..] else { panic!("one client must be left") };
    assert_eq!(stayer.id.to_bits(), 1, "the first client must have lasted");
    let growth = readings[readings.len() - 1] / readings[readings.len() / 2 - 1] - 1.0;
    println!(
        "the second half hour adds {:+.2}%; the client that stayed needed {} repairs\n",
        growth * 100.0,
        stayer.client.counts().repairs
    );
    Ok(growth < MAX_GROWTH)
}

fn main() -> Result<ExitCode> {
    let mut all_flat = true;
    for is_3d in [false, true] {
        all_flat &= is_flat(Mode::Seeded, is_3d)? & is_flat(Mode::Explicit, is_3d)?;
    }
    Ok(if all_flat { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
