// Boxes with round corners, for all that the sandbox draws itself: creatures, cover, blood, holes and tracers.

// As `Style` in shape.rs.
const LIMB = 0u;
const FLAT = 1u;
const STAIN = 2u;
const SCORCH = 3u;
const BEAM = 4u;
const OUTLINE = 5u;
const HOLE = 6u;

const BLOOD = vec3f(0.2, 0.004, 0.006);

struct Shape {
    @builtin(position) pixel: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) axis: vec2f,
    // Half its sides, and the radius around them.
    @location(2) @interpolate(flat) size: vec3f,
    @location(3) @interpolate(flat) colour: vec4f,
    @location(4) @interpolate(flat) blood_and_seed: vec2f,
    @location(5) @interpolate(flat) style: u32,
}

@vertex
fn place(
    @builtin(vertex_index) vertex: u32,
    @location(0) centre: vec2f,
    @location(1) axis: vec2f,
    @location(2) size: vec3f,
    @location(3) colour: vec4f,
    @location(4) blood_and_seed: vec2f,
    @location(5) style: u32,
) -> Shape {
    let local = corner_of(vertex) * (size.xy + size.z + 0.04 + 2.0 / globals.zoom);
    let linear = vec4f(linear_of(colour.rgb), colour.a);
    return Shape(clip_of(centre + turned(local, axis)), local, axis, size, linear, blood_and_seed, style);
}

fn limb(shape: Shape, beyond: vec2f, distance: f32) -> vec4f {
    let blotch = clouds(shape.local * 4.5 + shape.blood_and_seed.y * 97.0).x;
    let soaked = smoothstep(0.0, 0.05, shape.blood_and_seed.x * 0.75 + 0.08 - blotch) * step(0.001, shape.blood_and_seed.x);
    let outward = turned(max(beyond, vec2f(0.0)) * sign(shape.local), shape.axis) / max(shape.size.z, 0.01);
    let towards = dot(outward, vec2f(-0.75, 0.66));
    let light = vec3f(0.72, 0.7, 0.78) * (0.8 + 0.32 * towards) + vec3f(0.6, 0.36, 0.2) * smoothstep(0.45, 0.8, towards);
    let colour = mix(shape.colour.rgb, BLOOD, soaked) * light;
    return vec4f(mix(vec3f(0.006, 0.005, 0.009), colour, coverage(distance)), 1.0) * coverage(distance - 0.035);
}

@fragment
fn shapes(shape: Shape) -> @location(0) vec4f {
    let beyond = abs(shape.local) - shape.size.xy;
    let distance = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - shape.size.z;
    let point = point_of(shape.pixel.xy);
    let paint = vec4f(shape.colour.rgb, 1.0) * shape.colour.a;
    switch shape.style {
        case LIMB: {
            return limb(shape, beyond, distance) * shape.colour.a;
        }
        case STAIN: {
            let ragged = distance + clouds(point * vec2f(7.0, 3.0)).x * shape.size.z * 0.9;
            return paint * coverage(ragged) * (1.0 - unburied(point));
        }
        case SCORCH: {
            let depth = -distance / shape.size.z - clouds(point * 1.3).y * 0.4;
            return paint * smoothstep(0.0, 0.5, depth) * (1.0 - unburied(point));
        }
        case BEAM: {
            return vec4f(paint.rgb * 3.0 * coverage(distance), 0.0);
        }
        case HOLE: {
            let chipped = distance + noise(point * 14.0).x * shape.size.z * 0.4;
            return paint * coverage(chipped) * (1.0 - unburied(point));
        }
        case OUTLINE: {
            return paint * coverage(abs(distance) - 0.6 / globals.zoom);
        }
        default: {
            return paint * coverage(distance);
        }
    }
}
