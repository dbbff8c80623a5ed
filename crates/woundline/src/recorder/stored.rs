//! Inputs as a replay stores them.

use woundline_core::{
    Result,
    codec::corrupt,
    format::{Storable, v1, v2::Entry},
    storable,
};

use crate::input::{BodyInput, Input};

storable! {
    enum BodyInput => v1::BodyInput {
        Spawn(creature, feet, def), SpawnPart(creature, part, point, def), Attach { part, parent },
        AttachNew(creature, part, parent), Move(body, feet), Pose(part, pose), Mask(body, mask),
        Wear(body, kind), TakeOff(body, kind), Hold(body, weapon), Rename(part, name),
        Tag(part, tag), Suspend(body, suspended), HeartRate(heart, bpm), Heal(part, harm),
        Wound(part, kind, size, source), Bleed(part, rate, source), Treat(part, treatment),
        UndoTreatment(part, treatment), Transfuse(body, ml), Air(body, air), Sever(part),
        Destroy(part), Kill(body), Despawn(body), DespawnPart(part), GiveItem(part, item),
        TakeItem(part, item), AddEffect(part, effect, state), RemoveEffect(part, effect),
    };
}

pub(super) fn entry_of(input: &Input<'_>) -> Entry {
    Entry::Input(match input {
        Input::Ballistics(input) => v1::Input::Ballistics(input.to_stored()),
        Input::Hurt(part, harms, source) => {
            v1::Input::Hurt(part.to_stored(), harms.to_stored(), source.to_stored())
        }
        Input::Body(input) => v1::Input::Body(input.to_stored()),
        Input::LoadMap(map) => v1::Input::LoadMap(map.to_stored()),
        Input::LoadBody(sections, feet) => return Entry::LoadBody(sections.to_vec(), *feet),
    })
}

pub(crate) fn input_of(entry: Entry) -> Result<Input<'static>> {
    Ok(match entry {
        Entry::Input(v1::Input::Ballistics(input)) => {
            Input::Ballistics(Storable::from_stored(input)?)
        }
        Entry::Input(v1::Input::Hurt(part, harms, source)) => Input::Hurt(
            Storable::from_stored(part)?,
            Storable::from_stored(harms)?,
            Storable::from_stored(source)?,
        ),
        Entry::Input(v1::Input::Body(input)) => Input::Body(Storable::from_stored(input)?),
        Entry::Input(v1::Input::LoadMap(map)) => Input::LoadMap(Storable::from_stored(map)?),
        Entry::LoadBody(sections, feet) => Input::LoadBody(sections.into(), feet),
        _ => return Err(corrupt("an entry is out of place")),
    })
}
