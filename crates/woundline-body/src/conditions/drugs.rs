//! What the doses in a body do to it.

use woundline_core::{Name, math};

use super::Factors;
use crate::{
    settings::{Drug, Settings},
    state::{AttachmentKind, State},
    values::{DamageType, Harm, Layer},
};

/// The share of a heart that twice the safe dose destroys in a second.
const POISON_PER_S: f64 = 0.0004;

/// A drug that lasts less than this needs its body stepped in every tick.
const BRIEF_S: f64 = 600.0;

/// The combined effect of all the doses in a body.
#[derive(Clone, Copy)]
pub(crate) struct Dosing {
    pub(crate) factors: Factors,
    pub(crate) sedation: f64,
    pub(crate) antibiotic: f64,
    /// By how many times their safe doses the drugs pass those.
    pub(crate) excess: f64,
    pub(crate) is_brief: bool,
}

impl Dosing {
    pub(crate) const NONE: Self = Self {
        factors: Factors::NONE,
        sedation: 0.0,
        antibiotic: 0.0,
        excess: 0.0,
        is_brief: false,
    };
}

/// Ages the doses on the root of a body, and removes those that have worn off. Returns whether any had.
pub(crate) fn age(state: &mut State, settings: &Settings, root: u32, seconds: f64) -> bool {
    let (mut next, mut worn_off) = (state.parts[root].first_attachment, false);
    while let Some(at) = next {
        let attachment = &mut state.attachments[at];
        next = attachment.next;
        if let AttachmentKind::Dose { drug, age_s } = &mut attachment.kind {
            *age_s += seconds;
            worn_off |= *age_s >= settings.drugs[drug].duration_s;
        }
    }
    worn_off
        && state.remove_attachments(root, |kind| {
            matches!(kind, AttachmentKind::Dose { drug, age_s } if *age_s >= settings.drugs[drug].duration_s)
        })
}

/// The strength of each dose of one drug on the root of a body.
fn strengths(state: &State, root: u32, name: &Name, drug: &Drug) -> impl Iterator<Item = f64> {
    state.attachments_on(root).filter_map(move |(_, kind)| match kind {
        AttachmentKind::Dose { drug: given, age_s } if given == name => Some(drug.strength(*age_s)),
        _ => None,
    })
}

pub(crate) fn of(state: &State, settings: &Settings, root: u32) -> Dosing {
    let mut all = Dosing::NONE;
    let sum = &mut all.factors;
    for (name, drug) in &settings.drugs {
        let mut doses = strengths(state, root, name, drug).peekable();
        if doses.peek().is_none() {
            continue;
        }
        let blockers = settings.drugs.iter().filter(|(_, other)| other.blocks.contains(name));
        let blocking = blockers.flat_map(|(name, other)| strengths(state, root, name, other));
        let (unblocked, mut total) = (blocking.fold(1.0, |left, each| left * (1.0 - each)), 0.0);
        for strength in doses.map(|strength| strength * unblocked) {
            sum.pain *= 1.0 - drug.pain_relief * strength;
            total += strength;
        }
        sum.pulse += drug.pulse * total;
        sum.pressure += drug.pressure * total;
        sum.breathing += drug.breathing * total;
        sum.clotting += drug.clotting * total;
        all.sedation += drug.sedation * total;
        all.antibiotic += drug.antibiotic * total;
        if drug.safe_doses > 0.0 {
            all.excess += math::max(total / drug.safe_doses - 1.0, 0.0);
        }
        all.is_brief |= drug.duration_s < BRIEF_S;
    }
    let snap = |factor: f64| if factor < 1e-6 { 0.0 } else { factor };
    for factor in [&mut sum.pain, &mut sum.pulse, &mut sum.breathing, &mut sum.clotting] {
        *factor = snap(*factor);
    }
    sum.pressure = sum.pressure.clamp(0.1, 3.0);
    Dosing { sedation: math::min(snap(all.sedation), 1.0), ..all }
}

/// Whether a tourniquet lies between a part and the root.
pub(crate) fn is_held_back(state: &State, part: u32) -> bool {
    state.ancestors(part).any(|each| state.parts[each].tourniquet)
}

/// Moves to the root each dose that no tourniquet holds back any more.
pub(crate) fn carry_to_root(state: &mut State, root: u32) {
    let mut next = state.next_in(root, root);
    while let Some(part) = next {
        if !is_held_back(state, part) {
            state.move_attachments(part, root, |kind| kind.drug().is_some());
        }
        next = state.next_in(root, part);
    }
}

/// `exposure` is the excess of the drugs, times the seconds for which they have had it.
pub(super) fn poison_hearts(state: &mut State, body: u32, exposure: f64) {
    let root = state.bodies[body].root;
    let mut next = root;
    while let Some((slot, root)) = next.zip(root) {
        let part = &mut state.parts[slot];
        let kind = state.anatomies.kind(part.kind);
        let layer = Layer::ALL.iter().find(|layer| kind.factor(**layer, DamageType::Toxic) > 0.0);
        if let Some(&layer) = layer.filter(|_| kind.is_heart()) {
            let amount = kind.destroyed_at * math::min(exposure * POISON_PER_S, 1.0) as f32;
            kind.inflict(&mut part.damage, Harm::new(layer, DamageType::Toxic, amount));
        }
        next = state.next_in(root, slot);
    }
}
