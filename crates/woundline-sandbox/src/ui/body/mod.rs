//! One creature's panel: its state, its outlook, and the care that it can be given.

mod care;
mod parts;
mod xray;

use std::collections::BTreeMap;

use egui::{Align, Align2, Context, Layout, RichText, ScrollArea, Ui};
use woundline::{BodyId, PartId, World};
use woundline_core::digest::Digest;
use woundline_net::{BodyView, PartView};

use super::{UiContext, chart::Chart, theme};
use crate::game::{BodyViews, GameCommand, Prognosis};

/// With its margins.
pub(crate) const WIDTH: f32 = 404.0;
/// A forecast is asked for again after this long, since not every change to a body shows in its
/// view.
const FORECAST_LASTS_S: f64 = 10.0;
const BETWEEN_FORECASTS_S: f64 = 0.5;
/// Past this many bodies, only the selected one gets a chart.
const MAX_CHARTS: usize = 256;

#[derive(Default)]
pub(crate) struct BodyPanel {
    pub(crate) selected: Option<BodyId>,
    part: Option<PartId>,
    /// Whether the table of parts is shown in place of the X-ray.
    shows_table: bool,
    xray: xray::XRayPanel,
    charts: BTreeMap<BodyId, Chart>,
    pub(crate) prognosis: Option<(BodyId, Prognosis)>,
    /// The body's signature when a prognosis was last asked for, with the world's time and the
    /// window's.
    asked: Option<(u64, f64, f64)>,
}

/// A hash of whatever would change a forecast.
fn signature(body: &BodyView) -> u64 {
    let care = |part: &PartView| {
        (
            part.info.tourniquet,
            Vec::from_iter(
                part.wounds.iter().map(|wound| (wound.count, wound.dressed, wound.tied)),
            ),
        )
    };
    let (vitals, parts) = (body.vitals, Vec::from_iter(body.parts.iter().map(care)));
    let flags = [vitals.alive, vitals.cpr, vitals.needle, vitals.airway, vitals.oxygen];
    Digest::default()
        .value(&(
            body.id,
            flags,
            vitals.condition_bits,
            (vitals.blood_gained_ml / 50.0) as u64,
            parts,
        ))
        .finish()
}

impl BodyPanel {
    pub(super) fn follow(&mut self, world: &World, views: &BodyViews) {
        self.charts.retain(|id, _| views.body(*id).is_some_and(|body| !body.is_outward_only));
        for body in views.bodies.iter().filter(|body| !body.is_outward_only) {
            if self.charts.len() < MAX_CHARTS
                || self.charts.contains_key(&body.id)
                || self.selected == Some(body.id)
            {
                self.charts.entry(body.id).or_default().note(world.seconds(), &body.vitals);
            }
        }
    }

    pub(crate) fn set_prognosis(&mut self, body: BodyId, prognosis: Prognosis) {
        self.prognosis = Some((body, prognosis));
    }

