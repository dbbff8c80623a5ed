//! Dealing what a [`Trace`] found: each thing takes damage by the energy that was lost in it.

use arrayvec::ArrayVec;
use woundline_core::{math, random::Random};

use super::{
    aim, armour,
    passage::{Crossing, Inner, Passage, Trace, effect_on},
    record,
};
use crate::{
    anatomy::{MAX_HARMS, PartKind, SolidKind, WoundRules},
    injury::{
        blame::{self, Cause},
        damage::{self, Marks},
        merging::MAX_WOUND_SIZE,
        opening::{self, NewWound},
    },
    state::{Site, State},
    values::{Blow, BlowKind, BodyEvent, DamageType, Event, Harm, Layer, StepKind, WoundKind},
};

/// The share of what armour stops that it passes on as a bruise.
const BRUISE_SHARE: f32 = 0.35;

/// Viscera bleed this share as much from a blunt blow as from one that tears them.
const BLUNT_ON_VISCERA: f32 = 0.12;

/// The size of the leak of air that each point of damage to a lung makes.
const LEAK_PER_POINT: f32 = 2.5;

/// A bite has two lists of harms, and any blow may add a burn and two harms to bone.
type Harms = ArrayVec<Harm, { 4 * MAX_HARMS + 1 }>;

pub(crate) fn deal(
    state: &mut State,
    events: &mut Vec<Event>,
    blow: &Blow,
    trace: &Trace,
    random: Random,
) {
    let first = trace.passages[0].part.index();
    if blow.points() == 0.0 {
        return;
    }
    let cause = blame::begin_attack(state, first, blow.source);
    if blow.kind.leaves_track() {
        let (part, track) = (state.part_ref(first), trace.track.clone());
        events.push(state.event(BodyEvent::Track { part, track, source: blow.source }));
        record::remember(state, blow, trace, cause.packed);
    }
    let mut landing = Landing { state, events, blow, trace, cause, random };
    (0..trace.passages.len()).for_each(|index| landing.in_part(index));
}

struct Landing<'a> {
    state: &'a mut State,
    events: &'a mut Vec<Event>,
    blow: &'a Blow,
    trace: &'a Trace,
    cause: Cause,
    random: Random,
}

