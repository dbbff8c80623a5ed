//! The paths that bullets have flown, for a renderer. Nothing in the simulation reads them.

use bytemuck::{Pod, Zeroable};

/// One straight stretch of a bullet's path: 32 bytes of plain data for an instance buffer. This
/// layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tracer {
    /// Where the stretch began, in the game's units.
    pub from: [f32; 2],
    /// Where it ended.
    pub to: [f32; 2],
    /// The bullet's speed at its start.
    pub speed_mps: f32,
    /// The bullet's diameter.
    pub calibre_mm: f32,
    /// The number of its shot, as in its source.
    pub burst: u32,
    /// Which of the shot's pellets it is, from 0.
    pub pellet: u32,
}
