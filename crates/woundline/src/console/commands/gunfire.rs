//! Commands for weapons and shots.

use woundline_ballistics::{Impact, Shot, Weapon};
use woundline_body::BodyId;
use woundline_core::{Error, ErrorKind, Name, Result, math::Vec3, point::Point};

use crate::console::{
    phrases::body_label,
    record::{Record, XYZ, f32_json},
    scope::Scope,
    session::{Action, Session, action},
    state::HostWeapon,
    target::{Origin, read_origin, set_once},
    words::{self, Words},
};

const EFFECTS: [&str; 3] = ["muzzle", "impact", "sparks"];

pub(super) fn hold(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let name = scope.name(&words.required("NAME")?.text)?;
    let kinds = scope.world.settings().ballistics.weapons().copied().chain([Name::lookup("none")]);
    let weapon =
        Some(words.required("WEAPON")?.among("weapon", kinds)?).filter(|weapon| *weapon != "none");
    action(move |session| session.world.hold(session.body(name)?, weapon.as_deref()))
}

pub(super) fn shot(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let presets = scope.world.settings().ballistics.weapons();
    let (mut weapon, mut direction, mut origin, mut effect, mut as_metal) =
        (None, None, None, None, false);
    let mut by = None;
    while let Some(word) = words.optional() {
        let text = word.text.as_str();
        if word.is_number() {
            set_once(
                &mut weapon,
                Weapon::new(word.number("the power", 0.0..=1e6)?, 0, 1)?,
                "weapon",
            )?;
        } else if presets.clone().any(|name| *name == text)
            && (weapon.is_none() || scope.origin(&word)?.is_none())
            && (origin.is_some() || !scope.shadows_built_in("weapons", &word))
        {
            set_once(&mut weapon, scope.world.weapon(text)?, "weapon")?;
        } else if let Some(way) = words::direction(text)
            && (direction.is_none() || scope.origin(&word)?.is_none())
        {
            set_once(&mut direction, way, "direction")?;
        } else if let Some(name) = EFFECTS.iter().find(|name| **name == text) {
            set_once(&mut effect, *name, "effect")?;
        } else if text == "-metal" {
            as_metal = true;
        } else if text == "by" && (origin.is_some() || scope.origin(&word)?.is_none()) {
            set_once(&mut by, scope.name(&words.required("NAME")?.text)?, "attacker")?;
        } else {
            let own = presets
                .clone()
                .map(Name::as_str)
                .chain(["l", "r", "u", "d", "-metal", "by"])
                .chain(EFFECTS);
            read_origin(&mut origin, &word, scope, own)?;
        }
    }
    let weapon = weapon.map_or_else(|| scope.world.weapon("pistol"), Ok)?;
    let request = ShotRequest {
        weapon,
        direction: Point::join(direction.unwrap_or([-1.0, 0.0]), scope.is_3d.then_some(0.0)),
        origin: origin.unwrap_or(Origin::Cursor),
        as_metal,
        by,
    };
    action(move |session| match effect {
        Some(effect) => request.show(session, effect),
        None => request.fire(session),
    })
}

struct ShotRequest {
    weapon: Weapon,
    direction: Point,
    origin: Origin,
    as_metal: bool,
    by: Option<Name>,
}

impl ShotRequest {
    /// The normal of what it struck, or else the way back to the muzzle.
    fn facing(&self, normal: Option<Point>) -> Point {
        let back = Point::new(-self.direction.vec3(), self.direction.z().is_some());
        normal.filter(|normal| normal.vec3() != Vec3::ZERO).unwrap_or(back)
    }

    fn impact_at(&self, point: Point, normal: Option<Point>) -> Impact {
        Impact::of(self.weapon, point, self.facing(normal))
            .along(self.direction)
            .as_metal(self.as_metal)
    }

    /// The point and the normal of the first wall in its way.
    fn wall(&self, session: &Session<'_>, muzzle: Point) -> Result<Option<[Point; 2]>> {
        let end = |reach: f32| muzzle.vec3() + self.direction.vec3() * reach;
        if let Ok(level) = session.world.level() {
            let wall = level.cast_ray(muzzle.vec3().into(), end(1000.0).into())?;
            return Ok(wall.map(|wall| [wall.point.into(), wall.normal.into()]));
        }
        let terrain = session.world.terrain()?;
        let across = terrain.size().into_iter().max().unwrap_or(0) as f32 * terrain.tile_size();
        let wall = terrain.cast_ray(muzzle.xy(), end(across).truncate().into())?;
        Ok(wall.map(|wall| [wall.point.into(), wall.normal.into()]))
    }

