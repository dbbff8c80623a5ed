//! Reading and writing the user's files.

mod atomic;
mod outputs;
mod served_folder;
pub mod shipped;

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use woundline::{
    Creature, Error, ErrorKind, Name, Settings, World,
    console::{Command, Reply, Script},
};
use woundline_core::{container::MAGIC, text::quote};

use crate::diagnostic::Failure;
pub use atomic::AtomicFile;
pub use outputs::OutputKind;
pub use served_folder::ServedFolder;

/// The largest save or replay that is read. The settings limit what it may hold.
const MAX_BINARY_BYTES: u64 = 4 << 30;

/// Reads a file that was named on the command line.
pub fn input(path: &Path) -> Result<Vec<u8>, Failure> {
    read(path).map_err(|error| Failure::io(&format!("read `{}`", path.display()), &error))
}

pub fn settings(config: Option<&Path>) -> Result<Settings, Failure> {
    let Some(path) = config else { return Ok(Settings::default()) };
    Settings::from_toml(input(path)?).map_err(|error| Failure::in_file(path, error))
}

/// Loads a creature from a preset's name or the path of a `.toml` file.
pub fn creature(word: &str) -> Result<Creature, Failure> {
    let path = Path::new(word);
    if !has_extension(path, "toml") {
        return Ok(Creature::preset(&word.to_lowercase())?);
    }
    creature_from_file(path, &input(path)?)
}

/// Parses a creature, and names it after its file.
pub fn creature_from_file(path: &Path, file: &[u8]) -> Result<Creature, Failure> {
    let name = Name::from_label(&path.file_stem().unwrap_or_default().to_string_lossy());
    Creature::from_toml(&name, file).map_err(|error| Failure::in_file(path, error))
}

pub fn script(world: &World, scenario: &Path) -> Result<Script, Failure> {
    Script::parse(world, scenario_text(scenario)?, |path| read(&resolve(scenario, path)))
        .map_err(|error| Failure::in_file(scenario, error))
}

pub fn scenario_text(scenario: &Path) -> Result<Vec<u8>, Failure> {
    if has_extension(scenario, "toml") {
        let why = "this is no scenario; give settings to `--config`, and a creature to `spawn`";
        return Err(Failure::in_file(scenario, Error::new(ErrorKind::Syntax, why)));
    }
    input(scenario)
}

/// Writes the file that a command has saved, if any, beside the scenario.
pub fn write_saved_file(
    scenario: &Path,
    command: &Command,
    reply: &Reply,
) -> woundline::Result<()> {
    let Some(file) = &reply.saved else { return Ok(()) };
    let written = OutputKind::Save.store(&resolve(scenario, &file.path), &file.bytes);
    written.map_err(|error| cannot_write(command, &file.path, &error))
}

/// Checks, before a scenario runs, that none of its saves would replace what it must not.
pub fn reserve_saves(scenario: &Path, script: &Script) -> Result<(), Failure> {
    for command in script.commands() {
        let Some(typed) = command.argument_of("save") else { continue };
        let reserved = OutputKind::Save.reserve(&resolve(scenario, &typed));
        reserved
            .map_err(|error| Failure::in_file(scenario, cannot_write(command, &typed, &error)))?;
    }
    Ok(())
}

fn cannot_write(command: &Command, typed: &str, error: &io::Error) -> Error {
    let why = format!("cannot write {}: {error}", quote(typed));
    command.blame(Error::new(ErrorKind::Unavailable, why))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Reads a file, or standard input for `-`. It stops one byte past the library's limit, so that an
/// endless input is refused before it fills the memory.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if let Some(file) = shipped::fallback_for(path) {
        return Ok(file.to_vec());
    }
    let mut source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    outputs::note_read(path);
    let mut bytes = Vec::new();
    let is_level = woundline::Map3d::is_level_file(path) || has_extension(path, "bin");
    let limit = if is_level || woundline::Map::is_tiled_file(path) {
        woundline::Map::MAX_BYTES
    } else {
        woundline::MAX_FILE_BYTES
    };
    source.by_ref().take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.starts_with(MAGIC) {
        source.take(MAX_BINARY_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Resolves a path that a scenario names, relative to the scenario's folder. A path written on
/// Windows may have backslashes, and letter case that differs from the file's.
pub fn resolve(scenario: &Path, typed: &str) -> PathBuf {
    let folder = scenario.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let exact = folder.join(typed);
    if exact.exists() {
        return exact;
    }
    Path::new(&typed.replace('\\', "/")).components().fold(folder.to_owned(), |folder, step| {
        let wanted = step.as_os_str().to_string_lossy().to_lowercase();
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let alike: Vec<_> = entries
            .filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted)
            .collect();
        match alike.as_slice() {
            [only] => only.path(),
            _ => folder.join(step),
        }
    })
}
