// Every other shader is compiled together with this one. Lengths are in tiles, colours are linear,
// and every fragment is premultiplied by its alpha.

struct Globals {
    centre: vec2f,
    screen: vec2f,
    // The game's units, which instances come in.
    origin: vec2f,
    tile_size: f32,
    // Pixels for each tile.
    zoom: f32,
    // Where the texture `tiles` lies on the map.
    window: vec2f,
    map: vec2f,
    seconds: f32,
    // How far the picture is behind the latest tick.
    lag_s: f32,
    highlight: f32,
    horizon: f32,
    // Place, reach and strength.
    lights: array<vec4f, 8>,
    // Colour and finish.
    materials: array<vec4f, 256>,
    shard_colours: array<vec4f, 256>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// Material, damage, depth inside the solid, and depth below the skyline.
@group(0) @binding(1) var tiles: texture_2d<f32>;
@group(0) @binding(2) var random: texture_2d<f32>;
@group(0) @binding(3) var clamped: sampler;
@group(0) @binding(4) var repeated: sampler;

// As `Finish` in ground.rs. Those from GRAIN on are solid, and those from WOOD on have straight edges.
const AIR = 0;
const LIQUID = 1;
const GRAIN = 2;
const SOIL = 3;
const STONE = 4;
const LEAF = 5;
const WOOD = 6;
const SLAB = 7;
const PLATE = 8;
const GLASS = 9;
// Those from PANE on are sheets, thinner than a tile.
const PANE = 10;
const PLANK = 11;
const PANEL = 12;

struct Tile {
    colour: vec3f,
    finish: i32,
    damage: f32,
}

fn tile_at(point: vec2f) -> Tile {
    let last = vec2i(textureDimensions(tiles)) - 1;
    let texel = textureLoad(tiles, clamp(vec2i(floor(point) - globals.window), vec2i(0), last), 0);
    let material = globals.materials[u32(texel.r * 255.0 + 0.5)];
    return Tile(material.rgb, select(i32(material.a), AIR, point.y >= globals.map.y), texel.g);
}

// In tiles: inside the solid, and below the skyline.
fn depths_at(point: vec2f) -> vec2f {
    let uv = (point - globals.window) / vec2f(textureDimensions(tiles));
    return textureSampleLevel(tiles, clamped, uv, 0.0).ba * vec2f(8.0, 32.0);
}

// How far inside its sheet a point is, or 1 where the tile is drawn whole. A column of tiles has an
// upright sheet through its middle, and a row has one along its top, where feet stand.
fn sheet_depth(finish: i32, point: vec2f) -> f32 {
    if finish < PANE {
        return 1.0;
    }
    let beside = vec2i(tile_at(point - vec2f(1.0, 0.0)).finish, tile_at(point + vec2f(1.0, 0.0)).finish);
    let stacked = vec2i(tile_at(point - vec2f(0.0, 1.0)).finish, tile_at(point + vec2f(0.0, 1.0)).finish);
    let in_column = any(stacked == vec2i(finish));
    let in_row = any(beside == vec2i(finish)) || (!in_column && all(beside >= vec2i(GRAIN)));
    if in_row && in_column {
        return 1.0;
    }
    let half = select(0.1, 0.17, finish == PLANK);
    let upright = half - abs(fract(point.x) - 0.5);
    let level = half - abs(fract(point.y) - 1.0 + half);
    // A wall of another sheet reaches up to the roof that it carries.
    return select(upright, max(level, select(-1.0, upright, stacked.x >= PANE)), in_row);
}

// How much light gets out from a point that may be inside a solid.
fn unburied(point: vec2f) -> f32 {
    let finish = tile_at(point).finish;
    return select(1.0, 0.0, finish >= GRAIN && sheet_depth(finish, point) > 0.0);
}

fn point_of(pixel: vec2f) -> vec2f {
    return globals.centre + (pixel - globals.screen * 0.5) * vec2f(1.0, -1.0) / globals.zoom;
}

fn clip_of(point: vec2f) -> vec4f {
    return vec4f((point - globals.centre) * globals.zoom * 2.0 / globals.screen, 0.0, 1.0);
}

// Where an instance is between two ticks.
fn place_of(position: vec2f, velocity: vec2f) -> vec2f {
    return (position - velocity * globals.lag_s - globals.origin) / globals.tile_size;
}

// From -1 to 1, for a strip of four vertices.
fn corner_of(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn turned(vector: vec2f, axis: vec2f) -> vec2f {
    return axis * vector.x + vec2f(-axis.y, axis.x) * vector.y;
}

fn heading(vector: vec2f) -> vec2f {
    let size = length(vector);
    return select(vec2f(1.0, 0.0), vector / max(size, 1e-6), size > 1e-6);
}

// 1 inside an outline and 0 outside it, over one pixel.
fn coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance * globals.zoom);
}

fn linear_of(srgb: vec3f) -> vec3f {
    return pow(srgb, vec3f(2.2));
}

fn hash(cell: vec2f) -> vec4f {
    return textureLoad(random, vec2i(floor(cell)) & vec2i(255), 0);
}

// Four smooth noises, each from 0 to 1.
fn noise(point: vec2f) -> vec4f {
    let eased = floor(point) + smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    return textureSampleLevel(random, repeated, (eased + 0.5) / 256.0, 0.0);
}

fn clouds(point: vec2f) -> vec4f {
    return noise(point) * 0.57 + noise(point * 2.1 + 17.0) * 0.29 + noise(point * 4.3 + 41.0) * 0.14;
}

// The distance to the nearest border between cells, a random number for the cell, and the way from its middle.
fn cells(point: vec2f) -> vec4f {
    var nearest = vec4f(8.0, 0.0, 0.0, 0.0);
    var second = 8.0;
    for (var index = 0; index < 9; index++) {
        let cell = floor(point) + vec2f(f32(index % 3 - 1), f32(index / 3 - 1));
        let seed = hash(cell);
        let offset = point - cell - seed.xy;
        let distance = length(offset);
        second = min(second, max(distance, nearest.x));
        nearest = select(nearest, vec4f(distance, seed.z, offset), distance < nearest.x);
    }
    return vec4f(second - nearest.x, nearest.yzw);
}

fn over(front: vec4f, back: vec4f) -> vec4f {
    return front + back * (1.0 - front.a);
}

@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(corner_of(vertex), 0.0, 1.0);
}
