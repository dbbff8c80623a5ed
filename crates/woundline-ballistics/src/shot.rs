//! Shots: a ray with a muzzle blast at one end, and a hit or an impact at the other.

use serde::{Deserialize, Serialize};
use woundline_core::{
    Error, ErrorKind, Name, Result,
    math::{self, Vec2},
    name,
    source::{Source, SourceKind},
};

use crate::{
    Attack, Ballistics, Burst, Change, Cue, CueKind, Event, Hit, MaterialKind, ShapeId, TileRect,
    Weapon,
    burst::Thrower,
    shapes::Group,
    shard::{Purpose, Record},
    terrain::{SKIN, Walk},
};

/// A shot to fire.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    weapon: Weapon,
    origin: [f32; 2],
    direction: [f32; 2],
    attack: Attack,
    range: Option<f32>,
    skipped: Option<Group>,
    as_metal: bool,
}

impl Shot {
    /// From `origin`, which is on the map. `direction` may have any length but 0.
    pub fn new(weapon: Weapon, origin: [f32; 2], direction: [f32; 2]) -> Self {
        Self {
            weapon,
            origin,
            direction,
            attack: Attack::default(),
            range: None,
            skipped: None,
            as_metal: false,
        }
    }

    /// Says who fired it, and what it can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// How far it goes, in the game's units, in place of the setting `shots.range`. With 0, it
    /// strikes no tile.
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Passes through the game's shapes of this [group](crate::ShapeDef::group): the shooter's.
    #[must_use]
    pub fn skip_group(self, group: u64) -> Self {
        Self { skipped: Some(Group::Game(group)), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn skip_body(self, body: u64) -> Self {
        Self { skipped: Some(Group::Body(body)), ..self }
    }

    /// Who fired it, and the game's number for it.
    #[doc(hidden)]
    pub fn signature(&self) -> (u64, u64) {
        (self.attack.instigator, self.attack.tag)
    }

    /// What [`Ballistics::muzzle_cue`] needs.
    #[doc(hidden)]
    pub fn muzzle(&self) -> (Weapon, [f32; 2], [f32; 2]) {
        (self.weapon, self.origin, self.direction)
    }

    /// Treats whatever tile it strikes as metal.
    #[must_use]
    pub fn as_metal(self, as_metal: bool) -> Self {
        Self { as_metal, ..self }
    }
}

/// A bullet meeting a surface, for a game that traces its own.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Impact {
    weapon: Weapon,
    point: [f32; 2],
    normal: [f32; 2],
    direction: Option<[f32; 2]>,
    attack: Attack,
    as_metal: bool,
    harmless: bool,
}

impl Impact {
    /// At a point on the face with this normal. The tile behind the face is the one struck.
    pub fn new(weapon: Weapon, point: [f32; 2], normal: [f32; 2]) -> Self {
        Self {
            weapon,
            point,
            normal,
            direction: None,
            attack: Attack::default(),
            as_metal: false,
            harmless: false,
        }
    }

    /// The way that the bullet was going; by default, straight into the face.
    #[must_use]
    pub fn direction(self, direction: [f32; 2]) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Says who fired it, and what its chips can hit.
    #[must_use]
    pub fn attack(self, attack: Attack) -> Self {
        Self { attack, ..self }
    }

    /// Treats the surface as metal, whatever it is.
    #[must_use]
    pub fn as_metal(self, as_metal: bool) -> Self {
        Self { as_metal, ..self }
    }

    /// Shows the particles alone, with no damage to the tile and no chips.
    #[must_use]
    pub fn harmless(self, harmless: bool) -> Self {
        Self { harmless, ..self }
    }
}

/// A shot that was fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fired {
    /// Its weapon, its number, and who fired it.
    pub source: Source,
    /// Its weapon's power.
    pub power: f32,
    /// Where it began.
    pub origin: [f32; 2],
    /// Where it ended.
    pub end: [f32; 2],
    /// The shape that it ended in. That hit lands with the next step's.
    pub shape: Option<ShapeId>,
    /// The tile that it ended on.
    pub tile: Option<[u32; 2]>,
    /// The shards that it chipped off.
    pub chips: u32,
}

/// A direction that points into a face is mirrored in it. With a zero normal, all are safe.
pub fn safe_direction(direction: Vec2, normal: Vec2) -> Vec2 {
    if direction.dot(normal) < 0.0 { direction.reflect(normal) } else { direction }
}

impl Ballistics {
    /// A weapon from the settings.
    pub fn weapon(&self, name: &str) -> Result<Weapon> {
        let weapons = &self.settings.weapons;
        let index = name::position("weapon", name, weapons.keys())?;
        let (name, weapon) = weapons.iter().nth(index).expect("it was just found");
        let mut weapon = *weapon;
        weapon.name = *name;
        Ok(weapon)
    }

