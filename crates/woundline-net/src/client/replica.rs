//! The two copies of terrain and shards: one that has run only the ticks that the server has closed,
//! and a disposable one that flies ahead of it for display. Neither has a shape to hit.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use woundline::{
    EventKind, Result, Settings, Shot, TileRect, World,
    internal::{self, Places, Show},
};
use woundline_ballistics::{Ballistics, Change, Cue, CueKind, Event, Input};
use woundline_core::{
    codec::{Reader, corrupt, ensure},
    digest::Digest,
};

use super::{ClientCounts, ClientEvent, smoothing::Smoothing};
use crate::{Mode, wire::Snapshot};

/// A predicted shot that the server has not confirmed by then was refused.
const PREDICTION_LIFE: Duration = Duration::from_secs(3);

pub(super) type Events = VecDeque<ClientEvent>;

pub(super) struct Replica {
    pub(super) mode: Mode,
    pub(super) confirmed: Option<Ballistics>,
    pub(super) confirmed_tick: u64,
    pub(super) shown: World,
    /// Whether `confirmed` has had a change that `shown` could not foresee.
    outdated: bool,
    pub(super) smoothing: Smoothing,
    /// These wait until the terrain that they play among is up to date.
    cues: Vec<Cue>,
    pub(super) shows: Vec<Show>,
    /// The cues of ticks that may be run again, by tick and hash.
    played: BTreeSet<(u64, u64)>,
    /// Each by its instigator and tag, with when.
    predicted: Vec<((u64, u64), Duration)>,
}

impl Replica {
    /// Keeps the particles, and tiles that the server does not send, of an `old` one with these settings.
    pub(super) fn new(old: Option<Self>, settings: &Settings, snapshot: Snapshot) -> Result<Self> {
        let (mut confirmed, mut shown) =
            match old.filter(|old| old.shown.settings() == settings && old.mode == snapshot.mode) {
                Some(old) => (old.confirmed, old.shown),
                None => (internal::new_ballistics(settings)?, World::new(settings)?),
            };
        ensure(snapshot.tick < 1 << 62, "its tick is out of range")?;
        if let Some((confirmed, shown)) =
            confirmed.as_mut().zip(internal::ballistics_mut(&mut shown))
        {
            let mut input = Reader(&snapshot.shared);
            confirmed.read_shared(&mut input)?;
            input.finish()?;
            ensure(confirmed.tick() == snapshot.tick, "its clocks disagree")?;
            for (half, remembers) in [(confirmed, true), (shown, false)] {
                half.want_cues();
                if snapshot.mode == Mode::Explicit {
                    half.follow(remembers);
                }
            }
        }
        if shown.places() != snapshot.places {
            internal::show_map(&mut shown, snapshot.places);
        }
        // Past any present, so that the first display starts afresh.
        internal::show_tick(&mut shown, u64::MAX, 0);
        Ok(Self {
            mode: snapshot.mode,
            confirmed,
            confirmed_tick: snapshot.tick,
            shown,
            outdated: true,
            smoothing: Smoothing::default(),
            cues: Vec::new(),
            shows: vec![Show::Wind(snapshot.wind)],
            played: BTreeSet::new(),
            predicted: Vec::new(),
        })
    }

    /// The confirmed copy, to change it.
    pub(super) fn amend(&mut self) -> Result<&mut Ballistics> {
        self.outdated = true;
        self.confirmed.as_mut().ok_or_else(|| corrupt("this world has no terrain or shards"))
    }

    pub(super) fn confirm(&mut self, tick: u64, events: &mut Events) {
        while let Some(half) = self.confirmed.as_mut().filter(|half| half.tick() < tick) {
            // A step is never refused.
            _ = half.replay(&Change::Step);
            self.confirmed_tick = half.tick();
            take_new_cues(half, &mut self.played, &mut self.cues);
            self.pass_on_events(events);
        }
        self.confirmed_tick = tick;
    }

    pub(super) fn apply(&mut self, change: &Change, events: &mut Events) -> Result<()> {
        ensure(!matches!(change, Change::Step), "a step came as a change")?;
        self.amend()?.replay(change)?;
        if matches!(change, Change::Input(Input::NewMap(_))) {
            self.set_places(Vec::new());
        }
        let signature =
            if let Change::Shot(shot, _) = change { Some(shot.signature()) } else { None };
        let foreseen = self
            .predicted
            .iter()
            .position(|(each, _)| Some(*each) == signature)
            .map(|index| self.predicted.remove(index));
        if let Some(half) = &mut self.confirmed {
            self.cues.extend(
                half.drain_cues()
                    .1
                    .filter(|cue| foreseen.is_none() || !matches!(cue.kind, CueKind::Muzzle(..))),
            );
        }
        self.pass_on_events(events);
        Ok(())
    }

