//! Colours, and the frame that all panels share.

use egui::{Align2, Area, Color32, Context, Frame, Id, RichText, Ui};

pub(super) const ACCENT: Color32 = Color32::from_rgb(255, 166, 72);
pub(super) const TEXT: Color32 = Color32::from_rgb(228, 230, 238);
pub(super) const FAINT: Color32 = Color32::from_rgb(150, 156, 174);
pub(super) const BAD: Color32 = Color32::from_rgb(255, 104, 96);
pub(super) const GOOD: Color32 = Color32::from_rgb(112, 208, 150);
pub(super) const OXYGEN: Color32 = Color32::from_rgb(104, 182, 255);
pub(super) const WELL: Color32 = Color32::from_rgb(30, 34, 48);
pub(super) const PANEL: Color32 = Color32::from_rgba_premultiplied(13, 15, 23, 232);

/// From the edge of the window, and below the bar.
pub(super) const MARGIN: f32 = 8.0;
pub(super) const TOP: f32 = 52.0;

pub(super) fn apply(egui: &Context) {
    egui.set_theme(egui::Theme::Dark);
    egui.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (PANEL, Color32::from_rgb(8, 9, 14));
        visuals.selection.bg_fill = Color32::from_rgb(128, 70, 20);
        visuals.selection.stroke.color = Color32::from_rgb(255, 226, 190);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(44, 48, 64);
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(42, 47, 64);
    });
}

pub(super) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

/// A panel at a side or corner of the window.
pub(super) fn panel(
    egui: &Context,
    name: &str,
    anchor: Align2,
    offset: [f32; 2],
    contents: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new().fill(PANEL).corner_radius(6).inner_margin(8);
    Area::new(Id::unique(name))
        .anchor(anchor, offset)
        .fade_in(false)
        .show(egui, |ui| frame.show(ui, contents));
}

/// "8 s", "3 min 20 s", "2 h 5 min".
pub(super) fn span(seconds: f64) -> String {
    match seconds.round() as u64 {
        whole @ 0..60 => format!("{whole} s"),
        whole @ 60..3600 if whole % 60 == 0 => format!("{} min", whole / 60),
        whole @ 60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}
