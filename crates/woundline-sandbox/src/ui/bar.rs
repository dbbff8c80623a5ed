//! The bar along the top: time, files and panels.

use egui::{Align2, Context, FontId, RichText, Ui};

use super::{Interface, Request, UiContext, theme};
use crate::{game::Game, time_control::SPEEDS};

/// Shows the time in a recording, where quiet stretches are sped up.
pub(super) fn show_clock(ui: &Ui, cx: &UiContext<'_>) {
    let text = format!("{:.1} s", cx.game.world().map_or(0.0, |world| world.seconds()));
    ui.painter().text(
        egui::pos2(10.0, 8.0),
        Align2::LEFT_TOP,
        text,
        FontId::monospace(12.0),
        theme::FAINT,
    );
}

fn time_controls(ui: &mut Ui, cx: &mut UiContext<'_>) {
    let time_control = &mut *cx.time_control;
    time_control.rewinding |=
        ui.button("Rewind").on_hover_text("Hold it, or R").is_pointer_button_down_on();
    ui.toggle_value(&mut time_control.paused, "Pause").on_hover_text("P");
    if ui.button("Step").on_hover_text("One tick; or the full stop").clicked() {
        time_control.step();
    }
    ui.label(theme::faint("Speed"));
    for (index, (_, label)) in SPEEDS.into_iter().enumerate() {
        ui.selectable_value(&mut time_control.speed, index, label).on_hover_text("Z and X");
    }
}

impl Interface {
    pub(super) fn show_bar(&mut self, egui: &Context, cx: &mut UiContext<'_>) {
        theme::panel(egui, "bar", Align2::LEFT_TOP, [theme::MARGIN; 2], |ui| {
            ui.horizontal(|ui| {
                let (seconds, tick) =
                    cx.game.world().map_or((0.0, 0), |world| (world.seconds(), world.tick()));
                ui.label(
                    RichText::new(format!("{seconds:7.2} s")).monospace().color(theme::ACCENT),
                )
                .on_hover_text(format!("tick {tick}"));
                if let Game::Local(local) = cx.game {
                    time_controls(ui, cx);
                    ui.separator();
                    if ui.button("Open").on_hover_text("Or drop a file on the window").clicked() {
                        self.file_picker.open_beside(local.scene_files.base());
                    }
                    if ui.button("Restart").on_hover_text("F5").clicked() {
                        cx.requests.push(Request::Restart);
                    }
                }
                ui.separator();
                ui.toggle_value(&mut self.console.is_open, "Console").on_hover_text("~ or F12");
                ui.toggle_value(&mut self.stats.is_open, "Stats").on_hover_text("F3");
                ui.toggle_value(&mut cx.scene.shows_hit_shapes, "Hit shapes").on_hover_text("H");
                self.keys.hidden ^= ui
                    .selectable_label(!self.keys.hidden, "Controls")
                    .on_hover_text("F1")
                    .clicked();
                match cx.game {
                    Game::Local(local) if local.playback.is_replay() => {
                        _ = ui.label(theme::faint("a replay is playing"))
                    }
                    Game::Local(local) if local.playback.is_playing() => {
                        _ = ui.label(theme::faint("a scenario is playing"))
                    }
                    Game::Local(local) if local.hosting.is_none() => {}
                    Game::Guest(guest) if !guest.is_connected() => {
                        _ = ui.colored_label(theme::BAD, cx.game.network().0)
                    }
                    _ => _ = ui.label(theme::faint(cx.game.network().0)),
                }
            });
        });
    }
}
