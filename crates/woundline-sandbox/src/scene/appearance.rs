//! What a creature looks like. Its hit shapes are its figure, and the names of its parts pick their colours.

use woundline::{Layer, PartId, Vitals, WoundInfo, WoundKind};
use woundline_core::{
    digest::Digest,
    math::{Vec2, vec2},
    random::Random,
};
use woundline_host::play::player::BARREL_LENGTH;
use woundline_net::PartView;

use super::{Shape, shape::Style};

type Colour = [u8; 3];

const SHIRTS: [Colour; 7] = [
    [226, 158, 52],
    [58, 152, 168],
    [222, 220, 206],
    [104, 128, 214],
    [128, 168, 84],
    [170, 112, 190],
    [232, 128, 84],
];
const TROUSERS: [Colour; 3] = [[72, 88, 122], [112, 100, 80], [84, 98, 84]];
const SKINS: [Colour; 4] = [[240, 194, 160], [214, 160, 118], [168, 114, 78], [124, 82, 58]];
const HAIR: [Colour; 4] = [[44, 34, 32], [110, 66, 36], [200, 160, 84], [150, 150, 156]];
const PALLOR: Colour = [172, 178, 190];
const SHELL: Colour = [128, 96, 140];
const STEEL: Colour = [150, 158, 172];
const GUNMETAL: Colour = [132, 138, 152];
const ARMOUR: Colour = [96, 112, 80];
const LINEN: Colour = [244, 240, 228];
const RAW: Colour = [168, 18, 22];

/// More would not fit on a limb.
const MAX_WOUNDS_SHOWN: usize = 6;

pub(super) struct Appearance {
    shirt: Colour,
    trousers: Colour,
    skin: Colour,
    hair: Colour,
    /// Whether it has a person's parts.
    human: bool,
    awake: bool,
}

fn limb(shape: Shape, [red, green, blue]: Colour) -> Shape {
    shape.styled(Style::Limb, [red, green, blue, 255])
}

fn flat(shape: Shape, [red, green, blue]: Colour) -> Shape {
    shape.styled(Style::Flat, [red, green, blue, 255])
}

/// A stripe across a part. `along` is its distance from the middle, as a share of the length.
fn band(shape: &Shape, along: f32, width: f32) -> Shape {
    Shape::block(shape.at(vec2(along, 0.0)), shape.axis(), vec2(width, shape.radius - 0.03), 0.03)
}

impl Appearance {
    pub(super) fn of(parts: &[PartView], vitals: Option<&Vitals>) -> Self {
        let owner = parts.first().map(|root| root.info.part);
        let mut random =
            Random::new(Digest::default().value(&owner.map(|root| root.body_name)).finish(), 0, 0);
        let mut pick = |colours: &[Colour]| colours[random.bits() as usize % colours.len()];
        let (trousers, skin, hair) = (pick(&TROUSERS), pick(&SKINS), pick(&HAIR));
        // Picked by the body's number, so that creatures spawned together look different.
        let shirt = SHIRTS[(owner.map_or(0, |root| root.body_tag as u32) % 7) as usize];
        let lost = |vitals: &Vitals| (vitals.blood_lost_ml - vitals.blood_gained_ml).max(0.0);
        let pallor = vitals.filter(|vitals| vitals.alive).map_or(0.55, |vitals| {
            (lost(vitals) / (lost(vitals) + vitals.blood_ml).max(1e-9)).min(0.55) as f32
        });
        let skin = [0, 1, 2].map(|each| {
            (f32::from(skin[each]) * (1.0 - pallor) + f32::from(PALLOR[each]) * pallor) as u8
        });
        let is_human = |name: &str| {
            ["torso", "head"].contains(&name) || name.ends_with("_left") || name.ends_with("_right")
        };
        let human = parts.first().is_some_and(|root| is_human(&root.info.part.name));
        Self {
            shirt,
            trousers,
            skin,
            hair,
            human,
            awake: vitals.is_some_and(|vitals| vitals.conscious),
        }
    }

    fn colour(&self, part: &PartView) -> Colour {
        match part.info.part.name.split('_').next() {
            _ if matches!(part.layers[..], [(Layer::Bone, _)]) => STEEL,
            _ if !self.human => SHELL,
            Some("torso" | "arm") => self.shirt,
            Some("leg") => self.trousers,
            Some("foot") if part.armour.is_some() => ARMOUR,
            _ => self.skin,
        }
    }

