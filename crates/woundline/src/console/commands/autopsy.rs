//! `autopsy`.

use std::collections::BTreeMap;

use serde_json::Value;
use woundline_body::{
    Autopsy, DeathCause, Faculty, Finding, SourceKind, TrackEnd, TrackInfo, Vitals,
};
use woundline_core::{Name, Result};

use super::examine::{wound_fields, wound_words};
use crate::{
    console::{
        phrases::{
            attacker, conditions_phrase, death_phrase, source_fields, source_words, weapon_label,
        },
        record::{f32_json, plural},
        scope::Scope,
        session::{Action, action},
        words::Words,
    },
    world::World,
};

/// The text has this many tracks, and this many wounds of each attacker. The JSON has them all.
const FINDINGS_SHOWN: usize = 6;

pub(super) fn autopsy(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    action(move |session| {
        let (world, body) = (&*session.world, session.body(name)?);
        let (autopsy, vitals) = (world.bodies()?.autopsy(body)?, world.bodies()?.vitals(body)?);
        let attackers = autopsy.attackers.iter().map(|each| {
            Value::from_iter([
                ("instigator", Value::from(each.instigator)),
                ("by", attacker(world, each.instigator).into()),
                ("share", each.share.into()),
                ("lost_ml", each.lost_ml.into()),
            ])
        });
        let wounds = autopsy.findings.iter().map(|finding| {
            let own = [("share", finding.share.into()), ("present", finding.present.into())];
            Value::from_iter(wound_fields(world, &finding.wound).chain(own))
        });
        let failures = autopsy.failures.iter().map(|(faculty, seconds)| {
            Value::from_iter([("faculty", Value::from(faculty.name())), ("t", (*seconds).into())])
        });
        let record = session
            .record("autopsy")
            .with("body", name.as_str())
            .with("alive", autopsy.death.is_none())
            .with("cause", autopsy.death.map(|(cause, _)| cause.name()))
            .with("died_s", autopsy.death.map(|(_, seconds)| seconds))
            .with("blood_lost_ml", vitals.blood_lost_ml)
            .with("other_lost_ml", autopsy.other_lost_ml)
            .with("attackers", Value::from_iter(attackers))
            .with("wounds", Value::from_iter(wounds))
            .with("conditions", Value::from_iter(autopsy.conditions.iter().map(|each| each.name())))
            .with("failures", Value::from_iter(failures))
            .with(
                "tracks",
                Value::from_iter(autopsy.tracks.iter().map(|track| track_json(world, track))),
            );
        session.reply.records.push(record.saying(report(world, name, &autopsy, &vitals)));
        Ok(())
    })
}

fn track_json(world: &World, track: &TrackInfo) -> Value {
    let own = [
        ("t", f32_json(track.at_s as f32)),
        ("path", Value::from_iter(track.steps.iter().map(|step| step.name.as_str()))),
        ("energy_j", f32_json(track.energy_j)),
        ("exit", (track.end == TrackEnd::Exited).into()),
        ("stopped_by", track.stopped_by.map(|name| name.to_string()).into()),
        ("through", Value::from_iter(track.through.iter())),
        ("ricocheted", track.through.ricocheted().into()),
        ("text", track.to_string().into()),
    ];
    Value::from_iter(own.into_iter().chain(source_fields(world, &track.source)))
}

/// The tracks that left the most energy, in the order in which they were made.
fn track_lines(world: &World, tracks: &[TrackInfo]) -> Vec<String> {
    let mut shown = Vec::from_iter(tracks.iter().enumerate());
    shown.sort_by(|a, b| b.1.energy_j.total_cmp(&a.1.energy_j));
    shown.truncate(FINDINGS_SHOWN);
    shown.sort_by_key(|(order, _)| *order);
    let mut lines = Vec::from_iter(shown.iter().map(|(_, track)| {
        let what = source_words(world, &track.source).unwrap_or_else(|| String::from("a blow"));
        let missile = match track.source.kind {
            SourceKind::Shard => "a shard of ",
            SourceKind::Bullet => "a bullet from ",
            _ => "",
        };
        let energy = if track.energy_j < 0.5 {
            String::new()
        } else {
            format!(" ({:.0} J)", track.energy_j)
        };
        format!("at {:.1} s, {missile}{what} {track}{energy}", track.at_s)
    }));
    let rest = (tracks.len() - shown.len()) as u64;
    lines.extend((rest > 0).then(|| format!("and {}", plural(rest, "lesser track"))));
    lines
}

