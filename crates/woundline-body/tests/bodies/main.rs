//! The body crate on its own, through its public API.

mod anatomy_files;
mod armour;
mod assembly;
mod blame;
mod care;
mod conditions;
mod damage;
mod effects;
mod figures;
mod forecast_and_autopsy;
mod human;
mod lab;
mod properties;
mod solids;
mod tracks;
mod wounds;
