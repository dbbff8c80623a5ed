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
    SIMULATION_VERSION,
    creature::Creature,
    rig::{Fitting, check_anchor, intern_creature, tile_size},
    settings::Settings,
    state::{State, missing},
};

/// A saved body, read and checked.
struct Patient {
    creatures: Vec<Creature>,
    alone: Bodies,
    body: BodyId,
    /// By the index of a part's id.
    fittings: Vec<Fitting>,
}

pub(crate) fn write_body_file(state: &State, body: BodyId) -> Result<Vec<u8>> {
    let (alone, mut twins) = state.bodies()?.extract(body, 0)?;
    twins.sort_unstable_by_key(|(_, twin)| twin.index());
    let (feet, mut creatures) = (state.rigs.feet(body), Vec::new());
    let mut fittings = Vec::new();
    for (part, _) in twins {
        let mut fitting = state.rigs.fitting(part, feet, &mut creatures);
        fitting.weapon = state.weapon_in(part).map(|weapon| weapon.name());
        fitting.armour = state
            .rigs
            .placement(part)
            .shape
            .map(|shape| state.ballistics()?.armour(shape))
            .transpose()?
            .flatten();
        fittings.push(fitting);
    }
    // A body may have lost every part that it was made with.
    let plan = state.bodies()?.anatomy_digest(body)?;
    if creatures.iter().all(|creature| creature.anatomy().digest() != plan) {
        creatures.extend(
            state
                .rigs
                .creatures
                .iter()
                .find(|creature| creature.anatomy().digest() == plan)
                .cloned(),
        );
    }
    let mut out = SectionWriter::default();
    out.value(v2::SIMULATION, &SIMULATION_VERSION);
    out.value(v2::TILE_SIZE, &tile_size(state.ballistics.as_ref()));
    out.list(v2::CARRIED_PLACEMENTS, &fittings);
    write_bodies(&mut out, &creatures, &alone)?;
    Packer::whole(Kind::Body, &out.finish(), state.settings.world.max_save_mib)
}

/// The body in a file, in today's format, for [`add_body`].
pub(crate) fn unpack_body_file(file: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let file = Container::open(Kind::Body, file, settings.world.max_save_mib)?;
    upgrade::body(file.version, file.only_block()?).map_err(impossible)
}

pub(crate) fn add_body(state: &mut State, block: &[u8], feet: [f32; 2]) -> Result<BodyId> {
    check_anchor(feet, state.ballistics.as_ref())?;
    let scratch = state.bodies()?.scratch_pool()?;
    let Patient { creatures, alone, body, fittings } =
        read_patient(state, block, scratch).map_err(impossible)?;
    let anchor = |fitting: &Fitting| (Vec2::from(feet) + Vec2::from(fitting.offset)).to_array();
    if let Some(half) = &state.ballistics {
        half.check_shape_room(
                fittings.iter().filter(|fitting| fitting.has_shape()).count() as u32
            )?;
    }
    for fitting in &fittings {
        check_anchor(anchor(fitting), state.ballistics.as_ref())?;
    }

    let (body, twins) = state.bodies_mut()?.transplant(&alone, body)?;
    let parts: Vec<(PartId, &Fitting)> =
        twins.iter().map(|(saved, part)| (*part, &fittings[saved.index() as usize])).collect();
    state.rigs.set_feet(body, feet);
    parts.iter().for_each(|(part, fitting)| state.rigs.fit(*part, fitting, &creatures));
    creatures.iter().for_each(|creature| _ = intern_creature(&mut state.rigs.creatures, creature));
    let bodies = state.bodies.as_ref().ok_or_else(|| missing("bodies"))?;
    for (part, fitting) in &parts {
        let info = bodies.part(*part)?;
        if info.parent.is_none() {
            let anchor = if info.part.attached { feet } else { anchor(fitting) };
            state.rigs.update_shapes(
                bodies,
                state.ballistics.as_mut(),
                *part,
                anchor,
                fitting.mask,
            )?;
        }
    }
    let Some(half) = &mut state.ballistics else { return Ok(body) };
    for (part, fitting) in parts {
        let placement = state.rigs.placement_mut(part);
        placement.weapon = state
            .settings
            .ballistics
            .weapons()
            .position(|name| Some(*name) == fitting.weapon)
            .map(|index| index as u8);
        if let Some((shape, armour)) = placement.shape.zip(fitting.armour) {
            half.apply(&ballistics::Input::PutArmour(shape, armour))?;
        }
    }
    Ok(body)
}

fn read_patient(state: &State, block: &[u8], mut alone: Bodies) -> Result<Patient> {
    let mut input = SectionReader::new(block, v2::TAGS)?;
    input.value(v2::SIMULATION)?;
    let saved_tile = input.value(v2::TILE_SIZE)?.unwrap_or(1.0);
    let fittings: Vec<Fitting> = input.list(v2::CARRIED_PLACEMENTS, u32::MAX)?;
    let scale = tile_size(state.ballistics.as_ref())
        / check::within("the size of a tile", saved_tile, 1e-6..=1e9)?;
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
        fitting.check(&creatures, tile_size(state.ballistics.as_ref()))?;
        if let Some(half) = &state.ballistics {
            fitting.armour.map_or(Ok(()), |armour| half.check_armour(armour))?;
            fitting.weapon.map(|weapon| half.weapon(&weapon)).transpose()?;
        }
    }
    Ok(Patient { creatures, alone, body, fittings })
}
