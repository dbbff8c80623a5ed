//! Commands that wound and treat.

use woundline_body::{Air, Exposure, PartId, Treatment, WoundKind};
use woundline_core::{Error, ErrorKind, Name, Result, source::Source};

use crate::console::{
    phrases::body_label,
    scope::Scope,
    session::{Action, Session, action},
    target::{PartWord, Subject},
    words::{Word, Words},
};

pub(super) fn wound(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let part = scope.part(&words.required("PART")?)?;
    let kind: WoundKind = words.required("KIND")?.text.parse()?;
    let size = words.before_attacker().map(|word| word.number("the size", 0.001..=1e6));
    let size = size.transpose()?.map(|size| size as f32);
    let by = scope.attacker(words)?;
    action(move |session| {
        session.world.add_wound(
            session.part(part)?,
            kind,
            size,
            Source::direct(session.instigator(by)?, 0),
        )
    })
}

pub(super) fn bleed(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let part = scope.part(&words.required("PART")?)?;
    let (rate, by) = (words.required("ML_PER_MIN")?.amount("the rate")?, scope.attacker(words)?);
    action(move |session| {
        session.world.set_bleed(
            session.part(part)?,
            rate,
            Source::direct(session.instigator(by)?, 0),
        )
    })
}

pub(super) fn air(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let mut word = words.required("the air")?;
    word.text.truncate(word.text.trim_end_matches('%').len());
    let air = match word.text.as_str() {
        "room" => Air::default(),
        "blocked" => Air::Blocked,
        "vacuum" => Air::Vacuum,
        _ if word.is_number() || word.is_point() => {
            Air::Oxygen(word.number("the percentage of oxygen", 0.0..=100.0)?)
        }
        other => return Err(Error::unknown("air", other, ["room", "blocked", "vacuum"])),
    };
    let by = scope.attacker(words)?;
    action(move |session| match (session.body(name)?, session.named_source(by)?) {
        (body, Some(source)) => session.world.set_air_by(body, air, source),
        (body, None) => session.world.set_air(body, air),
    })
}

pub(super) fn exposure(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let kind = words.required("the surroundings")?;
    let mut celsius = |range| words.required("CELSIUS")?.number("the temperature", range);
    let exposure = match kind.text.as_str() {
        "air" => Exposure::Air(celsius(-273.0..=1000.0)? as f32),
        "water" => Exposure::Water(celsius(-10.0..=100.0)? as f32),
        "none" => Exposure::None,
        other => return Err(Error::unknown("exposure", other, ["air", "water", "none"])),
    };
    action(move |session| session.world.set_exposure(session.body(name)?, exposure))
}

/// A world that was saved before there were fluids still has `blood`.
pub(super) fn read_fluid(word: &Word, scope: &Scope<'_>) -> Result<Name> {
    let others = scope.world.settings().bodies.fluids().copied().filter(|name| *name != "blood");
    word.among("fluid", [Name::lookup("blood")].into_iter().chain(others))
}

pub(super) fn transfuse(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (name, ml) =
        (scope.name(&words.required("NAME")?.text)?, words.required("ML")?.amount("the volume")?);
    let fluid = words.optional().map(|word| read_fluid(&word, scope)).transpose()?;
    let fluid = fluid.unwrap_or(Name::lookup("blood"));
    action(move |session| {
        let taken = session.world.infuse(session.body(name)?, &fluid, ml)?;
        let spare = match session.world.bodies()?.vitals(session.body(name)?)?.alive {
            false => ", being dead",
            true if ml - taken >= 0.5 => ", and has room for no more",
            true => "",
        };
        let record = session
            .record("transfused")
            .with("body", name.as_str())
            .with("ml", taken)
            .with("fluid", fluid.as_str());
        session
            .reply
            .records
            .push(record.saying(format!("{name} is given {taken:.0} mL of {fluid}{spare}")));
        Ok(())
    })
}

/// A drug by its name, or a treatment by its word. The drug wins, so that a user's drug keeps its
/// meaning when a later release adds a treatment of the same name.
pub(super) fn read_treatment(word: &Word, scope: &Scope<'_>) -> Result<Treatment> {
    let plain = Treatment::WORDS.iter().map(|(word, treatment)| (Name::lookup(word), *treatment));
    let drugs = scope.world.settings().bodies.drugs().map(|drug| (*drug, Treatment::Drug(*drug)));
    let found = drugs.clone().chain(plain.clone()).find(|(name, _)| *name == word.text.as_str());
    let known = plain.chain(drugs).map(|(name, _)| name);
    found
        .map(|(_, treatment)| treatment)
        .ok_or_else(|| Error::unknown("treatment", &word.text, known))
}