    fn fire(&self, session: &mut Session<'_>) -> Result<()> {
        let (muzzle, shooter) = (session.middle_of(self.origin)?, session.body_at(self.origin)?);
        let attack = session.attack_from(self.origin, self.by)?;
        let shot =
            Shot::of(self.weapon, muzzle, self.direction).as_metal(self.as_metal).attack(attack);
        let fired = match shooter {
            Some(body) => session.world.shoot_as(body, shot)?,
            None => session.world.shoot(shot)?,
        };
        if fired.shape.is_none() && fired.tile.is_none() && fired.element.is_none() {
            // Chips that started inside the shooter would make a miss hurt.
            session.world.impact(
                self.impact_at(muzzle, None)
                    .attack(attack)
                    .harmless(!self.as_metal || shooter.is_some()),
            )?;
        }
        Ok(())
    }

    fn show(&self, session: &mut Session<'_>, effect: &str) -> Result<()> {
        let muzzle = session.middle_of(self.origin)?;
        session.world.state.ballistics()?.start_point(muzzle)?;
        let (point, normal) = self
            .wall(session, muzzle)?
            .map_or((muzzle, None), |[point, normal]| (point, Some(normal)));
        match effect {
            "muzzle" => session.world.show_muzzle(self.weapon, muzzle, self.direction)?,
            "impact" => _ = session.world.impact(self.impact_at(point, normal).harmless(true))?,
            _ => session.world.show_effect("sparks", point, self.facing(normal))?,
        }
        let (power, point) = (self.weapon.power(), if effect == "muzzle" { muzzle } else { point });
        let record = session
            .record("shot")
            .with("power", f32_json(power))
            .with("effect", effect)
            .with_point(XYZ, point);
        session.reply.records.push(
            record.saying(format!(
                "the {effect} effect of a shot of power {power} plays at {point:.1}"
            )),
        );
        Ok(())
    }
}

pub(super) fn gun_info(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (mut all, mut name) = (false, None);
    while let Some(word) = words.optional() {
        match scope.names.get(&word.text) {
            _ if word.text == "all" => all = true,
            Some(found) => set_once(&mut name, found, "creature")?,
            None => {
                return Err(Error::unknown(
                    "word",
                    &word.text,
                    scope.names.candidates().chain(["all"]),
                ));
            }
        }
    }
    action(move |session| {
        if let Some(own) = session.console.host_weapon.as_ref().filter(|_| name.is_none()) {
            session.reply.records = vec![describe_host_weapon(session, own, all)];
            return Ok(());
        }
        let bodies: Vec<BodyId> =
            match name.map(|name| session.body(name)).transpose()?.or(session.console.player) {
                Some(body) => vec![body],
                None => session.world.bodies()?.bodies().collect(),
            };
        if bodies.is_empty() {
            return Err(Error::new(
                ErrorKind::NotApplicable,
                "there is no body to hold a weapon; use `spawn`, then `hold`",
            ));
        }
        session.reply.records =
            bodies.into_iter().map(|body| describe(session, body, all)).collect::<Result<_>>()?;
        Ok(())
    })
}

fn describe(session: &Session<'_>, body: BodyId, all: bool) -> Result<Record> {
    let bodies = session.world.bodies()?;
    let owner = body_label(bodies.name_and_tag(body)?.0, Some(body));
    let record = session.record("guninfo").with("body", owner.as_str());
    let Some((weapon, hand)) = session.world.held_weapon(body)? else {
        return Ok(record.with("weapon", ()).saying(format!("{owner} holds no weapon")));
    };
    let name = weapon.name();
    let (record, figures) = with_figures(record.with("weapon", name.as_str()), weapon, all);
    let text = format!("{owner} holds a {name} of {figures}");
    if !all {
        return Ok(record.saying(text));
    }
    let hand = bodies.part(hand)?.part.name;
    Ok(record.with("part", hand.as_str()).saying(format!("{text}, in {hand}")))
}

fn describe_host_weapon(session: &Session<'_>, own: &HostWeapon, all: bool) -> Record {
    let record = session.record("guninfo").with("body", ()).with("weapon", own.label.as_str());
    let (record, figures) = with_figures(record, own.weapon, all);
    let text = format!("the held weapon is {}, of {figures}", own.label);
    if !all {
        return record.saying(text);
    }
    let lines: String =
        own.fields.iter().map(|(name, value)| format!("\n    {name} = {value}")).collect();
    record.with("fields", serde_json::Value::from_iter(own.fields.clone())).saying(text + &lines)
}

/// Adds a weapon's figures to a record, and also returns them as text.
fn with_figures(record: Record, weapon: Weapon, all: bool) -> (Record, String) {
    let figures = [
        ("power", weapon.power()),
        ("structure_damage", weapon.structure_damage()),
        ("knockback", weapon.knockback()),
        ("shots_per_fire", weapon.shots_per_fire()),
        ("muzzle_reach", weapon.muzzle_reach()),
    ];
    let figures = &figures[..figures.len() - usize::from(!all)];
    let words = Vec::from_iter(figures.iter().map(|(field, value)| format!("{field} {value}")));
    let record = record.with_all(figures.iter().map(|(field, value)| (*field, f32_json(*value))));
    (record, format!("{}: {}", words[0], words[1..].join(", ")))
}