    /// `shapes` stand upright. With an aim, a held weapon is raised.
    pub(super) fn draw(
        &self,
        parts: &[PartView],
        shapes: &[(PartId, Shape)],
        aim: Option<Vec2>,
        into: &mut Vec<Shape>,
    ) {
        let shape_of =
            |id: PartId| shapes.iter().find(|(each, _)| *each == id).map(|(_, shape)| *shape);
        let mut placed = Vec::from_iter(
            parts.iter().filter_map(|part| Some((part, shape_of(part.info.part.id)?))),
        );
        let Some(&(root, trunk)) = placed.first() else { return };
        // From the back: legs, the trunk, then the rest.
        placed.sort_by_key(|(part, _)| {
            !(part.info.part.name.contains("leg") || part.info.part.name.contains("foot"))
        });
        let armed = parts.iter().find(|part| part.weapon.is_some());
        let facing = aim.map_or(0.0, |aim| aim.x.clamp(-0.6, 0.6) / 0.6);
        let raised = armed.zip(aim).filter(|_| self.human).and_then(|(hand, aim)| {
            let arm = placed.iter().find(|(part, _)| {
                Some(part.info.part.id) == hand.info.parent
                    && part.info.part.id != root.info.part.id
            })?;
            Some((hand, *arm, aim))
        });
        for &(part, shape) in &placed {
            let id = part.info.part.id;
            if raised
                .is_none_or(|(hand, (arm, _), _)| id != hand.info.part.id && id != arm.info.part.id)
            {
                self.draw_part(part, shape, facing, into);
            }
        }
        match (raised, armed.and_then(|hand| Some((hand.weapon?, shape_of(hand.info.part.id)?)))) {
            (Some((hand, (arm, upper), aim)), Some((weapon, palm))) => {
                let grip = trunk.centre() + aim * BARREL_LENGTH * 0.5 - Vec2::Y * 0.12;
                let [shoulder, wrist] = upper.ends();
                let half = (shoulder.distance(wrist) + palm.radius) / 2.0;
                let bend = (half * half - shoulder.distance_squared(grip) / 4.0).max(0.0).sqrt();
                let across = (grip - shoulder).normalize_or(Vec2::X).perp();
                let elbow = shoulder.midpoint(grip) - across * bend * across.y.signum();
                self.draw_part(arm, Shape::line(shoulder, elbow, upper.radius), facing, into);
                gun(&weapon, trunk.centre() + aim * BARREL_LENGTH, aim, into);
                into.push(self.flesh(arm, Shape::line(elbow, grip, upper.radius * 0.9)));
                self.draw_part(hand, Shape::disc(grip, palm.radius), facing, into);
            }
            (_, Some((weapon, palm))) => {
                gun(&weapon, palm.centre() - Vec2::Y * 0.7, -Vec2::Y, into)
            }
            _ => {}
        }
    }

    fn flesh(&self, part: &PartView, shape: Shape) -> Shape {
        let mut shape = limb(shape, self.colour(part));
        let spilled: f64 = part.wounds.iter().map(|wound| wound.lost_ml).sum();
        let worn = part.info.damage / part.info.destroyed_at.max(1e-6);
        let blood = if part.wounds.is_empty() {
            worn
        } else {
            0.22 + worn * 0.4 + (spilled as f32 / 2500.0).sqrt()
        };
        (shape.blood, shape.seed) =
            (blood.min(0.68), (part.info.part.id.index() % 97) as f32 / 97.0);
        shape
    }

