//! Emitting signals safely.

use godot::prelude::*;

/// Emits at the end of the frame, when no Rust code is running, so a handler may free any node.
pub(crate) fn emit(node: &mut Gd<Node>, signal: &str, arguments: impl FnOnce() -> Vec<Variant>) {
    if node.has_signal(signal) && node.has_connections(signal) {
        node.call_deferred("emit_signal", &[vec![signal.to_variant()], arguments()].concat());
    }
}
