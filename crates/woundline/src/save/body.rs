//! One body as a file, to carry a character between worlds.

use woundline_body::{Bodies, BodyId, PartId};
use woundline_core::{
    Result, check,
    codec::corrupt,
    container::{Container, Kind, Packer},
    format::{SectionReader, SectionWriter, upgrade, v2},
    math::Vec2,
    point::Point,
};

use super::{impossible, read_bodies, write_bodies};
use crate::{
    SIMULATION_VERSION,
    creature::Creature,
    rig::{CarriedPlacement, check_anchor, intern_creature, is_3d, pose::Stance, tile_size},
    settings::Settings,
    state::{State, missing},
};

/// A saved body, read and checked.
struct SavedBody {
    creatures: Vec<Creature>,
    /// A pool that holds only this body.
    pool: Bodies,
    body: BodyId,
    stance: Stance,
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
        placements.push(carried);
    }
    // The body and its tracks may refer to a creature of which no part is left.
    for anatomy in pool.anatomy_digests() {
        let has_it = |creature: &&Creature| creature.anatomy().digest() == anatomy;
        if !creatures.iter().any(|creature| has_it(&creature)) {
            creatures.extend(state.rigs.creatures.iter().find(has_it).cloned());
        }
    }
    let mut out = SectionWriter::default();
    out.value(v2::SIMULATION, &SIMULATION_VERSION);
    out.value(v2::TILE_SIZE, &tile_size(state.ballistics.as_ref()));
    out.list(v2::CARRIED_PLACEMENTS, &placements);
    out.extras(v2::ATTITUDES, (0..).zip(placements.iter().map(|each| &each.attitude)));
    out.extras(v2::STANCES, [(0, &state.rigs.stance(body))].into_iter());
    write_bodies(&mut out, &creatures, &pool)?;
    Packer::whole(Kind::Body, &out.finish(), state.settings.world.max_save_mib)
}

/// The sections of the body in a file of any version, for [`add_body`].
pub(crate) fn unpack_body_file(file: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let file = Container::open(Kind::Body, file, settings.world.max_save_mib)?;
    upgrade::body(file.version, file.only_block()?).map_err(impossible)
}

pub(crate) fn add_body(state: &mut State, sections: &[u8], feet: Point) -> Result<BodyId> {
    let (feet, is_3d) =
        (check_anchor(feet, state.ballistics.as_ref())?, is_3d(state.ballistics.as_ref()));
    let scratch = state.bodies()?.scratch_pool()?;
    let SavedBody { creatures, pool, body, stance, placements } =
        read_body(state, sections, scratch).map_err(impossible)?;
    let anchor = |each: &CarriedPlacement| feet + Vec2::from(each.offset).extend(0.0);
    if let Some(ballistics) = &state.ballistics {
        let shapes = placements.iter().filter(|each| each.has_shape()).count();
        ballistics.check_shape_room(shapes as u32)?;
    }
    placements.iter().try_for_each(|each| {
        check_anchor(Point::new(anchor(each), is_3d), state.ballistics.as_ref()).map(drop)
    })?;

    let State { bodies, ballistics, rigs, settings, .. } = state;
    let bodies = bodies.as_mut().ok_or_else(|| missing("bodies"))?;
    let (body, parts) = bodies.transplant(&pool, body)?;
    let parts: Vec<(PartId, &CarriedPlacement)> =
        parts.iter().map(|(saved, part)| (*part, &placements[saved.index() as usize])).collect();
    rigs.set_feet(body, feet);
    rigs.set_stance(body, stance);
    for (part, carried) in &parts {
        rigs.carry_in(*part, carried, &creatures, is_3d);
        if is_3d {
            rigs.set_pose(*part, stance.resolved(), None, tile_size(ballistics.as_ref()));
        }
    }
    creatures.iter().for_each(|creature| _ = intern_creature(&mut rigs.creatures, creature));
    for (part, carried) in &parts {
        let info = bodies.part(*part)?;
        if info.parent.is_none() {
            let anchor = if info.part.attached { feet } else { anchor(carried) };
            rigs.update_shapes(bodies, ballistics.as_mut(), *part, anchor, carried.mask)?;
        }
    }
    for (part, carried) in parts {
        let placement = rigs.placement_mut(part);
        let weapon = settings.weapons().position(|name| Some(*name) == carried.weapon);
        placement.weapon = weapon.filter(|_| ballistics.is_some()).map(|index| index as u8);
        rigs.upgrade(bodies, None, part)?;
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
    let mut placements = Vec::from_iter(placements.into_iter().map(|each| each.rescaled(scale)));
    input.extras(v2::ATTITUDES, |at, attitude| {
        placements.get_mut(at as usize).map(|each| each.attitude = attitude)
    })?;
    let mut stance = Stance::default();
    input.extras(v2::STANCES, |at, stored| (at == 0).then(|| stance = stored))?;
    stance.check()?;
    let creatures = read_bodies(&mut input, &mut pool)?;
    input.finish()?;
    let body = pool.bodies().next().ok_or_else(|| corrupt("it holds no body"))?;
    let roots = pool.parts(body)?.take(1).chain(pool.loose_parts());
    let parts = Vec::from_iter(roots.flat_map(|root| pool.subtree(root)).flatten());
    placements.iter().try_for_each(|carried| carried.check(&creatures, tile))?;
    for part in parts {
        let carried =
            placements.get(part.index() as usize).ok_or_else(|| corrupt("a part has no rig"))?;
        pool.adopt_anatomy(part, carried.creature(&creatures).anatomy())?;
        if let Some(armour) = carried.armour {
            pool.put_armour(part, Some((armour.kind, Some(armour.durability))))?;
        }
        if let Some(ballistics) = &state.ballistics {
            carried.weapon.map(|weapon| ballistics.weapon(&weapon)).transpose()?;
        }
    }
    Ok(SavedBody { creatures, pool, body, stance, placements })
}
