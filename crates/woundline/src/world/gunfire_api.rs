//! The game's calls on weapons and shots.

use woundline_ballistics::{Applied, Burst, Fired, Impact, Input, Shot, Weapon};
use woundline_body::{BodyId, PartId};
use woundline_core::{Error, ErrorKind, Name, Result};

use super::lacks;
use crate::{
    World,
    input::BodyInput,
    journal::{Cosmetic, Entry},
};

/// Weapons and shots.
impl World {
    /// A weapon from the settings: by default `pistol`, `rifle`, `shotgun` or `turret`.
    pub fn weapon(&self, name: &str) -> Result<Weapon> {
        self.ballistics()?.weapon(name)
    }

    /// Fires a ray that ends in the first shape or tile. A tile is struck at once, and a hit on a
    /// shape lands with the next step's.
    pub fn shoot(&mut self, shot: Shot) -> Result<Fired> {
        applied!(self.order(Input::Shoot(shot)), Applied::Shot(fired) => fired)
    }

    /// As [`shoot`](Self::shoot), passing through the shooter's own parts.
    pub fn shoot_as(&mut self, shooter: BodyId, shot: Shot) -> Result<Fired> {
        self.body_position(shooter)?;
        self.shoot(shot.skip_body(shooter.to_bits()))
    }

    /// Lands a bullet that the game traced itself, and returns the chips that it threw, or `None` for
    /// a [harmless](Impact::harmless) one.
    pub fn impact(&mut self, impact: Impact) -> Result<Option<Burst>> {
        applied!(self.order(Input::Impact(impact)), Applied::Chips(chips) => chips)
    }

    /// Shows a weapon's flash and the dust that it lifts, with no shot. It changes no state.
    pub fn muzzle_blast(
        &mut self,
        weapon: Weapon,
        point: [f32; 2],
        direction: [f32; 2],
    ) -> Result<()> {
        let ballistics = self.ballistics_mut()?;
        ballistics.cue(ballistics.muzzle_cue(&Shot::new(weapon, point, direction))?);
        self.log(|| Entry::Cosmetic(Cosmetic::Muzzle(weapon, point, direction)));
        self.collect_events();
        Ok(())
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

    /// Puts a weapon from the settings in a body's hand, in place of any other, or empties its hands.
    pub fn hold(&mut self, body: BodyId, weapon: Option<&str>) -> Result<()> {
        self.change(BodyInput::Hold(body, weapon.map(Name::lookup))).map(drop)
    }

    /// The weapon that a body holds, and the part that holds it.
    pub fn held_weapon(&self, body: BodyId) -> Result<Option<(Weapon, PartId)>> {
        Ok(self.bodies()?.parts(body)?.find_map(|part| Some((self.weapon_in(part)?, part))))
    }

    /// `part` is placed.
    pub(crate) fn weapon_in(&self, part: PartId) -> Option<Weapon> {
        let name = self.settings.ballistics.weapons().nth(self.rigs.placed(part).weapon?.into())?;
        self.weapon(name).ok()
    }

    pub(crate) fn arm(&mut self, body: BodyId, weapon: Option<Name>) -> Result<()> {
        let name = weapon.map(|name| self.weapon(&name)).transpose()?.map(|weapon| weapon.name());
        let index = self.settings.ballistics.weapons().position(|each| Some(*each) == name);
        let bodies = self.bodies.as_ref().ok_or_else(|| lacks("bodies"))?;
        // Parts are in order of name, so of two hands this is the right.
        let hand = bodies.parts(body)?.filter(|part| self.rigs.rig(*part).holds).last();
        if index.is_some() && hand.is_none() {
            return Err(Error::new(ErrorKind::NotApplicable, "this body has no part that `holds`"));
        }
        for part in bodies.parts(body)? {
            self.rigs.placed_mut(part).weapon =
                index.filter(|_| Some(part) == hand).map(|index| index as u8);
        }
        Ok(())
    }
}
