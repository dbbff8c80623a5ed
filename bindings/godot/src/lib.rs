//! Woundline as a Godot extension. `nodes` has the classes that scripts see, each written once for 2D
//! and 3D, and the other modules do their work.

mod draw;
mod emit;
mod frame;
mod level;
mod net;
mod nodes;
mod reports;
mod resources;
mod signals;
mod simulation;
mod skeleton;
mod tiles;

#[expect(unsafe_code, reason = "the entry point of an extension is a C function that Godot calls")]
mod entry {
    use godot::prelude::*;

    struct Woundline;

    // SAFETY: the extension is used only from Godot's main thread.
    #[gdextension]
    unsafe impl ExtensionLibrary for Woundline {}
}
