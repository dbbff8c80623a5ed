//! What a creature looks like. Its hit shapes are its figure, and the names of its parts pick their colours.

mod head;
mod weapons;
mod wounds;

use woundline::{Layer, Name, PartId, SkinSign, Solid, SolidKind, Vitals};
use woundline_core::{
    digest::Digest,
    math::{Vec2, vec2},
    random::Random,
};
use woundline_host::play::weapons::BARREL_LENGTH;
use woundline_net::{BodyView, PartView};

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
const ARMOUR: Colour = [96, 112, 80];
const PLATE: Colour = [84, 92, 108];

/// How a creature holds itself, beyond where its outlines are.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// Its x is 1 when it faces right, and its y is 1 when it faces the viewer.
    pub(super) facing: Vec2,
    /// How far its knees are bent, in tiles. A rig's leg is straight, so this is only drawn.
    pub(super) knees: f32,
    /// With an aim, a held weapon is raised.
    pub(super) aim: Option<Vec2>,
    /// A blade or club to show in place of its gun.
    pub(super) wields: Option<Name>,
}

impl Bearing {
    pub(super) const LOOSE: Self = Self { facing: Vec2::Y, knees: 0.0, aim: None, wields: None };
}

pub(super) struct Appearance<'a> {
    parts: &'a [PartView],
    solids: &'a [Solid],
    bearing: Bearing,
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

/// 1 for a part on the creature's right, -1 for one on its left, and otherwise 0.
pub(super) fn side_of(name: &str) -> f32 {
    f32::from(name.contains("right")) - f32::from(name.contains("left"))
}

fn armour_colour(kind: &str) -> Colour {
    if kind == "plate" { PLATE } else { ARMOUR }
}

