//! A blow to one part: the damage that it deals, and the wounds that follow from that damage.

use arrayvec::ArrayVec;
use woundline_core::{Result, math, source::Source};

use super::{
    blame,
    loss::{LossKind, PendingLoss},
    opening::{self, MAX_WOUND_SIZE},
};
use crate::{
    state::State,
    values::{BodyEvent, DamageType, DeathCause, Event, Harm, Layer, WoundKind},
};

/// The wounds whose size is a blow's damage, in the order in which they are opened.
const SIZED_WOUNDS: [WoundKind; 4] =
    [WoundKind::Cut, WoundKind::Puncture, WoundKind::Internal, WoundKind::Burn];

/// Returns the damage taken after susceptibility.
pub(crate) fn hurt(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    harms: &[Harm],
    source: Source,
) -> Result<f32> {
    harms.iter().try_for_each(|harm| harm.check())?;
    let kind = state.anatomies.kind(state.parts[part].kind);
    if harms.iter().all(|harm| math::snap(harm.amount * kind.factor(harm.layer, harm.kind)) == 0.0)
    {
        return Ok(0.0);
    }
    let damage = &mut state.parts[part].damage;
    let bone_before = damage.on(Layer::Bone);
    let taken = harms.iter().fold(0.0, |sum, harm| sum + kind.inflict(damage, *harm));
    let lost = LossKind::of(kind, damage, bone_before);
    state.wake(part);
    let wounded = BodyEvent::Wounded { part: state.part_ref(part), damage: taken, source };
    events.push(state.event(wounded));
    blame::note_attack(state, part, source);
    for (kind, size) in wounds_from(state, part, harms, lost.is_some()) {
        // A part that is about to be lost gets its wounds only to record the blame.
        if opening::open(state, part, kind, size, source) && lost.is_none() {
            events.push(opening::opened(state, part, kind, source));
        }
    }
    if let Some(kind) = lost {
        blame::charge_with_organs(state, part);
        let loss = PendingLoss { part: state.part_id(part), kind, cause: DeathCause::Trauma };
        loss.apply(state, events, source);
    }
    Ok(taken)
}

pub(crate) fn heal(state: &mut State, part: u32, harm: Harm) -> Result<()> {
    harm.check()?;
    state.parts[part].damage.change(harm.layer, harm.kind, -harm.amount);
    state.wake(part);
    Ok(())
}

fn wound_kind(damage: DamageType, in_organ: bool) -> Option<WoundKind> {
    match damage {
        DamageType::Slash if !in_organ => Some(WoundKind::Cut),
        DamageType::Puncture if !in_organ => Some(WoundKind::Puncture),
        DamageType::Slash | DamageType::Puncture | DamageType::Crush | DamageType::Pressure => {
            Some(WoundKind::Internal)
        }
        DamageType::Heat | DamageType::Cold | DamageType::Shock | DamageType::Acid => {
            Some(WoundKind::Burn)
        }
        DamageType::Rad | DamageType::Toxic | DamageType::Oxy => None,
    }
}

/// The wounds of a blow whose damage has been dealt. A size of `None` is the kind's usual size.
fn wounds_from(
    state: &State,
    part: u32,
    harms: &[Harm],
    part_is_lost: bool,
) -> ArrayVec<(WoundKind, Option<f32>), { SIZED_WOUNDS.len() + 2 }> {
    let mut wounds = ArrayVec::new();
    let (Some(figures), kind) = (state.physiology_of(part), state.kind(part)) else {
        return wounds;
    };
    let dealt = |wanted: &dyn Fn(&Harm) -> bool| {
        let each = harms.iter().filter(|harm| wanted(harm));
        let sum =
            each.fold(0.0, |sum, harm| sum + harm.amount * kind.factor(harm.layer, harm.kind));
        math::min(sum, MAX_WOUND_SIZE)
    };
    for wound in SIZED_WOUNDS {
        let size = dealt(&|harm| {
            harm.layer != Layer::Bone && wound_kind(harm.kind, kind.organ) == Some(wound)
        });
        // However small, a blow that costs the part is recorded, so that it can take the blame.
        if size > 0.0 && (f64::from(size) >= figures.wound(wound).least_size || part_is_lost) {
            wounds.push((wound, Some(size)));
        }
    }

    let exceeds = |amount: f32, layer: Layer, share: f64| {
        amount > 0.0 && amount >= share as f32 * kind.capacity[layer as usize]
    };
    let is_sharp = |harm: &Harm| matches!(harm.kind, DamageType::Slash | DamageType::Puncture);
    let is_blunt = |harm: &Harm| wound_kind(harm.kind, false) == Some(WoundKind::Internal);
    let on_vessels = dealt(&|harm| harm.layer == Layer::Circulatory && is_sharp(harm));
    let on_bone = dealt(&|harm| harm.layer == Layer::Bone && (is_sharp(harm) || is_blunt(harm)));
    let bone_damage = state.parts[part].damage.on(Layer::Bone);
    let fractured = on_bone > 0.0 && exceeds(bone_damage, Layer::Bone, figures.tissue.fracture_at);
    // Poison or lack of oxygen makes no wound. If it costs the part, a burn records who did it.
    if part_is_lost && !fractured && wounds.is_empty() {
        wounds.push((WoundKind::Burn, Some(dealt(&|_| true))));
    }
    if exceeds(on_vessels, Layer::Circulatory, figures.tissue.artery_at) {
        wounds.push((WoundKind::Arterial, None));
    }
    if fractured {
        wounds.push((WoundKind::Fracture, None));
    }
    wounds
}