    /// `live` is false in a recording, which has no real time and needs no close button.
    pub(super) fn show(&mut self, egui: &Context, cx: &mut UiContext<'_>, live: bool) {
        let (Some(body), Some(world)) =
            (self.selected.and_then(|body| cx.views.body(body)), cx.game.world())
        else {
            self.selected = None;
            return;
        };
        let (state, seconds) = (signature(body), world.seconds());
        let is_stale = |(old, then, asked): (u64, f64, f64)| {
            (old != state
                || body.is_outward_only
                || !(then..then + FORECAST_LASTS_S).contains(&seconds))
                && (!live || cx.now_s - asked > BETWEEN_FORECASTS_S)
        };
        if self.asked.is_none_or(is_stale) {
            self.asked = Some((state, seconds, cx.now_s));
            cx.send(GameCommand::Prognosis(body.id));
        }
        let worst =
            body.parts.iter().max_by(|a, b| parts::urgency(a).total_cmp(&parts::urgency(b)));
        let part = body.parts.iter().find(|part| Some(part.info.part.id) == self.part).or(worst);
        self.part = part
            .filter(|part| {
                live && parts::urgency(part) > 0.0 || self.part == Some(part.info.part.id)
            })
            .map(|part| part.info.part.id);

        let top = if live { theme::TOP } else { theme::MARGIN };
        theme::panel(egui, "body", Align2::RIGHT_TOP, [-theme::MARGIN, top], |ui| {
            ui.set_width(WIDTH - 24.0);
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 3.0);
            self.heading(ui, body, live);
            if body.is_outward_only {
                return care::signs(ui, body);
            }
            let height = cx.screen.y - top - 52.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                self.outlook(ui, body.id, seconds);
                care::findings(ui, world, body);
                ui.separator();
                self.charts
                    .get(&body.id)
                    .into_iter()
                    .for_each(|chart| chart.show(ui, seconds, &body.vitals));
                ui.separator();
                self.anatomy(ui, body, part.map(|part| part.info.part.id));
                if let Some(part) = part {
                    ui.separator();
                    if let Some(command) = care::buttons(ui, world, body, part) {
                        cx.send(command);
                        self.asked = self.asked.map(|(_, then, _)| (0, then, cx.now_s));
                    }
                    parts::show_wounds(ui, part);
                }
                self.findings(ui, body.id);
            });
        });
    }

    fn anatomy(&mut self, ui: &mut Ui, body: &BodyView, selected: Option<PartId>) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_table, false, "X-ray");
            ui.selectable_value(&mut self.shows_table, true, "Parts");
            ui.label(theme::faint(format!("pain {:.0}%", body.vitals.pain * 100.0)));
        });
        let clicked = match self.shows_table {
            true => parts::show(ui, body, selected),
            false => self.xray.show(ui, body, selected),
        };
        self.part = clicked.or(self.part);
    }

    fn prognosis_of(&self, body: BodyId) -> Option<&Prognosis> {
        self.prognosis.as_ref().filter(|(whose, _)| *whose == body).map(|(_, prognosis)| prognosis)
    }

    /// An autopsy, after its first line. It is too long to go above the X-ray.
    fn findings(&self, ui: &mut Ui, body: BodyId) {
        if let Some(Prognosis::Text(text)) = self.prognosis_of(body)
            && let Some((_, findings)) = text.split_once("\n    ")
        {
            ui.separator();
            ui.label(RichText::new(findings.replace("\n    ", "\n")).size(11.5));
        }
    }

    fn heading(&mut self, ui: &mut Ui, body: &BodyView, live: bool) {
        let vitals = &body.vitals;
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(if vitals.name.is_empty() { "unnamed" } else { &vitals.name })
                    .size(19.0)
                    .color(theme::ACCENT),
            );
            match (vitals.alive, vitals.conscious) {
                (false, _) => ui.colored_label(theme::BAD, "dead"),
                (_, false) => ui.colored_label(theme::BAD, "unconscious"),
                _ if vitals.downed => ui.colored_label(theme::BAD, "conscious, cannot move"),
                _ if body.is_outward_only => ui.colored_label(theme::GOOD, "conscious"),
                _ => ui.colored_label(theme::GOOD, format!("conscious, {}", vitals.mind)),
            };
            if vitals.bleeding_ml_per_min >= 0.5 {
                ui.label(theme::faint(format!(
                    "bleeding {:.0} mL/min",
                    vitals.bleeding_ml_per_min
                )));
            }
            if live
                && ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| ui.small_button("×"))
                    .inner
                    .clicked()
            {
                self.selected = None;
            }
        });
    }

    fn outlook(&self, ui: &mut Ui, body: BodyId, seconds: f64) {
        match self.prognosis_of(body) {
            Some(Prognosis::Forecast { collapse_s, death, horizon_s }) => {
                let from_now = |at: f64| theme::span((at - seconds).max(0.0));
                let collapse = collapse_s
                    .filter(|at| *at > seconds)
                    .map_or(String::new(), |at| format!("collapses in {}, and ", from_now(at)));
                let (end, colour) = match death {
                    Some((at, cause)) => (
                        format!("dies in {}: {}", from_now(*at), cause.replace('_', " ")),
                        theme::BAD,
                    ),
                    None => (format!("outlives the next {}", theme::span(*horizon_s)), theme::GOOD),
                };
                ui.colored_label(colour, format!("Forecast: {collapse}{end}"));
            }
            Some(Prognosis::Text(text)) => _ = ui.label(text.lines().next().unwrap_or_default()),
            None => _ = ui.label(theme::faint("Forecast: asking")),
        }
    }
}
