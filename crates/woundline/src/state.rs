//! The part of a world that decides its future. This is what is saved, hashed and rolled back.

use woundline_ballistics::{Ballistics, MeshStore, Weapon};
use woundline_body::{Bodies, PartId};
use woundline_core::{Error, ErrorKind, Name, Result, clock::ROUNDING_SLACK, digest::Digest};

use crate::{rig::Rigs, settings::Settings};

/// The two subsystems, either of which may be left out, and the rigs that link them.
pub(crate) struct State {
    pub(crate) settings: Settings,
    pub(crate) tick: u64,
    /// Whether a step has begun and not finished.
    pub(crate) mid_step: bool,
    pub(crate) bodies: Option<Bodies>,
    pub(crate) ballistics: Option<Ballistics>,
    pub(crate) rigs: Rigs,
    /// The named points of the map, in the game's units.
    pub(crate) places: Vec<(Name, [f32; 2])>,
}

/// The error for a call on a subsystem that the settings leave out.
pub(crate) fn missing(subsystem: &str) -> Error {
    let why =
        format!("this world has no {subsystem}: `world.{subsystem}` is false in its settings");
    Error::new(ErrorKind::Unavailable, why)
}

impl State {
    pub(crate) fn new(settings: &Settings) -> Result<Self> {
        let world = settings.world;
        world.check()?;
        let new_ballistics = || Ballistics::new(&settings.ballistics, world.seed, world.tick_rate);
        Ok(Self {
            settings: settings.clone(),
            tick: 0,
            mid_step: false,
            ballistics: world.ballistics.then(new_ballistics).transpose()?,
            bodies: world
                .bodies
                .then(|| Bodies::new(&settings.bodies.clone().with_seed(world.seed)))
                .transpose()?,
            rigs: Rigs::new(settings)?,
            places: Vec::new(),
        })
    }

    pub(crate) fn hash(&self) -> u64 {
        let bodies = self.bodies.as_ref().map(Bodies::hash);
        let ballistics = self.ballistics.as_ref().map(|each| (each.hash(), each.shapes_hash()));
        // Release 1 hashed its version here. A constant keeps its hashes good in later versions.
        let clock = (1_u32, self.settings.world, self.tick, self.mid_step);
        Digest::default()
            .value(&(clock, bodies, ballistics, self.rigs.digest(), &self.places))
            .finish()
    }

    pub(crate) fn bodies(&self) -> Result<&Bodies> {
        self.bodies.as_ref().ok_or_else(|| missing("bodies"))
    }

    pub(crate) fn bodies_mut(&mut self) -> Result<&mut Bodies> {
        self.bodies.as_mut().ok_or_else(|| missing("bodies"))
    }

    pub(crate) fn ballistics(&self) -> Result<&Ballistics> {
        self.ballistics.as_ref().ok_or_else(|| missing("ballistics"))
    }

    pub(crate) fn ballistics_mut(&mut self) -> Result<&mut Ballistics> {
        self.ballistics.as_mut().ok_or_else(|| missing("ballistics"))
    }

    pub(crate) fn is_3d(&self) -> bool {
        crate::rig::is_3d(self.ballistics.as_ref())
    }

    /// The meshes of its level.
    pub(crate) fn meshes(&self) -> MeshStore {
        let (mut all, level) =
            (MeshStore::default(), self.ballistics.as_ref().and_then(|it| it.scenery().level()));
        level
            .iter()
            .flat_map(|level| level.meshes())
            .for_each(|(_, mesh)| all.insert(mesh.clone()));
        all
    }

    /// How many metabolic ticks are due by the end of `tick`. It is computed from the tick, and not
    /// from a sum of times, so that the two rates never drift apart.
    pub(crate) fn metabolic_ticks_by(&self, tick: u64) -> u64 {
        let seconds = tick as f64 / self.settings.tick_rate();
        (seconds * self.settings.bodies.metabolic_rate() + ROUNDING_SLACK) as u64
    }

    /// The weapon that a part holds. The part must have a placement.
    pub(crate) fn weapon_in(&self, part: PartId) -> Option<Weapon> {
        let index = self.rigs.placement(part).weapon?;
        let name = self.settings.ballistics.weapons().nth(index.into())?;
        self.ballistics.as_ref()?.weapon(name).ok()
    }
}
