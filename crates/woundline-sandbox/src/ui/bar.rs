//! The bar along the top: time, files and panels.

use egui::{Align2, Context, FontId, RichText, Ui};

use super::{Desk, Interface, Request, theme};
use crate::{game::Game, pace::SPEEDS};

/// For a recording, in which quiet time runs fast.
pub(super) fn show_clock(ui: &Ui, desk: &Desk<'_>) {
    let text = format!("{:.1} s", desk.game.world().map_or(0.0, |world| world.seconds()));
    ui.painter().text(
        egui::pos2(10.0, 8.0),
        Align2::LEFT_TOP,
        text,
        FontId::monospace(12.0),
        theme::FAINT,
    );
}

fn time_controls(ui: &mut Ui, desk: &mut Desk<'_>) {
    let pace = &mut *desk.pace;
    pace.rewinding |=
        ui.button("Rewind").on_hover_text("Hold it, or R").is_pointer_button_down_on();
    ui.toggle_value(&mut pace.paused, "Pause").on_hover_text("P");
    if ui.button("Step").on_hover_text("One tick; or the full stop").clicked() {
        pace.step();
    }
    ui.label(theme::faint("Speed"));
    for (index, (_, label)) in SPEEDS.into_iter().enumerate() {
        ui.selectable_value(&mut pace.speed, index, label).on_hover_text("Z and X");
    }
}

impl Interface {
    pub(super) fn show_bar(&mut self, egui: &Context, desk: &mut Desk<'_>) {
        theme::panel(egui, "bar", Align2::LEFT_TOP, [theme::MARGIN; 2], |ui| {
            ui.horizontal(|ui| {
                let (seconds, tick) =
                    desk.game.world().map_or((0.0, 0), |world| (world.seconds(), world.tick()));
                ui.label(
                    RichText::new(format!("{seconds:7.2} s")).monospace().color(theme::ACCENT),
                )
                .on_hover_text(format!("tick {tick}"));
                if let Game::Own(own) = desk.game {
                    time_controls(ui, desk);
                    ui.separator();
                    if ui.button("Open").on_hover_text("Or drop a file on the window").clicked() {
                        self.opener.open_beside(own.shelf.base());
                    }
                    if ui.button("Restart").on_hover_text("F5").clicked() {
                        desk.requests.push(Request::Restart);
                    }
                }
                ui.separator();
                ui.toggle_value(&mut self.console.is_open, "Console").on_hover_text("~ or F12");
                ui.toggle_value(&mut self.meters.is_open, "Meters").on_hover_text("F3");
                ui.toggle_value(&mut desk.scene.shows_hit_shapes, "Hit shapes").on_hover_text("H");
                self.keys.hidden ^= ui
                    .selectable_label(!self.keys.hidden, "Controls")
                    .on_hover_text("F1")
                    .clicked();
                match desk.game {
                    Game::Own(own) if own.programme.is_replay() => {
                        _ = ui.label(theme::faint("a replay is playing"))
                    }
                    Game::Own(own) if own.programme.is_playing() => {
                        _ = ui.label(theme::faint("a scenario is playing"))
                    }
                    Game::Own(own) if own.hosting.is_none() => {}
                    Game::Guest(guest) if !guest.is_connected() => {
                        _ = ui.colored_label(theme::BAD, desk.game.network().0)
                    }
                    _ => _ = ui.label(theme::faint(desk.game.network().0)),
                }
            });
        });
    }
}
