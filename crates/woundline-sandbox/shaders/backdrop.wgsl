// The sky at dusk, the hills, and the wall behind whatever is underground or indoors.

const ZENITH = vec3f(0.018, 0.032, 0.085);
const HAZE = vec3f(0.13, 0.13, 0.25);
const SUNSET = vec3f(0.8, 0.36, 0.19);
const FAR_HILLS = vec3f(0.15, 0.115, 0.19);
const NEAR_HILLS = vec3f(0.028, 0.042, 0.075);
const WALL = vec3f(0.03, 0.028, 0.036);

// From the horizon. At a `distance` of 1, a layer moves with the camera.
fn layer(point: vec2f, distance: f32) -> vec2f {
    let anchor = vec2f(0.0, globals.horizon);
    return point - anchor - (globals.centre - anchor) * vec2f(distance, distance * 0.35);
}

fn sky(point: vec2f) -> vec3f {
    let at = layer(point, 0.9);
    let height = max(at.y - 3.0, 0.0);
    var colour = mix(ZENITH, HAZE, exp(-height / 16.0));
    let glow = exp(-height / 6.0) * (0.55 + 0.45 / (1.0 + pow(abs(at.x + 6.0) / 30.0, 2.0)));
    colour = mix(colour, SUNSET, glow);

    let wisps = clouds(at * vec2f(0.035, 0.33)).x;
    let cloud = smoothstep(0.55, 0.8, wisps) * smoothstep(2.0, 7.0, height) * exp(-height / 26.0);
    colour = mix(colour, mix(HAZE * 1.2, SUNSET, exp(-height / 13.0)), cloud * 0.75);

    let star = hash(at * 0.4);
    let from_star = length(fract(at * 0.4) - 0.1 - star.xy * 0.8) * 2.5 * globals.zoom;
    return colour + saturate(1.2 - from_star) * star.z * star.z * smoothstep(12.0, 36.0, height) * 0.5;
}

fn outdoors(point: vec2f) -> vec3f {
    var colour = sky(point);
    for (var index = 0.0; index < 3.0; index += 1.0) {
        let at = layer(point, 0.8 - index * 0.17);
        let shape = clouds(vec2f(at.x * (0.075 + index * 0.012), 5.0 + index * 9.0)).y;
        let across = at.x * (2.6 - index * 0.6);
        let fir = (1.0 - abs(fract(across) * 2.0 - 1.0)) * hash(vec2f(across, index)).x;
        let ridge = shape * (9.0 - index * 1.6) + 2.4 - index * 1.7 + fir * index * 0.55;
        let mist = saturate((ridge - at.y) / 9.0);
        let hill = mix(mix(FAR_HILLS, NEAR_HILLS, sqrt(index / 2.0)), HAZE * 0.55, mist * 0.45);
        colour = mix(colour, hill, coverage((at.y - ridge) * 0.5));
    }
    return colour;
}

// The alpha says how much a surface takes the light of a flash.
@fragment
fn backdrop(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = point_of(pixel.xy);
    // From the middle of its column, so that the wall of a building has straight sides.
    let depths = depths_at(vec2f(floor(point.x) + 0.5, point.y));
    if depths_at(point).x > 1.9 && tile_at(point).finish != GLASS {
        return vec4f(WALL, 1.0);
    }
    let grain = clouds(point * vec2f(0.5, 1.1));
    let wall = saturate((depths.y - 0.3 - grain.x * 0.7) * globals.zoom);
    var colour = vec3f(0.0);
    var behind = WALL * mix(1.0, 0.3, saturate(depths.y / 16.0));
    if wall < 1.0 {
        colour = outdoors(point);
    }
    if wall > 0.0 {
        let blocks = cells(point * vec2f(0.45, 0.8));
        behind *= (0.7 + grain.y * 0.45 + blocks.y * 0.15) * mix(0.8, 1.0, smoothstep(0.0, 0.08, blocks.x));
    }
    return vec4f(mix(colour, behind, wall), mix(0.1, 1.0, wall));
}
