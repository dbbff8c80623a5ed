//! Following a blow's line through armour, tissue, bone and organs. It changes nothing.

use arrayvec::ArrayVec;
use woundline_core::{
    math::{self, Vec3},
    penetration::JOULES_PER_POINT,
    random::Random,
    solid::{Line, Shape},
};

use super::{
    aim::{self, Course, Target},
    armour,
    energy::Energy,
    passage::{Crossing, Inner, MAX_CROSSINGS, Passage, Trace},
    posing::{Posing, parts_ahead},
};
use crate::{
    anatomy::{SolidKind, Structure},
    settings::Settings,
    state::State,
    values::{Blow, BlowKind},
};

/// Only a missile crosses more air than this between two parts.
const MAX_GAP_M: f32 = 0.03;

/// A hollow bone, such as a skull, bends under a blunt blow, and so resists it by only this share.
const BLUNT_ON_SHELL: f32 = 0.3;

/// A missile that stops less deep than this falls out again, unless its class says that it embeds.
const SKIN_M: f32 = 0.015;

/// The stretch of the line inside an organ, a structure, or one wall of a shell.
#[derive(Clone, Copy)]
struct Span {
    from: f32,
    to: f32,
    resistance: f32,
    inner: Inner,
}

/// One blow on its way.
struct Tracer<'a> {
    state: &'a State,
    settings: &'a Settings,
    blow: &'a Blow,
    energy: Energy,
    random: Random,
    trace: &'a mut Trace,
}

/// Fills a new `trace`, which is too large to return cheaply.
pub(crate) fn follow(
    (state, settings): (&State, &Settings),
    blow: &Blow,
    Course { part, line, target }: Course,
    posing: &impl Posing,
    random: Random,
    trace: &mut Trace,
) {
    let chord = state.kind(part).solid.shape.chord(&line).unwrap_or_default();
    (trace.track.entry, trace.track.direction) = (line.at(chord[0]).into(), line.direction.into());
    let mut tracer = Tracer { state, settings, blow, energy: Energy::of(blow), random, trace };

    let mut reached = chord[1];
    if tracer.pass(part, &line, chord, target) && state.kind(part).solid.placed {
        for (next, line, [from, to]) in parts_ahead(state, part, line, reached, posing) {
            let is_too_far = !blow.kind.is_missile() && from > reached + MAX_GAP_M;
            if to <= reached {
                continue;
            }
            if is_too_far || !tracer.pass(next, &line, [math::max(from, reached), to], Target::Part)
            {
                break;
            }
            reached = to;
        }
    }
    let Tracer { energy, trace, .. } = tracer;
    if blow.kind == BlowKind::Fall {
        // The ground cannot glance off, so the part that lands takes all that is left.
        trace.passages[0].points += energy.joules / JOULES_PER_POINT;
        trace.track.energy_j += energy.joules;
    } else if energy.joules > 0.0 && blow.kind.is_missile() {
        (trace.track.exit, trace.track.exit_energy_j) = (true, energy.joules);
        trace.track.exit_speed_mps = energy.speed_mps();
    }
}

