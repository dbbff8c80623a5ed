//! What a trial prints: tables, or JSON lines.

use serde_json::{Value, json};
use woundline::{Error, ErrorKind, console::Record};

use super::statistics::{BodyFates, Claim, Group, Statistics};

/// How many of the seeds in which an `expect` did not hold are named in the table.
const SEEDS_SHOWN: usize = 5;

pub(super) fn json(statistics: &Statistics) -> Vec<String> {
    let fates = statistics.bodies.iter().map(|body| {
        let deaths = body.deaths.iter().map(|(cause, killer, group)| {
            json!({
                "cause": cause,
                "killer": killer,
                "seeds": group.seeds,
                "median_down_s": group.median_down_s,
                "median_death_s": group.median_death_s,
            })
        });
        Record::new(statistics.end_s, "fates")
            .with("body", body.name.as_str())
            .with("seeds", body.all.seeds)
            .with("unhurt", body.unhurt.seeds)
            .with("wounded", body.wounded.seeds)
            .with("down", body.down.seeds)
            .with("dead", body.dead.seeds)
            .with("median_down_s", body.all.median_down_s)
            .with("median_death_s", body.all.median_death_s)
            .with("deaths", Value::from_iter(deaths))
    });
    let claims = statistics.claims.iter().map(|claim| {
        Record::new(claim.first.seconds, "expect")
            .with("claim", claim.first.claim.as_str())
            .with("line", claim.first.line)
            .with("seeds", claim.seeds)
            .with("held", claim.held())
            .with("required_percent", claim.first.required_percent)
            .with("passed", claim.passed())
            .with("missed_seeds", Value::from_iter(claim.misses.iter().map(|(seed, _)| *seed)))
    });
    fates.chain(claims).map(|record| record.to_json()).collect()
}

pub(super) fn tables(statistics: &Statistics) -> Vec<String> {
    let Statistics { seeds, end_s, bodies, claims } = statistics;
    let which = if *seeds == 1 { String::from("seed 1") } else { format!("seeds 1 to {seeds}") };
    let mut lines = vec![format!("{which}, each to {end_s:.1} s")];
    lines.extend(table(
        ["body", "fate", "seeds", "share", "median down", "median death"],
        2..6,
        bodies.iter().flat_map(fate_rows).collect(),
    ));
    lines.extend(table(
        ["result", "expect", "line", "held", "share", "needs", "not in seeds"],
        2..6,
        claims.iter().map(claim_row).collect(),
    ));
    lines
}

/// The error for an `expect` that held too seldom.
pub(super) fn unmet(claim: &Claim) -> Error {
    let needed = match claim.first.required_percent {
        100.0 => String::from("every seed"),
        percent => format!("{percent}% of seeds"),
    };
    let example = claim.misses.first().map(|(seed, found)| match found {
        Value::Null => format!("; with seed {seed} it has no value"),
        Value::String(word) => format!("; with seed {seed} it is {word}"),
        other => format!("; with seed {seed} it is {}", other.to_string().trim_end_matches(".0")),
    });
    let (held, seeds, example) = (claim.held(), claim.seeds, example.unwrap_or_default());
    let why = format!(
        "expected {} in {needed}, but it held in {held} of {seeds}{example}",
        claim.first.claim
    );
    Error::new(ErrorKind::OutOfRange, why)
}

fn fate_rows(body: &BodyFates) -> Vec<[String; 6]> {
    let mut fates: Vec<(String, &Group)> = vec![
        ("unhurt".into(), &body.unhurt),
        ("wounded".into(), &body.wounded),
        ("down".into(), &body.down),
    ];
    let is_split = body.deaths.len() > 1;
    fates.extend(is_split.then(|| ("dead".into(), &body.dead)));
    for (cause, killer, group) in &body.deaths {
        let lead = if is_split { " " } else { "dead:" };
        let by = killer.as_ref().map_or(String::new(), |killer| format!(", by {killer}"));
        fates.push((format!("{lead} {}{by}", cause.replace('_', " ")), group));
    }
    fates.retain(|(_, group)| group.seeds > 0);
    let time = |seconds: Option<f64>| seconds.map_or(String::new(), |s| format!("{s:.1} s"));
    let rows = fates.into_iter().enumerate().map(|(row, (fate, group))| {
        [
            if row == 0 { body.name.clone() } else { String::new() },
            fate,
            group.seeds.to_string(),
            share(group.seeds, body.all.seeds),
            time(group.median_down_s),
            time(group.median_death_s),
        ]
    });
    rows.collect()
}

fn claim_row(claim: &Claim) -> [String; 7] {
    let shown = claim.misses.iter().take(SEEDS_SHOWN).map(|(seed, _)| seed.to_string());
    let mut missed = Vec::from_iter(shown).join(", ");
    if claim.misses.len() > SEEDS_SHOWN {
        missed += &format!(" and {} more", claim.misses.len() - SEEDS_SHOWN);
    }
    [
        String::from(if claim.passed() { "ok" } else { "FAILED" }),
        claim.first.claim.clone(),
        claim.first.line.to_string(),
        claim.held().to_string(),
        share(claim.held(), claim.seeds),
        format!("{}%", claim.first.required_percent),
        missed,
    ]
}

/// Rounded down, so that a share that falls short never looks like enough.
fn share(count: usize, total: usize) -> String {
    let tenths = count * 1000 / total;
    format!("{}.{}%", tenths / 10, tenths % 10)
}

/// A blank line, the headings and the rows, with the `numeric` columns aligned to the right.
fn table<const N: usize>(
    headings: [&str; N],
    numeric: std::ops::Range<usize>,
    mut rows: Vec<[String; N]>,
) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    rows.insert(0, headings.map(String::from));
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let lines = rows.iter().map(|row| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if numeric.contains(&column) {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        });
        Vec::from_iter(cells).join("  ").trim_end().to_owned()
    });
    [String::new()].into_iter().chain(lines).collect()
}
