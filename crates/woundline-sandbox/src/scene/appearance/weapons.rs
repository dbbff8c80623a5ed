//! Guns, blades and clubs.

use woundline_core::math::Vec2;

use super::{Colour, STEEL, Shape, limb};

const GUNMETAL: Colour = [132, 138, 152];
const WOOD: Colour = [140, 92, 52];

pub(super) fn gun(weapon: &str, muzzle: Vec2, aim: Vec2, into: &mut Vec<Shape>) {
    let (length, bore, stock) = match weapon {
        "pistol" => (0.8, 0.075, 0.0),
        "carbine" => (1.35, 0.05, 0.5),
        "heavy_rifle" => (2.1, 0.085, 0.8),
        "rifle" => (1.7, 0.05, 0.9),
        "shotgun" => (1.45, 0.08, 0.7),
        _ => (1.4, 0.14, 0.0),
    };
    let (butt, down) = (muzzle - aim * length, aim.perp() * -aim.x.signum());
    let start = if stock == 0.0 && bore < 0.1 { butt + aim * 0.15 } else { butt };
    into.push(limb(Shape::line(start, muzzle - aim * (length - 0.65).min(0.06), bore), GUNMETAL));
    if stock > 0.0 {
        into.push(limb(
            Shape::line(butt + down * 0.1, butt + aim * stock + down * 0.04, 0.085),
            WOOD,
        ));
    }
}

pub(super) fn melee(weapon: &str, grip: Vec2, aim: Vec2, into: &mut Vec<Shape>) {
    let side = aim.x.signum();
    let along = Vec2::from_angle(if weapon == "knife" { 0.2 } else { 0.7 } * side).rotate(aim);
    let at = |distance: f32| grip + along * distance;
    into.extend(match weapon {
        "knife" => [
            limb(Shape::line(at(0.1), at(0.75), 0.05), STEEL),
            limb(Shape::line(at(-0.18), at(0.18), 0.06), WOOD),
        ],
        "axe" => [
            limb(Shape::line(at(-0.25), at(1.3), 0.05), WOOD),
            limb(
                Shape::block(
                    at(1.1) - along.perp() * side * 0.14,
                    along,
                    Vec2::new(0.11, 0.2),
                    0.04,
                ),
                STEEL,
            ),
        ],
        _ => [
            limb(Shape::line(at(-0.2), at(0.7), 0.055), WOOD),
            limb(Shape::line(at(0.6), at(1.25), 0.11), WOOD),
        ],
    });
}
