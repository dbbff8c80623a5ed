//! The report of a bullet at the face of a tile.

use serde::{Deserialize, Serialize};
use woundline_core::{described_words, source::Source, with_depth};

use crate::{level::LevelElement, terrain::MaterialId};

described_words! {
    /// What a bullet did at the face of a tile.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum ImpactKind {
        /// It went into a solid or a liquid. Unless an exit follows, it stopped there.
        Entry = "entry",
        /// It came out of a solid.
        Exit = "exit",
        /// It glanced off.
        Ricochet = "ricochet",
    }
}

/// A bullet at the face of a wall or of water: the place for a hole, spall, a spark or a sound.
/// A wall that is several tiles thick has one entry and one exit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BulletImpact {
    /// What the bullet did.
    pub kind: ImpactKind,
    /// Its weapon, its shot, and who fired it.
    pub source: Source,
    /// Where, in the game's units.
    pub point: [f32; 2],
    /// The outward normal of the face.
    pub normal: [f32; 2],
    /// The way that the bullet was going, with a length of 1.
    pub direction: [f32; 2],
    /// The speed at which it arrived, or for an exit left.
    pub speed_mps: f32,
    /// The tile's column and row; 0, 0 in a 3D world.
    pub tile: [u32; 2],
    /// What the tile is made of.
    pub material: MaterialId,
    /// In a 3D world, the voxel or triangle.
    pub element: Option<LevelElement>,
    #[doc(hidden)]
    pub depth: Option<[f32; 3]>,
}

with_depth!(BulletImpact { 0: point => point_3d, 1: normal => normal_3d, 2: direction => direction_3d });
