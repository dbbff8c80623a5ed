//! Handing events to nodes: as signals, and as pushes on rigid bodies.

use godot::{
    classes::{RigidBody2D, RigidBody3D},
    prelude::*,
};
use woundline::{Event, EventKind, Hit};
use woundline_core::{
    describe::{DescribeEvent, Value},
    point::Point,
};

use crate::{emit::emit, frame::Coordinates, reports, simulation::Simulation};

pub(crate) fn announce(simulation: &Simulation, world: &mut Gd<Node>, event: &Event) {
    let (mut tag, mut part) = (None, None);
    let kind = event.kind.describe(|_, value| match value {
        Value::Body(body) => tag = Some(body.tag),
        Value::Part(it) => (tag, part) = (Some(it.body.tag), Some(it.name)),
        _ => {}
    });
    let fields = || vec![reports::event(simulation, event).to_variant()];
    emit(world, "happened", fields);
    if kind.name == "explosion" {
        emit(world, "exploded", fields);
    }
    let hit = if let EventKind::Hit { hit, .. } = &event.kind { Some(hit) } else { None };
    let Some(mut node) = tag.or(hit.map(|hit| hit.shape_tag)).and_then(|tag| simulation.node(tag))
    else {
        return;
    };
    emit(&mut node, "happened", fields);
    match (kind.name, part) {
        ("hit" | "wounded" | "downed" | "died", _) => emit(&mut node, kind.name, fields),
        ("severed" | "destroyed", Some(part)) => {
            node.call_deferred("_on_part_lost", vslice![kind.name, part.as_str()]);
        }
        _ => {}
    }
    // A client's rigid bodies are the server's to move.
    if let Some(hit) = hit.filter(|hit| !hit.dropped && simulation.network.client().is_none()) {
        push(simulation, node, hit);
    }
}

/// Gives a hit's impulse to the nearest rigid body above a node.
fn push(simulation: &Simulation, node: Gd<Node>, hit: &Hit) {
    let [point, impulse] =
        [hit.point_3d(), hit.impulse_3d()].map(|it| Point::new(it.into(), simulation.own.is_3d()));
    let (point, impulse) =
        (simulation.frame.point_back(point), simulation.frame.vector_back(impulse));
    if impulse == Vector3::ZERO {
        return;
    }
    for above in std::iter::successors(Some(node), |it| it.get_parent()) {
        if let Ok(mut body) = above.clone().try_cast::<RigidBody3D>() {
            let arm = point - body.get_global_position();
            return body.apply_impulse_ex(impulse).position(arm).done();
        }
        if let Ok(mut body) = above.try_cast::<RigidBody2D>() {
            let arm = Vector2::narrowed(point) - body.get_global_position();
            return body.apply_impulse_ex(Vector2::narrowed(impulse)).position(arm).done();
        }
    }
}
