//! The exported functions, by topic. The header declares them in this order.

// What every program needs.
pub mod context;
pub mod events;
pub mod settings;
pub mod world;

// Ballistics.
pub mod datagrams;
pub mod drawing;
pub mod explosions;
pub mod maps;
pub mod projectiles;
pub mod shapes;
pub mod shards;
pub mod shots;
pub mod sweeps;
pub mod terrain;
pub mod throws;

// Bodies.
pub mod assembly;
pub mod blame;
pub mod bodies;
pub mod body_state;
pub mod care;
pub mod conditions;
pub mod creatures;
pub mod medicine;
pub mod parts;
pub mod poses;
pub mod prognosis;
pub mod skeletons;
pub mod strikes;

// Worlds in 3D.
pub mod bodies_3d;
pub mod drawing_3d;
pub mod interest;
pub mod lag;
pub mod level;
pub mod meshes;

// Commands and files.
pub mod console;
pub mod replays;
pub mod rollback;
pub mod saves;

// Replication.
pub mod access;
pub mod client;
pub mod net_status;
pub mod server;
