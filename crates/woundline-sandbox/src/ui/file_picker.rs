//! Picking a file to open.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::{Align2, Context, Key, ScrollArea, TextEdit};
use woundline_core::text::printable;

use super::{Request, UiContext, theme};

#[derive(Default)]
pub(super) struct FilePicker {
    pub(super) is_open: bool,
    typed: String,
    /// What the folder holds, the folders first.
    entries: Vec<(bool, String, PathBuf)>,
    trouble: Option<String>,
}

impl FilePicker {
    pub(super) fn open_beside(&mut self, scene: &Path) {
        self.is_open = true;
        self.enter(scene.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new(".")));
    }

    fn enter(&mut self, folder: &Path) {
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let listing = fs::read_dir(&folder);
        self.trouble = listing.as_ref().err().map(ToString::to_string);
        let entry = |entry: fs::DirEntry| {
            (!entry.path().is_dir(), printable(&entry.file_name().to_string_lossy()), entry.path())
        };
        self.entries = listing
            .into_iter()
            .flatten()
            .flatten()
            .map(entry)
            .filter(|(_, name, _)| !name.starts_with('.'))
            .collect();
        self.entries
            .extend(folder.parent().map(|parent| (false, String::from(".."), parent.to_owned())));
        self.entries.sort();
        self.typed = folder.join("").display().to_string();
    }

    pub(super) fn show(&mut self, egui: &Context, cx: &mut UiContext<'_>) {
        let mut picked =
            egui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if self.is_open {
            theme::panel(egui, "opener", Align2::CENTER_CENTER, [0.0; 2], |ui| {
                ui.set_width(460.0);
                ui.label("Open a scenario, save or replay, or a settings or creature file");
                let field =
                    ui.add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY));
                if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    picked = Some(PathBuf::from(self.typed.trim().trim_matches('"')));
                }
                ScrollArea::vertical()
                    .max_height(300.0)
                    .min_scrolled_height(300.0)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        self.trouble
                            .iter()
                            .for_each(|trouble| _ = ui.colored_label(theme::BAD, trouble));
                        for (is_file, name, path) in &self.entries {
                            if ui
                                .selectable_label(
                                    false,
                                    format!("{name}{}", if *is_file { "" } else { "/" }),
                                )
                                .clicked()
                            {
                                picked = Some(path.clone());
                            }
                        }
                    });
                self.is_open &= !ui.button("Cancel").clicked();
            });
        }
        match picked {
            Some(folder) if folder.is_dir() => self.open_beside(&folder.join("-")),
            Some(file) => {
                self.is_open = false;
                cx.requests.push(Request::Open(file));
            }
            None => {}
        }
    }
}
