// The three pools of particles, straight from the library's `ParticleInstance`.

struct Particle {
    @builtin(position) pixel: vec4f,
    @location(0) local: vec2f,
    // Radius, length of the trail, and rotation.
    @location(1) @interpolate(flat) figures: vec3f,
    @location(2) @interpolate(flat) colour: vec4f,
}

@vertex
fn place(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2f,
    @location(1) velocity: vec2f,
    @location(2) size: f32,
    @location(3) stretch_s: f32,
    @location(4) rotation: f32,
    @location(5) colour: vec4f,
) -> Particle {
    // One that is smaller than a pixel is drawn larger and fainter, so that it cannot flicker.
    let true_radius = size / globals.tile_size * 0.5;
    let radius = max(true_radius, 0.7 / globals.zoom);
    let trail = length(velocity) / globals.tile_size * stretch_s;
    let corner = corner_of(vertex);
    let local = corner * (radius * 1.25 + 1.0 / globals.zoom) - vec2f(trail * step(corner.x, 0.0), 0.0);
    let axis = select(vec2f(1.0, 0.0), heading(velocity), stretch_s > 0.0);
    return Particle(
        clip_of(place_of(position, velocity) + turned(local, axis)),
        local,
        vec3f(radius, trail, rotation),
        vec4f(linear_of(colour.rgb), colour.a * sqrt(true_radius / radius)),
    );
}

// How thick a billowing puff is, and its noise.
fn billow(particle: Particle) -> vec2f {
    let at = particle.local / (particle.figures.x * 1.25);
    let lumps = clouds(at * 2.1 + particle.figures.z * 31.0);
    let bent = at + (lumps.yz - 0.5) * 0.7;
    let core = saturate(1.0 - dot(bent, bent) * 1.2) * saturate((1.0 - dot(at, at)) * 3.0);
    return vec2f(smoothstep(0.08, 1.0, core * (0.25 + lumps.x * 1.5)), lumps.x);
}

@fragment
fn lit(particle: Particle) -> @location(0) vec4f {
    let radius = particle.figures.x;
    let puff = billow(particle);
    // What is small and opaque is a chunk or a drop, and not dust.
    let hardness = smoothstep(0.66, 0.74, particle.colour.a) * step(radius, max(0.2, 0.71 / globals.zoom));
    let facing = abs(turned(particle.local, vec2f(cos(particle.figures.z), sin(particle.figures.z))));
    let chunk = coverage(max(max(facing.x, facing.y * 1.3), (facing.x + facing.y) * 0.8) - radius * 0.85);
    let towards = saturate(0.5 + dot(particle.local / radius, vec2f(-0.25, 0.4)) + (puff.y - 0.5) * 0.9);
    let light = mix(vec3f(0.3, 0.3, 0.4), vec3f(1.15, 0.92, 0.78), towards);
    return vec4f(particle.colour.rgb * light, 1.0) * particle.colour.a * mix(puff.x, chunk, hardness);
}

@fragment
fn glowing(particle: Particle) -> @location(0) vec4f {
    let thickness = billow(particle).x;
    // An ember is a point of light, and a flame is a thin cloud of it.
    let strength = mix(6.0, 1.7, smoothstep(0.1, 0.6, particle.figures.x)) / max(particle.figures.x * 0.45, 1.0);
    let seen = mix(0.12, 1.0, unburied(point_of(particle.pixel.xy)));
    return vec4f(particle.colour.rgb * particle.colour.a * thickness * thickness * strength * seen, 0.0);
}

@fragment
fn sparks(particle: Particle) -> @location(0) vec4f {
    let behind = clamp(-particle.local.x, 0.0, particle.figures.y);
    let left = 1.0 - 0.85 * behind / max(particle.figures.y, 1e-3);
    let shape = coverage(length(particle.local + vec2f(behind, 0.0)) - particle.figures.x * left) * left;
    return vec4f(particle.colour.rgb * particle.colour.a * shape * 3.2 * unburied(point_of(particle.pixel.xy)), 0.0);
}
