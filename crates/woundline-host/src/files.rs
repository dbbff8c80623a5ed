//! Reading and writing the user's files.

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

use crate::{atomic::AtomicFile, diagnostic::Failure, shipped};

/// Of a save or a replay, whose contents the settings limit.
const MOST_BINARY_BYTES: u64 = 4 << 30;

/// A file that was named on the command line.
pub fn input(path: &Path) -> Result<Vec<u8>, Failure> {
    read(path).map_err(|error| Failure::io(&format!("read `{}`", path.display()), &error))
}

pub fn settings(config: Option<&Path>) -> Result<Settings, Failure> {
    let Some(path) = config else { return Ok(Settings::default()) };
    Settings::from_toml(input(path)?).map_err(|error| Failure::in_file(path, error))
}

/// A preset, or a file.
pub fn creature(word: &str) -> Result<Creature, Failure> {
    let path = Path::new(word);
    if !has_extension(path, "toml") {
        return Ok(Creature::preset(&word.to_lowercase())?);
    }
    creature_in(path, &input(path)?)
}

/// It takes the name of its file.
pub fn creature_in(path: &Path, file: &[u8]) -> Result<Creature, Failure> {
    let name = Name::from_label(&path.file_stem().unwrap_or_default().to_string_lossy());
    Creature::from_toml(&name, file).map_err(|error| Failure::in_file(path, error))
}

pub fn script(world: &World, scenario: &Path) -> Result<Script, Failure> {
    if has_extension(scenario, "toml") {
        let why = "this is no scenario; give settings to `--config`, and a creature to `spawn`";
        return Err(Failure::in_file(scenario, Error::new(ErrorKind::Syntax, why)));
    }
    Script::parse(world, input(scenario)?, |path| read(&beside(scenario, path)))
        .map_err(|error| Failure::in_file(scenario, error))
}

/// Writes the file that a command has saved, if any, beside the scenario.
pub fn store(scenario: &Path, command: &Command, reply: &Reply) -> woundline::Result<()> {
    let Some(file) = &reply.saved else { return Ok(()) };
    let path = beside(scenario, &file.path);
    let written = spare(scenario, &path).and_then(|()| AtomicFile::store(&path, &file.bytes));
    written.map_err(|error| {
        command.blame(Error::new(
            ErrorKind::Unavailable,
            format!("cannot write {}: {error}", quote(&file.path)),
        ))
    })
}

/// Refuses to write over a file that the run was given.
pub fn spare(input: &Path, output: &Path) -> io::Result<()> {
    match (fs::canonicalize(input), fs::canonicalize(output)) {
        (Ok(input), Ok(output)) if input == output => {
            Err(io::Error::other("it is one of the files being read"))
        }
        _ => Ok(()),
    }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Reads a file, or standard input for `-`. It stops just past the library's limit, so that an
/// endless input is refused and not swallowed.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if let Some(file) = shipped::standing_in_for(path) {
        return Ok(file.to_vec());
    }
    let mut source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    let limit = if has_extension(path, "tmx") {
        woundline::Map::MAX_BYTES
    } else {
        woundline::MAX_FILE_BYTES
    };
    source.by_ref().take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.starts_with(MAGIC) {
        source.take(MOST_BINARY_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Finds a path that a scenario names, from the scenario's folder. One written on Windows may have
/// backslashes, and letter case that differs from the file's.
pub fn beside(scenario: &Path, typed: &str) -> PathBuf {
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