    fn draw_part(&self, part: &PartView, shape: Shape, facing: f32, into: &mut Vec<Shape>) {
        let (name, centre, radius) = (part.info.part.name, shape.centre(), shape.radius);
        if name == "head" {
            into.push(limb(
                Shape::disc(centre + vec2(-0.1 * facing, 0.14) * radius, radius),
                self.hair,
            ));
            into.push(self.flesh(
                part,
                Shape::disc(centre + vec2(0.1 * facing, -0.12) * radius, radius * 0.88),
            ));
            for side in [-1.0, 1.0] {
                let eye = centre + vec2(side * 0.3 + facing * 0.3, -0.05) * radius;
                let lid = if self.awake { vec2(0.0, 0.07) } else { vec2(0.1, 0.0) } * radius;
                into.push(flat(
                    Shape::line(
                        eye - lid,
                        eye + lid,
                        radius * if self.awake { 0.09 } else { 0.05 },
                    ),
                    [24, 20, 26],
                ));
            }
            if part.armour.is_some() {
                into.push(limb(
                    Shape::block(
                        centre + Vec2::Y * radius * 0.68,
                        Vec2::X,
                        vec2(radius * 0.55, 0.001),
                        radius * 0.52,
                    ),
                    ARMOUR,
                ));
            }
        } else {
            into.push(self.flesh(part, shape));
            if part.armour.is_some() && !name.starts_with("foot") {
                let [from, to] = [-0.3, 0.45].map(|along| shape.at(vec2(along, 0.0)));
                let half = vec2(from.distance(to) / 2.0 + radius * 0.2, radius * 0.45);
                into.push(limb(
                    Shape::block(from.midpoint(to), shape.axis(), half, radius * 0.45),
                    ARMOUR,
                ));
            }
        }
        wounds(part, &shape, into);
    }
}

fn wounds(part: &PartView, shape: &Shape, into: &mut Vec<Shape>) {
    let mut random = Random::new(part.info.part.id.index().into(), 0, 0);
    let (stumps, others): (Vec<&WoundInfo>, Vec<&WoundInfo>) =
        part.wounds.iter().partition(|wound| wound.kind == WoundKind::Stump);
    for wound in others
        .iter()
        .filter(|wound| !matches!(wound.kind, WoundKind::Internal | WoundKind::Fracture))
        .take(MAX_WOUNDS_SHOWN)
    {
        let share = vec2(random.between([-0.6, 0.6]), random.between([-0.45, 0.45]));
        let (point, size) =
            (shape.at(share), (0.03 + wound.size.sqrt() * 0.008).min(shape.radius * 0.45));
        let slant = Vec2::from_angle(random.between([0.0, 3.0])) * size * 1.5;
        into.push(match wound.kind {
            _ if wound.dressed => limb(band(shape, share.x, 0.06), LINEN),
            WoundKind::Cut => {
                flat(Shape::line(point - slant, point + slant, size * 0.4), [70, 4, 8])
            }
            WoundKind::Burn => flat(Shape::disc(point, size), [40, 26, 22]),
            WoundKind::Embedded => limb(Shape::line(point, point + slant * 2.0, 0.015), STEEL),
            _ => flat(Shape::disc(point, size), [62, 2, 6]),
        });
    }
    if others.iter().any(|wound| wound.kind == WoundKind::Fracture && wound.dressed) {
        into.push(limb(
            Shape::line(shape.at(vec2(-0.7, 0.0)), shape.at(vec2(0.7, 0.0)), 0.04),
            [190, 150, 96],
        ));
    }
    if part.info.tourniquet {
        into.push(limb(band(shape, -0.55, 0.02), [250, 120, 20]));
    }
    for stump in stumps {
        let Some(missing) = stump.stump_of.filter(|name| {
            !["brain", "heart", "lung", "eye"].iter().any(|organ| name.contains(organ))
        }) else {
            continue;
        };
        let (point, size) = (stump_point(part, shape, &missing), shape.radius.min(0.17));
        into.push(limb(
            Shape::disc(point, size),
            if stump.dressed || stump.tied { LINEN } else { RAW },
        ));
        into.push(flat(Shape::disc(point, size * 0.3), [214, 200, 180]));
    }
}

/// Where a missing part was joined on.
fn stump_point(part: &PartView, shape: &Shape, missing: &str) -> Vec2 {
    let side = if missing.contains("left") { 1.0 } else { -1.0 };
    shape.at(match missing.split('_').next() {
        _ if part.info.parent.is_some() || part.info.part.name != "torso" => vec2(0.9, 0.0),
        Some("leg") => vec2(-0.88, side * 0.5),
        Some("arm") => vec2(0.62, side),
        _ => vec2(1.0, 0.0),
    })
}

fn gun(weapon: &str, muzzle: Vec2, aim: Vec2, into: &mut Vec<Shape>) {
    let (length, bore, stock) = match weapon {
        "pistol" => (0.8, 0.075, 0.0),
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
            [140, 92, 52],
        ));
    }
}
