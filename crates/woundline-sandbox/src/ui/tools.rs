//! What a click does: fire or swing, explode, paint, spawn or throw.

use egui::{
    Align2, Context, CursorIcon, PointerButton, Rect, Response, Slider, Stroke, StrokeKind,
};
use woundline::{BodyId, Name, World};
use woundline_core::math::{IVec2, Vec2};
use woundline_host::play::{
    player::{SWING_S, melee_weapons},
    weapons::RELOAD_S,
};

use super::{UiContext, theme, view::to_screen};
use crate::{
    game::{Game, GameCommand, idle_bodies::gap_below},
    scene::{Camera, Grid},
};

/// In tiles: a creature that is spawned this near the ground stands on it.
const SNAP: f32 = 4.0;
/// In points.
const PICK_SLACK: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tool {
    Fire,
    #[default]
    Explode,
    Paint,
    Spawn,
    Throw,
}

const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Fire, "1  Fire", "rifle"),
    (Tool::Explode, "2  Explode", "mine"),
    (Tool::Paint, "3  Paint", "sand"),
    (Tool::Spawn, "4  Spawn", "human"),
    (Tool::Throw, "5  Throw", "dynamite"),
];

pub(super) struct Tools {
    pub(super) tool: Tool,
    /// What is chosen for each tool.
    kinds: [Name; 5],
    /// The brush's width, in tiles.
    brush: i32,
    /// The corner of the brush's latest dab.
    painted: Option<IVec2>,
    /// A guest's brush waits for this, so that it stays within the server's limit on commands.
    next_dab_s: f64,
    fired_s: f64,
}

impl Default for Tools {
    fn default() -> Self {
        let kinds = TOOLS.map(|(.., kind)| Name::lookup(kind));
        Self {
            tool: Tool::default(),
            kinds,
            brush: 2,
            painted: None,
            next_dab_s: 0.0,
            fired_s: f64::MIN,
        }
    }
}

/// The nearest point above that is not in a solid, if that is near.
fn surfaced(world: &World, tile: Vec2, most: u8) -> Option<Vec2> {
    let (terrain, grid) = (world.terrain().ok()?, Grid::of(world));
    let is_open = |point: &Vec2| {
        let found = terrain.locate(grid.units(*point)).and_then(|tile| terrain.tile(tile));
        found.is_some_and(|tile| !terrain.materials()[tile.material.index()].kind.is_solid())
    };
    [tile]
        .into_iter()
        .chain((1..=most).map(|up| tile.with_y(tile.y.floor() + f32::from(up) + 0.01)))
        .find(is_open)
}

impl Tools {
    fn choices(&self, cx: &UiContext<'_>) -> Vec<Name> {
        let Some(world) = cx.game.world() else { return Vec::new() };
        match self.tool {
            Tool::Fire => world.settings().weapons().copied().chain(melee_weapons(world)).collect(),
            Tool::Explode | Tool::Throw => world.settings().explosives().copied().collect(),
            Tool::Paint => world
                .terrain()
                .iter()
                .flat_map(|terrain| terrain.materials())
                .map(|material| material.name)
                .collect(),
            Tool::Spawn => cx.game.creatures(),
        }
    }

    pub(super) fn cycle(&mut self, cx: &UiContext<'_>, by: isize) {
        let (choices, kind) = (self.choices(cx), &mut self.kinds[self.tool as usize]);
        let now = choices.iter().position(|each| each == kind).unwrap_or(0);
        let next = (now as isize + by).checked_rem_euclid(choices.len() as isize);
        *kind = next.map_or(*kind, |next| choices[next as usize]);
    }

    pub(super) fn show(&mut self, egui: &Context, cx: &mut UiContext<'_>) {
        theme::panel(egui, "tools", Align2::LEFT_BOTTOM, [theme::MARGIN, -theme::MARGIN], |ui| {
            ui.set_max_width((cx.screen.x - super::BODY_PANEL_WIDTH - 40.0).max(320.0));
            ui.horizontal_wrapped(|ui| {
                for kind in self.choices(cx) {
                    ui.selectable_value(&mut self.kinds[self.tool as usize], kind, kind.as_str());
                }
            });
            ui.horizontal(|ui| {
                for (tool, label, _) in TOOLS {
                    if ui.add(egui::Button::new(label).selected(self.tool == tool)).clicked() {
                        self.tool = tool;
                    }
                }
                if self.tool == Tool::Paint {
                    ui.add(Slider::new(&mut self.brush, 1..=12).text("brush"));
                }
                let player = cx.views.player.and_then(|body| cx.views.body(body));
                if player
                    .is_some_and(|player| player.vitals.damage > 0.0 || !player.vitals.conscious)
                    && ui.button("Respawn").clicked()
                {
                    cx.send(GameCommand::Respawn);
                }
            });
        });
    }

