//! Which bodies a client is sent, and how much of them.

use std::mem::offset_of;

use woundline::BodyId;
use woundline_net::{ClientId, Interest};

use crate::{
    boundary::{
        arguments::items,
        out::Out,
        status::{WlStatus, bad_argument},
        structs::{Extensible, read_struct},
    },
    calls::server::{WlServer, with_server},
    handles::{
        owners::WlBodies,
        simulation::{Simulation, visible_body, with_instance},
    },
    types::common::WlVec3,
};

/// Which bodies a client is sent. It gets the full state of its own body and of its patients, and
/// only outward signs of the rest.
#[repr(C)]
pub struct WlInterest {
    /// Set this to the struct's size.
    pub size: u32,
    /// How many coordinates `place` has: 2, 3, or 0 to look from the client's own body.
    pub place_dimensions: u32,
    /// Where the client looks from.
    pub place: WlVec3,
    /// Only the bodies within this distance of the place are sent; 0 stands for any distance.
    pub range: f32,
    /// A budget, of 500 or more, which near and hurt bodies get first; 0 stands for none.
    pub bytes_per_s: u32,
    /// With 1, it gets the full state of every body in range.
    pub full_state: u32,
    /// The ids of the bodies that it treats. It may be null if there are none.
    pub patients: *const u64,
    /// How many there are.
    pub patient_count: usize,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and a raw pointer.
unsafe impl Extensible for WlInterest {
    const FIRST_SIZE: usize = offset_of!(Self, patient_count) + size_of::<usize>();
}

/// Sets which bodies a client is sent, and how much of them. Call it before the update that follows
/// `wl_server_admit`, or the client first gets the full state of them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_server_set_interest(
    server: *mut WlServer,
    client: u64,
    interest: *const WlInterest,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_server(server, |server, _, _| {
            let def = read_struct("interest", interest)?;
            let patients = items("patients", def.patients, def.patient_count)?;
            let patients = Vec::from_iter(patients.iter().map(|body| BodyId::from_bits(*body)));
            let mut interest = Interest::new().patients(&patients).full_state(def.full_state != 0);
            interest = match def.place_dimensions {
                0 => interest,
                2 => interest.place([def.place.x, def.place.y]),
                3 => interest.place_3d(def.place.into()),
                other => {
                    return Err(bad_argument(format!(
                        "`place_dimensions` is 0, 2 or 3, not {other}"
                    )));
                }
            };
            if def.range != 0.0 {
                interest = interest.range(def.range);
            }
            if def.bytes_per_s != 0 {
                interest = interest.bytes_per_s(def.bytes_per_s);
            }
            Ok(server.set_interest(ClientId::from_bits(client), interest)?)
        })
    }
}

/// Gives 1 if these are a client's bodies, and it gets only this one's outward signs. The body then
/// has no organs or tracks, and its vitals that do not show are zero or neutral.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_is_outward_only(
    bodies: *mut WlBodies,
    body: u64,
    outward_only: *mut u32,
) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let out = Out::required("outward_only", outward_only)?;
            out.put(match &instance.simulation {
                Simulation::Client(client, _) => visible_body(client, body)?.is_outward_only.into(),
                own => own.local_bodies()?.vitals(BodyId::from_bits(body)).map(|_| 0)?,
            })
        })
    }
}
