//! `forecast`.

use std::collections::{BTreeMap, BTreeSet};

use woundline_body::{BodyId, DeathCause, Forecast, PartId, Treatment, WoundInfo, WoundKind};
use woundline_core::{Error, ErrorKind, Name, Result};

use super::care::{read_fluid, read_treatment, root_of, treatment_site};
use crate::console::{
    phrases::{death_phrase, treatment_words},
    scope::Scope,
    session::{Action, Session, action},
    target::PartWord,
    words::Words,
};

/// Long enough for a limb to be lost under a tourniquet.
const HORIZON_S: f64 = 6.0 * 3600.0;

pub(super) fn forecast(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let mut plan: Vec<(Treatment, Option<PartWord>)> = Vec::new();
    while let Some(word) = words.optional() {
        if let (Ok(fluid), Some((last, _))) = (read_fluid(&word, scope), plan.last_mut())
            && let (Treatment::Transfusion(ml), Err(_)) = (*last, read_treatment(&word, scope))
        {
            *last = Treatment::Fluid(fluid, ml);
            continue;
        }
        match (read_treatment(&word, scope), scope.part(&word), plan.last_mut()) {
            (Ok(treatment), ..) => plan.push((treatment, None)),
            _ if word.text == "transfuse" => plan
                .push((Treatment::Transfusion(words.required("ML")?.amount("the volume")?), None)),
            (_, Ok(PartWord::Of { owner, part }), Some((_, place @ None))) => {
                *place = Some(PartWord::Of { owner: owner.or(Some(name)), part });
            }
            (_, Ok(_), _) => {
                return Err(Error::new(ErrorKind::Syntax, "write a treatment before each part"));
            }
            (_, Err(error), _) if word.text.contains('.') => return Err(error),
            (Err(error), ..) => return Err(error),
        }
    }
    action(move |session| {
        let (bodies, body) = (session.world.bodies()?, session.body(name)?);
        let (mut treatments, mut labels) = (Vec::new(), Vec::new());
        for &(treatment, place) in &plan {
            let parts = match place {
                Some(word) => vec![treatment_site(session, word, treatment)?],
                None if treatment.is_for_the_body() => vec![root_of(session, name)?],
                None => where_it_helps(session, name, body, treatment)?,
            };
            let names = parts.iter().map(|part| Ok(bodies.part(*part)?.part.name.to_string()));
            labels.push(match treatment {
                _ if treatment.is_for_the_body() => treatment_words(treatment),
                _ => {
                    format!("{treatment} on {}", names.collect::<Result<Vec<String>>>()?.join(", "))
                }
            });
            treatments.extend(parts.into_iter().map(|part| (part, treatment)));
        }

        let mut cases = vec![(None, bodies.forecast(body, &[], HORIZON_S)?)];
        if !plan.is_empty() {
            cases
                .push((Some(labels.join(" and ")), bodies.forecast(body, &treatments, HORIZON_S)?));
        }
        for (treatment, forecast) in cases {
            let case = treatment
                .as_ref()
                .map_or(String::from("as things are"), |label| format!("with {label}"));
            let record = session
                .record("forecast")
                .with("body", name.as_str())
                .with("treatment", treatment)
                .with("collapse_s", forecast.collapse_s)
                .with("death_s", forecast.death_s)
                .with("cause", forecast.cause.map(DeathCause::name))
                .with("horizon_s", HORIZON_S)
                .with("tolerance_s", forecast.tolerance_s);
            session
                .reply
                .records
                .push(record.saying(format!("{name}, {case}: {}", forecast_phrase(&forecast))));
        }
        Ok(())
    })
}

/// The parts that a treatment would help, for a `forecast` that names none.
fn where_it_helps(
    session: &Session<'_>,
    name: Name,
    body: BodyId,
    treatment: Treatment,
) -> Result<Vec<PartId>> {
    let bodies = session.world.bodies()?;
    let all = bodies.parts(body)?.map(|part| bodies.part(part)).collect::<Result<Vec<_>>>()?;
    // Children come after their parents, so one pass backwards finds all that have organs beyond.
    let mut before_organs = BTreeSet::new();
    for info in all.iter().rev() {
        if info.organ || before_organs.contains(&info.part.id) {
            before_organs.extend(info.parent.into_iter().chain([info.part.id]));
        }
    }
    // One copy serves for every trial, since treating a part does not decide whether another can be.
    let mut copy = bodies.extract(body, 0).ok().map(|(copy, ids)| (copy, BTreeMap::from_iter(ids)));
    let mut parts = Vec::new();
    for info in &all {
        let part = info.part.id;
        let bleeds = |wound: WoundInfo| wound.bleeding_ml_per_min > 0.0;
        let helps = match treatment {
            Treatment::Tourniquet if info.parent.is_none() => {
                bodies.wounds(part)?.any(|wound| wound.kind == WoundKind::Stump && bleeds(wound))
            }
            // Never around a neck, or anything else that has organs beyond it.
            Treatment::Tourniquet => {
                (info.bleeding || bodies.wounds(part)?.any(bleeds))
                    && !before_organs.contains(&part)
            }
            // These reach the organs from the part around them.
            Treatment::Extract | Treatment::Suture => !info.organ,
            _ => true,
        };
        if helps
            && copy.as_mut().is_some_and(|(copy, ids)| copy.treat(ids[&part], treatment).is_ok())
        {
            parts.push(part);
        }
    }
    if parts.is_empty() {
        let why = format!(
            "`{name}` has no part that `{treatment}` would help; name one after it to try it anyway"
        );
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    Ok(parts)
}

fn forecast_phrase(forecast: &Forecast) -> String {
    let collapse = match forecast.collapse_s {
        _ if forecast.death_s == Some(0.0) => return String::from("is dead"),
        Some(0.0) => String::from("is unconscious"),
        Some(seconds) => format!("collapses in {}", duration_phrase(seconds)),
        None => return format!("neither collapses nor dies within {}", duration_phrase(HORIZON_S)),
    };
    let is_rough = forecast.tolerance_s > 0.0
        && (forecast.death_s.is_some() || forecast.collapse_s != Some(0.0));
    let within =
        if is_rough { format!(" (±{:.0} s)", forecast.tolerance_s) } else { String::new() };
    match forecast.death_s.zip(forecast.cause) {
        Some((seconds, cause)) => {
            format!(
                "{collapse}, and dies {} in {}{within}",
                death_phrase(cause),
                duration_phrase(seconds)
            )
        }
        None => {
            format!("{collapse}{within}, and does not die within {}", duration_phrase(HORIZON_S))
        }
    }
}

/// "8.3 s", "3 min 20 s", "6 h".
fn duration_phrase(seconds: f64) -> String {
    let whole = (seconds + 0.5) as u64;
    let pair = |large: u64, large_unit: &str, small: u64, small_unit: &str| match small {
        0 => format!("{large} {large_unit}"),
        _ => format!("{large} {large_unit} {small} {small_unit}"),
    };
    match whole {
        0..60 => format!("{seconds:.1} s"),
        60..3600 => pair(whole / 60, "min", whole % 60, "s"),
        _ => pair(whole / 3600, "h", whole / 60 % 60, "min"),
    }
}
