//! What a run prints: JSON lines, or a timeline with a summary of everyone's fate.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use woundline::{BodyEvent, BodyId, EventKind, World, console::Record};

use crate::{diagnostic::Failure, play::lobby_command::KICK};

/// Lines up under the text that follows a time.
const INDENT: &str = "           ";
const LINE_WIDTH: usize = 100;

pub struct Output {
    json: bool,
    /// `None` once the reader has gone, as `head` does. The run goes on, for its exit status.
    out: Option<BufWriter<Box<dyn Write>>>,
    tallies: BTreeMap<BodyId, Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    wounds: u32,
    /// Reported in place of wounds for a body without physiology, which has no wounds.
    hits: u32,
    /// Counts only those lost before death.
    parts_lost: u32,
    dead: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self::writing_to(io::stdout().lock(), json)
    }

    pub fn writing_to(out: impl Write + 'static, json: bool) -> Self {
        Self { json, out: Some(BufWriter::new(Box::new(out))), tallies: BTreeMap::new() }
    }

    /// Prints the world's events, which must all be from one tick.
    pub fn events(&mut self, world: &World) -> Result<(), Failure> {
        for event in world.events() {
            match event.kind {
                EventKind::Body(
                    BodyEvent::Wounded { part, .. } | BodyEvent::WoundOpened { part, .. },
                ) => {
                    if let Some(tally) = part.body.map(|body| self.tallies.entry(body).or_default())
                    {
                        match event.kind {
                            EventKind::Body(BodyEvent::Wounded { .. }) => tally.hits += 1,
                            _ => tally.wounds += 1,
                        }
                    }
                }
                EventKind::Body(
                    BodyEvent::Severed { part, .. } | BodyEvent::Destroyed { part, .. },
                ) => {
                    if let Some(body) = part.body.filter(|_| part.attached) {
                        let tally = self.tallies.entry(body).or_default();
                        tally.parts_lost += u32::from(!tally.dead);
                    }
                }
                EventKind::Body(BodyEvent::Died { body, .. }) => {
                    self.tallies.entry(body).or_default().dead = true
                }
                _ => {}
            }
        }
        let records: Vec<Record> =
            world.events().iter().filter_map(|event| Record::of_event(world, event)).collect();
        self.records(&records)
    }

    pub fn records(&mut self, records: &[Record]) -> Result<(), Failure> {
        if records.iter().any(|record| record.event() == "loaded") {
            self.tallies.clear();
        }
        if self.json {
            self.write(records.iter().map(Record::to_json))
        } else {
            self.write(timeline(records).into_iter())
        }
    }

    pub fn finish(&mut self, world: &World) -> Result<(), Failure> {
        self.records(&[Record::end(world)])?;
        if self.json { Ok(()) } else { self.write(self.summary(world).into_iter()) }
    }

    fn summary(&self, world: &World) -> Vec<String> {
        let Ok(bodies) = world.bodies() else { return Vec::new() };
        let all: Vec<_> =
            bodies.bodies().filter_map(|body| Some((body, bodies.vitals(body).ok()?))).collect();
        let Some(width) = all.iter().map(|(_, vitals)| vitals.name.chars().count()).max() else {
            return Vec::new();
        };
        let rows = all.iter().map(|(body, vitals)| {
            let tally = self.tallies.get(body).copied().unwrap_or_default();
            let wounds = if vitals.mean_pressure.is_some() { tally.wounds } else { tally.hits };
            let fate = match bodies.autopsy(*body).ok().and_then(|autopsy| autopsy.death) {
                Some((cause, seconds)) => {
                    format!("died at {seconds:.1} s: {}", cause.name().replace('_', " "))
                }
                _ if !vitals.conscious => format!("unconscious, with {:.0} damage", vitals.damage),
                _ if vitals.damage == 0.0 && wounds == 0 => String::from("alive"),
                _ if vitals.damage < 0.5 && vitals.damage > 0.0 => {
                    String::from("alive, with <1 damage")
                }
                _ => format!("alive, with {:.0} damage", vitals.damage),
            };
            format!(
                "{:width$}  {:>6}  {:>10}  {:>7.0} mL  {fate}",
                vitals.name, wounds, tally.parts_lost, vitals.blood_lost_ml
            )
        });
        [format!("\n{:width$}  wounds  parts lost  blood lost  fate", "")]
            .into_iter()
            .chain(rows)
            .collect()
    }

    /// Prints lines as they are.
    pub fn write(&mut self, mut lines: impl Iterator<Item = String>) -> Result<(), Failure> {
        let Some(out) = &mut self.out else { return Ok(()) };
        match lines.try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.out = None;
                Ok(())
            }
            other => other.map_err(|error| Failure::io("write the output", &error)),
        }
    }
}

/// Formats one entry for each record. Records that start with the same words are merged into a
/// list, in which an item that is repeated stands once, with its count.
pub fn timeline(records: &[Record]) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    let mut by_lead: BTreeMap<&str, usize> = BTreeMap::new();
    let mut counts: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    records
        .iter()
        .filter_map(Record::as_list_item)
        .for_each(|key| *counts.entry(key).or_default() += 1);
    for record in records {
        let times = match record.as_list_item().map(|key| counts.remove(&key)) {
            Some(None) => continue,
            Some(Some(count @ 2..)) => format!(" x{count}"),
            _ => String::new(),
        };
        if let Some((lead, item)) = record.as_list_item()
            && let Some(entry) = entries.get_mut(*by_lead.entry(lead).or_insert(usize::MAX))
        {
            let last_line = entry.rsplit('\n').next().unwrap_or_default();
            let gap = if last_line.len() + item.len() + times.len() + 3 > LINE_WIDTH {
                format!("\n{INDENT}    ")
            } else {
                String::from(" ")
            };
            *entry += &format!(",{gap}{item}{times}");
            continue;
        }
        by_lead.extend(record.as_list_item().map(|(lead, _)| (lead, entries.len())));
        entries.push(format!(
            "{:7.2} s  {}{times}",
            record.seconds(),
            record.to_string().replace('\n', &format!("\n{INDENT}"))
        ));
    }
    entries
}

/// Builds the `help` entry of a command that a program adds to the library's own.
pub fn help_record(seconds: f64, [name, usage, summary]: [&str; 3]) -> Record {
    let record = Record::new(seconds, "help")
        .with("command", name)
        .with("usage", usage)
        .with("summary", summary)
        .with("role", if name == KICK[0] { "admin" } else { "player" });
    record.saying(format!("{usage}\n    {summary}"))
}
