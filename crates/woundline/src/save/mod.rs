//! A whole world as a file.

mod body;
mod retune;
mod snapshot;

pub use snapshot::Snapshot;
use woundline_body::Bodies;
use woundline_core::{
    Error, ErrorKind, Result,
    codec::{corrupt, ensure},
    container::{Container, Kind, Packer},
    format::{SectionReader, SectionWriter, upgrade, v2},
};

use crate::{Creature, EventKind, SIMULATION_VERSION, Settings, TileRect, World, journal::Entry};

const MOST_CREATURES: u32 = 4096;

/// Writes the creatures, and the bodies that are made from them.
fn write_bodies(out: &mut SectionWriter, creatures: &[Creature], bodies: &Bodies) -> Result<()> {
    if creatures.len() > MOST_CREATURES as usize {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a save holds at most {MOST_CREATURES} kinds of creature"),
        ));
    }
    out.list(v2::CREATURES, creatures);
    bodies.write(out, |anatomy| {
        let place =
            creatures.iter().position(|creature| creature.anatomy().digest() == anatomy.digest());
        place.expect("every anatomy came with a creature") as u32
    });
    Ok(())
}

fn read_bodies(input: &mut SectionReader<'_>, bodies: &mut Bodies) -> Result<Vec<Creature>> {
    let creatures: Vec<Creature> = input.list(v2::CREATURES, MOST_CREATURES)?;
    bodies.read(input, &Vec::from_iter(creatures.iter().map(Creature::anatomy))).map(|()| creatures)
}

/// For a fault in contents whose checksum held.
pub(crate) fn impossible(error: Error) -> Error {
    match error.kind() {
        ErrorKind::UnknownName | ErrorKind::Limit | ErrorKind::Unavailable => {
            Error::new(error.kind(), error.message())
        }
        _ => Error::new(
            ErrorKind::Corrupt,
            format!("the file's contents are impossible: {}", error.message()),
        ),
    }
}

/// Saves.
impl World {
    /// The whole state as a file, with the settings and creatures that it runs with. It works at any
    /// tick, and between the halves of one. Particles and unread events are left out.
    pub fn save(&self) -> Result<Vec<u8>> {
        Packer::whole(Kind::Save, &self.write_state()?, self.settings.world.max_save_mib)
    }

    /// Becomes the world that was [saved](Self::save), settings included, and continues as that
    /// one would have, to the bit. Ids from that world are valid again, and later ones are not.
    ///
    /// It keeps its threads, its vector instructions, its registered effects, and whether it has
    /// particles. After an error it is as it was.
    pub fn load(&mut self, file: &[u8]) -> Result<()> {
        self.open(file).map(|loaded| self.turn_into(loaded))
    }

    /// The world that [`load`](Self::load) would make of this one.
    pub(crate) fn open(&self, file: &[u8]) -> Result<Self> {
        let file = Container::open(Kind::Save, file, self.settings.world.max_save_mib)?;
        let block = upgrade::world(file.version, file.only_block()?).map_err(impossible)?;
        self.rebuild(&block, self.settings.fx.enabled()).map_err(impossible)
    }

    fn write_heading(&self, settings: &Settings, out: &mut SectionWriter) {
        out.value(v2::SIMULATION, &SIMULATION_VERSION);
        out.value(v2::SETTINGS, &settings.to_toml());
        out.value(v2::CLOCK, &(self.tick, self.mid_step));
        out.list(v2::PLACES, &self.places);
    }

    pub(crate) fn write_state(&self) -> Result<Vec<u8>> {
        let mut out = SectionWriter::default();
        self.write_heading(&self.settings, &mut out);
        if let Some(ballistics) = &self.ballistics {
            ballistics.write_state(&mut out);
        }
        if let Some(bodies) = &self.bodies {
            write_bodies(&mut out, &self.rigs.creatures, bodies)?;
            self.rigs.write(&mut out);
        }
        Ok(out.finish())
    }

    pub(crate) fn read_state(&mut self, block: &[u8]) -> Result<()> {
        let loaded = self.rebuild(block, self.settings.fx.enabled()).map_err(impossible)?;
        self.turn_into(loaded);
        Ok(())
    }

    fn turn_into(&mut self, mut loaded: Self) {
        if let (Some(new), Some(old)) = (&mut loaded.ballistics, &mut self.ballistics) {
            new.take_engine(old);
        }
        std::mem::swap(self, &mut loaded);
        (self.events, self.recorder, self.journal, self.clock) =
            (loaded.events, loaded.recorder, loaded.journal, loaded.clock);
        let size = self.terrain().map(|terrain| terrain.size()).ok();
        self.note_replaced(size.map(|[width, height]| TileRect { x: 0, y: 0, width, height }));
    }

    fn rebuild(&self, block: &[u8], particles: bool) -> Result<Self> {
        let mut input = SectionReader::new(block, v2::TAGS)?;
        input.value(v2::SIMULATION)?;
        let settings = input.value(v2::SETTINGS)?.ok_or_else(|| corrupt("it has no settings"))?;
        let (tick, mid_step) = input.value(v2::CLOCK)?.unwrap_or_default();
        let places = input.list(v2::PLACES, u32::MAX)?;
        let mut settings = Settings::from_stored(&settings)?;
        settings.fx.set_enabled(particles);
        let mut world = Self::new(&settings)?;
        ensure(tick < 1 << 50 && (tick > 0 || !mid_step), "the tick is out of range")?;
        (world.tick, world.mid_step, world.places) = (tick, mid_step, places);
        if let Some(ballistics) = &mut world.ballistics {
            ballistics.read_state(&mut input)?;
            ensure(ballistics.tick() == tick, "the clocks disagree")?;
        }
        let due = world.metabolic_ticks_by(tick - u64::from(mid_step));
        if let Some(bodies) = &mut world.bodies {
            self.bodies.iter().for_each(|own| bodies.copy_effect_code(own));
            world.rigs.creatures = read_bodies(&mut input, bodies)?;
            ensure(bodies.tick() == due, "the clocks disagree")?;
            world.rigs.read(&mut input, &settings, bodies, world.ballistics.as_ref())?;
        }
        input.finish().map(|()| world)
    }

    /// Tells all that follow this world that its state has jumped.
    fn note_replaced(&mut self, tiles: Option<TileRect>) {
        if let Some(rect) = tiles {
            self.emit(EventKind::TerrainChanged(rect));
        }
        if let Some(journal) = &mut self.journal {
            journal.entries.clear();
            journal.entries.push(Entry::Replaced);
            self.ballistics.iter_mut().for_each(|half| half.start_log(journal.explicit));
        }
        self.record_replacement();
    }
}
