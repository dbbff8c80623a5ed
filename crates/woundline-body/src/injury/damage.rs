//! Dealing harms to one part, and the wounds that follow from them.

use woundline_core::{Result, math, source::Source};

use super::{
    blame::{self, Cause},
    loss::{LossKind, PendingLoss},
    merging::MAX_WOUND_SIZE,
    opening::{self, NewWound},
    stunning,
};
use crate::{
    anatomy::PartKind,
    state::{Site, State},
    values::{BodyEvent, DamageType, DeathCause, Event, Harm, Layer, WoundKind},
};

/// The wounds whose size is the damage that made them, in the order in which they are opened.
const SIZED_WOUNDS: [WoundKind; 4] =
    [WoundKind::Cut, WoundKind::Puncture, WoundKind::Internal, WoundKind::Burn];

/// A harm below this size widens the same attacker's wound in place of opening another.
const SMALL: f32 = 2.0;

/// Of a missile's wounds in a part that it comes out of, the exit wound is this share.
const EXIT_SHARE: f32 = 0.6;

/// What some harms add up to, after susceptibility.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sizes {
    /// In the order of [`SIZED_WOUNDS`].
    wounds: [f32; SIZED_WOUNDS.len()],
    sharp_on_vessels: f32,
    on_bone: f32,
    blunt: f32,
    shock: f32,
    all: f32,
}

impl Sizes {
    #[inline]
    pub(crate) fn add(&mut self, kind: &PartKind, harm: Harm) {
        let size = math::snap(harm.amount * kind.factor(harm.layer, harm.kind));
        let is_sharp = matches!(harm.kind, DamageType::Slash | DamageType::Puncture);
        let is_blunt = matches!(harm.kind, DamageType::Crush | DamageType::Pressure);
        self.all += size;
        self.blunt += if is_blunt { size } else { 0.0 };
        self.shock += if harm.kind == DamageType::Shock { size } else { 0.0 };
        if harm.layer == Layer::Bone {
            self.on_bone += if is_sharp || is_blunt { size } else { 0.0 };
        } else if let Some(index) = sized_wound(harm.kind, kind.organ) {
            self.wounds[index] += size;
        }
        if harm.layer == Layer::Circulatory && is_sharp {
            self.sharp_on_vessels += size;
        }
    }

    pub(crate) fn is_none(&self) -> bool {
        self.all == 0.0
    }
}

/// An index into [`SIZED_WOUNDS`].
fn sized_wound(damage: DamageType, in_organ: bool) -> Option<usize> {
    match damage {
        DamageType::Slash if !in_organ => Some(0),
        DamageType::Puncture if !in_organ => Some(1),
        DamageType::Slash | DamageType::Puncture | DamageType::Crush | DamageType::Pressure => {
            Some(2)
        }
        DamageType::Heat | DamageType::Cold | DamageType::Shock | DamageType::Acid => Some(3),
        DamageType::Rad | DamageType::Toxic | DamageType::Oxy => None,
    }
}

/// What a track knows of the wounds that its harms will open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub(crate) site: Site,
    /// Where a missile came out.
    pub(crate) exit: Option<[f32; 3]>,
    /// The part's artery has a place, so only crossing that opens it.
    pub(crate) spares_artery: bool,
}

/// Returns the damage taken after susceptibility.
pub(crate) fn hurt(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    harms: &[Harm],
    source: Source,
) -> Result<f32> {
    harms.iter().try_for_each(|harm| harm.check())?;
    let mut sizes = Sizes::default();
    harms.iter().for_each(|harm| sizes.add(state.kind(part), *harm));
    if sizes.is_none() {
        return Ok(0.0);
    }
    let cause = blame::begin_attack(state, part, source);
    Ok(deal(state, events, part, harms, &cause, Marks::default()))
}

/// As [`hurt`], for harms that are in range. The part may be gone afterwards.
pub(crate) fn deal(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    harms: &[Harm],
    cause: &Cause,
    marks: Marks,
) -> f32 {
    let kind = state.anatomies.kind(state.parts[part].kind);
    let damage = &mut state.parts[part].damage;
    let (bone_before, mut sizes, mut taken) = (damage.on(Layer::Bone), Sizes::default(), 0.0);
    for harm in harms.iter().filter(|harm| harm.amount > 0.0 && kind.has(harm.layer)) {
        sizes.add(kind, *harm);
        taken += kind.inflict(damage, *harm);
    }
    if sizes.is_none() {
        return 0.0;
    }
    let lost = LossKind::of(kind, damage, bone_before);
    state.wake(part);
    let (part_ref, source) = (state.part_ref(part), cause.source);
    events.push(state.event(BodyEvent::Wounded { part: part_ref, damage: taken, source }));
    open_wounds(state, events, part, &sizes, cause, marks, lost.is_some());
    if sizes.blunt + sizes.shock > 0.0 {
        stunning::stun(state, part, sizes.blunt, sizes.shock, cause);
    }
    if let Some(kind) = lost {
        let loss = PendingLoss { part: part_ref.id, kind, cause: DeathCause::Trauma };
        loss.apply(state, events, Some(source));
    }
    taken
}

