//! The handles that C holds on a world and on bodies.

use crate::handles::simulation::Handle;

/// Terrain, shards and bodies on one fixed tick.
pub struct WlWorld {
    pub(crate) bodies: WlBodies,
    /// False for a client's world, which is freed with its client.
    pub(crate) owned: bool,
}

impl WlWorld {
    pub(crate) fn new(handle: Handle, owned: bool) -> Self {
        Self { bodies: WlBodies { handle, owned: false }, owned }
    }
}

impl AsRef<Handle> for WlWorld {
    fn as_ref(&self) -> &Handle {
        &self.bodies.handle
    }
}

/// Bodies and their parts: a world's, a client's view of its server's, or a pool without a world.
pub struct WlBodies {
    pub(crate) handle: Handle,
    /// False for a world's bodies, which are freed with their world.
    pub(crate) owned: bool,
}

impl AsRef<Handle> for WlBodies {
    fn as_ref(&self) -> &Handle {
        &self.handle
    }
}
