//! Commands that attack along a line: projectiles, melee and thrown things.

use woundline_ballistics::{Explosion, ProjectileDef, ProjectileInfo, Sweep, Throw, ThrownInfo};
use woundline_body::PartId;
use woundline_core::{Error, ErrorKind, Name, Result, point::Point, source::Source};

use crate::{
    console::{
        phrases::burst_label,
        record::{Record, VELOCITY, XYZ, f32_json},
        scope::Scope,
        session::{Action, Session, action},
        target::{Origin, PartWord},
        words::{Word, Words},
    },
    rig::lines::Posed,
};

/// What a shot or a throw is aimed at.
#[derive(Clone, Copy)]
enum Mark {
    Origin(Origin),
    Part(PartWord),
}

/// The words `FROM TO`.
#[derive(Clone, Copy)]
struct Line {
    from: Origin,
    to: Mark,
}

impl Line {
    fn read(words: &mut Words, scope: &Scope<'_>) -> Result<Self> {
        let unknown = |word: &Word| match word.is_number() {
            true => word.point(scope.is_3d).expect_err("a number has no comma"),
            false => Error::unknown("creature or place", &word.text, scope.origin_words()),
        };
        let word = words.required("FROM")?;
        let from = scope.origin(&word)?.ok_or_else(|| unknown(&word))?;
        let word = words.required("TO")?;
        let to = match (scope.origin(&word)?, scope.part(&word)) {
            (Some(origin), _) => Mark::Origin(origin),
            (None, Ok(part)) => Mark::Part(part),
            (None, Err(error)) if word.text.contains('.') && !word.is_number() => {
                return Err(error);
            }
            (None, Err(_)) => return Err(unknown(&word)),
        };
        Ok(Self { from, to })
    }

    fn ends(self, session: &Session<'_>) -> Result<[Point; 2]> {
        let state = &session.world.state;
        let moment = state.ballistics.as_ref().and_then(|it| it.moment(it.lag()));
        let middle_of = |part: PartId| {
            let posed = Posed::new(&state.rigs, state.ballistics.as_ref());
            posed.middle_of(state.bodies.as_ref()?, part, moment)
        };
        let of_part = |part: PartWord| {
            middle_of(session.part(part)?).ok_or_else(|| {
                Error::new(ErrorKind::NotApplicable, format!("`{part}` has no shape to aim at"))
            })
        };
        let middle = match self.to {
            Mark::Origin(Origin::Body(name)) if session.body(name).is_err() => {
                of_part(PartWord::Spawned(name))?
            }
            Mark::Origin(to) => {
                let lagged = session.body_at(to)?.filter(|_| moment.is_some());
                let root = lagged.and_then(|body| state.bodies.as_ref()?.parts(body).ok()?.next());
                root.and_then(middle_of).unwrap_or(session.middle_of(to)?.vec3())
            }
            Mark::Part(part) => of_part(part)?,
        };
        Ok([session.middle_of(self.from)?, Point::new(middle, state.is_3d())])
    }
}

pub(super) fn shoot(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let (word, settings) = (words.required("CARTRIDGE")?, &scope.world.settings().ballistics);
    let cartridge = word.among("cartridge", settings.rounds().copied()).map_err(|error| {
        let why = format!("`{}` has no cartridge; fire its ray with `shrapnel_shot`", word.text);
        let is_weapon = settings.weapons().any(|name| *name == word.text.as_str());
        if is_weapon { Error::new(ErrorKind::NotApplicable, why) } else { error }
    })?;
    let (line, by) = (Line::read(words, scope)?, scope.attacker(words)?);
    action(move |session| {
        let [from, to] = line.ends(session)?;
        if from == to {
            let why = "FROM and TO are the same point, so the shot has no direction";
            return Err(Error::new(ErrorKind::OutOfRange, why));
        }
        let shot = ProjectileDef::of(
            &cartridge,
            from,
            Point::new(to.vec3() - from.vec3(), session.world.is_3d()),
        )
        .attack(session.attack_from(line.from, by)?);
        match session.body_at(line.from)? {
            Some(shooter) => session.world.fire_as(shooter, shot).map(drop),
            None => session.world.fire(shot).map(drop),
        }
    })
}

