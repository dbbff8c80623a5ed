//! The methods for shots, projectiles and thrown things. Each that changes the world builds an input.

use woundline_ballistics::{
    Applied, Ballistics, Burst, Fired, Impact, Input, ProjectileCounts, ProjectileDef,
    ProjectileInfo, Shot, Throw, ThrownInfo, Tracer, Weapon,
};
use woundline_body::BodyId;
use woundline_core::Result;

use super::World;

/// Projectiles and thrown things, which fly in real units.
///
/// ```
#[doc = include_str!("../../examples/guns.rs")]
/// ```
impl World {
    /// Fires one shot of a cartridge. Its bullet or pellets fly from the next step on. Those that
    /// do not fit in the pool are counted in [`Fired::refused`].
    pub fn fire(&mut self, shot: ProjectileDef) -> Result<Fired> {
        applied!(self.apply_to_ballistics(Input::Fire(shot)), Applied::Shot(fired) => fired)
    }

    /// As [`fire`](Self::fire), passing through the shooter's own parts on the way out.
    pub fn fire_as(&mut self, shooter: BodyId, shot: ProjectileDef) -> Result<Fired> {
        self.feet(shooter)?;
        self.fire(shot.skip_body(shooter.to_bits()))
    }

    /// Throws an explosive, which bounces and rolls until its fuse ends.
    pub fn throw(&mut self, throw: Throw) -> Result<ThrownInfo> {
        applied!(self.apply_to_ballistics(Input::Throw(throw)), Applied::Thrown(thrown) => thrown)
    }

    /// As [`throw`](Self::throw), passing through the thrower's own parts on the way out.
    pub fn throw_as(&mut self, thrower: BodyId, throw: Throw) -> Result<ThrownInfo> {
        self.feet(thrower)?;
        self.throw(throw.skip_body(thrower.to_bits()))
    }

    /// The projectiles in flight, oldest first.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileInfo> {
        self.state.ballistics.iter().flat_map(Ballistics::projectiles)
    }

    /// The thrown things that have yet to go off, oldest first.
    pub fn thrown(&self) -> impl Iterator<Item = ThrownInfo> {
        self.state.ballistics.iter().flat_map(Ballistics::thrown)
    }

    /// The use of the pools of projectiles and thrown things.
    pub fn projectile_counts(&self) -> ProjectileCounts {
        self.state.ballistics.as_ref().map(Ballistics::projectile_counts).unwrap_or_default()
    }

    /// The stretches that rays and projectiles have flown since [`clear_events`](Self::clear_events),
    /// for a renderer; on a client, since its last update. A bullet that crosses a room within one
    /// tick is seen only here. There is room for two for each projectile of the pool, and later
    /// ones are left out.
    pub fn tracers(&self) -> &[Tracer] {
        self.state.ballistics.as_ref().map_or(&[], Ballistics::tracers)
    }

    /// The wind that projectiles feel, in metres a second.
    pub fn air_velocity(&self) -> Result<[f32; 2]> {
        self.expect_2d(self.state.ballistics()?.air_velocity())
    }

    /// Sets the wind that projectiles feel, in metres a second. Particles have [their own](Self::set_wind).
    pub fn set_air_velocity(&mut self, velocity_mps: [f32; 2]) -> Result<()> {
        self.set_air_velocity_to(velocity_mps.into())
    }
}

/// Weapons, and shots that land at once.
impl World {
    /// A weapon from the settings: by default `pistol`, `carbine`, `rifle`, `heavy_rifle`,
    /// `shotgun` or `turret`.
    pub fn weapon(&self, name: &str) -> Result<Weapon> {
        self.state.ballistics()?.weapon(name)
    }

    /// Fires one straight ray, which range, water and cover weaken as they do its weapon's cartridge.
    /// Tiles are struck at once, and hits on shapes land with the next step's.
    pub fn shoot(&mut self, shot: Shot) -> Result<Fired> {
        applied!(self.apply_to_ballistics(Input::Shoot(shot)), Applied::Shot(fired) => fired)
    }

    /// As [`shoot`](Self::shoot), passing through the shooter's own parts.
    pub fn shoot_as(&mut self, shooter: BodyId, shot: Shot) -> Result<Fired> {
        self.feet(shooter)?;
        self.shoot(shot.skip_body(shooter.to_bits()))
    }

    /// Lands a bullet that the game traced itself, and returns the chips that it threw, or `None` for
    /// a [harmless](Impact::harmless) one.
    pub fn impact(&mut self, impact: Impact) -> Result<Option<Burst>> {
        applied!(self.apply_to_ballistics(Input::Impact(impact)), Applied::Chips(chips) => chips)
    }

    /// For a host that cannot hook a gun's code. Report each frame whether each weapon, known by
    /// the game's own number, is firing. It returns true once for each change from no to yes, and
    /// the game then [shoots](Self::shoot). A weapon first seen firing has not fired, and a new map
    /// forgets all weapons.
    pub fn poll_weapon(&mut self, weapon: u64, firing: bool) -> bool {
        self.triggers.insert(weapon, firing) == Some(false) && firing
    }

    /// Forgets a polled weapon that is gone.
    pub fn forget_weapon(&mut self, weapon: u64) {
        self.triggers.remove(&weapon);
    }
}
