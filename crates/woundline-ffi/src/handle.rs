//! What stands behind the opaque handles.
//!
//! All handles on one simulation share it, so they can be freed in any order, and on any thread.

use std::{
    ffi::CString,
    sync::{Arc, Mutex},
};

use woundline::{Bodies, Creature, Error, ErrorKind, ParticleInstance, ShardInstance, World};
use woundline_net::{Client, Server};

use crate::{
    body_views::{WlBlame, WlPart, WlWound},
    context::{Fault, Outcome, WlContext, WlStatus},
    events::WlEvent,
    net::WlNetEvent,
    terrain::WlMaterial,
};

pub(crate) enum Simulation {
    World(Box<World>, Option<Box<Server>>),
    Bodies(Box<Bodies>),
    /// With the events of its world that have not been cleared.
    Client(Box<Client>, Vec<woundline::Event>),
}

/// What the arrays that C is given point into. Each is kept, so that asking again allocates nothing.
#[derive(Default)]
pub(crate) struct Arrays {
    pub(crate) events: Vec<WlEvent>,
    pub(crate) event_texts: Vec<CString>,
    pub(crate) hits: Vec<WlEvent>,
    pub(crate) shards: Vec<ShardInstance>,
    pub(crate) particles: [Vec<ParticleInstance>; 3],
    pub(crate) materials: Vec<WlMaterial>,
    pub(crate) bodies: Vec<u64>,
    pub(crate) parts: Vec<WlPart>,
    pub(crate) loose_parts: Vec<WlPart>,
    pub(crate) wounds: Vec<WlWound>,
    pub(crate) blame: Vec<WlBlame>,
    pub(crate) file: Vec<u8>,
    pub(crate) net_events: Vec<WlNetEvent>,
    pub(crate) net_bytes: Vec<Vec<u8>>,
}

// SAFETY: its only pointers lead into its own buffers, which move between threads with it.
unsafe impl Send for Arrays {}

pub(crate) struct Core {
    pub(crate) simulation: Simulation,
    pub(crate) arrays: Arrays,
    /// Those that have been asked for, as reading one takes a millisecond.
    pub(crate) presets: Vec<Creature>,
}

/// Every handle on a simulation is one of these and no more, or starts with one.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) context: WlContext,
    core: Arc<Mutex<Core>>,
}

pub(crate) fn not_applicable(why: &str) -> Fault {
    Error::new(ErrorKind::NotApplicable, why).into()
}

impl Handle {
    pub(crate) fn new(context: &WlContext, simulation: Simulation) -> Self {
        let core = Core { simulation, arrays: Arrays::default(), presets: Vec::new() };
        Self { context: context.clone(), core: Arc::new(Mutex::new(core)) }
    }

    pub(crate) fn run(&self, call: impl FnOnce(&mut Core) -> Outcome) -> WlStatus {
        let broken = || {
            Fault(
                WlStatus::Panic,
                String::from("an earlier call met a bug; this can only be freed"),
            )
        };
        self.context.guard(|| call(&mut *self.core.lock().map_err(|_| broken())?))
    }
}

/// Runs a call on a handle, which is null or live.
pub(crate) unsafe fn with<H: AsRef<Handle>>(
    handle: *const H,
    call: impl FnOnce(&mut Core) -> Outcome,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { handle.as_ref() }.map_or(WlStatus::NullPointer, |handle| handle.as_ref().run(call))
}

/// As [`with`], for a call that changes a world.
pub(crate) unsafe fn change<H: AsRef<Handle>>(
    handle: *const H,
    call: impl FnOnce(&mut World) -> Outcome,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { with(handle, |core| call(core.simulation.own_world()?)) }
}

/// Runs a call that makes something from a context, which is null or live.
pub(crate) unsafe fn make(
    context: *const WlContext,
    call: impl FnOnce(&WlContext) -> Outcome,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { context.as_ref() }
        .map_or(WlStatus::NullPointer, |context| context.guard(|| call(context)))
}

impl Simulation {
    /// To look at.
    pub(crate) fn world(&self) -> Outcome<&World> {
        match self {
            Self::World(world, _) => Ok(world),
            Self::Client(client, _) => {
                client.world().ok_or_else(|| not_applicable("the client has not joined yet"))
            }
            Self::Bodies(_) => Err(not_applicable("these bodies have no world")),
        }
    }

    pub(crate) fn own_world(&mut self) -> Outcome<&mut World> {
        match self {
            Self::World(world, _) => Ok(world),
            Self::Client(..) => Err(not_applicable(
                "a client's world only shows the server's; send a command or an input",
            )),
            Self::Bodies(_) => Err(not_applicable("these bodies have no world")),
        }
    }

    pub(crate) fn own_bodies(&self) -> Outcome<&Bodies> {
        match self {
            Self::World(world, _) => Ok(world.bodies()?),
            Self::Bodies(bodies) => Ok(bodies),
            Self::Client(..) => {
                Err(not_applicable("a client only sees the server's bodies; send a command"))
            }
        }
    }
}

/// Makes the call that a world and a pool of bodies both have.
macro_rules! on_bodies {
    ($core:expr, $method:ident($($argument:expr),*)) => {
        match &mut $core.simulation {
            $crate::handle::Simulation::Bodies(bodies) => bodies.$method($($argument),*),
            other => other.own_world()?.$method($($argument),*),
        }
    };
}

pub(crate) use on_bodies;

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::context::wl_last_error;

    #[test]
    fn a_panic_comes_back_as_an_error_and_what_met_it_is_not_used_again() {
        let bodies = Bodies::new(&Default::default()).unwrap();
        let handle = Handle::new(&WlContext::default(), Simulation::Bodies(Box::new(bodies)));
        assert_eq!(handle.run(|_| panic!("on purpose")), WlStatus::Panic);
        // SAFETY: the context is live.
        let error = unsafe { CStr::from_ptr(wl_last_error(&handle.context)) };
        assert_eq!(error, c"Woundline has a bug: on purpose");
        assert_eq!(handle.run(|_| Ok(())), WlStatus::Panic);
    }
}
