//! The nodes. Godot has no generic classes, so a macro writes each one for 2D and for 3D.

mod body;
mod handles;
mod member;
mod runner;
mod shape;
mod world;
