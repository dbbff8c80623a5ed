//! The simulation behind the opaque handles.
//!
//! All handles on one simulation share it, so they can be freed in any order, and on any thread.

use std::{
    ffi::CString,
    sync::{Arc, Mutex},
};

use woundline::{
    Bodies, BodyId, BonePose, BonePose3d, Creature, Error, ErrorKind, PartId, PartPose, PartPose3d,
    ParticleInstance, ParticleInstance3d, ShardInstance, ShardInstance3d, Tracer, Tracer3d, World,
};
use woundline_net::{BodyView, Client, PartView};

use crate::{
    boundary::status::{CallError, CallResult, WlStatus, not_applicable},
    handles::{context::WlContext, host::Host, tracers::TracerBuffer},
    types::{
        advice::WlAdvice,
        anatomy::{TrackBuffer, WlSolid},
        autopsy::AutopsyBuffer,
        body::{WlBlame, WlLayerDamage, WlPart, WlWound},
        common::WlName,
        described::WlEvent,
        missiles::{WlProjectile, WlThrown},
        net::{NetEventBuffer, WlAdmitted, WlTraffic},
        record::RecordBuffer,
        shard::WlShardInfo,
        terrain::{WlMaterial, WlPlace},
    },
};

pub(crate) enum Simulation {
    World(Box<World>, Option<Box<Host>>),
    Bodies(Box<Bodies>),
    /// A client, with the events that it has received and C has not yet read.
    Client(Box<Client>, Vec<woundline::Event>),
}

/// The storage behind each `WlArray` that C is given. It is reused, so asking again allocates
/// nothing.
#[derive(Default)]
pub(crate) struct OutputBuffers {
    pub(crate) events: Vec<WlEvent>,
    pub(crate) event_texts: Vec<CString>,
    pub(crate) map_warnings: CString,
    pub(crate) hits: Vec<WlEvent>,
    pub(crate) shards: Vec<ShardInstance>,
    pub(crate) particles: [Vec<ParticleInstance>; 3],
    pub(crate) tracers: TracerBuffer<Tracer>,
    pub(crate) shards_3d: Vec<ShardInstance3d>,
    pub(crate) particles_3d: [Vec<ParticleInstance3d>; 3],
    pub(crate) tracers_3d: TracerBuffer<Tracer3d>,
    pub(crate) meshes: Vec<u64>,
    pub(crate) projectiles: Vec<WlProjectile>,
    pub(crate) thrown: Vec<WlThrown>,
    pub(crate) cartridges: Vec<WlName>,
    pub(crate) materials: Vec<WlMaterial>,
    pub(crate) bodies: Vec<u64>,
    pub(crate) parts: Vec<WlPart>,
    pub(crate) loose_parts: Vec<WlPart>,
    pub(crate) wounds: Vec<WlWound>,
    pub(crate) blame: Vec<WlBlame>,
    pub(crate) solids: Vec<WlSolid>,
    pub(crate) tracks: TrackBuffer,
    pub(crate) file: Vec<u8>,
    pub(crate) net: NetEventBuffer,
    pub(crate) part: Vec<WlPart>,
    pub(crate) subtree: Vec<WlPart>,
    pub(crate) organs: Vec<WlPart>,
    pub(crate) layers: Vec<WlLayerDamage>,
    pub(crate) items: Vec<u64>,
    pub(crate) effects: Vec<WlName>,
    pub(crate) doses: Vec<WlName>,
    pub(crate) advice: Vec<WlAdvice>,
    pub(crate) autopsy: AutopsyBuffer,
    pub(crate) names: Vec<WlName>,
    pub(crate) settings: CString,
    pub(crate) places: Vec<WlPlace>,
    pub(crate) shard_details: Vec<WlShardInfo>,
    pub(crate) confirmed_shards: Vec<WlShardInfo>,
    pub(crate) narration: RecordBuffer,
    pub(crate) clients: Vec<WlAdmitted>,
    pub(crate) traffic: Vec<WlTraffic>,
    pub(crate) server_file: Vec<u8>,
    pub(crate) datagram: Vec<u8>,
}

// SAFETY: its only pointers lead into its own buffers, which move between threads with it.
unsafe impl Send for OutputBuffers {}

pub(crate) struct Instance {
    pub(crate) simulation: Simulation,
    pub(crate) buffers: OutputBuffers,
    /// The presets that have been spawned so far, cached because parsing one takes a millisecond.
    pub(crate) presets: Vec<Creature>,
    pub(crate) poses: PoseBuffers,
    /// The ticks that `advance` has given up, which Rust returns from each call.
    pub(crate) skipped_ticks: u64,
}

