//! Worlds and bodies as files, and copies of the state for rollback and for retuning.

mod body;
mod retune;
mod snapshot;
mod world;

pub(crate) use body::{add_body, unpack_body_file, write_body_file};
pub(crate) use retune::write_retuned;
pub use snapshot::Snapshot;
pub(crate) use world::{HalfWritten, read_state, unpack_file, write_file, write_state};
use woundline_body::Bodies;
use woundline_core::{
    Error, ErrorKind, Result,
    format::{SectionReader, SectionWriter, v2},
};

use crate::creature::Creature;

const MAX_CREATURES: u32 = 4096;

/// Writes the creatures, and the bodies that are made from them.
fn write_bodies(out: &mut SectionWriter, creatures: &[Creature], bodies: &Bodies) -> Result<()> {
    if creatures.len() > MAX_CREATURES as usize {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("a save holds at most {MAX_CREATURES} kinds of creature"),
        ));
    }
    out.list(v2::CREATURES, creatures);
    bodies.write(out, |anatomy| {
        let index =
            creatures.iter().position(|creature| creature.anatomy().digest() == anatomy.digest());
        index.expect("every anatomy came with a creature") as u32
    });
    Ok(())
}

fn read_bodies(input: &mut SectionReader<'_>, bodies: &mut Bodies) -> Result<Vec<Creature>> {
    let creatures: Vec<Creature> = input.list(v2::CREATURES, MAX_CREATURES)?;
    bodies.read(input, &Vec::from_iter(creatures.iter().map(Creature::anatomy))).map(|()| creatures)
}

/// Rewords an error that was found in a file's contents. Its checksum held, so it is not damaged.
/// A name, limit or feature that this world lacks keeps its own kind, since the user can remedy it.
pub(crate) fn impossible(error: Error) -> Error {
    match error.kind() {
        ErrorKind::UnknownName | ErrorKind::Limit | ErrorKind::Unavailable => {
            Error::new(error.kind(), error.message())
        }
        _ => Error::new(
            ErrorKind::Corrupt,
            format!("the file's contents are impossible: {}", error.message()),
        ),
    }
}
