//! The rules of play: who may join a server, what a player's creature can do, and how a creature
//! collapses.

pub mod action;
pub mod collapse;
pub mod cover;
pub mod ground;
pub mod key;
pub mod lobby;
pub mod lobby_command;
pub mod login;
pub mod message;
pub mod player;
pub mod ragdoll;
mod space;
mod spawn_point;
mod stance;
#[cfg(test)]
mod tests;
pub mod walking;
pub mod weapons;
