//! How the node of a body or a hit shape finds its world, and outlives it.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use godot::prelude::*;
use woundline::Result;

use super::world::GROUP;
use crate::simulation::{Shared, Simulation, logged, mistake};

#[derive(Default)]
pub(super) struct Member {
    simulation: Weak<RefCell<Simulation>>,
    /// Its tag, and the node that took it.
    tag: Option<(u64, InstanceId)>,
    /// A mistake that lasts is logged once.
    complaint: Option<String>,
}

impl Member {
    /// Its world and its tag, if it has joined one that is still there.
    pub(super) fn joined(&self) -> Option<(Shared, u64)> {
        let (shared, (tag, node)) = self.simulation.upgrade().zip(self.tag)?;
        let is_own = shared.try_borrow_mut().ok()?.is_held_by(tag, node);
        is_own.then_some((shared, tag))
    }

    /// Joins the `chosen` world, or else the nearest one above the node, or else the nearest in the tree.
    /// The flag says whether it has done so only now.
    pub(super) fn join<W: Inherits<Node>>(
        &mut self,
        node: &Gd<Node>,
        chosen: Option<Gd<W>>,
        start: impl FnOnce(Gd<W>) -> Result<Shared>,
    ) -> Result<(Shared, u64, bool)> {
        if let Some((shared, tag)) = self.joined() {
            if chosen.as_ref().is_none_or(|it| it.instance_id() == shared.borrow().root) {
                return Ok((shared, tag, false));
            }
            shared.borrow_mut().expel(tag);
        }
        if !node.is_inside_tree() {
            return Err(mistake("it must be in the tree"));
        }
        let all = node.get_tree().get_nodes_in_group(GROUP);
        let mut above = std::iter::successors(node.get_parent(), |it| it.get_parent());
        let nearest = above.find_map(|above| {
            let mut near = all.iter_shared().filter(|it| *it == above || above.is_ancestor_of(it));
            near.find_map(|it| it.try_cast::<W>().ok())
        });
        let world = chosen.or(nearest);
        let shared =
            start(world.ok_or_else(|| mistake(format!("the scene has no {}", W::class_id())))?)?;
        let tag = shared.borrow_mut().enrol(node)?;
        (self.simulation, self.tag) = (Rc::downgrade(&shared), Some((tag, node.instance_id())));
        Ok((shared, tag, true))
    }

    /// Logs what has gone wrong in a tick, unless it did so in the one before.
    pub(super) fn report(&mut self, node: &Gd<Node>, outcome: Result<()>) {
        // A figure in it may change from tick to tick.
        let words =
            outcome.as_ref().err().map(|error| error.message().replace(char::is_numeric, ""));
        if std::mem::replace(&mut self.complaint, words) != self.complaint {
            logged(node, outcome);
        }
    }
}
