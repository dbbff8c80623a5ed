//! The systems: functions that change the [state](crate::state), each borrowing only what it needs.
//! They find out what touches what, ask the [rules](crate::rules) what that does, and apply it.

pub(crate) mod crater;
pub(crate) mod editor;
pub(crate) mod explosion;
pub(crate) mod fragments;
pub(crate) mod hits;
pub(crate) mod launch;
pub(crate) mod level;
pub(crate) mod outcomes;
pub(crate) mod passage;
pub(crate) mod pressure;
pub(crate) mod projectiles;
pub(crate) mod shot;
pub(crate) mod thrown;
