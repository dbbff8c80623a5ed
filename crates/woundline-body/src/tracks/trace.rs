//! Following a blow's line through armour, tissue, bone and organs. It changes nothing.

use arrayvec::ArrayVec;
use woundline_core::{
    math::{self, Vec3},
    random::Random,
    solid::{Line, Shape},
};

use super::{
    aim::{self, Course, Target},
    armour,
    energy::Energy,
};
use crate::{
    anatomy::{MAX_STRUCTURES, SolidKind, Structure},
    settings::Settings,
    state::State,
    values::{Blow, BlowKind, JOULES_PER_POINT, PartId, Path, Track},
};

/// The most parts along one track. A blow that would cross more comes out after these.
const MAX_PASSAGES: usize = 8;

/// The most organs and structures along one track. Any more count as flesh.
const MAX_CROSSINGS: usize = MAX_STRUCTURES + 8;

/// Only a missile crosses more air than this between two parts.
const MAX_GAP_M: f32 = 0.03;

/// A missile that stops less deep than this falls out again, unless its class says that it embeds.
const SKIN_M: f32 = 0.015;

/// How the parts of a body lie. A world knows that, and bodies alone stand at rest.
pub trait Posing {
    /// A line in a part's frame, in a frame that all the parts share.
    fn to_shared(&self, part: PartId, line: Line) -> Line;
    /// The reverse.
    fn to_part(&self, part: PartId, line: Line) -> Line;
}

pub(crate) struct AtRest;

impl Posing for AtRest {
    fn to_shared(&self, _: PartId, line: Line) -> Line {
        line
    }

    fn to_part(&self, _: PartId, line: Line) -> Line {
        line
    }
}

/// A blow's way through one part.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) part: PartId,
    /// Where it went in, and where it came out or stopped, in the part's frame.
    pub(super) ends: [Vec3; 2],
    /// The points that it spent in the part, apart from its organs and bones.
    pub(super) points: f32,
    /// The points that the part's armour took.
    pub(super) absorbed: f32,
    /// Armour or skin kept it out, so it only bruises.
    pub(super) is_kept_out: bool,
    /// It went on through the far side.
    pub(super) is_through: bool,
}

/// A blow's way through an organ or a structure.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// An index into the passages.
    pub(super) passage: usize,
    pub(super) inner: Inner,
    /// Where it went in.
    pub(super) at: Vec3,
    pub(super) points: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inner {
    Organ(PartId),
    /// An index into the part's structures.
    Structure(usize),
}

/// All that a blow would meet.
pub(crate) struct Trace {
    pub(super) passages: ArrayVec<Passage, MAX_PASSAGES>,
    /// In order, and each thing once.
    pub(super) crossings: ArrayVec<Crossing, MAX_CROSSINGS>,
    /// It stays where it stopped.
    pub(super) lodges: bool,
    /// Armour with a divisor let its damage through, but not the shard itself.
    pub(super) is_deflected: bool,
    pub(crate) track: Track,
}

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

impl Trace {
    #[inline]
    pub(crate) fn new() -> Self {
        let track = Track {
            path: Path::default(),
            entry: [0.0; 3],
            direction: [0.0; 3],
            length_m: 0.0,
            energy_j: 0.0,
            exit: false,
            exit_energy_j: 0.0,
            exit_speed_mps: 0.0,
            stopped_by: None,
            absorbed: 0.0,
        };
        let (passages, crossings) = (ArrayVec::new(), ArrayVec::new());
        Self { passages, crossings, lodges: false, is_deflected: false, track }
    }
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
    if energy.joules > 0.0 && blow.kind.is_missile() {
        (trace.track.exit, trace.track.exit_energy_j) = (true, energy.joules);
        trace.track.exit_speed_mps = energy.speed_mps();
    }
}

/// The other parts of the same body that the line leaves after `reached`, nearest first.
fn parts_ahead(
    state: &State,
    first: u32,
    line: Line,
    reached: f32,
    posing: &impl Posing,
) -> ArrayVec<(u32, Line, [f32; 2]), { MAX_PASSAGES - 1 }> {
    let (shared, mut ahead) = (posing.to_shared(state.part_id(first), line), ArrayVec::new());
    for part in state.subtree(state.root_of(state.parts[first].holder)) {
        let kind = state.kind(part);
        if part == first || kind.organ || !kind.solid.placed {
            continue;
        }
        let line = posing.to_part(state.part_id(part), shared);
        if kind.solid.shape.is_clear_of(&line, 0.0) {
            continue;
        }
        if let Some(chord) = kind.solid.shape.chord(&line).filter(|chord| chord[1] > reached) {
            let place = ahead
                .partition_point(|(_, _, [from, _]): &(u32, Line, [f32; 2])| *from <= chord[0]);
            if ahead.is_full() && place < ahead.len() {
                ahead.pop();
            }
            _ = ahead.try_insert(place, (part, line, chord));
        }
    }
    ahead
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
            if let Some(chord) = Self::chord(&solid.shape, line, torn_m)
                .filter(|_| aim::is_in_place(state, organ, part))
            {
                add(chord, solid.resistance, Inner::Organ(state.part_id(organ)));
            }
        }
        for (index, structure) in state.kind(part).solid.structures.iter().enumerate() {
            // A blunt blow bursts no artery.
            let is_spared = self.blow.kind.is_blunt() && structure.kind == SolidKind::Artery;
            let margin = if structure.is_bone() { edge_m } else { torn_m };
            let Some([near, far]) =
                Self::chord(&structure.shape, line, margin).filter(|_| !is_spared)
            else {
                continue;
            };
            let walls = match structure.shell_m.filter(|shell_m| far - near > 2.0 * shell_m) {
                Some(shell_m) => [Some([near, near + shell_m]), Some([far - shell_m, far])],
                None => [Some([near, far]), None],
            };
            for wall in walls.into_iter().flatten() {
                if target == Target::Structure(index)
                    || self.meets_slat(structure, line.at(wall[0]).y)
                {
                    add(wall, structure.resistance, Inner::Structure(index));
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