    /// For a new map, on which no earlier effect belongs.
    pub(super) fn set_places(&mut self, places: Places) {
        self.cues.clear();
        internal::show_map(&mut self.shown, places);
    }

    pub(super) fn predict(&mut self, shot: &Shot, now: Duration) -> Result<()> {
        let (weapon, point, direction) = shot.muzzle();
        self.shown.terrain()?;
        if let Some(half) = &self.confirmed {
            self.cues.push(half.muzzle_cue(weapon, point, direction)?);
        }
        self.predicted.push((shot.signature(), now));
        Ok(())
    }

    /// Changes of terrain are told as they are shown, and an explicit replica is sent the rest.
    fn pass_on_events(&mut self, events: &mut Events) {
        for event in self
            .confirmed
            .iter_mut()
            .flat_map(Ballistics::drain_events)
            .filter(|_| self.mode == Mode::Seeded)
        {
            let kind = match event {
                Event::Explosion(detonation) => EventKind::Explosion(detonation),
                Event::Shot(fired) => EventKind::Shot(fired),
                Event::TileDamaged(damage) => EventKind::TileDamaged(damage),
                _ => continue,
            };
            events.push_back(ClientEvent::World(internal::event(self.confirmed_tick, kind)));
        }
    }

    /// Brings the display to the present.
    pub(super) fn show(
        &mut self,
        present: u64,
        now: Duration,
        events: &mut Events,
        counts: &mut ClientCounts,
    ) -> Result<()> {
        let (present, before) = (present.max(self.confirmed_tick), self.shown.tick());
        let mut changed = |rect: TileRect| {
            events.push_back(ClientEvent::World(internal::event(
                present,
                EventKind::TerrainChanged(rect),
            )))
        };
        self.smoothing.advance(now);
        if let Some((confirmed, shown)) =
            self.confirmed.as_ref().zip(internal::ballistics_mut(&mut self.shown))
        {
            let (continues, corrects) = (before <= present, std::mem::take(&mut self.outdated));
            if corrects && continues {
                // What the old guess would have shown now, with none of its effects.
                fly(shown, present, &mut changed, |half| half.drain_cues().1.for_each(drop));
                self.smoothing.remember(shown);
            }
            if corrects || !continues {
                shown.copy_from(confirmed)?.into_iter().for_each(&mut changed);
            }
            fly(shown, present, &mut changed, |half| {
                take_new_cues(half, &mut self.played, &mut self.cues)
            });
            if corrects && continues {
                counts.eased += self.smoothing.compare(shown);
            }
        }
        // Both copies are now past these ticks for good.
        self.played = self.played.split_off(&(self.confirmed_tick + 1, 0));
        self.predicted.retain(|(_, since)| now.saturating_sub(*since) < PREDICTION_LIFE);

        // After a stall, particles need not live through all of it.
        let steps = present.saturating_sub(before).min(self.shown.settings().tick_rate() as u64);
        internal::show_tick(&mut self.shown, present, steps);
        counts.effects += self.cues.len() as u64;
        self.cues.drain(..).for_each(|cue| internal::show_cue(&mut self.shown, &cue));
        // An effect that this client's own particle settings lack is not played.
        self.shows.drain(..).for_each(|show| _ = show.play(&mut self.shown));
        Ok(())
    }
}

fn fly(
    half: &mut Ballistics,
    tick: u64,
    changed: &mut impl FnMut(TileRect),
    mut after_step: impl FnMut(&mut Ballistics),
) {
    while half.tick() < tick {
        half.step();
        after_step(half);
        for event in half.drain_events() {
            if let Event::TerrainChanged(rect) = event {
                changed(rect);
            }
        }
    }
}

/// Takes the cues of the step that has just run, but for those that an earlier run of it raised.
fn take_new_cues(half: &mut Ballistics, played: &mut BTreeSet<(u64, u64)>, cues: &mut Vec<Cue>) {
    let tick = half.tick();
    let hash = |cue: &Cue| {
        Digest::default()
            .value(&[cue.point, cue.direction].map(|vector| vector.to_array()))
            .finish()
    };
    // Marked only afterwards, since one run may raise several at one point.
    let first = cues.len();
    cues.extend(half.drain_cues().1.filter(|cue| !played.contains(&(tick, hash(cue)))));
    played.extend(cues[first..].iter().map(|cue| (tick, hash(cue))));
}
