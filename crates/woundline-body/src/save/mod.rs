//! Writing the state, reading it back, and copying one body out of it.

mod audit;
pub(crate) mod transplant;

use woundline_core::{
    Result,
    codec::{Reader, Writer, corrupt, ensure},
};

use crate::{
    anatomy::Anatomy,
    state::{ROOM_FOR_WEAPONS, State},
};
pub(crate) use audit::{audit, check_known};

/// Far more names than any game uses, and few enough that a file cannot exhaust the memory.
const MAX_NAMES: u32 = 1 << 20;

pub(crate) fn write(state: &State, out: &mut Writer, place_of: impl Fn(&Anatomy) -> u32) {
    out.put(&Vec::from_iter(state.anatomies.iter().map(place_of)));
    out.put(&(state.tick, state.refused_wounds));
    out.put(&state.names);
    state.bodies.write(out);
    state.loose.write(out);
    state.parts.write(out);
    state.attachments.write(out);
    state.wounds.write(out);
    state.origins.write(out);
}

/// Fills an empty state, which must then pass [`audit`] before it is used.
pub(crate) fn read(
    state: &mut State,
    input: &mut Reader<'_>,
    anatomies: &[&Anatomy],
) -> Result<()> {
    let mut places: Vec<u32> = Vec::new();
    input.take_list(&mut places, anatomies.len() as u32)?;
    for (index, place) in (0..).zip(places) {
        let anatomy =
            anatomies.get(place as usize).ok_or_else(|| corrupt("an anatomy is missing"))?;
        ensure(state.anatomies.register(anatomy) == index, "an anatomy is there twice")?;
    }
    (state.tick, state.refused_wounds) = input.take()?;
    ensure(state.tick.max(state.refused_wounds) < 1 << 62, "a count is out of range")?;
    input.take_list(&mut state.names, MAX_NAMES)?;
    state.names.reserve(ROOM_FOR_WEAPONS);
    state.bodies.read(input)?;
    state.loose.read(input)?;
    state.parts.read(input)?;
    state.attachments.read(input)?;
    state.wounds.read(input)?;
    state.origins.read(input)?;
    state.asleep.resize(state.bodies.end() as usize, false);
    Ok(())
}
