//! The tracks that a body remembers.

use arrayvec::ArrayVec;

use super::passage::{Inner, Trace, effect_on};
use crate::{
    state::{Holder, PackedSource, State, Step, TrackRecord, intern_short},
    values::{Blow, StepKind, TrackEnd},
};

/// A body keeps at most this many: those that left the most energy in it.
const MOST_FOR_A_BODY: usize = 16;

/// In a full pool, a body that has more than this many gives up its weakest.
const FAIR_SHARE: usize = 3;

pub(super) fn remember(state: &mut State, blow: &Blow, trace: &Trace, source: PackedSource) {
    let Holder::Body(body) = state.parts[trace.passages[0].part.index()].holder else { return };
    let has_room = |most: &usize| *most < MOST_FOR_A_BODY && state.tracks.room() > 0;
    let most = state.bodies[body].history.most_tracks.map(usize::from).filter(has_room);
    let (track, count) = (&trace.track, most.unwrap_or_else(|| state.tracks_of(body).count()));
    state.bodies[body].history.most_tracks = u8::try_from(count + 1).ok();
    if count >= MOST_FOR_A_BODY || (state.tracks.room() == 0 && count >= FAIR_SHARE) {
        if !forget_weakest(state, body, track.energy_j) {
            return;
        }
    } else if state.tracks.room() == 0 {
        let slots = (body..state.bodies.end())
            .chain(0..body)
            .filter(|slot| state.bodies.get(*slot).is_some());
        let Some(other) =
            slots.into_iter().find(|slot| state.tracks_of(*slot).nth(FAIR_SHARE).is_some())
        else {
            return;
        };
        forget_weakest(state, other, f32::MAX);
    }

    let end = match track {
        _ if track.stopped_by.is_some() => TrackEnd::Stopped,
        _ if track.exit => TrackEnd::Exited,
        _ if trace.lodges => TrackEnd::Lodged,
        _ => TrackEnd::Spent,
    };
    let record = TrackRecord {
        next: state.bodies[body].history.first_track,
        source,
        at_s: state.seconds_at(state.tick) as f32,
        energy_j: track.energy_j,
        end,
        armour: track.stopped_by.and_then(|name| intern_short(&mut state.names, name)),
        steps: steps(state, blow, trace),
        lines: trace.passages.iter().take(3).map(|passage| passage.ends.map(Into::into)).collect(),
        through: blow.through,
    };
    state.bodies[body].history.first_track = Some(state.tracks.insert(record).index);
}

fn steps<const N: usize>(state: &State, blow: &Blow, trace: &Trace) -> ArrayVec<Step, N> {
    let mut steps = ArrayVec::new();
    let or_bruised = |what, is_blunt: bool| if is_blunt { StepKind::Bruised } else { what };
    for (index, passage) in trace.passages.iter().enumerate() {
        let kind = state.parts[passage.part.index()].kind;
        let what = or_bruised(StepKind::Entered, blow.kind.is_blunt() || passage.is_kept_out);
        _ = steps.try_push(Step { kind, structure: None, what });
        for crossing in trace.crossings.iter().filter(|each| each.passage == index) {
            _ = steps.try_push(match crossing.inner {
                Inner::Organ(organ) => {
                    let what = or_bruised(StepKind::Crossed, blow.kind.is_blunt());
                    Step { kind: state.parts[organ.index()].kind, structure: None, what }
                }
                Inner::Structure(index) => {
                    let structure = &state.anatomies.kind(kind).solid.structures[index];
                    let what = effect_on(structure, blow.kind, crossing.points);
                    Step { kind, structure: Some(index as u8), what }
                }
            });
        }
    }
    steps
}

/// Forgets a body's weakest track, unless that left more than `energy_j`. Returns whether it did.
fn forget_weakest(state: &mut State, body: u32, energy_j: f32) -> bool {
    let all = state.tracks_of(body);
    let weakest = all
        .clone()
        .reduce(|least, next| if next.1.energy_j <= least.1.energy_j { next } else { least });
    let Some((at, _)) = weakest.filter(|(_, track)| track.energy_j <= energy_j) else {
        return false;
    };
    let previous = all.take_while(|(slot, _)| *slot != at).last().map(|(slot, _)| slot);
    let next = state.tracks.remove(at).next;
    match previous {
        Some(previous) => state.tracks[previous].next = next,
        None => state.bodies[body].history.first_track = next,
    }
    true
}
