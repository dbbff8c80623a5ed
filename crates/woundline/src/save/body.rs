//! One body as a file, to carry a character between worlds.

use woundline_ballistics as ballistics;
use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{
    Result, check,
    codec::{corrupt, ensure},
    container::{Container, Kind, Packer},
    format::{SectionReader, SectionWriter, upgrade, v2},
    math::Vec2,
};

use super::{impossible, read_bodies, write_bodies};
use crate::{
    Creature, SIMULATION_VERSION, World,
    input::{Applied, Input},
    rig::{Fitting, check_anchor, place_among},
};

/// A saved body, read and checked.
struct Patient {
    creatures: Vec<Creature>,
    alone: Bodies,
    body: BodyId,
    /// By the index of a part's id.
    fittings: Vec<Fitting>,
}

/// Saves of one body.
impl World {
    /// One body as a file: its parts, wounds, past, items, armour and weapon. Of the parts that it
    /// has lost, only one that holds its brain goes with it.
    pub fn save_body(&self, body: BodyId) -> Result<Vec<u8>> {
        let (alone, mut twins) = self.bodies()?.extract(body, 0)?;
        twins.sort_unstable_by_key(|(_, twin)| twin.index());
        let (feet, mut creatures) = (self.rigs.feet(body), Vec::new());
        let mut fittings = Vec::new();
        for (part, _) in twins {
            let mut fitting = self.rigs.fitting(part, feet, &mut creatures);
            fitting.weapon = self.weapon_in(part).map(|weapon| weapon.name());
            fitting.armour =
                self.shape_of(part)?.map(|shape| self.armour(shape)).transpose()?.flatten();
            fittings.push(fitting);
        }
        // A body may have lost every part that it was made with.
        let plan = self.bodies()?.anatomy_digest(body)?;
        if creatures.iter().all(|creature| creature.anatomy().digest() != plan) {
            creatures.extend(
                self.rigs
                    .creatures
                    .iter()
                    .find(|creature| creature.anatomy().digest() == plan)
                    .cloned(),
            );
        }
        let mut out = SectionWriter::default();
        out.value(v2::SIMULATION, &SIMULATION_VERSION);
        out.value(v2::TILE_SIZE, &self.tile_size());
        out.list(v2::CARRIED_PLACEMENTS, &fittings);
        write_bodies(&mut out, &creatures, &alone)?;
        Packer::whole(Kind::Body, &out.finish(), self.settings.world.max_save_mib)
    }

    /// Adds a [saved body](Self::save_body), with new ids, and with its feet at a point. At the same
    /// metabolic rate it goes on as it would have, to the bit. This world must know its effects and
    /// drugs, and, if it has ballistics, its armour and weapon.
    pub fn load_body(&mut self, file: &[u8], feet: [f32; 2]) -> Result<BodyId> {
        let file = Container::open(Kind::Body, file, self.settings.world.max_save_mib)?;
        let block = upgrade::body(file.version, file.only_block()?).map_err(impossible)?;
        match self.apply(Input::LoadBody(block.into(), feet))? {
            Applied::Body(body) => Ok(body),
            _ => unreachable!("each input has one form of result"),
        }
    }

    pub(crate) fn admit_body(&mut self, block: &[u8], feet: [f32; 2]) -> Result<BodyId> {
        check_anchor(feet, self.ballistics.as_ref())?;
        let scratch = self.bodies()?.scratch_pool()?;
        let Patient { creatures, alone, body, fittings } =
            self.read_patient(block, scratch).map_err(impossible)?;
        let anchor = |fitting: &Fitting| (Vec2::from(feet) + Vec2::from(fitting.offset)).to_array();
        if let Some(half) = &self.ballistics {
            half.check_shape_room(
                fittings.iter().filter(|fitting| fitting.has_shape()).count() as u32
            )?;
        }
        for fitting in &fittings {
            check_anchor(anchor(fitting), self.ballistics.as_ref())?;
        }

        let (body, twins) = self.bodies_mut()?.transplant(&alone, body)?;
        let parts: Vec<(PartId, &Fitting)> =
            twins.iter().map(|(saved, part)| (*part, &fittings[saved.index() as usize])).collect();
        self.rigs.set_feet(body, feet);
        parts.iter().for_each(|(part, fitting)| self.rigs.fit(*part, fitting, &creatures));
        creatures.iter().for_each(|creature| _ = place_among(&mut self.rigs.creatures, creature));
        for (part, fitting) in &parts {
            let info = self.bodies()?.part(*part)?;
            if info.parent.is_none() {
                self.refit(
                    *part,
                    if info.part.attached { feet } else { anchor(fitting) },
                    fitting.mask,
                )?;
            }
        }
        let Some(half) = &mut self.ballistics else { return Ok(body) };
        for (part, fitting) in parts {
            let placed = self.rigs.placed_mut(part);
            placed.weapon = self
                .settings
                .ballistics
                .weapons()
                .position(|name| Some(*name) == fitting.weapon)
                .map(|index| index as u8);
            if let Some((shape, armour)) = placed.shape.zip(fitting.armour) {
                half.apply(&ballistics::Input::PutArmour(shape, armour))?;
            }
        }
        Ok(body)
    }

    fn read_patient(&self, block: &[u8], mut alone: Bodies) -> Result<Patient> {
        let mut input = SectionReader::new(block, v2::TAGS)?;
        input.value(v2::SIMULATION)?;
        let tile_size = input.value(v2::TILE_SIZE)?.unwrap_or(1.0);
        let fittings: Vec<Fitting> = input.list(v2::CARRIED_PLACEMENTS, u32::MAX)?;
        let scale = self.tile_size() / check::within("the size of a tile", tile_size, 1e-6..=1e9)?;
        let fittings = Vec::from_iter(fittings.into_iter().map(|fitting| fitting.rescaled(scale)));
        let creatures = read_bodies(&mut input, &mut alone)?;
        input.finish()?;
        let body = alone.bodies().next().ok_or_else(|| corrupt("it holds no body"))?;
        for root in alone.parts(body)?.take(1).chain(alone.loose_parts()) {
            ensure(
                alone.subtree(root)?.all(|part| (part.index() as usize) < fittings.len()),
                "a part has no rig",
            )?;
        }
        for fitting in &fittings {
            fitting.check(&creatures, self.tile_size())?;
            if let Some(half) = &self.ballistics {
                fitting.armour.map_or(Ok(()), |armour| half.check_armour(armour))?;
                fitting.weapon.map(|weapon| half.weapon(&weapon)).transpose()?;
            }
        }
        Ok(Patient { creatures, alone, body, fittings })
    }
}
