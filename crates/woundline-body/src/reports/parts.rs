//! Describing parts, their wounds and the tracks through them.

use woundline_core::math;

use crate::{
    circulation::{bleeding, summary},
    state::{Holder, Rhythm, Site, State, Step, Wound},
    values::{PartInfo, TrackInfo, TrackStep, VisibleWound, WoundInfo, WoundKind},
};

pub(crate) fn info(state: &State, slot: u32) -> PartInfo {
    let (part, kind) = (&state.parts[slot], state.kind(slot));
    PartInfo {
        part: state.part_ref(slot),
        parent: part.parent.map(|parent| state.part_id(parent)),
        organ: kind.organ,
        perfused: summary::is_perfused(state, slot),
        starving: part.starving.is_some(),
        bleeding: part.bleeding,
        reserve_s: math::max(part.reserve_s, 0.0),
        damage: part.damage.total(),
        destroyed_at: kind.destroyed_at,
        heart_rate: kind.heart_bpm.map(|_| part.heart_bpm * heart_rate_factor(state, slot)),
        tourniquet: part.tourniquet,
    }
}

/// What an onlooker sees of a part. `wounds` is replaced by those of its wounds that show.
pub(crate) fn outward(state: &State, slot: u32, wounds: &mut Vec<VisibleWound>) -> PartInfo {
    let shown = state.wounds_on(slot).filter(|(_, wound)| shows(wound));
    wounds.clear();
    wounds.extend(shown.map(|(_, wound)| VisibleWound::of(&wound_info(state, Some(slot), wound))));
    // Without a physiology, a part bleeds by its damage, and has no wound to show for it.
    let info = info(state, slot);
    let has_none = state.wounds_on(slot).next().is_none();
    info.outward(info.bleeding && (has_none || wounds.iter().any(VisibleWound::bleeds)))
}

/// A wound under the skin shows only by its splint or its seal.
fn shows(wound: &Wound) -> bool {
    match wound.kind {
        WoundKind::Internal | WoundKind::Spinal => false,
        WoundKind::Fracture | WoundKind::Pneumothorax => wound.dressed,
        _ => !wound.deep,
    }
}

fn heart_rate_factor(state: &State, heart: u32) -> f64 {
    let Holder::Body(body) = state.parts[heart].holder else { return 1.0 };
    if state.plan(body).physiology().is_some() && state.bodies[body].death.is_some() {
        0.0
    } else if state.parts[heart].rhythm == Rhythm::Free {
        state.bodies[body].physiology.heart_rate_factor
    } else {
        1.0
    }
}

/// `part` is the part that the wound is on, or `None` for a past wound.
pub(crate) fn wound_info(state: &State, part: Option<u32>, wound: &Wound) -> WoundInfo {
    let name = |index: u32| state.names[index as usize];
    WoundInfo {
        kind: wound.kind,
        part: name(wound.part_name),
        stump_of: (wound.kind == WoundKind::Stump).then(|| name(wound.stump_of)),
        size: wound.size,
        bleeding_ml_per_min: part.map_or(0.0, |part| bleeding::present_flow(state, part, wound)),
        lost_ml: wound.lost_ml,
        source: wound.source.unpack(&state.names),
        count: wound.count.into(),
        opened_s: wound.opened_s.into(),
        dressed: wound.dressed,
        tied: wound.tied,
        place: wound.detail.site.point(),
        exit: matches!(wound.detail.site, Site::Exit(_)),
        structure: wound.detail.structure.map(|index| name(index.into())),
    }
}

/// Oldest first.
pub(crate) fn tracks(state: &State, body: u32) -> Vec<TrackInfo> {
    let step = |&Step { kind, structure, what }: &Step| {
        let kind = state.anatomies.kind(kind);
        let structure = structure.map(|index| &kind.solid.structures[usize::from(index)]);
        let one_of_many = structure.is_some_and(|each| each.slats_m.is_some());
        TrackStep { name: structure.map_or(kind.name, |each| each.name), kind: what, one_of_many }
    };
    let mut tracks = Vec::from_iter(state.tracks_of(body).map(|(_, track)| TrackInfo {
        through: track.through,
        source: track.source.unpack(&state.names),
        at_s: track.at_s.into(),
        energy_j: track.energy_j,
        steps: track.steps.iter().map(step).collect(),
        lines: track.lines.to_vec(),
        end: track.end,
        stopped_by: track.armour.map(|name| state.names[usize::from(name)]),
    }));
    tracks.reverse();
    tracks
}