    /// Checks a direction from the game, and returns it with a length of 1.
    pub fn unit(&self, what: &str, vector: [f32; 2]) -> Result<Vec2> {
        woundline_core::check::point(what, vector)?;
        let unit = math::snap2(Vec2::from(vector)).try_normalize();
        unit.map(math::snap2)
            .ok_or_else(|| Error::new(ErrorKind::OutOfRange, format!("{what} must not be zero")))
    }

    /// A weapon's flash.
    pub fn muzzle_cue(&self, weapon: Weapon, point: [f32; 2], direction: [f32; 2]) -> Result<Cue> {
        let (point, direction) =
            (self.muzzle_point(point)?, self.unit("the direction", direction)?);
        let kind = CueKind::Muzzle(weapon.power(), weapon.muzzle_reach());
        Ok(Cue { kind, point, normal: Vec2::ZERO, direction, material: None })
    }

    /// A point on the map in tiles, moved to the air side if it is on a face.
    pub fn muzzle_point(&self, point: [f32; 2]) -> Result<Vec2> {
        Ok(self.terrain.air_side(self.terrain.point_on_map(point)?))
    }

    pub(crate) fn shoot(&mut self, shot: &Shot) -> Result<Fired> {
        self.shoot_until(shot, None)
    }

    /// A replica has no shapes, and is `told` how far along its path a shot met which.
    pub(crate) fn shoot_until(
        &mut self,
        shot: &Shot,
        told: Option<(f32, ShapeId)>,
    ) -> Result<Fired> {
        let cue = self.muzzle_cue(shot.weapon, shot.origin, shot.direction)?;
        let (origin, direction) = (cue.point, cue.direction);
        let range = shot.range.map_or(Ok(self.settings.shots.range), |range| {
            self.frame().length_in("the range", range, 1e5)
        })?;
        let power = shot.weapon.power();
        let mut thrower = self.begin_shot(shot.attack, shot.weapon.name);
        let source = thrower.template.source(SourceKind::Bullet, &self.tuning);

        self.cues.push(cue);

        let wall = self.terrain.ray(origin, origin + direction * range).filter(|_| range > 0.0);
        let reach = wall.map_or(range, |wall| range * wall.fraction);
        let found = self.first_shape(origin, direction * reach, shot.attack.mask, shot.skipped);
        let struck =
            told.or(found.map(|(fraction, slot)| (fraction, ShapeId(self.shapes.all.key(slot)))));
        self.note(|| Change::Shot(*shot, struck));
        let wall = wall.filter(|_| struck.is_none());
        let end = wall
            .map_or(origin + direction * reach * struck.map_or(1.0, |hit| hit.0), |wall| {
                wall.point
            });
        self.splash(cue, end, power);

        let mut fired = Fired {
            source,
            power,
            origin: self.frame().point_out(origin),
            end: self.frame().point_out(end),
            shape: struck.map(|(_, shape)| shape),
            tile: wall.map(|wall| [wall.tile.x as u32, wall.tile.y as u32]),
            chips: 0,
        };
        let announced = self.events.len();
        self.events.push(Event::Shot(fired));
        if let Some((_, slot)) = found {
            let damage = math::min(power * self.settings.shots.wound_damage, 1e6);
            // From just outside the shape, where its normal is well defined.
            let hit = self.touch(slot, end - direction * 0.01, source);
            self.hits.push(Hit { damage, point: fired.end, direction: direction.into(), ..hit });
        }
        if let Some(wall) = wall {
            let cue =
                Cue { point: wall.point, normal: wall.normal.normalize_or(-direction), ..cue };
            self.strike_tile(&mut thrower, &shot.weapon, wall.tile, cue, shot.as_metal);
            fired.chips = thrower.burst.shards;
            self.events[announced] = Event::Shot(fired);
        }
        Ok(fired)
    }