pub(crate) fn heal(state: &mut State, part: u32, harm: Harm) -> Result<()> {
    harm.check()?;
    state.parts[part].damage.change(harm.layer, harm.kind, -harm.amount);
    state.wake(part);
    Ok(())
}

/// Opens the wounds of one tick of an effect, whose damage has been dealt.
pub(crate) fn add_up(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    sizes: &Sizes,
    cause: &Cause,
) {
    for (index, size) in sizes.wounds.into_iter().enumerate().filter(|(_, size)| *size > 0.0) {
        add_small(state, events, part, index, size, cause);
    }
}

/// The wounds of harms whose damage has been dealt.
fn open_wounds(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    sizes: &Sizes,
    cause: &Cause,
    marks: Marks,
    is_lost: bool,
) {
    let (Some(figures), kind) = (state.physiology_of(part), state.kind(part)) else { return };
    let exceeds = |amount: f32, layer: Layer, share: f64| {
        amount > 0.0 && amount >= share as f32 * kind.capacity[layer as usize]
    };
    let bone_damage = state.parts[part].damage.on(Layer::Bone);
    let fractures =
        sizes.on_bone > 0.0 && exceeds(bone_damage, Layer::Bone, figures.tissue.fracture_at);
    let opens_artery = !marks.spares_artery
        && exceeds(sizes.sharp_on_vessels, Layer::Circulatory, figures.tissue.artery_at);
    let least = SIZED_WOUNDS.map(|wound| figures.wound(wound).least_size as f32);

    // A part that is about to be lost gets its wounds only to record the blame.
    let wound =
        |kind, size, site| NewWound { size, site, is_silent: is_lost, ..NewWound::of(kind) };
    for (index, size) in sizes.wounds.into_iter().enumerate().filter(|(_, size)| *size > 0.0) {
        let (kind, mut size) = (SIZED_WOUNDS[index], math::min(size, MAX_WOUND_SIZE));
        let is_small = size < least[index] || (size < SMALL && marks.site == Site::Unknown);
        if is_small && !is_lost {
            add_small(state, events, part, index, size, cause);
            continue;
        }
        let exit =
            marks.exit.filter(|_| kind == WoundKind::Puncture).map(|at| (at, size * EXIT_SHARE));
        size -= exit.map_or(0.0, |(_, size)| size);
        opening::open(state, events, part, wound(kind, Some(size), marks.site), cause);
        if let Some((at, size)) = exit {
            opening::open(state, events, part, wound(kind, Some(size), Site::Exit(at)), cause);
        }
    }
    let inside = marks.site.point().map_or(Site::Unknown, Site::Inside);
    for (happens, kind) in [(opens_artery, WoundKind::Arterial), (fractures, WoundKind::Fracture)] {
        if happens {
            opening::open(state, events, part, wound(kind, None, inside), cause);
        }
    }
}

/// Small harms add up. One widens the wound that its attacker has made there. Until there is one,
/// the part's damage is the tally: a wound opens once enough of it is not accounted for.
fn add_small(
    state: &mut State,
    events: &mut Vec<Event>,
    part: u32,
    index: usize,
    size: f32,
    cause: &Cause,
) {
    let (wound, organ) = (SIZED_WOUNDS[index], state.kind(part).organ);
    let Some(least) = state.physiology_of(part).map(|each| each.wound(wound).least_size) else {
        return;
    };
    if opening::widen(state, part, wound, size, cause) {
        return;
    }
    let held = state.parts[part].damage.pairs();
    let tally = held
        .filter(|harm| harm.layer != Layer::Bone && sized_wound(harm.kind, organ) == Some(index));
    let known = state.wounds_on(part).filter(|(_, old)| old.kind == wound).map(|(_, old)| old.size);
    let unexplained = tally.map(|harm| harm.amount).sum::<f32>() - known.sum::<f32>();
    // More than one harm past the threshold is older damage, whose wounds have healed or were never made.
    let size = unexplained.clamp(size, size + least as f32);
    if f64::from(size) >= least {
        let wound = NewWound { size: Some(math::min(size, MAX_WOUND_SIZE)), ..NewWound::of(wound) };
        opening::open(state, events, part, wound, cause);
    }
}
