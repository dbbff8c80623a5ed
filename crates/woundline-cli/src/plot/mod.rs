//! What `--plot` gathers during a run, and its file.

mod xray;

use std::{
    io,
    path::{Path, PathBuf},
};

use woundline::{BodyEvent, BodyId, EventKind, Faculty, World, console::Reply};
use woundline_host::{
    diagnostic::Failure,
    files::{self, OutputKind},
};
use woundline_net::BodyView;

use crate::chart::{self, BodyHistory, Mark};

/// Readings of each body over a whole run, apart from those at events.
const SAMPLES: f64 = 1200.0;

/// More would make a file too long to read.
const MAX_BODIES: usize = 64;

/// Later events of a body are not marked, but for its death.
const MAX_MARKS: usize = 400;

/// Of the commands between two ticks, only this many and the last are followed by a reading. All
/// would be drawn on one vertical line, and each reading walks every wound.
const MAX_SAMPLES_AT_ONCE: u32 = 256;

pub(crate) struct Plot {
    path: PathBuf,
    /// Where the axis ends.
    seconds: f64,
    script_seconds: f64,
    waited_s: f64,
    next_sample_s: f64,
    commands_since_tick: u32,
    histories: Vec<(BodyId, BodyHistory)>,
    left_out: bool,
}

impl Plot {
    /// Opens the file now, so that a bad path is reported before the run and not after it.
    pub(crate) fn new(path: &Path, seconds: f64) -> Result<Self, Failure> {
        if !files::has_extension(path, "svg") || path.is_dir() {
            return Err(Failure::unwritable(
                path,
                &io::Error::other("a plot must be a file whose name ends in .svg"),
            ));
        }
        OutputKind::Svg.create(path).map_err(|error| Failure::unwritable(path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            seconds,
            script_seconds: seconds,
            waited_s: 0.0,
            next_sample_s: 0.0,
            commands_since_tick: 0,
            histories: Vec::new(),
            left_out: false,
        })
    }

    pub(crate) fn record_command(&mut self, world: &World, reply: &Reply) {
        let records = &reply.records;
        // Time has jumped, and the ids may be those of other bodies.
        if records.iter().any(|record| record.event() == "loaded") {
            self.histories.clear();
            self.commands_since_tick = 0;
            self.seconds = world.seconds() + self.script_seconds - self.waited_s;
        }
        let Ok(bodies) = world.bodies() else { return };
        for body in bodies.bodies() {
            if self.histories.iter().all(|(known, _)| *known != body) {
                if self.histories.len() == MAX_BODIES {
                    self.left_out = true;
                    break;
                }
                self.histories
                    .extend(bodies.vitals(body).map(|vitals| (body, BodyHistory::new(vitals))));
            }
        }
        for record in records {
            let label = match (record.event(), record.text("treatment")) {
                ("treated", Some(treatment)) if record.flag("undone") == Some(true) => {
                    format!("{treatment} off")
                }
                ("treated", Some(treatment)) => treatment.to_owned(),
                ("transfused", _) => String::from("transfusion"),
                _ => continue,
            };
            if let Some(body) = record.text("body").and_then(|name| bodies.find_body(name)) {
                self.mark(body, Mark { seconds: world.seconds(), label, severe: false });
            }
        }
        self.mark_events(world);
        self.commands_since_tick += 1;
        if self.commands_since_tick <= MAX_SAMPLES_AT_ONCE || reply.wait_ticks > 0 {
            self.sample(world);
        }
    }

    pub(crate) fn record_tick(&mut self, world: &World) {
        self.commands_since_tick = 0;
        self.waited_s += 1.0 / world.settings().tick_rate();
        if self.mark_events(world) || world.seconds() >= self.next_sample_s {
            self.sample(world);
        }
    }

    /// The X-rays show the bodies as `world` has them.
    pub(crate) fn save(mut self, world: &World) -> Result<(), Failure> {
        if self.commands_since_tick > MAX_SAMPLES_AT_ONCE {
            self.sample(world);
        }
        let histories = Vec::from_iter(self.histories.into_iter().map(|(body, mut history)| {
            history.section = BodyView::of(world, body).ok().and_then(|body| xray::section(&body));
            history
        }));
        let note = if self.left_out {
            format!("Only the first {MAX_BODIES} bodies are drawn.")
        } else {
            String::new()
        };
        let write = || {
            OutputKind::Svg
                .store(&self.path, chart::draw(&histories, self.seconds, &note)?.as_bytes())
        };
        write().map_err(|error| Failure::unwritable(&self.path, &error))
    }

    fn sample(&mut self, world: &World) {
        self.next_sample_s = world.seconds() + self.seconds / SAMPLES;
        for (body, history) in &mut self.histories {
            if let Ok(vitals) = world.bodies().and_then(|bodies| bodies.vitals(*body)) {
                history.add(world.seconds(), &vitals);
            }
        }
    }

    /// Marks the world's events on the plot, and returns whether there were any.
    fn mark_events(&mut self, world: &World) -> bool {
        let mut any = false;
        for event in world.events() {
            if let EventKind::Body(event) = &event.kind
                && let Some((body, label, severe)) = label(event)
            {
                any |= self.mark(body, Mark { seconds: world.seconds(), label, severe });
            }
        }
        any
    }

    fn mark(&mut self, body: BodyId, mark: Mark) -> bool {
        let Some((_, history)) = self.histories.iter_mut().find(|(known, _)| *known == body) else {
            return false;
        };
        let is_death = |mark: &Mark| mark.label.starts_with("died");
        let last = history.marks.last();
        // Events after death are left out, since decay would crowd out the cause of death.
        let wanted =
            !last.is_some_and(is_death) && (is_death(&mark) || history.marks.len() < MAX_MARKS);
        if wanted {
            history.marks.push(mark);
        }
        wanted
    }
}

/// Returns an event's body, its label, and whether it is severe.
fn label(event: &BodyEvent) -> Option<(BodyId, String, bool)> {
    let (part, words) = match event {
        BodyEvent::Died { body, cause, .. } => {
            return Some((*body, format!("died: {}", cause.name().replace('_', " ")), true));
        }
        BodyEvent::FacultyLost { body, faculty, .. }
        | BodyEvent::FacultyRegained { body, faculty, .. } => {
            let lost = matches!(event, BodyEvent::FacultyLost { .. });
            let words = match faculty {
                Faculty::Consciousness => ["conscious", "unconscious"],
                Faculty::Heartbeat => ["heart starts", "heart stops"],
                _ => ["breathing starts", "breathing stops"],
            };
            return Some((*body, words[usize::from(lost)].to_owned(), lost));
        }
        BodyEvent::Wounded { part, .. } => (part, String::from("wounded")),
        BodyEvent::Bleeding { part, .. } => (part, String::from("bleeding")),
        BodyEvent::Starving { part, .. } => (part, format!("{} starves", part.name)),
        BodyEvent::Severed { part, .. } => (part, format!("{} severed", part.name)),
        BodyEvent::Destroyed { part, .. } => (part, format!("{} destroyed", part.name)),
        _ => return None,
    };
    Some((part.body.filter(|_| part.attached)?, words, false))
}