/// Reused, so that posing a body each frame allocates nothing.
#[derive(Default)]
pub(crate) struct PoseBuffers {
    pub(crate) parts: Vec<PartPose>,
    pub(crate) parts_3d: Vec<PartPose3d>,
    pub(crate) bones: Vec<BonePose>,
    pub(crate) bones_3d: Vec<BonePose3d>,
}

/// A share in one simulation. Each opaque type that C holds wraps one.
#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) context: WlContext,
    instance: Arc<Mutex<Instance>>,
}

impl Handle {
    pub(crate) fn new(context: &WlContext, simulation: Simulation) -> Self {
        let instance = Instance {
            simulation,
            buffers: OutputBuffers::default(),
            presets: Vec::new(),
            poses: PoseBuffers::default(),
            skipped_ticks: 0,
        };
        Self { context: context.clone(), instance: Arc::new(Mutex::new(instance)) }
    }

    pub(crate) fn run(&self, call: impl FnOnce(&mut Instance) -> CallResult) -> WlStatus {
        let broken = || {
            CallError(
                WlStatus::Panic,
                String::from("an earlier call met a bug; this can only be freed"),
            )
        };
        self.context.guard(|| call(&mut *self.instance.lock().map_err(|_| broken())?))
    }
}

/// Runs a call on a handle, which is null or live.
pub(crate) unsafe fn with_instance<H: AsRef<Handle>>(
    handle: *const H,
    call: impl FnOnce(&mut Instance) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { handle.as_ref() }.map_or(WlStatus::NullPointer, |handle| handle.as_ref().run(call))
}

/// Like [`with_instance`], for a call that changes a world.
pub(crate) unsafe fn with_world<H: AsRef<Handle>>(
    handle: *const H,
    call: impl FnOnce(&mut World) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { with_instance(handle, |instance| call(instance.simulation.world_mut()?)) }
}

impl Simulation {
    /// The world for reading, which may be a client's.
    pub(crate) fn world(&self) -> CallResult<&World> {
        match self {
            Self::World(world, _) => Ok(world),
            Self::Client(client, _) => {
                client.world().ok_or_else(|| not_applicable("the client has not joined yet"))
            }
            Self::Bodies(_) => Err(not_applicable("these bodies have no world")),
        }
    }

    pub(crate) fn world_mut(&mut self) -> CallResult<&mut World> {
        match self {
            Self::World(world, _) => Ok(world),
            Self::Client(..) => Err(not_applicable(
                "a client's world only shows the server's; send a command or an input",
            )),
            Self::Bodies(_) => Err(not_applicable("these bodies have no world")),
        }
    }

    pub(crate) fn local_bodies(&self) -> CallResult<&Bodies> {
        match self {
            Self::World(world, _) => Ok(world.bodies()?),
            Self::Bodies(bodies) => Ok(bodies),
            Self::Client(..) => {
                Err(not_applicable("a client only sees the server's bodies; send a command"))
            }
        }
    }
}

fn not_visible(what: &str) -> Error {
    Error::new(ErrorKind::StaleId, format!("the client sees no such {what}"))
}

pub(crate) fn visible_body(client: &Client, body: u64) -> CallResult<&BodyView> {
    Ok(client.body(BodyId::from_bits(body)).ok_or_else(|| not_visible("body"))?)
}

pub(crate) fn visible_parts(client: &Client) -> impl Iterator<Item = &PartView> {
    client.bodies().flat_map(|body| &body.parts).chain(client.loose_parts())
}

pub(crate) fn visible_part(client: &Client, id: PartId) -> CallResult<&PartView> {
    let found = visible_parts(client).find(|part| part.info.part.id == id);
    Ok(found.ok_or_else(|| not_visible("part"))?)
}

/// Calls a method that both `World` and `Bodies` have, on whichever this simulation is.
macro_rules! on_bodies {
    ($instance:expr, $method:ident($($argument:expr),*)) => {
        match &mut $instance.simulation {
            $crate::handles::simulation::Simulation::Bodies(bodies) => bodies.$method($($argument),*),
            other => other.world_mut()?.$method($($argument),*),
        }
    };
}

pub(crate) use on_bodies;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_comes_back_as_an_error_and_what_met_it_is_not_used_again() {
        let bodies = Bodies::new(&Default::default()).unwrap();
        let handle = Handle::new(&WlContext::default(), Simulation::Bodies(Box::new(bodies)));
        assert_eq!(handle.run(|_| panic!("on purpose")), WlStatus::Panic);
        assert_eq!(handle.context.last_error().as_c_str(), c"Woundline has a bug: on purpose");
        assert_eq!(handle.run(|_| Ok(())), WlStatus::Panic);
    }
}
