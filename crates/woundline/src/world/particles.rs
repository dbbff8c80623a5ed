//! The methods for particles. None is an input, as no result depends on a particle.

use woundline_ballistics::{Shot, Weapon};
use woundline_core::{
    Error, Result, check,
    math::{self, Vec3},
    point::Point,
};
use woundline_fx::{ParticleCounts, ParticleInstance, ParticlePool, Particles};

use super::World;
use crate::journal::{Cosmetic, Entry};

/// Particles. In a world without them, calls are still checked, and pools are empty.
impl World {
    /// Fills `buffer` with a pool's visible particles, oldest first, as one slice for an instanced
    /// draw. Keep the buffer between frames and it stops allocating. In a 3D world it is empty.
    pub fn particle_instances<'a>(
        &self,
        pool: ParticlePool,
        buffer: &'a mut Vec<ParticleInstance>,
    ) -> &'a [ParticleInstance] {
        buffer.clear();
        if let (Some(particles), Some(ballistics)) =
            (&self.output.particles, self.state.ballistics.as_ref().filter(|_| !self.is_3d()))
        {
            particles.draw(pool, ballistics.scenery(), buffer);
        }
        buffer
    }

    /// The use of the particle pools. It counts them, so ask for it seldom.
    pub fn particle_counts(&self) -> ParticleCounts {
        let both = self.output.particles.as_ref().zip(self.state.ballistics.as_ref());
        both.map(|(particles, ballistics)| particles.counts(ballistics.dropped_cues()))
            .unwrap_or_default()
    }

    /// Removes every particle, as after a rewind.
    pub fn clear_particles(&mut self) {
        self.output.particles.iter_mut().for_each(Particles::clear);
    }

    /// Shows a weapon's flash and the dust that it lifts, with no shot. It changes no state.
    pub fn muzzle_blast(
        &mut self,
        weapon: Weapon,
        point: [f32; 2],
        direction: [f32; 2],
    ) -> Result<()> {
        self.show_muzzle(weapon, point.into(), direction.into())
    }

    pub(crate) fn show_muzzle(
        &mut self,
        weapon: Weapon,
        point: Point,
        direction: Point,
    ) -> Result<()> {
        let ballistics = self.state.ballistics_mut()?;
        ballistics.cue(ballistics.muzzle_cue(&Shot::of(weapon, point, direction))?);
        self.output.log(|| Entry::Cosmetic(Cosmetic::Muzzle(weapon, point, direction)));
        self.output.take_changes_and_cues(ballistics);
        Ok(())
    }

    /// Plays one of the settings' `particle_effects`. `direction` serves as both the normal and the
    /// way forward, and may be zero.
    pub fn play_effect(
        &mut self,
        effect: &str,
        point: [f32; 2],
        direction: [f32; 2],
    ) -> Result<()> {
        self.show_effect(effect, point.into(), direction.into())
    }

    pub(crate) fn show_effect(
        &mut self,
        effect: &str,
        point: Point,
        direction: Point,
    ) -> Result<()> {
        let ballistics = self.state.ballistics()?;
        let start = ballistics.start_point(point)?;
        let unit = if direction.vec3() == Vec3::ZERO {
            Vec3::ZERO
        } else {
            ballistics.frame().direction_in("the direction", direction)?
        };
        let known = self.state.settings.fx.effects().find(|name| name.matches(effect));
        let effect = known.ok_or_else(|| {
            Error::unknown("particle effect", effect, self.state.settings.fx.effects())
        })?;
        if let Some(particles) = &mut self.output.particles {
            particles.show_named(ballistics.scenery(), effect, start, unit, ballistics.is_cold());
        }
        self.output.log(|| Entry::Cosmetic(Cosmetic::Effect(*effect, point, direction)));
        Ok(())
    }

    /// Sets the velocity of the air that carries particles. Shards take no notice of it.
    pub fn set_wind(&mut self, wind: [f32; 2]) -> Result<()> {
        self.set_wind_to(wind.into())
    }

    pub(crate) fn set_wind_to(&mut self, wind: Point) -> Result<()> {
        let in_tiles = math::snap3(
            wind.checked("the wind", self.is_3d())? / self.state.ballistics()?.tile_size(),
        );
        check::within("the wind in tiles a second", in_tiles.abs().max_element(), 0.0..=1000.0)?;
        if let Some(particles) = &mut self.output.particles {
            particles.set_wind(in_tiles);
        }
        self.output.wind = wind;
        self.output.log(|| Entry::Cosmetic(Cosmetic::Wind(wind)));
        Ok(())
    }
}
