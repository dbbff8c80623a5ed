//! Reading what has happened.

use crate::{
    boundary::{out::Out, status::WlStatus},
    calls::world::wl_world_bodies,
    handles::{
        owners::{WlBodies, WlWorld},
        simulation::{OutputBuffers, Simulation, with_instance},
    },
    types::{common::WlArray, described::WlEvent},
};

/// Every `WlEvent` since the last call, in order. None is ever dropped, so ask each frame. For a
/// world's bodies it is the same as `wl_world_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_events(bodies: *mut WlBodies, events: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, OutputBuffers { events, event_texts: texts, .. }) =
                (Out::required("events", events)?, &mut instance.buffers);
            texts.clear();
            let mut convert =
                |event: &woundline::Event| WlEvent::of(event.tick, &event.kind, texts);
            let array;
            match &mut instance.simulation {
                Simulation::World(world, _) => {
                    array = WlArray::refill(events, world.events().iter().map(convert));
                    world.clear_events();
                }
                Simulation::Client(_, waiting) => {
                    array = WlArray::refill(events, waiting.drain(..).map(|event| convert(&event)))
                }
                Simulation::Bodies(bodies) => {
                    let each = bodies
                        .events()
                        .iter()
                        .map(|event| WlEvent::of(event.tick, &event.kind, texts));
                    array = WlArray::refill(events, each);
                    bodies.clear_events();
                }
            }
            out.put(array)
        })
    }
}

/// Every `WlEvent` since the last call, in order. None is ever dropped, so ask each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_events(world: *mut WlWorld, events: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { wl_bodies_events(wl_world_bodies(world), events) }
}
