//! A body's parts, as a table, and the wounds on one of them.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, vec2};
use woundline::PartId;
use woundline_net::{BodyView, PartView};

use crate::ui::theme;

const ROW: f32 = 15.0;
/// From the left of the table: the name, damage, oxygen and wounds.
const COLUMNS: [f32; 4] = [4.0, 124.0, 206.0, 276.0];

fn harm(part: &PartView) -> f32 {
    (part.info.damage / part.info.destroyed_at.max(1e-6)).min(1.0)
}

fn bleeding(part: &PartView) -> f64 {
    part.wounds.iter().map(|wound| wound.bleeding_ml_per_min).sum()
}

/// Ranks the parts by how urgently they need care.
pub(super) fn urgency(part: &PartView) -> f32 {
    bleeding(part) as f32 + harm(part)
}

fn colour(part: &PartView) -> Color32 {
    match harm(part) {
        0.0 => Color32::from_rgb(86, 100, 124),
        harm => Color32::from_rgb(226, 190, 96)
            .lerp_to_gamma(Color32::from_rgb(236, 56, 52), harm.sqrt()),
    }
}

/// Returns the part that was clicked.
pub(super) fn show(ui: &mut Ui, body: &BodyView, selected: Option<PartId>) -> Option<PartId> {
    let size = vec2(ui.available_width(), ROW * (body.parts.len() + 1) as f32);
    let ((table, response), mut under) = (ui.allocate_exact_size(size, Sense::CLICK), None);

    let (painter, font) = (ui.painter(), FontId::proportional(11.5));
    let write = |row: Rect, column: usize, text: &str, colour: Color32| {
        painter.text(
            row.left_center() + vec2(COLUMNS[column], 0.0),
            Align2::LEFT_CENTER,
            text,
            font.clone(),
            colour,
        );
    };
    let mut rows = (0..).map(|row: u16| {
        Rect::from_min_size(table.min + vec2(0.0, ROW * f32::from(row)), vec2(table.width(), ROW))
    });
    let heading = rows.next()?;
    (0..)
        .zip(["part", "damage", "oxygen", "wounds"])
        .for_each(|(column, title)| write(heading, column, title, theme::FAINT));
    let organs_of = |host: PartId| {
        body.parts.iter().filter(move |part| part.info.organ && part.info.parent == Some(host))
    };
    let hosts = body.parts.iter().filter(|part| !part.info.organ);
    for (row, part) in
        rows.zip(hosts.flat_map(|host| [host].into_iter().chain(organs_of(host.info.part.id))))
    {
        let (info, hovered) = (&part.info, response.hover_pos().is_some_and(|at| row.contains(at)));
        under = under.or(hovered.then_some(info.part.id));
        if hovered || selected == Some(info.part.id) {
            painter.rect_filled(
                row,
                3,
                if hovered { theme::WELL } else { Color32::from_rgb(70, 44, 22) },
            );
        }
        write(
            row,
            0,
            &format!("{}{}", if info.organ { "  " } else { "" }, info.part.name),
            if info.organ { theme::FAINT } else { theme::TEXT },
        );
        let bar = Rect::from_min_size(row.left_center() + vec2(COLUMNS[1], -3.0), vec2(30.0, 6.0));
        painter.rect_filled(bar, 2, theme::WELL);
        if info.damage > 0.0 {
            painter.rect_filled(
                bar.with_max_x(bar.left() + (bar.width() * harm(part)).max(2.0)),
                2,
                colour(part),
            );
            write(
                row.translate(vec2(34.0, 0.0)),
                1,
                &format!("{:.0}%", harm(part) * 100.0),
                theme::TEXT,
            );
        }
        match (info.starving, info.perfused) {
            (true, _) => write(row, 2, "starving", theme::BAD),
            (_, perfused) => write(
                row,
                2,
                &format!("{:.0} s", info.reserve_s),
                if perfused { theme::OXYGEN } else { theme::ACCENT },
            ),
        }
        match (part.wounds.len(), bleeding(part)) {
            (0, _) if info.bleeding => write(row, 3, "bleeding", theme::BAD),
            (0, _) => {}
            (count, ..0.5) => write(row, 3, &count.to_string(), theme::TEXT),
            (count, rate) => write(row, 3, &format!("{count}, {rate:.0} mL/min"), theme::BAD),
        }
    }
    under.filter(|_| response.clicked())
}

pub(super) fn show_wounds(ui: &mut Ui, part: &PartView) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let layers = part.layers.iter().map(|(layer, damage)| format!("{layer} {damage:.0}"));
    let armour =
        part.armour.map(|armour| format!("{} with {:.0} left", armour.kind, armour.durability));
    ui.label(theme::faint(Vec::from_iter(layers.chain(armour)).join(", ")).size(11.5));
    for wound in &part.wounds {
        let mut words = vec![wound.stump_of.map_or_else(
            || format!("{}, size {:.0}", wound.kind, wound.size),
            |lost| format!("stump of {lost}"),
        )];
        words.extend(wound.structure.map(|structure| format!("in {structure}")));
        words.extend(wound.exit.then(|| String::from("exit")));
        words.extend(
            (wound.bleeding_ml_per_min >= 0.5)
                .then(|| format!("{:.0} mL/min", wound.bleeding_ml_per_min)),
        );
        words.extend(
            [(wound.dressed, "dressed"), (wound.tied, "tied off")]
                .into_iter()
                .filter(|(is, _)| *is)
                .map(|(_, word)| word.to_owned()),
        );
        let weapon = if wound.source.weapon.is_empty() { "burst" } else { &wound.source.weapon };
        words.extend(wound.source.burst.map(|burst| format!("from {weapon} #{burst}")));
        ui.label(egui::RichText::new(words.join(", ")).size(11.5));
    }
}
