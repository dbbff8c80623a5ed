//! A creature's conditions, what would help it, and the buttons that treat it.

use egui::Ui;
use woundline::{Treatment, World};
use woundline_net::{BodyView, PartView};

use crate::{game::GameCommand, ui::theme};

const TRANSFUSION_ML: f64 = 500.0;
const ADVICE_SHOWN: usize = 3;

/// A guest's world holds no bodies, so it gets no advice.
pub(super) fn findings(ui: &mut Ui, world: &World, body: &BodyView) {
    let conditions = body.vitals.conditions().map(|each| each.name().replace('_', " "));
    let conditions = Vec::from_iter(conditions).join(", ");
    if !conditions.is_empty() {
        ui.colored_label(
            theme::BAD,
            format!("{} {conditions}", if body.vitals.alive { "Has" } else { "Had" }),
        );
    }
    let advice = world.bodies().and_then(|bodies| bodies.advice(body.id)).unwrap_or_default();
    let steps = advice.iter().take(ADVICE_SHOWN).map(|step| {
        let part = body.parts.iter().map(|part| part.info.part).find(|part| part.id == step.part);
        match part.filter(|_| !step.treatment.is_for_the_body()) {
            Some(part) => format!("{} on {}", step.treatment, part.name),
            None => step.treatment.to_string(),
        }
    });
    if !advice.is_empty() {
        ui.label(format!("Needs {}", Vec::from_iter(steps).join(", ")));
    }
}

/// All that a guest knows of a body whose state the host keeps from it.
pub(super) fn signs(ui: &mut Ui, body: &BodyView) {
    let signs = body.signs;
    let bleeds = if signs.bleeding { ", bleeding" } else { "" };
    ui.label(format!("Breathing {}, skin {}{bleeds}", signs.breaths, signs.skin));
    ui.label(theme::faint("The host sends only what shows. Go beside it to see its full state."));
}

/// Returns what was clicked.
pub(super) fn buttons(
    ui: &mut Ui,
    world: &World,
    body: &BodyView,
    part: &PartView,
) -> Option<GameCommand> {
    let is_on = |treatment: Treatment| match treatment {
        Treatment::Tourniquet => part.info.tourniquet || part.wounds.iter().any(|wound| wound.tied),
        Treatment::Cpr => body.vitals.cpr,
        Treatment::Needle => body.vitals.needle,
        Treatment::Airway => body.vitals.airway,
        Treatment::Oxygen => body.vitals.oxygen,
        _ => false,
    };
    let plain = Treatment::WORDS.iter().map(|(_, treatment)| *treatment);
    let others = world.settings().fluids().filter(|fluid| **fluid != "blood");
    let fluids = others.map(|fluid| Treatment::Fluid(*fluid, TRANSFUSION_ML));
    let drugs = world.settings().drugs().map(|drug| Treatment::Drug(*drug));
    let all = Vec::from_iter(
        plain.chain([Treatment::Transfusion(TRANSFUSION_ML)]).chain(fluids).chain(drugs),
    );
    let (root, mut clicked) = (body.parts.first().unwrap_or(part), None);
    for (title, site, for_the_body) in
        [(part.info.part.name.as_str(), part, false), ("body", root, true)]
    {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.colored_label(theme::ACCENT, title);
            for &treatment in all.iter().filter(|each| each.is_for_the_body() == for_the_body) {
                let button =
                    ui.add(egui::Button::new(treatment.to_string()).selected(is_on(treatment)));
                let button = button.on_hover_text("Right click to undo it");
                if button.clicked() || button.secondary_clicked() {
                    let undo = is_on(treatment) || button.secondary_clicked();
                    clicked = Some(GameCommand::Treat { part: site.info.part.id, treatment, undo });
                }
            }
        });
    }
    clicked
}
