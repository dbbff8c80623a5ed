// Blurs what glows, lights the scene with it, and makes the picture.

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var glow: texture_2d<f32>;
@group(1) @binding(2) var bloom: texture_2d<f32>;

const FLASH = vec3f(1.0, 0.58, 0.26);

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Screen {
    let corner = corner_of(vertex);
    return Screen(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn around(uv: vec2f, texels: f32) -> vec3f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = corner_of(corner) * texels / vec2f(textureDimensions(source));
        sum += textureSampleLevel(source, clamped, uv + offset, 0.0).rgb;
    }
    return sum / 4.0;
}

@fragment
fn shrink(screen: Screen) -> @location(0) vec4f {
    return vec4f(min(around(screen.uv, 1.0), vec3f(24.0)), 1.0);
}

// The alpha is the share that the wider blur gets.
@fragment
fn enlarge(screen: Screen) -> @location(0) vec4f {
    return vec4f(around(screen.uv, 0.75), 1.0) * 0.68;
}

@fragment
fn compose(screen: Screen) -> @location(0) vec4f {
    let scene = textureLoad(source, vec2i(screen.pixel.xy), 0);
    let halo = textureSampleLevel(bloom, clamped, screen.uv, 0.0).rgb;
    let point = point_of(screen.pixel.xy);
    var flash = 0.0;
    for (var index = 0; index < 8; index++) {
        let light = globals.lights[index];
        let near = saturate(1.0 - distance(point, light.xy) / max(light.z, 0.01));
        flash += light.w * near * near * near;
    }
    var colour = scene.rgb * (1.0 + (FLASH * flash + min(halo * 4.0, vec3f(2.0))) * scene.a);
    colour += textureLoad(glow, vec2i(screen.pixel.xy), 0).rgb + halo * 0.3 + FLASH * flash * 0.006;

    // Highlights roll off, and spill towards white.
    colour += max(max(colour.r, colour.g) - 1.0, 0.0) * 0.03;
    colour = min(colour, vec3f(0.6)) + 0.4 * (1.0 - exp(-max(colour - 0.6, vec3f(0.0)) / 0.55));
    let off_centre = screen.uv - 0.5;
    colour *= 1.0 - dot(off_centre, off_centre) * 0.55;
    return vec4f(pow(colour, vec3f(1.0 / 2.2)), 1.0);
}
