//! Reading what has happened.

use woundline::{Event, console::Record};

use crate::{
    boundary::{out::Out, status::WlStatus},
    calls::world::wl_world_bodies,
    handles::{
        owners::{WlBodies, WlWorld},
        simulation::{OutputBuffers, Simulation, with_instance},
    },
    types::{common::WlArray, described::WlEvent, record::RecordBuffer},
};

/// Every `WlEvent` since the last call, in order. None is ever dropped, so ask each frame. For a
/// world's bodies it is the same as `wl_world_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_bodies_events(bodies: *mut WlBodies, events: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(bodies, |instance| {
            let (out, OutputBuffers { events, event_texts: texts, tracers, tracers_3d, .. }) =
                (Out::required("events", events)?, &mut instance.buffers);
            events.clear();
            texts.clear();
            let mut push = |event: &Event| WlEvent::push(events, event.tick, &event.kind, texts);
            match &mut instance.simulation {
                Simulation::World(world, _) => {
                    world.events().iter().for_each(push);
                    tracers.advance(world.tracers());
                    tracers_3d.advance(world.tracers_3d());
                    world.clear_events();
                }
                Simulation::Client(_, waiting) => {
                    waiting.drain(..).for_each(|event| push(&event));
                    tracers.advance(&[]);
                    tracers_3d.advance(&[]);
                }
                Simulation::Bodies(bodies) => {
                    for event in bodies.events() {
                        WlEvent::push(events, event.tick, &event.kind, texts);
                    }
                    bodies.clear_events();
                }
            }
            out.put(WlArray::of(events))
        })
    }
}

/// Every `WlEvent` since the last call, in order. None is ever dropped, so ask each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_events(world: *mut WlWorld, events: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { wl_bodies_events(wl_world_bodies(world), events) }
}

/// A `WlRecord` for each unread event that the console would report, as a sentence and as JSON. The
/// events stay unread, so call this before `wl_world_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_narrate(world: *mut WlWorld, records: *mut WlArray) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe {
        with_instance(world, |instance| {
            let (out, world) = (Out::required("records", records)?, instance.simulation.world()?);
            let events = match &instance.simulation {
                Simulation::Client(_, waiting) => waiting,
                _ => world.events(),
            };
            let buffer = &mut instance.buffers.narration;
            *buffer = RecordBuffer::default();
            events
                .iter()
                .filter_map(|event| Record::of_event(world, event))
                .for_each(|record| buffer.push(&record));
            out.put(buffer.as_array())
        })
    }
}
