//! The body crate on its own, through its public API.

mod anatomy_files;
mod assembly;
mod damage;
mod effects;
mod figures;
mod lab;
mod properties;
