//! Writing the state, reading it back, and copying one body out of it.

mod audit;
mod stored;
pub(crate) mod transplant;

use woundline_core::{
    Result,
    checksum::Checksum,
    codec::{corrupt, ensure},
    digest::Digest,
    format::{SectionReader, SectionWriter, hash_extras, hashed_pool, v2},
};

use crate::{anatomy::Anatomy, injury::incapacity, state::State};
pub(crate) use audit::{audit, check_known};

/// Far more names than any game uses, and few enough that a file cannot exhaust the memory.
const MAX_NAMES: u32 = 1 << 20;

/// Lists once each field that has a section of its own, to hash, check, write and read it.
macro_rules! extras {
    ($($section:ident: $pool:ident $(.$field:ident)+,)*) => {
        fn hash_all_extras(state: &State, mut digest: Digest) -> Digest {
            $(digest = hash_extras(digest, v2::$section, state.$pool.iter().map(|(at, each)| (at, &each$(.$field)+)));)*
            digest
        }

        /// `pool` is a constant, so only that pool's lines remain.
        #[inline(always)]
        fn add_extras(state: &State, pool: &str, at: u32, mut sum: Checksum) -> Checksum {
            $(if pool == stringify!($pool) && let Some(each) = state.$pool.get(at) {
                sum = sum.extra(&each$(.$field)+);
            })*
            sum
        }

        fn write_extras(state: &State, out: &mut SectionWriter) {
            $(out.extras(v2::$section, state.$pool.iter().map(|(at, each)| (at, &each$(.$field)+)));)*
        }

        fn read_extras(state: &mut State, input: &mut SectionReader<'_>) -> Result<()> {
            $(input.extras(v2::$section, |at, value| state.$pool.get_mut(at).map(|each| each$(.$field)+ = value))?;)*
            Ok(())
        }
    };
}

extras! {
    WOUND_DETAILS: wounds.detail,
    WORN: parts.armour,
    CULPRITS: attachments.culprit,
    LOOSE_SINCE: loose.since,
    FIRST_TRACKS: bodies.history.first_track,
    TRACKS_THROUGH: tracks.through,
    CONDITIONS: bodies.conditions,
    DOZING: bodies.physiology.dozed_s,
    CLEANED: wounds.cleaned,
}

/// Adds the state to a hash.
pub(crate) fn hash(state: &State, digest: Digest) -> u64 {
    let digest = digest.value(&(
        state.tick,
        (hashed_pool(&state.bodies), hashed_pool(&state.loose), hashed_pool(&state.parts)),
        (hashed_pool(&state.attachments), hashed_pool(&state.wounds), state.refused_wounds),
        (hashed_pool(&state.origins), &*state.names),
        (hashed_pool(&state.tracks), state.strikes),
    ));
    let digest = hash_all_extras(state, digest);
    state.anatomies.iter().fold(digest, |digest, anatomy| digest.word(anatomy.digest)).finish()
}

/// A checksum of what [`hash`] covers, apart from the clock. It takes time only for what has been written.
pub(crate) fn checksum(state: &mut State) -> u64 {
    macro_rules! sums {
        ($($pool:ident),*) => {[$({
            let mut table = std::mem::take(&mut state.$pool.checksum);
            let sum = table.update(state.$pool.end(), |sum, at| {
                add_extras(state, stringify!($pool), at, state.$pool.add_slot_to(sum, at))
            });
            state.$pool.checksum = table;
            (sum, state.$pool.checksum_of_free_slots())
        }),*]};
    }
    let pools = sums![bodies, loose, parts, attachments, wounds, origins, tracks];
    let counts = (state.refused_wounds, state.strikes);
    let sum = Checksum::default().value(&(pools, counts, state.names.checksum()));
    state.anatomies.iter().fold(sum, |sum, anatomy| sum.word(anatomy.digest)).finish()
}

pub(crate) fn write(state: &State, out: &mut SectionWriter, index_of: impl Fn(&Anatomy) -> u32) {
    out.list(v2::ANATOMIES, &Vec::from_iter(state.anatomies.iter().map(index_of)));
    out.value(v2::BODY_COUNTERS, &(state.tick, state.refused_wounds));
    out.list(v2::NAMES, &state.names);
    out.pool(v2::BODIES, &state.bodies);
    out.pool(v2::LOOSE, &state.loose);
    out.pool(v2::PARTS, &state.parts);
    out.pool(v2::ATTACHMENTS, &state.attachments);
    out.pool(v2::WOUNDS, &state.wounds);
    out.pool(v2::ORIGINS, &state.origins);
    out.pool(v2::TRACKS, &state.tracks);
    if state.strikes > 0 {
        out.value(v2::STRIKES, &state.strikes);
    }
    write_extras(state, out);
}

/// Fills an empty state, which must then pass [`audit()`] before it is used.
pub(crate) fn read(
    state: &mut State,
    input: &mut SectionReader<'_>,
    anatomies: &[&Anatomy],
) -> Result<()> {
    for (index, listed) in (0..).zip(input.list::<u32>(v2::ANATOMIES, anatomies.len() as u32)?) {
        let anatomy =
            anatomies.get(listed as usize).ok_or_else(|| corrupt("an anatomy is missing"))?;
        ensure(state.anatomies.register(anatomy) == index, "an anatomy is there twice")?;
    }
    (state.tick, state.refused_wounds) = input.value(v2::BODY_COUNTERS)?.unwrap_or_default();
    ensure(state.tick.max(state.refused_wounds) < 1 << 62, "a count is out of range")?;
    input.list(v2::NAMES, MAX_NAMES)?.into_iter().for_each(|name| _ = state.names.push(name));
    state.names.reserve_for_weapons();
    input.pool(v2::BODIES, &mut state.bodies)?;
    input.pool(v2::LOOSE, &mut state.loose)?;
    input.pool(v2::PARTS, &mut state.parts)?;
    input.pool(v2::ATTACHMENTS, &mut state.attachments)?;
    input.pool(v2::WOUNDS, &mut state.wounds)?;
    input.pool(v2::ORIGINS, &mut state.origins)?;
    input.pool(v2::TRACKS, &mut state.tracks)?;
    state.strikes = input.value(v2::STRIKES)?.unwrap_or_default();
    state.asleep.resize(state.bodies.end() as usize, false);
    read_extras(state, input)
}

/// Fills the caches that no tick rebuilds, once the state has passed its audit.
pub(crate) fn finish_reading(state: &mut State) {
    state.fill_directory();
    state.index_wounds();
    for body in 0..state.bodies.end() {
        if state.bodies.get(body).is_some() {
            state.bodies[body].down = incapacity::is_down(state, body);
        }
    }
}
