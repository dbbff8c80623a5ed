//! Particles as a renderer takes them.

use bytemuck::{Pod, Zeroable};

/// One particle as a renderer wants it: 32 bytes of plain data for an instance buffer, in the
/// game's units. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleInstance {
    /// Its centre, or for a spark its head.
    pub position: [f32; 2],
    /// For drawing between ticks, and for stretching.
    pub velocity: [f32; 2],
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians; fixed for its life, so that sprites do not all look alike.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that includes its fade and is not premultiplied.
    pub colour: [u8; 4],
}

/// A [`ParticleInstance`] of a 3D world, in 40 bytes. This layout never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleInstance3d {
    /// Its centre, or for a spark its head, in metres.
    pub position: [f32; 3],
    /// For drawing between ticks, and for stretching.
    pub velocity: [f32; 3],
    /// Its diameter, or for a spark its width.
    pub size: f32,
    /// A spark trails back to `position - velocity * stretch_s`. It is 0 for other particles.
    pub stretch_s: f32,
    /// In radians, about the line to the viewer.
    pub rotation: f32,
    /// Red, green and blue in sRGB, then an alpha that includes its fade and is not premultiplied.
    pub colour: [u8; 4],
}

impl ParticleInstance3d {
    #[doc(hidden)]
    #[inline]
    pub fn flat(self) -> ParticleInstance {
        let Self { position: [x, y, _], velocity: [vx, vy, _], size, stretch_s, rotation, colour } =
            self;
        ParticleInstance { position: [x, y], velocity: [vx, vy], size, stretch_s, rotation, colour }
    }
}
