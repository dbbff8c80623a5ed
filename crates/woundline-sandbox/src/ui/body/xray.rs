//! A body's X-ray, with the sentence of each track.

use egui::{Align2, Color32, FontId, Painter, Pos2, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use woundline::PartId;
use woundline_net::BodyView;
use woundline_xray::{self as xray, Colour, Mark, XRay};

use crate::ui::theme;

const HEIGHT: f32 = 340.0;
/// The sentences go beside the picture if it leaves them this much width, and otherwise below it.
const SENTENCE_WIDTH: f32 = 120.0;

#[derive(Default)]
pub(super) struct XRayPanel {
    /// The index of the track whose sentence the pointer is over.
    hovered: Option<usize>,
}

fn colour([red, green, blue, opacity]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

fn paint(painter: &Painter, origin: Pos2, mark: Mark) {
    let place = |[x, y]: [f32; 2]| origin + vec2(x, y);
    let all = |points: Vec<[f32; 2]>| Vec::from_iter(points.into_iter().map(place));
    match mark {
        Mark::Shape { corners, fill, rim, rim_width } => {
            let rim = Stroke::new(rim_width, colour(rim));
            painter.add(egui::Shape::convex_polygon(all(corners), colour(fill), rim));
        }
        Mark::Line { points, colour: line, width } => {
            painter.line(all(points), Stroke::new(width, colour(line)));
        }
        Mark::Text { centre, text, colour: ink } => {
            // A dark edge keeps it legible over a bone.
            let edge =
                [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(|by| (by, xray::FILM));
            for ([x, y], ink) in edge.into_iter().chain([([0.0; 2], ink)]) {
                let (at, font) =
                    (place(centre) + vec2(x, y), FontId::proportional(xray::TEXT_SIZE));
                painter.text(at, Align2::CENTER_CENTER, &text, font, colour(ink));
            }
        }
    }
}

impl XRayPanel {
    /// Returns the part that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        body: &BodyView,
        selected: Option<PartId>,
    ) -> Option<PartId> {
        let Some(xray) = XRay::new(body, [ui.available_width(), HEIGHT]) else {
            ui.label(theme::faint("There is no X-ray: this creature's parts have no shapes."));
            return None;
        };
        let [width, height] = xray.size();
        if ui.available_width() - width < SENTENCE_WIDTH {
            let clicked = ui.vertical_centered(|ui| self.picture(ui, &xray, selected)).inner;
            self.sentences(ui, body, (HEIGHT - height).max(80.0));
            return clicked;
        }
        let beside = ui.horizontal_top(|ui| {
            let clicked = self.picture(ui, &xray, selected);
            ui.vertical(|ui| self.sentences(ui, body, height));
            clicked
        });
        beside.inner
    }

    fn picture(&self, ui: &mut Ui, xray: &XRay<'_>, selected: Option<PartId>) -> Option<PartId> {
        let (area, response) = ui.allocate_exact_size(xray.size().into(), Sense::CLICK);
        let under = response.hover_pos().and_then(|at| xray.part_at((at - area.min).into()));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 4, colour(xray::FILM));
        for mark in xray.marks(under.or(selected), self.hovered) {
            paint(&painter, area.min, mark);
        }
        under.filter(|_| response.clicked())
    }

    fn sentences(&mut self, ui: &mut Ui, body: &BodyView, height: f32) {
        self.hovered = None;
        if body.tracks.is_empty() {
            ui.label(theme::faint("No blow has left a track.").size(11.5));
        }
        ScrollArea::vertical().id_salt("tracks").max_height(height).show(ui, |ui| {
            for (index, track) in body.tracks.iter().enumerate() {
                let row = ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.label(
                        RichText::new((index + 1).to_string())
                            .size(11.0)
                            .color(colour(xray::TRACK)),
                    );
                    ui.add(egui::Label::new(RichText::new(xray::caption(track)).size(11.0)).wrap());
                });
                if row.response.contains_pointer() {
                    self.hovered = Some(index);
                }
            }
        });
    }
}
