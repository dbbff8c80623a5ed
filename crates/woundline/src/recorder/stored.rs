//! Inputs as a replay stores them.

use woundline_ballistics::{self as ballistics, MeshStore};
use woundline_core::{
    Result,
    codec::corrupt,
    format::{Storable, v1, v2::Entry, v2_wounds},
    point::Point,
    storable,
};

use crate::{
    creature::Creature,
    input::{AttackInput, BodyInput, Input},
};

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
    enum AttackInput => v2_wounds::AttackInput {
        Strike(part, blow, aim), StrikeAt(part, blow, point, direction), Sever(part, source),
        Destroy(part, source), Kill(body, source), Effect(part, effect, state, source),
        Air(body, air, source), Drug(part, drug, source),
    };
}

/// What an entry of release 1's form lacks, which goes in entries of its own before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) depths: Vec<f32>,
    pub(crate) aim: Option<[f32; 3]>,
}

/// The creatures of a replay's first spawns that spelled theirs out. A later spawn names one by its
/// index, since a creature's text is thousands of bytes, and slow to read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spawned(Vec<Creature>);

impl Spawned {
    /// Part of the format.
    const MOST: usize = 256;

    fn note(&mut self, input: &Input<'_>) {
        if let Input::Body(BodyInput::Spawn(creature, ..)) = input
            && self.0.len() < Self::MOST
        {
            self.0.push(creature.clone());
        }
    }

    fn entry_of(&mut self, input: &Input<'_>) -> Entry {
        if let Input::Body(BodyInput::Spawn(creature, feet, def)) = input
            && let Some(index) = self.0.iter().position(|known| known.is_same_as(creature))
        {
            return Entry::SpawnAgain(index as u32, feet.xy(), def.to_stored());
        }
        self.note(input);
        entry_of(input)
    }

    fn input_of(&mut self, entry: Entry, meshes: &MeshStore) -> Result<Input<'static>> {
        let Entry::SpawnAgain(index, feet, def) = entry else {
            return plain_input_of(entry, meshes).inspect(|input| self.note(input));
        };
        let creature =
            self.0.get(index as usize).ok_or_else(|| corrupt("a creature is missing"))?;
        Ok(Input::Body(BodyInput::Spawn(
            creature.clone(),
            feet.into(),
            Storable::from_stored(def)?,
        )))
    }
}

pub(super) fn entries_of(
    mut input: Input<'_>,
    spawned: &mut Spawned,
) -> impl Iterator<Item = Entry> + use<> {
    let mut depths = Vec::new();
    input.visit_points(|point| depths.extend(point.z()));
    let aim = if let Input::Ballistics(input) = &input { input.aim() } else { None };
    let depths = (!depths.is_empty()).then_some(Entry::Depths(depths));
    depths.into_iter().chain(aim.map(Entry::Aim)).chain([spawned.entry_of(&input)])
}

pub(crate) fn input_of(
    entry: Entry,
    extras: Extras,
    meshes: &MeshStore,
    spawned: &mut Spawned,
) -> Result<Input<'static>> {
    let (mut input, mut depths) = (spawned.input_of(entry, meshes)?, extras.depths.into_iter());
    input.visit_points(|point| *point = Point::join(point.xy(), depths.next()));
    if let (Input::Ballistics(input), Some(aim)) = (&mut input, extras.aim) {
        input.set_aim(aim)?;
    }
    Ok(input)
}

fn entry_of(input: &Input<'_>) -> Entry {
    Entry::Input(match input {
        Input::Ballistics(input) => return input.to_entry(),
        Input::Hurt(part, harms, source) => {
            v1::Input::Hurt(part.to_stored(), harms.to_stored(), source.to_stored())
        }
        Input::Body(input) => v1::Input::Body(input.to_stored()),
        Input::LoadMap(map) => v1::Input::LoadMap(map.to_stored()),
        Input::LoadBody(sections, feet) => return Entry::LoadBody(sections.to_vec(), feet.xy()),
        Input::Attack(input) => return Entry::Attack(input.to_stored()),
        Input::Pose(body, pose) => return Entry::Pose(body.to_stored(), pose.to_stored()),
        Input::Pose3d(body, pose) => return Entry::Pose3d(body.to_stored(), pose.to_stored()),
        Input::PlacePart(part, point, velocity) => {
            return Entry::PlacePart(part.to_stored(), point.xy(), velocity.xy());
        }
        Input::Infuse(body, fluid, ml) => return Entry::Infuse(body.to_stored(), *fluid, *ml),
        Input::Expose(body, exposure) => {
            return Entry::Expose(body.to_stored(), exposure.to_stored());
        }
        Input::DespawnWithPieces(body) => return Entry::DespawnWithPieces(body.to_stored()),
    })
}

fn plain_input_of(entry: Entry, meshes: &MeshStore) -> Result<Input<'static>> {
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
        Entry::Weapons(input) => Input::Ballistics(ballistics::Input::from_weapons_entry(input)?),
        Entry::LoadBody(sections, feet) => Input::LoadBody(sections.into(), feet.into()),
        Entry::Space(input) => {
            Input::Ballistics(ballistics::Input::from_space_entry(input, meshes)?)
        }
        Entry::Pose3d(body, pose) => {
            Input::Pose3d(Storable::from_stored(body)?, Storable::from_stored(pose)?)
        }
        Entry::Attack(input) => Input::Attack(Storable::from_stored(input)?),
        Entry::Pose(body, pose) => {
            Input::Pose(Storable::from_stored(body)?, Storable::from_stored(pose)?)
        }
        Entry::PlacePart(part, point, velocity) => {
            Input::PlacePart(Storable::from_stored(part)?, point.into(), velocity.into())
        }
        Entry::DespawnWithPieces(body) => Input::DespawnWithPieces(Storable::from_stored(body)?),
        Entry::KeepHistory(seconds) => Input::Ballistics(ballistics::Input::KeepHistory(seconds)),
        Entry::Lag(ticks) => Input::Ballistics(ballistics::Input::Lag(ticks)),
        Entry::Infuse(body, fluid, ml) => Input::Infuse(Storable::from_stored(body)?, fluid, ml),
        Entry::Expose(body, exposure) => {
            Input::Expose(Storable::from_stored(body)?, Storable::from_stored(exposure)?)
        }
        _ => return Err(corrupt("an entry is out of place")),
    })
}