    /// Uses the tool at a tile. It returns the creature that was clicked to be inspected, if one was.
    pub(super) fn use_tool(
        &mut self,
        area: &Response,
        cx: &mut UiContext<'_>,
        camera: &Camera,
        cursor: Vec2,
    ) -> Option<BodyId> {
        let world = cx.game.world()?;
        let (grid, kind) = (Grid::of(world), self.kinds[self.tool as usize]);
        let is_melee = melee_weapons(world).any(|each| self.tool == Tool::Fire && each == kind);
        let recovery_s = f64::from(if is_melee { SWING_S } else { RELOAD_S });
        if let Some(actor) = cx.views.player.and_then(|body| cx.scene.actors.bodies.get_mut(&body))
        {
            actor.aim_at(cursor);
            actor.wields = is_melee.then_some(kind);
        }
        let under =
            cx.scene.actors.pick(cursor, PICK_SLACK / camera.zoom).filter(|_| area.hovered());
        let is_attack = matches!(self.tool, Tool::Fire | Tool::Throw);
        let inspects = under.filter(|_| !is_attack && self.painted.is_none());
        let (pressed, down) =
            area.ctx.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        let pressed = pressed && area.hovered() && inspects.is_none();
        let held = down && area.is_pointer_button_down_on() && inspects.is_none();
        if area.hovered() {
            area.ctx.set_cursor_icon(if inspects.is_some() {
                CursorIcon::PointingHand
            } else {
                CursorIcon::Crosshair
            });
        }
        match self.tool {
            Tool::Fire
                if pressed
                    || held && (world.seconds() - self.fired_s).abs() > recovery_s * 1.15 =>
            {
                self.fired_s = world.seconds();
                let attack = if is_melee { GameCommand::Swing } else { GameCommand::Fire };
                cx.send(attack(kind, grid.units(cursor)));
                let actor = cx.views.player.and_then(|body| cx.scene.actors.bodies.get_mut(&body));
                actor.filter(|_| is_melee).into_iter().for_each(|actor| actor.start_swing());
            }
            // A click just under the surface is moved up to it.
            Tool::Explode if pressed => {
                let point = grid.units(surfaced(world, cursor, 1).unwrap_or(cursor));
                cx.send(GameCommand::Line(format!("shrapnel_explode {kind}"), Some(point)));
            }
            Tool::Throw if pressed => cx.send(GameCommand::Throw(kind, grid.units(cursor))),
            Tool::Spawn if pressed => {
                let feet = surfaced(world, cursor, u8::MAX).unwrap_or(cursor);
                let gap = gap_below(world, grid.units(feet), SNAP).unwrap_or(0.0);
                cx.send(GameCommand::Spawn(kind, grid.units(feet - Vec2::Y * gap)));
            }
            Tool::Paint if area.hovered() || held => {
                self.paint(area, cx, camera, cursor, pressed || held)
            }
            _ => {}
        }
        self.painted.take_if(|_| !down);
        if area.clicked_by(PointerButton::Secondary) {
            under
        } else {
            inspects.filter(|_| area.clicked())
        }
    }

    fn paint(
        &mut self,
        area: &Response,
        cx: &mut UiContext<'_>,
        camera: &Camera,
        cursor: Vec2,
        down: bool,
    ) {
        let Some(size) = cx.game.world().and_then(|world| Some(world.terrain().ok()?.size()))
        else {
            return;
        };
        let corner = (cursor - (self.brush - 1) as f32 / 2.0).floor().as_ivec2();
        let [a, b] =
            [corner, corner + self.brush].map(|tile| to_screen(camera, tile.as_vec2(), cx.screen));
        let painter = area.ctx.layer_painter(area.layer_id);
        painter.rect_stroke(
            Rect::from_two_pos(a, b),
            0,
            Stroke::new(1.0, theme::ACCENT),
            StrokeKind::Middle,
        );
        let is_guest = matches!(cx.game, Game::Guest(_));
        if !down || self.painted == Some(corner) || is_guest && cx.now_s < self.next_dab_s {
            return;
        }
        // A quick stroke leaves no gaps.
        let from = self.painted.replace(corner).unwrap_or(corner);
        let dabs = ((corner - from).abs().max_element() + self.brush - 1) / self.brush;
        self.next_dab_s = cx.now_s
            + woundline_host::play::action::COMMAND_INTERVAL.as_secs_f64()
                * 1.2
                * f64::from(dabs.max(1));
        for dab in dabs.min(1)..=dabs {
            let corner = from + (corner - from) * dab / dabs.max(1);
            let (low, high) = (
                corner.max(IVec2::ZERO),
                (corner + self.brush).min(size.map(|side| side as i32).into()) - 1,
            );
            if low.cmple(high).all() {
                let kind = self.kinds[Tool::Paint as usize];
                cx.send(GameCommand::Line(
                    format!("fill {kind} {},{} {},{}", low.x, low.y, high.x, high.y),
                    None,
                ));
            }
        }
    }
}
