//! Making bodies and parts from an anatomy.

use arrayvec::ArrayVec;
use woundline_core::{Error, Result};

use super::attach;
use crate::{
    anatomy::{Anatomy, CirculationModel, MAX_PARTS, Selection, select_body, select_with_organs},
    circulation::pulse,
    injury::incapacity,
    state::{
        Blood, Body, Conditions, History, Holder, Part, PhysiologyState, Rhythm, State, Worn,
        intern,
    },
    values::{Air, Assembly, BodyDef, BodyId, Damage, PartId},
};

pub(crate) fn body(state: &mut State, anatomy: &Anatomy, def: BodyDef) -> Result<BodyId> {
    let selection = select_body(anatomy, def.assembly);
    if state.bodies.room() == 0 {
        return Err(Error::full("bodies", state.bodies.capacity(), "bodies.capacity"));
    }
    check_room(state, &selection)?;

    let origin = state.add_origin(def.name, def.tag, 1)?;
    let volume_ml = anatomy.plan.full_blood_ml;
    let oxygen_mmol = match &anatomy.plan.model {
        CirculationModel::Pulse(circulation) => pulse::oxygen_capacity(circulation, volume_ml),
        CirculationModel::Pressure(_) => 0.0,
    };
    let body = Body {
        name: def.name,
        tag: def.tag,
        anatomy: state.anatomies.register(anatomy),
        origin,
        root: None,
        brains: ArrayVec::new(),
        death: None,
        suspended: def.suspended,
        faulted: false,
        air: Air::default(),
        blood: Blood { volume_ml, lost_ml: 0.0, gained_ml: 0.0, oxygen_mmol, beat: 0.0 },
        physiology: PhysiologyState::at_rest(anatomy.plan.physiology()),
        conditions: Conditions::default(),
        history: History::default(),
        summary: None,
        steady: false,
        down: false,
        compacted: false,
    };
    let id = state.add_body(body);
    let root = build(state, anatomy, &selection, Holder::Body(id.index()));
    state.bodies[id.index()].root = Some(root);
    attach::adopt_brains(state, root);
    state.bodies[id.index()].down = incapacity::is_down(state, id.index());
    Ok(id)
}

pub(crate) fn loose_part(
    state: &mut State,
    anatomy: &Anatomy,
    part: &str,
    def: BodyDef,
) -> Result<PartId> {
    let selection = select_with_organs(anatomy, part, def.assembly)?;
    check_room(state, &selection)?;
    let origin = state.add_origin(def.name, def.tag, 0)?;
    let holder = state.add_loose(0, origin);
    let root = build(state, anatomy, &selection, holder);
    if let Holder::Loose(loose) = holder {
        state.loose[loose].root = root;
    }
    Ok(state.part_id(root))
}

pub(crate) fn attached_part(
    state: &mut State,
    anatomy: &Anatomy,
    part: &str,
    parent: u32,
) -> Result<PartId> {
    let selection = select_with_organs(anatomy, part, Assembly::Whole)?;
    let names = selection.iter().map(|each| &anatomy.plan.parts[*each as usize].name);
    attach::check_fit(state, names, parent)?;
    check_room(state, &selection)?;
    let root = build(state, anatomy, &selection, state.parts[parent].holder);
    attach::join(state, root, parent);
    Ok(state.part_id(root))
}

fn check_room(state: &State, selection: &Selection) -> Result<()> {
    if (state.parts.room() as usize) < selection.len() {
        return Err(state.crowded("parts", state.parts.capacity(), "bodies.part_capacity"));
    }
    Ok(())
}

/// Makes the selected parts, joined as in their anatomy, and returns the first.
fn build(state: &mut State, anatomy: &Anatomy, selection: &Selection, holder: Holder) -> u32 {
    let first_kind = state.anatomies.register_kinds(anatomy);
    let mut slots = [None; MAX_PARTS];
    for &index in selection {
        let kind = &anatomy.plan.parts[index as usize];
        let part = Part {
            kind: first_kind + index,
            name: intern(&mut state.names, kind.name),
            tag: 0,
            holder,
            parent: None,
            first_child: None,
            next_sibling: None,
            first_attachment: None,
            first_wound: None,
            rhythm: Rhythm::Free,
            tourniquet: false,
            brain_of: None,
            reserve_s: kind.reserve_s,
            heart_bpm: kind.heart_bpm.unwrap_or(0.0),
            starving: None,
            bleeding: false,
            faulted: false,
            perfused: false,
            waits: false,
            damage: Damage::default(),
            armour: Worn::default(),
        };
        let slot = state.parts.insert(part).index;
        slots[index as usize] = Some(slot);
        if let Some(parent) = kind.parent.and_then(|parent| slots[parent as usize]) {
            state.link(slot, parent);
        }
    }
    state.names.reserve_for_weapons();
    slots[selection[0] as usize].expect("the first part was just made")
}
