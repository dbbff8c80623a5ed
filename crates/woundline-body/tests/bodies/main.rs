//! The body crate on its own, through its public API.

mod anatomy_files;
mod assembly;
mod care;
mod damage;
mod effects;
mod figures;
mod forecast_and_autopsy;
mod human;
mod lab;
mod properties;
mod wounds;
