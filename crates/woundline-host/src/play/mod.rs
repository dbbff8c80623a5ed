//! The rules of play: who may join a server, and what a player's creature can do.

pub mod action;
pub mod lobby;
pub mod login;
pub mod player;
