//! One body as a file, to carry a character between worlds.

use woundline_ballistics::Input;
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
    rig::{CarriedPlacement, check_anchor, intern_creature, tile_size},
    settings::Settings,
    state::{State, missing},
};

/// A saved body, read and checked.
struct SavedBody {
    creatures: Vec<Creature>,
    /// A pool that holds only this body.
    pool: Bodies,
    body: BodyId,
    /// By the index of a part's id in `pool`.
    placements: Vec<CarriedPlacement>,
}

pub(crate) fn write_body_file(state: &State, body: BodyId) -> Result<Vec<u8>> {
    let (pool, mut parts) = state.bodies()?.extract(body, 0)?;
    parts.sort_unstable_by_key(|(_, copy)| copy.index());
    let (feet, mut creatures, mut placements) = (state.rigs.feet(body), Vec::new(), Vec::new());
    for (part, _) in parts {
        let mut carried = state.rigs.carry_out(part, feet, &mut creatures);
        carried.weapon = state.weapon_in(part).map(|weapon| weapon.name());
        if let Some(shape) = state.rigs.placement(part).shape {
            carried.armour = state.ballistics()?.armour(shape)?;
        }
        placements.push(carried);
    }
    // A body that has lost every part that it was made with still needs its own creature.
    let anatomy = state.bodies()?.anatomy_digest(body)?;
    let is_own = |creature: &&Creature| creature.anatomy().digest() == anatomy;
    if !creatures.iter().any(|creature| is_own(&creature)) {
        creatures.extend(state.rigs.creatures.iter().find(is_own).cloned());
    }
    let mut out = SectionWriter::default();
    out.value(v2::SIMULATION, &SIMULATION_VERSION);
    out.value(v2::TILE_SIZE, &tile_size(state.ballistics.as_ref()));
    out.list(v2::CARRIED_PLACEMENTS, &placements);
    write_bodies(&mut out, &creatures, &pool)?;
    Packer::whole(Kind::Body, &out.finish(), state.settings.world.max_save_mib)
}

/// The sections of the body in a file of any version, for [`add_body`].
pub(crate) fn unpack_body_file(file: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let file = Container::open(Kind::Body, file, settings.world.max_save_mib)?;
    upgrade::body(file.version, file.only_block()?).map_err(impossible)
}

pub(crate) fn add_body(state: &mut State, sections: &[u8], feet: [f32; 2]) -> Result<BodyId> {
    check_anchor(feet, state.ballistics.as_ref())?;
    let scratch = state.bodies()?.scratch_pool()?;
    let SavedBody { creatures, pool, body, placements } =
        read_body(state, sections, scratch).map_err(impossible)?;
    let anchor = |each: &CarriedPlacement| (Vec2::from(feet) + Vec2::from(each.offset)).to_array();
    if let Some(ballistics) = &state.ballistics {
        let shapes = placements.iter().filter(|each| each.has_shape()).count();
        ballistics.check_shape_room(shapes as u32)?;
    }
    placements.iter().try_for_each(|each| check_anchor(anchor(each), state.ballistics.as_ref()))?;

    let State { bodies, ballistics, rigs, settings, .. } = state;
    let bodies = bodies.as_mut().ok_or_else(|| missing("bodies"))?;
    let (body, parts) = bodies.transplant(&pool, body)?;
    let parts: Vec<(PartId, &CarriedPlacement)> =
        parts.iter().map(|(saved, part)| (*part, &placements[saved.index() as usize])).collect();
    rigs.set_feet(body, feet);
    parts.iter().for_each(|(part, carried)| rigs.carry_in(*part, carried, &creatures));
    creatures.iter().for_each(|creature| _ = intern_creature(&mut rigs.creatures, creature));
    for (part, carried) in &parts {
        let info = bodies.part(*part)?;
        if info.parent.is_none() {
            let anchor = if info.part.attached { feet } else { anchor(carried) };
            rigs.update_shapes(bodies, ballistics.as_mut(), *part, anchor, carried.mask)?;
        }
    }
    let Some(ballistics) = ballistics else { return Ok(body) };
    for (part, carried) in parts {
        let placement = rigs.placement_mut(part);
        let weapon = settings.weapons().position(|name| Some(*name) == carried.weapon);
        placement.weapon = weapon.map(|index| index as u8);
        if let Some((shape, armour)) = placement.shape.zip(carried.armour) {
            ballistics.apply(&Input::PutArmour(shape, armour))?;
        }
    }
    Ok(body)
}

/// Reads into an empty `pool`, and checks that the world in `state` could take the body.
fn read_body(state: &State, sections: &[u8], mut pool: Bodies) -> Result<SavedBody> {
    let mut input = SectionReader::new(sections, v2::TAGS)?;
    input.value(v2::SIMULATION)?;
    let (tile, saved_tile) = (tile_size(state.ballistics.as_ref()), input.value(v2::TILE_SIZE)?);
    let scale = tile / check::within("the size of a tile", saved_tile.unwrap_or(1.0), 1e-6..=1e9)?;
    let placements: Vec<CarriedPlacement> = input.list(v2::CARRIED_PLACEMENTS, u32::MAX)?;
    let placements = Vec::from_iter(placements.into_iter().map(|each| each.rescaled(scale)));
    let creatures = read_bodies(&mut input, &mut pool)?;
    input.finish()?;
    let body = pool.bodies().next().ok_or_else(|| corrupt("it holds no body"))?;
    for root in pool.parts(body)?.take(1).chain(pool.loose_parts()) {
        let all_placed = pool.subtree(root)?.all(|part| (part.index() as usize) < placements.len());
        ensure(all_placed, "a part has no rig")?;
    }
    for carried in &placements {
        carried.check(&creatures, tile)?;
        if let Some(ballistics) = &state.ballistics {
            carried.armour.map_or(Ok(()), |armour| ballistics.check_armour(armour))?;
            carried.weapon.map(|weapon| ballistics.weapon(&weapon)).transpose()?;
        }
    }
    Ok(SavedBody { creatures, pool, body, placements })
}
