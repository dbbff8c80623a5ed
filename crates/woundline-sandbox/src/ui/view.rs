//! Panning and zooming, and the names over creatures' heads.

use egui::{Align2, Color32, FontId, Key, PointerButton, Pos2, Response, Ui};
use woundline::BodyId;
use woundline_core::math::{Vec2, vec2};

use super::{UiContext, theme};
use crate::scene::Camera;

const TILES_ACROSS: f32 = 68.0;
/// In points a second.
const PAN_SPEED: f32 = 900.0;
/// The camera looks this many tiles above the feet that it follows.
const EYE_LEVEL: f32 = 4.0;

#[derive(Clone, Default)]
pub(crate) struct View {
    pub(crate) camera: Camera,
    /// Whether the camera has been placed in the current scene.
    placed: bool,
    /// Whether it keeps the player in view.
    pub(super) following: bool,
    /// Where the mouse last was.
    pointer: Option<Vec2>,
}

pub(super) fn to_screen(camera: &Camera, tile: Vec2, screen: Vec2) -> Pos2 {
    camera.point_over(tile, screen).to_array().into()
}

impl View {
    pub(super) fn fixed(camera: Camera) -> Self {
        Self { camera, placed: true, ..Self::default() }
    }

    pub(crate) fn centre_on(&mut self, tile: Vec2) {
        (self.camera.centre, self.placed) = (tile, true);
    }

    /// Returns the tile under the mouse.
    pub(super) fn pan_and_zoom(&mut self, world: &Response, cx: &UiContext<'_>) -> Vec2 {
        let (egui, actors) = (&world.ctx, &cx.scene.actors.bodies);
        let fraction = cx.game.tick_fraction() as f32;
        let player =
            cx.views.player.and_then(|body| actors.get(&body)).map(|actor| actor.feet(fraction));
        let map = cx
            .game
            .world()
            .and_then(|world| world.terrain().ok())
            .map(|terrain| Vec2::from(terrain.size().map(|side| side as f32)));
        if !self.placed {
            let someone = player.or(actors.values().next().map(|actor| actor.feet(1.0)));
            self.camera.centre =
                someone.map_or(map.unwrap_or_default() / 2.0, |feet| feet + Vec2::Y * EYE_LEVEL);
            self.camera.zoom = cx.screen.x / TILES_ACROSS;
            // A guest sees its own creature a moment after the world.
            self.placed = matches!(cx.game, crate::game::Game::Local(_)) || player.is_some();
        }

        let typing = egui.egui_wants_keyboard_input();
        let (seconds, pointer, zoom, arrows) = egui.input(|input| {
            let held = |key: Key| f32::from(input.key_down(key) && !typing);
            let arrows = vec2(
                held(Key::ArrowRight) - held(Key::ArrowLeft),
                held(Key::ArrowUp) - held(Key::ArrowDown),
            );
            let zoom = input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp();
            (input.unstable_dt.min(0.25), input.pointer.latest_pos(), zoom, arrows)
        });
        self.pointer = pointer.map(|at| vec2(at.x, at.y)).or(self.pointer);
        let pointer = self.pointer.unwrap_or(cx.screen / 2.0);
        let dragged = [PointerButton::Secondary, PointerButton::Middle]
            .into_iter()
            .any(|button| world.dragged_by(button));
        let pan = arrows * PAN_SPEED * seconds
            + vec2(-world.drag_delta().x, world.drag_delta().y) * f32::from(dragged);
        self.camera.zoom_at(pointer, cx.screen, if world.hovered() { zoom } else { 1.0 });
        self.camera.centre += pan / self.camera.zoom;
        self.following &= pan == Vec2::ZERO;
        if let Some(feet) = player.filter(|_| self.following) {
            let (offset, slack) = (
                feet + Vec2::Y * EYE_LEVEL * 0.5 - self.camera.centre,
                cx.screen / self.camera.zoom * 0.15,
            );
            self.camera.centre += (offset - offset.clamp(-slack, slack)) * (seconds * 6.0).min(1.0);
        }
        self.camera.centre =
            map.map_or(self.camera.centre, |map| self.camera.centre.clamp(Vec2::ZERO, map));
        self.camera.tile_under(pointer, cx.screen)
    }

    pub(super) fn show_names(&self, ui: &Ui, cx: &UiContext<'_>, selected: Option<BodyId>) {
        for body in cx.views.bodies.iter().filter(|_| self.camera.zoom > 5.0) {
            let Some([low, high]) =
                cx.scene.actors.bodies.get(&body.id).map(|actor| actor.bounds())
            else {
                continue;
            };
            let at =
                to_screen(&self.camera, vec2(low.x.midpoint(high.x), high.y + 0.45), cx.screen);
            let (state, colour) = match body.vitals {
                vitals if !vitals.alive => (", dead", theme::FAINT),
                vitals if !vitals.conscious => (", unconscious", theme::BAD),
                vitals if vitals.downed => (", down", theme::BAD),
                _ if cx.views.player == Some(body.id) => (" (you)", theme::TEXT),
                _ => ("", theme::TEXT),
            };
            let colour = if selected == Some(body.id) { theme::ACCENT } else { colour };
            for (shift, colour) in [(1.0, Color32::from_black_alpha(200)), (0.0, colour)] {
                let text = format!("{}{state}", body.vitals.name);
                ui.painter().text(
                    at + egui::Vec2::splat(shift),
                    Align2::CENTER_BOTTOM,
                    text.trim_start_matches(", "),
                    FontId::proportional(12.0),
                    colour,
                );
            }
        }
    }
}