pub(super) fn treat(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let subject = Subject::read(&words.required("PART")?, scope)?;
    let treatment = read_treatment(&words.required("TREATMENT")?, scope)?;
    let off = words
        .before_attacker()
        .map(|word| word.among("word", ["off", "by"].map(Name::lookup).into_iter()));
    let off = off.transpose()?.is_some();
    let by = if off { None } else { scope.attacker(words)? };
    if by.is_some() && !matches!(treatment, Treatment::Drug(_)) {
        let why = format!("`by` goes with a drug, and `{treatment}` is not one");
        return Err(Error::new(ErrorKind::NotApplicable, why));
    }
    action(move |session| {
        let part = match subject {
            Subject::Body(name) if treatment.is_for_the_body() && session.body(name).is_ok() => {
                root_of(session, name)?
            }
            Subject::Body(name) => session.part(PartWord::Spawned(name))?,
            Subject::Part(word) => treatment_site(session, word, treatment)?,
        };
        match (treatment, session.named_source(by)?) {
            _ if off => session.world.undo_treatment(part, treatment),
            (Treatment::Drug(drug), Some(source)) => {
                session.world.give_drug_by(part, &drug, source)
            }
            _ => session.world.treat(part, treatment),
        }?;

        let part = session.world.bodies()?.part(part)?.part;
        let (body, place) = (
            body_label(part.body_name, part.body),
            Some(part.name.as_str()).filter(|_| !treatment.is_for_the_body()),
        );
        let text = format!(
            "{body} {}: {treatment}{}",
            if off { "has a treatment undone" } else { "is treated" },
            place.map_or(String::new(), |place| format!(" on {place}"))
        );
        let record = session
            .record("treated")
            .with("body", body)
            .with("part", place)
            .with("treatment", treatment.to_string());
        session.reply.records.push(record.with("undone", off).saying(text));
        Ok(())
    })
}

pub(super) fn root_of(session: &Session<'_>, name: Name) -> Result<PartId> {
    let root = session.world.bodies()?.parts(session.body(name)?)?.next();
    root.ok_or_else(|| Error::new(ErrorKind::NotApplicable, format!("`{name}` has no part left")))
}

/// The part to treat. The name of a lost part stands for the part that has its stump.
pub(super) fn treatment_site(
    session: &Session<'_>,
    word: PartWord,
    treatment: Treatment,
) -> Result<PartId> {
    let bodies = session.world.bodies()?;
    if let (PartWord::Of { owner, part: lost }, [None, _]) = (word, session.find_parts(word)?)
        && let Ok(body) = owner.map_or_else(|| session.own_body(""), |owner| session.body(owner))
    {
        for part in bodies.parts(body)? {
            if bodies.wounds(part)?.any(|wound| wound.stump_of == Some(lost)) {
                if treatment == Treatment::Tourniquet {
                    check_stump_takes_tourniquet(session, part, lost)?;
                }
                return Ok(part);
            }
        }
    }
    session.part(word)
}

/// A tourniquet goes round the whole of `host`. That suits the stump of a limb, but for a lost eye
/// or ear it would go round the neck, which nobody means unless they name the head.
fn check_stump_takes_tourniquet(session: &Session<'_>, host: PartId, lost: Name) -> Result<()> {
    let bodies = session.world.bodies()?;
    let info = bodies.part(host)?;
    let host_name = info.part.name;
    let why = if session.world.creature_of(host)?.anatomy().host_of(&lost).is_some() {
        format!(
            "`{lost}` was an organ inside `{host_name}`, so it left no stump that a tourniquet can go round"
        )
    } else if info.parent.is_some() && bodies.organs(host)?.next().is_some() {
        format!(
            "a tourniquet for `{lost}` would go round `{host_name}` and starve its organs; name `{host_name}` if you mean that"
        )
    } else {
        return Ok(());
    };
    Err(Error::new(ErrorKind::NotApplicable, why))
}
