//! Notices when a file has been saved.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

/// A file counts as saved once it has stayed the same for this long, so that it is not read while
/// it is half written.
const DEBOUNCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Settings,
    Creature,
    /// The scenario, or a map that it reads.
    Scene,
    Shader,
}

#[derive(Default)]
pub(crate) struct Watcher {
    files: Vec<(PathBuf, FileKind)>,
    /// Started on first use, since a recording watches nothing.
    debouncer: Option<(Debouncer<RecommendedWatcher>, Receiver<DebounceEventResult>)>,
}

/// The paths under which a change to `file` is reported: its own, and its target's if it is a link.
fn real_paths(file: &Path) -> impl Iterator<Item = PathBuf> {
    let local = || {
        Some(fs::canonicalize(Path::new(".").join(file).parent()?).ok()?.join(file.file_name()?))
    };
    local().into_iter().chain(fs::canonicalize(file))
}

impl Watcher {
    /// Sets the files to watch. It watches their folders, because many editors save by renaming a
    /// new file over the old one, which would end a watch on the file itself.
    pub(crate) fn watch(&mut self, files: Vec<(PathBuf, FileKind)>) -> notify::Result<()> {
        if files == self.files {
            return Ok(());
        }
        self.files = files;
        let (debouncer, _) = match &mut self.debouncer {
            Some(started) => started,
            None => {
                let (sender, batches) = mpsc::channel();
                self.debouncer.insert((new_debouncer(DEBOUNCE, sender)?, batches))
            }
        };
        let paths = Vec::from_iter(self.files.iter().flat_map(|(file, _)| real_paths(file)));
        BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent()))
            .into_iter()
            .try_for_each(|folder| debouncer.watcher().watch(folder, RecursiveMode::NonRecursive))
    }

    /// The watched files that have been saved since the last call.
    pub(crate) fn saved(&mut self) -> Vec<(PathBuf, FileKind)> {
        let mut changed = BTreeSet::new();
        for batch in self.debouncer.iter().flat_map(|(_, batches)| batches.try_iter().flatten()) {
            match batch {
                DebouncedEventBatch::Events(events) => changed.extend(
                    events
                        .into_iter()
                        .filter(|event| event.kind == DebouncedEventKind::Any)
                        .map(|event| event.path),
                ),
                // The system has dropped events, so any file may have changed.
                _ => changed.extend(self.files.iter().flat_map(|(file, _)| real_paths(file))),
            }
        }
        if changed.is_empty() {
            return Vec::new();
        }
        let is_saved = |file: &Path| real_paths(file).any(|path| changed.contains(&path));
        let saved = self
            .files
            .iter()
            .filter(|(file, _)| is_saved(file) && file.is_file())
            .cloned()
            .collect();
        // A folder or a link may have been replaced, so the next `watch` looks them up again.
        self.files.clear();
        saved
    }
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Instant};

    use super::*;

    #[test]
    fn every_way_of_saving_is_noticed_and_reading_is_not() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("scenes");
        let [file, other, draft] = ["a.wl", "b.wl", "a.wl~"].map(|name| folder.join(name));
        let write = |path: &Path| fs::write(path, "wait 1").unwrap();
        fs::create_dir(&folder).unwrap();
        [&file, &other].into_iter().for_each(|path| write(path));
        let mut watched = vec![(file.clone(), FileKind::Scene), (other.clone(), FileKind::Scene)];
        #[cfg(unix)]
        {
            watched[0].0 = root.path().join("link.wl");
            std::os::unix::fs::symlink(&file, &watched[0].0).unwrap();
        }
        let in_place = || write(&file);
        let by_rename = || {
            write(&draft);
            fs::rename(&draft, &file).unwrap();
        };
        let with_a_backup = || {
            fs::rename(&file, &draft).unwrap();
            write(&file);
        };
        let saves: [&dyn Fn(); 5] = [&in_place, &by_rename, &by_rename, &with_a_backup, &in_place];
        let mut watcher = Watcher::default();
        for save in saves {
            watcher.watch(watched.clone()).unwrap();
            fs::read(&other).unwrap();
            save();
            let (started, mut saved) = (Instant::now(), Vec::new());
            while saved.is_empty() && started.elapsed() < Duration::from_secs(60) {
                thread::sleep(DEBOUNCE);
                watcher.watch(watched.clone()).unwrap();
                saved = watcher.saved();
            }
            assert_eq!(saved, watched[..1]);
        }
    }
}
