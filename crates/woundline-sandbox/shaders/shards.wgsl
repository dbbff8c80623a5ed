// Shards, straight from the library's `ShardInstance`: once as metal and stone, and once as light.

// How much of its path a shard's trail shows.
const TRAIL_S = 0.03;

struct Instance {
    @location(0) position: vec2f,
    @location(1) velocity: vec2f,
    @location(2) size: f32,
    @location(3) rotation: f32,
    @location(4) heat: f32,
    @location(5) opacity: f32,
    @location(6) material: u32,
}

struct Shard {
    @builtin(position) pixel: vec4f,
    // Along its path, from the shard itself.
    @location(0) local: vec2f,
    // Radius, length of the trail, heat and opacity.
    @location(1) @interpolate(flat) figures: vec4f,
    @location(2) @interpolate(flat) colour: vec3f,
    @location(3) @interpolate(flat) turn_and_seed: vec2f,
}

fn spread(vertex: u32, instance: Instance, margin_px: f32, halo: f32) -> Shard {
    let radius = max(instance.size / globals.tile_size * 0.6, 0.9 / globals.zoom);
    let trail = length(instance.velocity) / globals.tile_size * TRAIL_S;
    let axis = heading(instance.velocity);
    let corner = corner_of(vertex);
    let local = corner * (radius * halo + margin_px / globals.zoom) - vec2f(trail * step(corner.x, 0.0), 0.0);
    // Its size before it began to shrink seeds its look, so that shards differ.
    let seed = round(instance.size / max(instance.opacity, 1e-3) / globals.tile_size * 300.0);
    return Shard(
        clip_of(place_of(instance.position, instance.velocity) + turned(local, axis)),
        local,
        vec4f(radius, trail, instance.heat, instance.opacity),
        globals.shard_colours[instance.material & 255u].rgb,
        vec2f(instance.rotation - atan2(axis.y, axis.x), seed),
    );
}

@vertex
fn place_body(@builtin(vertex_index) vertex: u32, instance: Instance) -> Shard {
    return spread(vertex, instance, 1.0, 1.5);
}

@vertex
fn place_glow(@builtin(vertex_index) vertex: u32, instance: Instance) -> Shard {
    var shard = spread(vertex, instance, 2.0 + 8.0 * globals.highlight, 2.0);
    if instance.heat <= 0.0 && globals.highlight <= 0.0 {
        shard.pixel = vec4f(2.0, 2.0, 0.0, 1.0);
    }
    return shard;
}

// The distance to a jagged outline, and how bright the nearest facet is.
fn splinter(shard: Shard) -> vec2f {
    var found = vec2f(-1.0, 0.0);
    for (var side = 0.0; side < 4.0; side += 1.0) {
        let shape = hash(vec2f(shard.turn_and_seed.y, side));
        let angle = shard.turn_and_seed.x + (side + shape.x * 0.7) * 1.571;
        let reach = shard.figures.x * select(0.35 + shape.y * 0.25, 0.8 + shape.y * 0.3, side % 2.0 == 0.0);
        let distance = dot(shard.local, vec2f(cos(angle), sin(angle))) - reach;
        found = select(found, vec2f(distance, 0.5 + 0.5 * sin(angle)), distance > found.x);
    }
    return vec2f(max(found.x, length(shard.local) - shard.figures.x * 1.4), found.y);
}

fn trail_of(shard: Shard) -> f32 {
    let left = saturate(1.0 + shard.local.x / max(shard.figures.y, 1e-3));
    let width = shard.figures.x * 0.5 * left;
    return coverage(abs(shard.local.y) - width) * left * left * step(shard.local.x, 0.0);
}

@fragment
fn body(shard: Shard) -> @location(0) vec4f {
    let outline = splinter(shard);
    let solid = vec4f(shard.colour * (0.35 + outline.y * 1.1), 1.0) * coverage(outline.x);
    return over(solid, vec4f(shard.colour + 0.15, 1.0) * trail_of(shard) * 0.3) * shard.figures.w;
}

@fragment
fn glow(shard: Shard) -> @location(0) vec4f {
    let heat = shard.figures.z;
    // Dull red, then orange, then nearly white.
    let colour = vec3f(3.5 * heat + 4.0 * heat * heat, 3.6 * heat * heat, 1.3 * pow(heat, 4.0));
    let shape = max(coverage(splinter(shard).x), trail_of(shard) * 0.55);
    let hot = colour * shape * unburied(point_of(shard.pixel.xy));
    let from_edge = max(length(shard.local) - shard.figures.x * 0.7, 0.0) * globals.zoom;
    let mark = vec3f(2.4, 0.62, 0.03) * pow(saturate(1.0 - from_edge / 7.0), 3.0) * globals.highlight;
    return vec4f((hot + mark) * shard.figures.w, 0.0);
}
