//! The body crate on its own, through its public API.

mod anatomy_files;
mod assembly;
mod care;
mod damage;
mod effects;
mod figures;
mod human;
mod lab;
mod prognosis;
mod properties;
mod wounds;