impl<'a> Appearance<'a> {
    /// Loose parts have no `body`.
    pub(super) fn of(parts: &'a [PartView], body: Option<&'a BodyView>, bearing: Bearing) -> Self {
        let vitals = body.map(|body| &body.vitals);
        let owner = parts.first().map(|root| root.info.part);
        let mut random =
            Random::new(Digest::default().value(&owner.map(|root| root.body_name)).finish(), 0, 0);
        let mut pick = |colours: &[Colour]| colours[random.bits() as usize % colours.len()];
        let (trousers, skin, hair) = (pick(&TROUSERS), pick(&SKINS), pick(&HAIR));
        // Picked by the body's number, so that creatures spawned together look different.
        let shirt = SHIRTS[(owner.map_or(0, |root| root.body_tag as u32) % 7) as usize];
        let lost = |vitals: &Vitals| (vitals.blood_lost_ml - vitals.blood_gained_ml).max(0.0);
        let pallor = vitals.filter(|vitals| vitals.alive).map_or(0.55, |vitals| {
            if let Some(seen) = body.filter(|body| body.is_outward_only) {
                return if seen.signs.skin == SkinSign::Pale { 0.35 } else { 0.0 };
            }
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
            parts,
            solids: body.map_or(&[], |body| &body.solids),
            bearing,
            shirt,
            trousers,
            skin,
            hair,
            human,
            awake: vitals.is_some_and(|vitals| vitals.conscious),
        }
    }

    /// From -1 for a limb on the far side, to 1 for one on the near side.
    fn nearness(&self, part: &PartView) -> f32 {
        -side_of(&part.info.part.name) * self.bearing.facing.x
    }

    fn colour(&self, part: &PartView) -> Colour {
        let colour = match part.info.part.name.split('_').next() {
            _ if matches!(part.layers[..], [(Layer::Bone, _)]) => STEEL,
            _ if !self.human => SHELL,
            Some("torso" | "arm") => self.shirt,
            Some("leg") => self.trousers,
            Some("foot") if part.armour.is_some() => ARMOUR,
            _ => self.skin,
        };
        let shade = 1.0 + 0.3 * self.nearness(part).min(0.0);
        colour.map(|each| (f32::from(each) * shade) as u8)
    }

    pub(super) fn draw(&self, shapes: &[(PartId, Shape)], into: &mut Vec<Shape>) {
        let shape_of =
            |id: PartId| shapes.iter().find(|(each, _)| *each == id).map(|(_, shape)| *shape);
        let mut placed = Vec::from_iter(
            self.parts.iter().filter_map(|part| Some((part, shape_of(part.info.part.id)?))),
        );
        let Some(&(root, trunk)) = placed.first() else { return };
        // From the back: the far arm, the legs, the trunk, the other arms, and the head.
        placed.sort_by_key(|(part, _)| {
            let (name, is_far) = (part.info.part.name, self.nearness(part) < -0.3);
            match name.contains("leg") || name.contains("foot") {
                true => 2 - u8::from(is_far),
                false if is_far => 0,
                false if name == "head" => 5,
                false => 3 + u8::from(side_of(&name) != 0.0),
            }
        });
        let armed = self.parts.iter().find(|part| part.weapon.is_some());
        let raised = armed.zip(self.bearing.aim).filter(|_| self.human).and_then(|(hand, aim)| {
            let arm = placed.iter().find(|(part, _)| {
                Some(part.info.part.id) == hand.info.parent
                    && part.info.part.id != root.info.part.id
            })?;
            Some((*arm, (hand, shape_of(hand.info.part.id)?), aim))
        });
        // An arm that is raised from the front crosses the trunk, and so is drawn last.
        let mut waiting = raised;
        for &(part, shape) in &placed {
            let (id, parent) = (part.info.part.id, part.info.parent.and_then(shape_of));
            let is_raised = raised.is_some_and(|((arm, _), (hand, _), _)| {
                [arm, hand].iter().any(|each| each.info.part.id == id)
            });
            if !is_raised {
                if let Some(weapon) = part.weapon {
                    let along = parent.map_or(Vec2::NEG_Y, |arm| {
                        (shape.centre() - arm.centre()).normalize_or(Vec2::NEG_Y)
                    });
                    weapons::gun(&weapon, shape.centre() + along * 0.7, along, into);
                }
                self.draw_part(part, shape, parent, into);
            } else if let Some((arm, hand, aim)) = waiting.take_if(|_| self.nearness(part) < -0.3) {
                self.draw_raised_arm(trunk, arm, hand, aim, into);
            }
        }
        if let Some((arm, hand, aim)) = waiting {
            self.draw_raised_arm(trunk, arm, hand, aim, into);
        }
    }

    fn draw_raised_arm(
        &self,
        trunk: Shape,
        (arm, upper): (&PartView, Shape),
        (hand, palm): (&PartView, Shape),
        aim: Vec2,
        into: &mut Vec<Shape>,
    ) {
        let [shoulder, wrist] = upper.ends();
        let half = (shoulder.distance(wrist) + palm.radius) / 2.0;
        // One that lies on its front holds its weapon out past its head.
        let from = trunk.centre().with_x(
            trunk.centre().x + (shoulder.x - trunk.centre().x) * self.bearing.facing.x.abs() * 1.6,
        );
        let grip = from + aim * BARREL_LENGTH * 0.5 - Vec2::Y * 0.12;
        let bend = (half * half - shoulder.distance_squared(grip) / 4.0).max(0.0).sqrt();
        let across = (grip - shoulder).normalize_or(Vec2::X).perp();
        let elbow = shoulder.midpoint(grip) - across * bend * across.y.signum();
        self.draw_straight(arm, Shape::line(shoulder, elbow, upper.radius), into);
        match (self.bearing.wields, hand.weapon) {
            (Some(weapon), _) => weapons::melee(&weapon, grip, aim, into),
            (_, Some(weapon)) => weapons::gun(&weapon, from + aim * BARREL_LENGTH, aim, into),
            _ => {}
        }
        into.push(self.flesh(arm, Shape::line(elbow, grip, upper.radius * 0.9)));
        self.draw_straight(hand, Shape::disc(grip, palm.radius), into);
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

    fn draw_part(
        &self,
        part: &PartView,
        shape: Shape,
        parent: Option<Shape>,
        into: &mut Vec<Shape>,
    ) {
        let (forward, name) = (self.bearing.facing.x, part.info.part.name);
        match name.split('_').next().filter(|_| self.human) {
            Some("head") => {
                // A circle has no angle of its own, but its neck shows which way is up.
                let up = parent.map_or(Vec2::Y, |trunk| {
                    (shape.centre() - trunk.ends()[1]).normalize_or(Vec2::Y)
                });
                let shape = Shape::block(shape.centre(), -up.perp(), Vec2::ZERO, shape.radius);
                self.draw_head(part, shape, into);
                self.draw_wounds(part, &shape, into);
            }
            Some("leg") => self.draw_bent(part, shape, self.bearing.knees * forward, into),
            Some("arm") => self.draw_bent(part, shape, -0.07 * forward, into),
            // From the side, the ankle is over the heel.
            Some("foot") => {
                self.draw_straight(part, shape.shifted(shape.axis() * 0.09 * forward), into)
            }
            _ => self.draw_straight(part, shape, into),
        }
    }

    /// Draws a limb with its middle `bend` tiles to the left of its axis.
    fn draw_bent(&self, part: &PartView, shape: Shape, bend: f32, into: &mut Vec<Shape>) {
        if bend.abs() < 0.01 || !shape.is_line() {
            return self.draw_straight(part, shape, into);
        }
        let ([from, to], out) = (shape.ends(), shape.axis().perp() * bend);
        let joint = shape.centre() + out;
        into.push(self.flesh(part, Shape::line(joint, to, shape.radius * 0.9)));
        into.push(self.flesh(part, Shape::line(from, joint, shape.radius)));
        let first = into.len();
        self.draw_wounds(part, &shape, into);
        for mark in &mut into[first..] {
            let along =
                (mark.centre() - shape.centre()).dot(shape.axis()) / from.distance(to) * 2.0;
            *mark = mark.shifted(out * (1.0 - along.abs()).max(0.0));
        }
    }

    fn draw_straight(&self, part: &PartView, shape: Shape, into: &mut Vec<Shape>) {
        into.push(self.flesh(part, shape));
        if let Some(armour) = part.armour.filter(|_| !part.info.part.name.starts_with("foot")) {
            let [from, to] = [-0.3, 0.45].map(|along| shape.at(vec2(along, 0.0)));
            let half = vec2(from.distance(to) / 2.0 + shape.radius * 0.2, shape.radius * 0.45);
            let piece = Shape::block(from.midpoint(to), shape.axis(), half, shape.radius * 0.45);
            into.push(limb(piece, armour_colour(&armour.kind)));
        }
        self.draw_wounds(part, &shape, into);
    }

    fn draw_wounds(&self, part: &PartView, shape: &Shape, into: &mut Vec<Shape>) {
        let is_its =
            |solid: &&Solid| solid.kind == SolidKind::Part && solid.name == part.info.part.name;
        wounds::draw(part, shape, self.solids.iter().find(is_its), self.bearing.facing, into);
    }
}
