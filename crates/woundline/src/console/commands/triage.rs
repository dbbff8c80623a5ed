//! `observe` and `advise`.

use serde_json::Value;
use woundline_body::{Advice, BreathSign, Condition, PulseSign, Responsiveness, Signs, Treatment};
use woundline_core::{Result, describe::DescribeStruct};

use crate::console::{
    phrases::{treatment_words, value_json},
    record::f32_json,
    scope::Scope,
    session::{Action, action},
    words::Words,
};

pub(super) fn observe(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    action(move |session| {
        let (signs, mut fields) = (session.world.bodies()?.signs(session.body(name)?)?, Vec::new());
        signs.describe(|field, value| fields.push((field.name, value_json(value))));
        let record = session.record("signs").with("body", name.as_str()).with_all(fields);
        session.reply.records.push(record.saying(format!("{name} {}", signs_phrase(&signs))));
        Ok(())
    })
}

fn signs_phrase(signs: &Signs) -> String {
    let Signs { pulse, pulse_rate, breaths, breath_rate, skin, .. } = *signs;
    let mut notes = vec![
        match signs.responsiveness {
            Responsiveness::Alert => String::from("is alert"),
            Responsiveness::Unresponsive => String::from("is unresponsive"),
            other => format!("responds to {other}"),
        },
        match pulse {
            PulseSign::Absent => String::from("no pulse"),
            _ => format!("pulse {pulse}, {pulse_rate}"),
        },
        match breaths {
            BreathSign::Absent => String::from("not breathing"),
            _ if breath_rate == 0 => format!("breathing {breaths}"),
            _ => format!("breathing {breaths}, {breath_rate}"),
        },
        format!("skin {skin}"),
    ];
    let seen = [
        (signs.uneven_chest, "one side of the chest hardly moves"),
        (signs.swollen_neck_veins, "neck veins swollen"),
        (signs.bleeding, "bleeding"),
    ];
    notes.extend(seen.into_iter().filter(|(shows, _)| *shows).map(|(_, note)| note.to_owned()));
    notes.join("; ")
}

pub(super) fn advise(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    action(move |session| {
        let bodies = session.world.bodies()?;
        let (mut lines, mut steps) = (Vec::new(), Vec::new());
        for Advice { part, treatment, urgency, .. } in bodies.advice(session.body(name)?)? {
            let part = bodies.part(part)?.part.name;
            let command = match treatment {
                Treatment::Transfusion(ml) => format!("transfuse {name} {ml}"),
                Treatment::Fluid(fluid, ml) => format!("transfuse {name} {ml} {fluid}"),
                _ if treatment.is_for_the_body() => format!("treat {name} {treatment}"),
                _ => format!("treat {name}.{part} {treatment}"),
            };
            lines.push(format!("\n    {urgency:.2}  {command}"));
            steps.push(Value::from_iter([
                ("treatment", Value::from(treatment_words(treatment))),
                ("part", part.as_str().into()),
                ("urgency", f32_json(urgency)),
                ("command", command.into()),
            ]));
        }
        let vitals = bodies.vitals(session.body(name)?)?;
        lines.extend(vitals.conditions().filter(|_| vitals.alive).filter_map(|condition| {
            match condition {
                Condition::Hypothermia => Some(String::from("\n          warmer surroundings")),
                Condition::Hyperthermia if vitals.infection == 0.0 => {
                    Some(String::from("\n          cooler surroundings"))
                }
                _ => None,
            }
        }));
        let lead = if lines.is_empty() {
            "has nothing that a treatment would help"
        } else {
            "needs, most urgent first:"
        };
        let record = session.record("advice").with("body", name.as_str()).with("treatments", steps);
        session.reply.records.push(record.saying(format!("{name} {lead}{}", lines.concat())));
        Ok(())
    })
}
