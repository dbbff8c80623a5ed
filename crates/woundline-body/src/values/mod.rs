//! Plain values that cross the API: ids, damage, events, vitals and treatments. This is the lowest
//! layer, and it holds no rules.

mod air;
mod blow;
mod body_def;
mod condition;
mod damage;
mod event;
mod ids;
mod keywords;
mod outcome;
mod outward;
mod signs;
mod track;
mod treatment;
mod vitals;
mod wound;

pub use air::*;
pub use blow::*;
pub use body_def::*;
pub use condition::*;
pub use damage::*;
pub use event::*;
pub use ids::*;
pub use outcome::*;
pub use outward::VisibleWound;
pub use signs::*;
pub use track::*;
pub use treatment::*;
pub use vitals::*;
pub use wound::*;
