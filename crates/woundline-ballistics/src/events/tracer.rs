//! The paths that bullets have flown, for a renderer. Nothing in the simulation reads them.

use bytemuck::{Pod, Zeroable};
use woundline_core::{Result, memory};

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

/// A [`Tracer`] of a 3D world, in 40 bytes. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tracer3d {
    /// Where the stretch began, in metres.
    pub from: [f32; 3],
    /// Where it ended.
    pub to: [f32; 3],
    /// The bullet's speed at its start.
    pub speed_mps: f32,
    /// The bullet's diameter.
    pub calibre_mm: f32,
    /// The number of its shot, as in its source.
    pub burst: u32,
    /// Which of the shot's pellets it is, from 0.
    pub pellet: u32,
}

/// The tracers of either kind of world. It never grows: once it is full, later ones are left out.
pub(crate) struct Tracers {
    pub(crate) flat: Vec<Tracer>,
    pub(crate) solid: Vec<Tracer3d>,
}

impl Tracers {
    pub(crate) fn new(capacity: u32, is_3d: bool) -> Result<Self> {
        let [flat, solid] = if is_3d { [0, capacity] } else { [capacity, 0] };
        Ok(Self { flat: memory::reserved(flat)?, solid: memory::reserved(solid)? })
    }

    #[inline]
    pub(crate) fn push(&mut self, tracer: Tracer3d) {
        let Tracer3d { from: [x, y, _], to: [to_x, to_y, _], speed_mps, calibre_mm, burst, pellet } =
            tracer;
        if self.flat.len() < self.flat.capacity() {
            self.flat.push(Tracer {
                from: [x, y],
                to: [to_x, to_y],
                speed_mps,
                calibre_mm,
                burst,
                pellet,
            });
        } else if self.solid.len() < self.solid.capacity() {
            self.solid.push(tracer);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.flat.clear();
        self.solid.clear();
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Tracer3d> {
        let lifted = self.flat.drain(..).map(|flat| {
            let Tracer { from: [x, y], to: [to_x, to_y], speed_mps, calibre_mm, burst, pellet } =
                flat;
            Tracer3d {
                from: [x, y, 0.0],
                to: [to_x, to_y, 0.0],
                speed_mps,
                calibre_mm,
                burst,
                pellet,
            }
        });
        lifted.chain(self.solid.drain(..))
    }
}