fn report(world: &World, name: Name, autopsy: &Autopsy, vitals: &Vitals) -> String {
    let lost_ml = vitals.blood_lost_ml;
    let mut lines = vec![match autopsy.death {
        Some((cause, seconds)) => {
            format!(
                "{name} died {} at {seconds:.1} s, having lost {lost_ml:.0} mL",
                death_phrase(cause)
            )
        }
        None => format!("{name} is alive, having lost {lost_ml:.0} mL"),
    }];
    lines.extend(track_lines(world, &autopsy.tracks));
    let mut by_attacker: BTreeMap<u64, Vec<&Finding>> = BTreeMap::new();
    for finding in &autopsy.findings {
        by_attacker.entry(finding.wound.source.instigator).or_default().push(finding);
    }
    for each in &autopsy.attackers {
        let who =
            attacker(world, each.instigator).unwrap_or_else(|| String::from("no named attacker"));
        lines.push(format!(
            "{who}: {:.0}% of the blame, {:.0} mL",
            each.share * 100.0,
            each.lost_ml
        ));
        let mut theirs = by_attacker.remove(&each.instigator).unwrap_or_default().into_iter();
        lines.extend(theirs.by_ref().take(FINDINGS_SHOWN).map(finding_line));
        let (rest, rest_ml) = theirs
            .fold((0_u32, 0.0), |(count, ml), finding| (count + 1, ml + finding.wound.lost_ml));
        lines.extend(
            (rest > 0)
                .then(|| format!("    and {} -> {rest_ml:.0} mL", plural(rest, "lesser wound"))),
        );
    }
    lines.extend(
        (!autopsy.conditions.is_empty()).then(|| format!("with {}", conditions_phrase(vitals))),
    );
    let failures = autopsy.failures.iter().map(|(faculty, seconds)| {
        let what = match faculty {
            Faculty::Consciousness => "unconscious",
            Faculty::Heartbeat => "heart stopped",
            _ => "breathing stopped",
        };
        format!("{what} at {seconds:.1} s")
    });
    let end = autopsy.death.map(|(cause, seconds)| {
        let how = if matches!(cause, DeathCause::Trauma | DeathCause::Killed) {
            "destroyed"
        } else {
            "starved to death"
        };
        format!("brain {how} at {seconds:.1} s")
    });
    let course: Vec<String> = failures.chain(end).collect();
    lines.extend((!course.is_empty()).then(|| course.join(" -> ")));
    lines.join("\n    ")
}

fn finding_line(Finding { wound, share, present, .. }: &Finding) -> String {
    let source = &wound.source;
    let mut links = Vec::from_iter(weapon_label(source));
    links.extend(match (source.kind, source.shard) {
        (SourceKind::Debris, Some(shard)) => Some(format!("debris {shard}")),
        (SourceKind::Bullet, Some(shard)) => Some(format!("projectile {shard}")),
        (_, Some(shard)) => Some(format!("shard {shard}")),
        (SourceKind::Blast, _) => Some(String::from("blast")),
        _ => None,
    });
    links.push(match (present, wound.count) {
        (true, _) => format!("{} on {}", wound_words(wound), wound.part),
        (false, 0 | 1) => format!("{} on {} (gone)", wound_words(wound), wound.part),
        // Past wounds of several kinds and parts may have been folded into one.
        (false, count) => {
            format!("{count} wounds, such as {} on {} (gone)", wound.kind, wound.part)
        }
    });
    format!(
        "    {} -> {:.0} mL, {:.0}% of the blame",
        links.join(" -> "),
        wound.lost_ml,
        share * 100.0
    )
}