impl Landing<'_> {
    /// Each step checks that its part is still there, since the one before may have destroyed it.
    fn in_part(&mut self, index: usize) {
        let (blow, trace) = (self.blow, self.trace);
        let passage = &trace.passages[index];
        let crossings = trace.crossings.iter().filter(|each| each.passage == index);
        let Some(part) = self.state.parts.resolve(passage.part.0) else { return };
        armour::wear_down(self.state, self.events, part, passage.absorbed);

        let (kind, mut harms) = (self.state.kind(part), Harms::new());
        let (mut flesh, mut bone) = (passage.points, 0.0);
        for crossing in crossings.clone() {
            match crossing.inner {
                Inner::Structure(index) if kind.solid.structures[index].is_bone() => {
                    bone += crossing.points
                }
                Inner::Structure(_) => flesh += crossing.points,
                Inner::Organ(_) => {}
            }
        }
        let breaks_bone =
            blow.breaks_bone && index == 0 && !(passage.is_kept_out || trace.is_deflected);
        if passage.is_kept_out {
            let stopped = if blow.kind == BlowKind::Debris { 0.0 } else { passage.absorbed };
            add_harms(
                &mut harms,
                &kind.wounds,
                BlowKind::Club,
                flesh + stopped * BRUISE_SHARE,
                0.0,
            );
        } else {
            let exposure =
                if blow.kind == BlowKind::Blast { exposure(kind, blow, trace) } else { 1.0 };
            add_harms(&mut harms, &kind.wounds, blow.kind, flesh * exposure, blow.heat);
            harms.push(harm_to_bone(blow.kind, bone));
            harms.extend(kind.wounds.broken_bone.iter().copied().filter(|_| breaks_bone));
        }
        let has_artery =
            kind.wounds.tracks && kind.solid.of_kind(SolidKind::Artery).next().is_some();
        let artery_chance = kind.wounds.artery_chance * flesh;
        let marks = Marks {
            site: if blow.kind == BlowKind::Blast {
                Site::Unknown
            } else {
                Site::Entry(passage.ends[0].into())
            },
            exit: (passage.is_through && blow.kind.is_missile()).then(|| passage.ends[1].into()),
            spares_artery: has_artery && blow.kind.leaves_track(),
        };
        damage::deal(self.state, self.events, part, &harms, &self.cause, marks);

        crossings.clone().for_each(|crossing| self.in_crossing(passage, crossing));
        if passage.is_kept_out || self.state.parts.resolve(passage.part.0).is_none() {
            return;
        }
        let site = Site::Inside(passage.ends[1].into());
        let opens_artery =
            blow.kind.is_missile() && !has_artery && self.random.chance(artery_chance);
        for (happens, kind) in
            [(opens_artery, WoundKind::Arterial), (breaks_bone, WoundKind::Fracture)]
        {
            if happens {
                self.open(part, NewWound { site, ..NewWound::of(kind) });
            }
        }
        if trace.lodges && index + 1 == trace.passages.len() {
            let holder = crossings.filter_map(|each| self.organ_holding(each, passage)).next_back();
            self.open(
                holder.unwrap_or(part),
                NewWound { site, ..NewWound::of(WoundKind::Embedded) },
            );
        }
    }

    /// The organ of a crossing, if it is still there and the blow stopped in it.
    fn organ_holding(&self, crossing: &Crossing, passage: &Passage) -> Option<u32> {
        let Inner::Organ(organ) = crossing.inner else { return None };
        let organ = self.state.parts.resolve(organ.0)?;
        let is_inside = self.state.kind(organ).solid.shape.gauge(passage.ends[1]) <= 1.0;
        (is_inside || !self.is_traced(organ, passage)).then_some(organ)
    }

    fn is_traced(&self, organ: u32, passage: &Passage) -> bool {
        let host = passage.part.index();
        self.state.kind(host).wounds.tracks && aim::is_in_place(self.state, organ, host)
    }

    fn in_crossing(&mut self, passage: &Passage, &Crossing { inner, at, points, .. }: &Crossing) {
        let (blow, site) = (self.blow, Site::Inside(at.into()));
        let Some(part) = self.state.parts.resolve(passage.part.0) else { return };
        match inner {
            Inner::Organ(organ) => {
                let Some(organ) = self.state.parts.resolve(organ.0) else { return };
                let (kind, mut harms) = (self.state.kind(organ), Harms::new());
                let is_torn = blow.kind.leaves_track()
                    && !blow.kind.is_blunt()
                    && self.is_traced(organ, passage);
                let factor = match blow.kind {
                    BlowKind::Blast => nearness(&kind.wounds, blow),
                    _ if is_torn => kind.solid.sensitivity,
                    blow if blow.is_blunt() && kind.brain => {
                        kind.wounds.blunt_on_brain.unwrap_or(1.0)
                    }
                    _ => 1.0,
                };
                add_harms(
                    &mut harms,
                    &kind.wounds,
                    blow.kind,
                    points * factor,
                    blow.heat / math::max(factor, 1.0),
                );
                let site = if blow.kind == BlowKind::Blast { Site::Unknown } else { site };
                damage::deal(
                    self.state,
                    self.events,
                    organ,
                    &harms,
                    &self.cause,
                    Marks { site, ..Marks::default() },
                );
                if blow.kind.leaves_track() && !blow.kind.is_blunt() {
                    self.puncture_lung(organ, points * factor, site);
                }
            }
            Inner::Structure(index) => {
                let structure = &self.state.kind(part).solid.structures[index];
                let wound =
                    |kind| NewWound { site, structure: Some(structure.name), ..NewWound::of(kind) };
                let wound = match effect_on(structure, blow.kind, points) {
                    StepKind::Cut => wound(WoundKind::Spinal),
                    StepKind::Broke => {
                        NewWound { size: structure.fracture_size, ..wound(WoundKind::Fracture) }
                    }
                    StepKind::Opened => {
                        NewWound { deep: structure.deep, ..wound(WoundKind::Arterial) }
                    }
                    _ if structure.kind == SolidKind::Viscera => {
                        let torn =
                            if blow.kind.is_blunt() { points * BLUNT_ON_VISCERA } else { points };
                        let bleed_rate = Some(f64::from(torn * structure.ml_per_min));
                        let size = Some(math::min(points, MAX_WOUND_SIZE));
                        NewWound { size, bleed_rate, deep: true, ..wound(WoundKind::Internal) }
                    }
                    _ => return,
                };
                self.open(part, wound);
            }
        }
    }

    /// Does nothing to any other organ, or to a lung that the blow has destroyed.
    fn puncture_lung(&mut self, organ: u32, points: f32, site: Site) {
        let is_lung = self.state.parts.get(organ).is_some() && self.state.kind(organ).is_lung();
        let Some(figures) = is_lung.then(|| self.state.physiology_of(organ)).flatten() else {
            return;
        };
        // No hole lets in air faster than the breath draws it.
        let leak = figures.wound(WoundKind::Pneumothorax);
        let size = math::min(points * LEAK_PER_POINT, leak.size as f32);
        if f64::from(size) >= leak.least_size {
            let size = Some(size);
            self.open(organ, NewWound { size, site, ..NewWound::of(WoundKind::Pneumothorax) });
        }
    }

    fn open(&mut self, part: u32, wound: NewWound) {
        opening::open(self.state, self.events, part, wound, &self.cause);
    }
}

