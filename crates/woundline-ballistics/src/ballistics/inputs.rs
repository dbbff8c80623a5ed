//! The one function that applies an input.

use super::Ballistics;
use crate::{
    input::{Applied, Input},
    missiles::check_air_velocity,
    settings::TEMPERATURES,
    shapes::{ShapeDef, ShapeId},
    systems::{
        editor::Editor,
        explosion, launch,
        level::{self, Replacement},
        passage::{Flesh, Passage},
        projectiles, shot, thrown,
    },
};
use woundline_core::{
    Result, check,
    math::{self, Vec3},
};

impl Ballistics {
    /// Checks an input and applies it. After an error nothing has changed.
    pub fn apply(&mut self, input: &Input<'_>) -> Result<Applied> {
        self.apply_among(input, &())
    }

    /// As [`apply`](Self::apply), where some shapes stand for bodies that a ray can go through.
    pub fn apply_among(&mut self, input: &Input<'_>, flesh: &dyn Flesh) -> Result<Applied> {
        let first_event = self.output.events.len();
        let applied = self.dispatch(input, flesh)?;
        self.reserve();
        if let Self { config, state, targets, output, log: Some(log), .. } = self {
            log.log_input(config, state, &mut targets.relay, input, &output.events[first_event..]);
        }
        Ok(applied)
    }

    /// Makes the room that a step may need for the history, and among voxels.
    #[inline]
    pub(crate) fn reserve(&mut self) {
        self.targets.history.reserve(&self.targets.shapes);
        if let Some(level) =
            self.state.level.as_mut().filter(|level| level.voxels.brick_count() > 0)
        {
            level.voxels.reserve();
            self.crater.reserve_voxels();
        }
    }

    fn dispatch(&mut self, input: &Input<'_>, flesh: &dyn Flesh) -> Result<Applied> {
        let Self { config, state, targets, output, crater, .. } = self;
        let (frame, shapes) = (state.terrain.frame, &mut targets.shapes);
        let material_of =
            |def: ShapeDef| def.material.map(|name| state.terrain.material_id(&name)).transpose();
        match *input {
            Input::NewMap(size) => {
                level::check_can_become(state, targets, false, false)?;
                level::replace(config, (state, targets, output), Replacement::Map(size))?
            }
            Input::Level(ref input) => {
                return level::apply(config, (state, targets, output), input);
            }
            Input::Fill(rect, tile) => Editor::new(config, state, output).fill(rect, tile)?,
            Input::WriteTiles(rect, ref tiles) => {
                Editor::new(config, state, output).write_rect(rect, tiles)?
            }
            Input::Temperature(celsius) => {
                let celsius = check::within("the temperature", celsius, TEMPERATURES)?;
                state.temperature = math::snap(celsius);
            }
            Input::Explode(ref explosion) => {
                let report = explosion::explode(config, state, targets, crater, output, explosion)?;
                return Ok(Applied::Explosion(report));
            }
            Input::Shoot(ref shot) => {
                let mut passage = Passage { config, state, targets, output, flesh };
                return shot::shoot(&mut passage, shot).map(Applied::Shot);
            }
            Input::Fire(ref def) => {
                return projectiles::fire(config, state, targets, output, def).map(Applied::Shot);
            }
            Input::Throw(ref throw) => {
                return thrown::throw(config, state, targets, output, throw).map(Applied::Thrown);
            }
            Input::AirVelocity(velocity) => {
                state.missiles.air_velocity = check_air_velocity(velocity, frame.is_3d)?
            }
            Input::Impact(ref impact) => {
                return shot::impact(config, state, output, impact).map(Applied::Chips);
            }
            Input::Scatter(ref scatter) => {
                return launch::scatter(config, state, scatter).map(Applied::Burst);
            }
            Input::AddShards(ref shards, attack) => {
                return launch::add_shards(config, state, shards, attack).map(Applied::Burst);
            }
            Input::RemoveShards(ref ids) => state.pool.remove_by_id(ids, &mut targets.spent),
            Input::ClearShards => {
                state.clear_shards();
                state.missiles.clear();
            }
            Input::AddShape(def) => {
                return shapes.add(def, material_of(def)?, frame).map(Applied::Shape);
            }
            Input::MoveShape(shape, geometry) => shapes.place(shape, geometry, frame)?,
            Input::RedefineShape(shape, def) => {
                shapes.redefine(shape, def, material_of(def)?, frame)?
            }
            Input::RemoveShape(shape) => shapes.remove(shape)?,
            Input::SetArmour(shape, kind) => {
                let slot = shapes.slot(shape)?;
                let armour = kind.map(|kind| config.settings.armour.piece(kind, None));
                shapes.all[slot].armour = armour.transpose()?;
            }
            Input::PutArmour(shape, armour) => {
                let slot = shapes.slot(shape)?;
                shapes.all[slot].armour =
                    Some(config.settings.armour.piece(armour.kind, Some(armour.durability))?);
            }
            Input::SetHitDamage(hit, damage) => {
                let damage = check::within("the damage of a hit", damage, 0.0..=1e6)?;
                targets.pending_hit(hit)?.damage = math::snap(damage);
            }
            Input::KeepHistory(seconds) => targets.history.set_seconds(seconds, &config.tuning)?,
            Input::Lag(ticks) => {
                let reach = targets.history.reach();
                check::within("the lag in ticks", ticks.unwrap_or(0.0), 0.0..=reach)?;
                targets.history.lag = ticks.filter(|_| targets.history.seconds > 0.0);
            }
            Input::DropHit(hit) => targets.pending_hit(hit)?.dropped = true,
        }
        Ok(Applied::Done)
    }

    /// Moves live shapes without turning them, each to a centre within the bounds of a creature's
    /// position. It is [`Input::MoveShape`] without the checks, and no replica needs to know of it.
    #[inline]
    pub fn recentre_shapes(&mut self, centres: impl Iterator<Item = (ShapeId, Vec3)>) {
        let frame = self.state.terrain.frame;
        for (shape, centre) in centres {
            self.targets
                .shapes
                .recentre(shape, (centre - frame.origin.extend(0.0)) / frame.tile_size);
        }
    }
}