pub(super) fn melee(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let blow = words.required("BLOW")?.among("blow", scope.world.settings().blows().copied())?;
    let (line, by) = (Line::read(words, scope)?, scope.attacker(words)?);
    action(move |session| {
        let [from, to] = line.ends(session)?;
        let sweep = match from.z() {
            Some(_) => Sweep::ray_3d(from.vec3().into(), to.vec3().into()),
            None => Sweep::ray(from.xy(), to.xy()),
        };
        let attacker = session.body_at(line.from)?;
        let name = by.or(if let Origin::Body(name) = line.from { Some(name) } else { None });
        let blow = session.world.blow(&blow)?.source(Source::direct(session.instigator(name)?, 0));
        let world = &mut *session.world;
        let hit = attacker
            .map_or_else(|| world.cast_shapes(sweep), |own| world.cast_shapes_as(own, sweep))?;
        let Some((hit, part)) = hit.and_then(|hit| Some((hit, world.part_of(hit.shape)?))) else {
            let record = session.record("missed").saying("the blow meets no body");
            session.reply.records.push(record);
            return Ok(());
        };
        let direction = to.vec3() - from.vec3();
        match from.z() {
            Some(_) => world.strike_at_3d(part, blow, hit.point_3d(), direction.into()),
            None => world.strike_at(part, blow, hit.point, direction.truncate().into()),
        }
        .map(drop)
    })
}

pub(super) fn throw(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let kinds = scope.world.settings().ballistics.explosives().copied();
    let kind: Name = words.required("EXPLOSIVE")?.among("explosive", kinds)?;
    let line = Line::read(words, scope)?;
    let longest = f64::from(woundline_ballistics::MAX_FLIGHT_S);
    let fuse_s = words.before_attacker().map(|word| word.number("the fuse", 0.0..=longest));
    let (fuse_s, by) = (fuse_s.transpose()?, scope.attacker(words)?);
    action(move |session| {
        let [from, to] = line.ends(session)?;
        let explosion = Explosion::at(&kind, from).attack(session.attack_from(line.from, by)?);
        let throw = Throw::towards(explosion, to);
        let throw = fuse_s.map_or(throw, |seconds| throw.fuse_s(seconds as f32));
        match session.body_at(line.from)? {
            Some(thrower) => session.world.throw_as(thrower, throw).map(drop),
            None => session.world.throw(throw).map(drop),
        }
    })
}

pub(super) fn air_velocity(words: &mut Words, scope: &mut Scope<'_>) -> Result<Action> {
    let velocity = words.required("X,Y")?.point(scope.is_3d)?;
    woundline_ballistics::check_air_velocity(velocity, scope.is_3d)?;
    action(move |session| session.world.set_air_velocity_to(velocity))
}

/// The lines of `shrapnel_list` for all that flies in real units.
pub(super) fn records(session: &Session<'_>) -> Vec<Record> {
    let at = |record: Record, [position, velocity]: [Point; 2]| {
        record.with_point(XYZ, position).with_point(VELOCITY, velocity)
    };
    let projectiles = session.world.projectiles().map(|projectile| {
        let (ProjectileInfo { id, cartridge, speed_mps, .. }, motion) =
            (projectile, projectile.points());
        let record = session.record("projectile").with("id", id.to_string());
        at(record.with("cartridge", cartridge.as_str()), motion)
            .with("speed_mps", f32_json(speed_mps))
            .saying(format!(
                "projectile {id}: {cartridge} at {:.2}, at {speed_mps:.0} m/s",
                motion[0]
            ))
    });
    let thrown = session.world.thrown().map(|thrown| {
        let (ThrownInfo { source, fuse_s, .. }, motion) = (thrown, thrown.points());
        let record = session.record("live_explosive").with("kind", source.weapon.as_str());
        at(record.with("burst", source.burst), motion).with("fuse_s", f32_json(fuse_s)).saying(
            format!(
                "{} is at {:.2}, and goes off in {fuse_s:.1} s",
                burst_label(&source),
                motion[0]
            ),
        )
    });
    projectiles.chain(thrown).collect()
}