fn add_harms(harms: &mut Harms, rules: &WoundRules, blow: BlowKind, points: f32, heat: f32) {
    use DamageType::{Crush, Puncture, Slash};
    let mut add = |list: &[Harm], points: f32, in_place_of_puncture: DamageType| {
        let points = math::min(points, 1e6);
        harms.extend(list.iter().filter(|_| points > 0.0).map(|harm| {
            let kind = if harm.kind == Puncture { in_place_of_puncture } else { harm.kind };
            Harm::new(harm.layer, kind, harm.amount * points)
        }));
    };
    match blow {
        BlowKind::Bullet | BlowKind::Fragment => add(&rules.shard, points, Puncture),
        BlowKind::Blade => add(&rules.shard, points, Slash),
        BlowKind::Club | BlowKind::Fall => add(&rules.shard, points, Crush),
        BlowKind::Bite => {
            [Puncture, Crush].into_iter().for_each(|kind| add(&rules.shard, points / 2.0, kind))
        }
        BlowKind::Blast => add(&rules.blast, points, Puncture),
        BlowKind::Debris => add(&rules.debris, points, Puncture),
    }
    add(&rules.burn, points * heat, Puncture);
}

/// A blade takes a limb off in a few blows, and a club hardly ever.
fn harm_to_bone(blow: BlowKind, points: f32) -> Harm {
    let (kind, factor) = match blow {
        BlowKind::Blade => (DamageType::Slash, 1.75),
        BlowKind::Bullet | BlowKind::Fragment => (DamageType::Puncture, 1.0),
        _ => (DamageType::Crush, 0.4),
    };
    Harm::new(Layer::Bone, kind, points * factor)
}

/// The factor on a blast for one part: by the area that it shows, and by its nearness.
fn exposure(kind: &PartKind, blow: &Blow, trace: &Trace) -> f32 {
    let area = |whole_m2: f32| kind.solid.shape.area(trace.track.direction.into()) / whole_m2;
    kind.wounds.blast_area_m2.map_or(1.0, area) * nearness(&kind.wounds, blow)
}

/// Close to a charge, its pressure rises far more steeply than an explosion's falloff says.
fn nearness(rules: &WoundRules, blow: &Blow) -> f32 {
    let Some(distance_m) = blow.distance_m.filter(|_| rules.blast_contact_m > 0.0) else {
        return 1.0;
    };
    let far = math::min(distance_m / rules.blast_contact_m, 1e3);
    1.0 + rules.blast_contact / ((1.0 + far * far) * (1.0 + far * far))
}