    pub(crate) fn impact(&mut self, impact: &Impact) -> Result<Option<Burst>> {
        let (on_face, normal) =
            (self.terrain.point_on_map(impact.point)?, self.unit("the normal", impact.normal)?);
        let direction = impact
            .direction
            .map_or(Ok(-normal), |direction| self.unit("the direction", direction))?;
        // A host's own ray ends a little to either side of the face.
        const TOLERANCE: f32 = 0.25;
        let face = self
            .terrain
            .ray(on_face + normal * TOLERANCE, on_face - normal * TOLERANCE)
            .filter(|face| face.normal != Vec2::ZERO);
        let (point, tile) = face
            .map_or((self.terrain.air_side(on_face), math::floor2(on_face)), |face| {
                (face.point, face.tile)
            });
        let material = self
            .terrain
            .material(tile)
            .filter(|material| material.kind.is_solid())
            .map(|material| material.id);
        let cue = Cue {
            kind: CueKind::Impact(impact.weapon.power(), impact.as_metal),
            point,
            normal,
            direction,
            material,
        };
        if impact.harmless {
            self.cues.push(cue);
            return Ok(None);
        }
        let mut thrower = self.begin_shot(impact.attack, impact.weapon.name);
        self.strike_tile(&mut thrower, &impact.weapon, tile, cue, impact.as_metal);
        Ok(Some(thrower.burst))
    }

    fn begin_shot(&mut self, attack: Attack, weapon: Name) -> Thrower {
        let index = self.tuning.weapons.iter().position(|name| *name == weapon).unwrap_or(0);
        self.begin_burst(attack, index as u8, true)
    }

    /// Shots are few beside shards, and long, so they test every shape and not the grid.
    fn first_shape(
        &self,
        from: Vec2,
        delta: Vec2,
        mask: u32,
        skipped: Option<Group>,
    ) -> Option<(f32, u32)> {
        let targets = self.shapes.all.iter().filter(|(_, shape)| {
            shape.traits.mask & mask != 0 && (skipped.is_none() || shape.traits.group != skipped)
        });
        targets
            .filter_map(|(slot, shape)| Some((shape.outline.sweep(from, delta, 0.0)?, slot)))
            .reduce(math::min)
    }

    fn splash(&mut self, muzzle: Cue, end: Vec2, power: f32) {
        if !self.cues.wanted || self.terrain.is_liquid(math::floor2(muzzle.point)) {
            return;
        }
        let walk = Walk::new(muzzle.point, end);
        let mut on_map = walk
            .clone()
            .map_while(|crossing| Some((crossing, self.terrain.material(crossing.tile)?)));
        if let Some((crossing, material)) =
            on_map.find(|(_, material)| material.kind == MaterialKind::Liquid)
        {
            let (point, normal, material) =
                (walk.contact(crossing), crossing.side.normal(), Some(material.id));
            self.cues.push(Cue { kind: CueKind::Splash(power), point, normal, material, ..muzzle });
        }
    }

    fn strike_tile(
        &mut self,
        thrower: &mut Thrower,
        weapon: &Weapon,
        tile: math::IVec2,
        cue: Cue,
        as_metal: bool,
    ) {
        let material =
            self.terrain.material(tile).filter(|material| material.kind.is_solid()).copied();
        self.cues.push(Cue {
            kind: CueKind::Impact(weapon.power(), as_metal),
            material: material.map(|material| material.id),
            ..cue
        });
        if as_metal || material.is_some_and(|material| material.kind == MaterialKind::Metallic) {
            self.chip(thrower, weapon.power(), cue);
        }
        let source = thrower.template.source(SourceKind::Bullet, &self.tuning);
        if self.damage_tile(tile, (weapon.damage_to_tiles() + 0.5) as u32, source).is_some()
            && !self.host_owned()
        {
            self.after_terrain_change(TileRect::including(None, tile));
        }
    }

    fn chip(
        &mut self,
        thrower: &mut Thrower,
        power: f32,
        Cue { point, normal, direction, .. }: Cue,
    ) {
        /// In radians, to either side of the mirrored path.
        const SPREAD: f32 = 1.0;
        if self
            .terrain
            .material(math::floor2(point))
            .is_none_or(|material| material.kind.is_solid())
        {
            return;
        }
        let shots = &self.settings.shots;
        let (count, fastest) = (
            ((power / shots.chip_above) as u32).min(shots.max_chips),
            shots.chip_speed * (1.0 - SKIN),
        );
        let template = Record {
            material: self.tuning.chip_material,
            damage_percent: (shots.chip_damage * 100.0 + 0.5) as u8,
            ..thrower.template
        };
        for _ in 0..count {
            let mut random = Purpose::Launch.random(self.seed, thrower.next_id(), 0);
            let class = self.tuning.chip_mix.pick(&mut random);
            let heading = math::direction(random.between([-SPREAD, SPREAD]))
                .rotate(safe_direction(direction, normal));
            let velocity =
                safe_direction(heading, normal) * random.between([fastest / 2.0, fastest]);
            let record = Record {
                class,
                cold_at: self.cooling.cold_at(self.tuning.class(class).entry.heat),
                ..template
            };
            self.launch_next(thrower, record, point, velocity);
        }
    }
}