impl Tracer<'_> {
    /// Takes the blow through one part, and returns whether it goes on.
    fn pass(&mut self, part: u32, line: &Line, [from, to]: [f32; 2], target: Target) -> bool {
        let (state, entry) = (self.state, line.at(from));
        let kind = state.kind(part);
        let mut passage = Passage {
            part: state.part_id(part),
            ends: [entry; 2],
            points: 0.0,
            absorbed: self.meet_armour(part, [entry, line.direction]) / JOULES_PER_POINT,
            is_kept_out: false,
            is_through: false,
        };
        let before = self.energy.joules;
        self.trace.track.absorbed += passage.absorbed;

        let follows_line = kind.wounds.tracks && self.blow.kind.leaves_track();
        let is_stopped = self.trace.track.stopped_by.is_some();
        if is_stopped || (follows_line && !self.energy.pierces_skin()) {
            (passage.is_kept_out, self.energy.joules) = (true, 0.0);
            passage.points = before / JOULES_PER_POINT;
        } else if follows_line {
            let spans = self.spans(part, line, [from, to], target);
            let (flesh_j, stop) = self.cross(&spans, line, [from, to], kind.solid.resistance);
            (passage.points, passage.ends[1]) = (flesh_j / JOULES_PER_POINT, line.at(stop));
            passage.is_through = self.energy.joules > 0.0;
            self.trace.track.length_m += stop - from;
        } else {
            (passage.points, self.energy.joules) = (before / JOULES_PER_POINT, 0.0);
        }
        let spent_j = before - self.energy.joules;
        self.trace.track.energy_j += spent_j;
        if !passage.is_kept_out {
            self.reach_organs(part, entry, spent_j / JOULES_PER_POINT, target);
            let is_deep = follows_line && self.trace.track.length_m > SKIN_M;
            let stays = is_deep || (self.blow.embeds && !self.trace.is_deflected);
            let can_stay = self.blow.kind.is_missile() || self.blow.kind == BlowKind::Debris;
            self.trace.lodges = can_stay && !passage.is_through && stays && spent_j > 0.0;
        }
        let Trace { track, crossings, passages, .. } = self.trace;
        track.path.push(state.name(part));
        for crossing in crossings.iter().filter(|each| each.passage == passages.len()) {
            track.path.push(match crossing.inner {
                Inner::Organ(organ) => state.name(organ.index()),
                Inner::Structure(index) => &kind.solid.structures[index].name,
            });
        }
        passages.push(passage);
        passage.is_through
    }

    /// Returns the energy that the part's armour takes.
    fn meet_armour(&mut self, part: u32, contact: [Vec3; 2]) -> f32 {
        let Some(worn) = self.state.armour_on(part) else { return 0.0 };
        let (kind, shape) =
            (&self.settings.armour.0[&worn.kind], &self.state.kind(part).solid.shape);
        let absorbed_j =
            armour::absorbed_j(kind, (self.blow.kind, self.energy.joules), shape, contact);
        self.energy.joules -= absorbed_j;
        if absorbed_j > 0.0 && self.energy.joules == 0.0 {
            self.trace.track.stopped_by = Some(worn.kind);
        }
        self.trace.is_deflected |=
            kind.stops_j.is_none() && !self.random.chance(1.0 / kind.divisor());
        absorbed_j
    }

    /// What the line crosses inside a part, in order of entry.
    fn spans(
        &self,
        part: u32,
        line: &Line,
        [from, to]: [f32; 2],
        target: Target,
    ) -> ArrayVec<Span, MAX_CROSSINGS> {
        let (state, mut spans) = (self.state, ArrayVec::new());
        let edge_m = self.blow.width_m / 2.0;
        let torn_m = edge_m + self.energy.cavity_m();
        let tumble = (self.energy.tumbles_in_m)
            .map(|depth_m| (from + depth_m, edge_m + self.energy.tumbled().cavity_m()));
        // Past the point where it tumbles, it tears a wider way.
        let torn_chord = |shape: &Shape| {
            Self::chord(shape, line, torn_m).or_else(|| {
                let (at, wider_m) = tumble?;
                Self::chord(shape, line, wider_m).map(|[near, far]| [math::max(near, at), far])
            })
        };
        let mut add = |chord: [f32; 2], resistance: f32, inner: Inner| {
            let span = Span {
                from: math::max(chord[0], from),
                to: math::min(chord[1], to),
                resistance,
                inner,
            };
            if span.from < span.to {
                _ = spans.try_insert(
                    spans.partition_point(|other: &Span| other.from <= span.from),
                    span,
                );
            }
        };
        for organ in state.organs(part) {
            let solid = &state.kind(organ).solid;
            if let Some(chord) =
                torn_chord(&solid.shape).filter(|_| aim::is_in_place(state, organ, part))
            {
                add(chord, solid.resistance, Inner::Organ(state.part_id(organ)));
            }
        }
        for (index, structure) in state.kind(part).solid.structures.iter().enumerate() {
            // A blunt blow bursts no artery.
            let is_spared = self.blow.kind.is_blunt() && structure.kind == SolidKind::Artery;
            let chord = if structure.is_bone() {
                Self::chord(&structure.shape, line, edge_m)
            } else {
                torn_chord(&structure.shape)
            };
            let Some([near, far]) = chord.filter(|_| !is_spared) else { continue };
            let walls = match structure.shell_m.filter(|shell_m| far - near > 2.0 * shell_m) {
                Some(shell_m) => [Some([near, near + shell_m]), Some([far - shell_m, far])],
                None => [Some([near, far]), None],
            };
            let bends = self.blow.kind.is_blunt() && structure.shell_m.is_some();
            let resistance = structure.resistance * if bends { BLUNT_ON_SHELL } else { 1.0 };
            for wall in walls.into_iter().flatten() {
                if target == Target::Structure(index)
                    || self.meets_slat(structure, line.at(wall[0]).y)
                {
                    add(wall, resistance, Inner::Structure(index));
                }
            }
        }
        spans
    }

    /// A blow meets what is within `margin` of its line, but crosses no more of it than is there.
    #[inline]
    fn chord(shape: &Shape, line: &Line, margin: f32) -> Option<[f32; 2]> {
        if shape.is_clear_of(line, margin) {
            return None;
        }
        let [near, far] = shape.grown(margin).chord(line)?;
        let thickness = (shape.radii * line.direction).length();
        let trim = math::min(margin, (far - near) / 2.0 * margin / (thickness + margin));
        Some([near + trim, far - trim])
    }

    fn meets_slat(&self, structure: &Structure, height_m: f32) -> bool {
        structure.slats_m.is_none_or(|slat_m| {
            let place = height_m / slat_m / 2.0;
            let past_slat_m = (place - math::floor(place) as f32) * 2.0 * slat_m;
            // A blade is turned flat by the gap, so its width does not count.
            past_slat_m < slat_m || (self.blow.kind.is_blunt() && self.blow.width_m > slat_m)
        })
    }

    /// Spends the blow along a chord. Where spans overlap, the one that was entered last takes the
    /// energy. Returns the energy lost outside organs and bones, and where the blow ended.
    fn cross(
        &mut self,
        spans: &[Span],
        line: &Line,
        [from, to]: [f32; 2],
        flesh: f32,
    ) -> (f32, f32) {
        let (mut at, mut flesh_j) = (from, 0.0);
        while at < to && self.energy.joules > 0.0 {
            let entered = spans.partition_point(|span| span.from <= at);
            let inside = spans[..entered].iter().rfind(|span| at < span.to);
            let next_entry = spans.get(entered).map_or(to, |span| span.from);
            let until = math::min(next_entry, inside.map_or(to, |span| span.to));
            let (lost_j, gone) =
                self.energy.advance(until - at, inside.map_or(flesh, |span| span.resistance));
            match inside {
                Some(span) => self.note(span.inner, line.at(at), lost_j / JOULES_PER_POINT),
                None => flesh_j += lost_j,
            }
            at = if self.energy.joules > 0.0 { until } else { at + gone };
        }
        (flesh_j, at)
    }

    /// An organ without a place is met by chance, and takes as much as its part did. A blast
    /// reaches every organ.
    fn reach_organs(&mut self, part: u32, entry: Vec3, points: f32, target: Target) {
        let (state, kind) = (self.state, self.blow.kind);
        let follows_line = state.kind(part).wounds.tracks;
        let mut draw = None;
        for organ in state.organs(part) {
            let (solid, inner) = (&state.kind(organ).solid, Inner::Organ(state.part_id(organ)));
            if kind == BlowKind::Blast {
                self.note(inner, entry, points * solid.blast);
            } else if kind.leaves_track() && !(follows_line && aim::is_in_place(state, organ, part))
            {
                let draw = draw.get_or_insert_with(|| self.random.unit());
                let is_drawn = (0.0..solid.reach).contains(draw) && target == Target::Part;
                *draw -= solid.reach;
                if is_drawn || target == Target::Organ(organ) {
                    self.note(inner, entry, points);
                }
            }
        }
    }

    fn note(&mut self, inner: Inner, at: Vec3, points: f32) {
        let (passage, trace) = (self.trace.passages.len(), &mut self.trace);
        let mut own = trace.crossings.iter_mut().rev().take_while(|each| each.passage == passage);
        if let Some(known) = own.find(|each| each.inner == inner) {
            known.points += points;
        } else if points > 0.0 {
            _ = trace.crossings.try_push(Crossing { passage, inner, at, points });
        }
    }
}
