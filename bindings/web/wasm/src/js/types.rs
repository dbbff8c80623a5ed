//! The package's TypeScript types, by which arguments and results are declared. At run time each is
//! any value at all, so an argument is checked as it is read.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type { Instances } from "../instances.js";
import type * as Types from "../types/index.js";"#;

macro_rules! types {
    ($($name:ident = $typescript:literal,)*) => {
        #[wasm_bindgen]
        extern "C" {
            $(
                #[wasm_bindgen(typescript_type = $typescript)]
                #[derive(Clone)]
                pub type $name;
            )*
        }
    };
}

types! {
    Text = "string",
    Texts = "string[]",
    Ids = "number[]",
    Numbers = "ArrayLike<number>",
    Bytes = "Types.Bytes",
    Files = "Types.Files",
    Point = "Types.Point",
    Posture = "Types.Posture",
    Layer = "Types.Layer",
    DamageType = "Types.DamageType",
    WoundKind = "Types.WoundKind",
    Air = "number | 'room' | 'blocked' | 'vacuum'",
    Pool = "Types.ParticlePool",
    Role = "Types.Role",
    Geometry = "Types.Geometry",
    WorldOptions = "Types.WorldOptions",
    LevelOptions = "Types.LevelOptions",
    MapOptions = "Types.MapOptions",
    MeshData = "Types.MeshData",
    SpawnOptions = "Types.SpawnOptions",
    ShapeOptions = "Types.ShapeOptions",
    Blame = "Types.Blame",
    ExplosionOptions = "Types.ExplosionOptions",
    ShotOptions = "Types.ShotOptions",
    ThrowOptions = "Types.ThrowOptions",
    StrikeOptions = "Types.StrikeOptions",
    Plan = "readonly Types.PlannedTreatment[]",
    ServerOptions = "Types.ServerOptions",
    ClientOptions = "Types.ClientOptions",
    Interest = "Types.Interest",
    Sees = "(client: number, body: number) => boolean",
    Shards = "Instances<'shards'>",
    ShardIds = "Instances<'ids'>",
    Particles = "Instances<'particles'>",
    Tracers = "Instances<'tracers'>",
    Events = "readonly Types.WorldEvent[]",
    Records = "readonly Types.ConsoleRecord[]",
    Names = "Types.Names",
    Counts = "Types.Counts",
    Grid = "Types.Grid",
    Mesh = "Types.Mesh",
    Materials = "Types.Material[]",
    Places = "Types.Place[]",
    Covers = "Types.Cover[]",
    ThrownThings = "Types.Thrown[]",
    Cast = "Types.Cast | undefined",
    ShapeCast = "Types.ShapeCast | undefined",
    Vitals = "Types.Vitals",
    Body = "Types.Body",
    Parts = "Types.Part[]",
    Solids = "Types.Solid[]",
    Track = "Types.Track",
    Autopsy = "Types.Autopsy",
    Signs = "Types.Signs",
    Advice = "Types.Advice[]",
    Exposure = "'air' | 'water' | 'none'",
    Forecast = "Types.Forecast",
    XRay = "Types.XRay | undefined",
    Burst = "Types.Burst",
    Reply = "Types.Reply",
    Outcome = "Types.Outcome",
    Divergence = "Types.Divergence | undefined",
    ServerEvent = "Types.ServerEvent | undefined",
    ClientEvent = "Types.ClientEvent | undefined",
    Traffic = "Types.Traffic[]",
}
