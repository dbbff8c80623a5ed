//! The world and its console, through their public API.

mod attacks;
mod clock;
mod console;
mod cover;
mod crowd;
mod determinism;
mod explosives;
mod field;
mod gunfire;
mod lag;
#[cfg(all(feature = "gltf", feature = "obj", feature = "vox", feature = "tiled"))]
mod level_files;
mod levels;
#[cfg(feature = "tiled")]
mod maps;
#[cfg(feature = "tiled")]
mod maps_json;
mod medicine;
mod particles;
mod poses;
mod projectiles;
mod replays;
mod retuning;
mod rigs;
mod saves;
mod settings;
mod skeletons;
mod space;
mod terminal;
#[cfg(feature = "threads")]
mod threads;
mod thrown;
