// The tiles, with their damage.

const SKYLIGHT = vec3f(0.62, 0.6, 0.68);
const RIM = vec3f(1.0, 0.66, 0.42);

fn line_near(coordinate: f32, width: f32) -> f32 {
    return coverage(abs(fract(coordinate + 0.5) - 0.5) - width) * saturate(globals.zoom / 10.0);
}

fn surface(tile: Tile, point: vec2f, upright: bool) -> vec3f {
    // Fine detail would only flicker from afar.
    let speck = (noise(point * 9.0).x - 0.5) * saturate(globals.zoom / 18.0);
    let broad = clouds(point * 0.45);
    var shade = 1.0;
    switch tile.finish {
        case GRAIN: {
            shade = 0.9 + 0.07 * sin(point.y * 5.0 + broad.x * 9.0) + speck * 0.22;
        }
        case SOIL: {
            let stones = cells(point * 1.9);
            let pebble = step(0.78, stones.y) * coverage((length(stones.zw) - 0.27) / 1.9);
            shade = 0.7 + broad.y * 0.55 + speck * 0.3 + pebble * (0.5 + stones.w * 1.6);
        }
        case STONE: {
            let blocks = cells(point * vec2f(0.6, 0.95) + broad.xy * 0.6);
            shade = (0.62 + blocks.y * 0.3 + blocks.w * 0.2 + speck * 0.16)
                * mix(0.6, 1.0, smoothstep(0.0, 0.1, blocks.x));
        }
        case LEAF: {
            let tufts = cells(point * 1.5);
            shade = 0.62 + tufts.y * 0.4 + tufts.w * 0.55 + speck * 0.25;
        }
        case WOOD: {
            let along = select(point, point.yx, upright);
            shade = (0.62 + noise(along * vec2f(0.9, 13.0)).x * 0.3 + hash(along * vec2f(0.3, 2.0)).x * 0.2)
                * (1.0 - 0.4 * line_near(along.y * 2.0, 0.04));
        }
        case SLAB: {
            let seam = max(line_near(point.x / 4.0, 0.005), line_near(point.y / 2.0, 0.008));
            shade = (0.6 + broad.z * 0.35 + speck * 0.14) * (1.0 - 0.4 * seam);
        }
        case PLANK: {
            let along = select(point, point.yx, upright);
            shade = (0.7 + noise(along * vec2f(1.5, 16.0)).x * 0.3) * (1.0 - 0.5 * line_near(along.x, 0.025));
        }
        case PANEL: {
            shade = 0.85 + 0.18 * sin(select(point.x, point.y, upright) * 12.6) * saturate(globals.zoom / 18.0);
        }
        case PLATE: {
            let local = fract(point) - 0.5;
            let rivet = coverage(length(abs(local) - 0.33) - 0.05);
            let seam = max(line_near(point.x, 0.02), line_near(point.y, 0.02));
            shade = (0.62 + hash(point).x * 0.14 + (local.y - local.x) * 0.14 + rivet * 0.5) * (1.0 - 0.5 * seam);
        }
        default: {
            shade = 0.9 + 0.5 * smoothstep(0.6, 0.8, sin((point.x + point.y) * 4.0));
        }
    }
    return tile.colour * shade;
}

fn liquid(colour: vec3f, point: vec2f) -> vec4f {
    let open = tile_at(point + vec2f(0.0, 1.0)).finish == AIR;
    let wave = 0.1 + 0.04 * sin(point.x * 2.3 + globals.seconds * 1.7) + 0.03 * sin(point.x * 5.1 - globals.seconds * 2.3);
    let depth = select(1.0, 1.0 - fract(point.y) - wave, open);
    let ripple = noise(point * vec2f(0.5, 2.6)).x;
    let body = colour * vec3f(0.06, 0.2, 0.3) * (0.8 + ripple * 0.4) + (RIM * 0.25 + colour * 0.25) * exp(-depth * 11.0);
    return vec4f(body, 1.0) * 0.72 * coverage(-depth);
}

fn grass(point: vec2f) -> vec4f {
    let below = tile_at(point - vec2f(0.0, 1.0));
    if below.finish != LEAF {
        return vec4f(0.0);
    }
    let height = fract(point.y);
    let across = (point.x - height * height * 0.5) * 8.0;
    let blade = hash(vec2f(across, point.y));
    let ends = select(1.0, saturate(fract(point.x) * 2.5 - 0.5), tile_at(point + vec2f(-1.0, -1.0)).finish < GRAIN)
        * select(1.0, saturate(2.0 - fract(point.x) * 2.5), tile_at(point + vec2f(1.0, -1.0)).finish < GRAIN);
    let top = (0.14 + blade.x * 0.3) * (1.0 - abs(fract(across) * 2.0 - 1.0) * 0.8) * (1.0 - below.damage) * ends;
    return vec4f(below.colour * (SKYLIGHT + RIM * 0.6) * (0.7 + blade.y * 0.5), 1.0) * coverage(height - top) * saturate(ends * 8.0);
}

fn solid(own: Tile, point: vec2f) -> vec4f {
    let local = fract(point) - 0.5;
    let side = select(vec2f(-1.0), vec2f(1.0), local > vec2f(0.0));
    let beside = tile_at(point + vec2f(side.x, 0.0));
    let stacked = tile_at(point + vec2f(0.0, side.y));
    let open = vec2i(beside.finish, stacked.finish) < vec2i(GRAIN);
    let natural = own.finish < WOOD;

    // The distance to the open air, with outer corners rounded.
    let gaps = select(vec2f(1.0), 0.5 - abs(local), open);
    let radius = select(0.06, 0.5, natural);
    var edge = min(gaps.x, gaps.y);
    if all(gaps < vec2f(radius)) {
        edge = radius - length(radius - gaps);
    } else if !any(open) && tile_at(point + side).finish < GRAIN {
        edge = length(0.5 - abs(local));
    }
    let in_sheet = sheet_depth(own.finish, point);
    edge = min(edge, in_sheet);
    let wear = own.damage * select(0.16, 0.06, in_sheet < 1.0);
    let rough = noise(point * 3.3);
    let grassy = own.finish == LEAF && open.y && side.y > 0.0;
    edge += select(0.0, 0.02, grassy) - rough.x * (select(0.0, 0.08, natural && !grassy) + wear);

    // Natural materials run into each other.
    var tile = own;
    let other = tile_at(point + (rough.yz - 0.5) * 0.45 + (noise(point * 1.1).xy - 0.5) * 0.8);
    let pair = vec2i(own.finish, other.finish);
    let leafy = any(pair == vec2i(LEAF));
    let sandy = any(pair == vec2i(GRAIN));
    if natural && other.finish >= GRAIN && other.finish < WOOD && !(leafy && sandy) {
        tile = other;
    }
    let upright = tile_at(point + vec2f(1.0, 0.0)).finish != own.finish && tile_at(point - vec2f(1.0, 0.0)).finish != own.finish;
    let clear = own.finish == GLASS || own.finish == PANE;
    var colour = surface(tile, point, upright);

    if tile.damage > 0.0 {
        let crack = cells(point * 2.1 + rough.yz * 0.5).x / 2.1;
        let spread = smoothstep(0.0, 0.25, tile.damage * 0.9 + 0.3 - rough.w);
        let split = coverage(crack - 0.012 - tile.damage * 0.035) * spread;
        colour *= mix(1.0, select(0.2, 2.5, clear), split) * (1.0 - tile.damage * 0.2);
    }

    let depths = depths_at(point);
    let daylight = exp(-depths.y / 9.0);
    let facing_up = select(select(0.0, 0.35, open.x && side.x < 0.0), 1.0, open.y && side.y > 0.0);
    let near_edge = smoothstep(0.3, 0.0, edge);
    var light = SKYLIGHT * mix(0.17, 1.0, exp(-max(depths.x - 0.8, 0.0) / 2.4)) * mix(0.75, 1.0, daylight);
    light += RIM * facing_up * near_edge * mix(0.15, 0.75, daylight);
    light *= 1.0 - (1.0 - facing_up) * near_edge * 0.35;

    let opacity = select(1.0, 0.4 + near_edge * 0.4, clear);
    var behind = select(vec4f(0.0), grass(point), in_sheet < 0.0);
    if beside.finish == LIQUID {
        behind = liquid(beside.colour, point + vec2f(side.x, 0.0));
    } else if stacked.finish == LIQUID && side.y > 0.0 {
        behind = liquid(stacked.colour, point);
    }
    return over(vec4f(colour * light, 1.0) * coverage(-edge - 0.3 / globals.zoom) * opacity, behind);
}

@fragment
fn terrain(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = point_of(pixel.xy);
    let tile = tile_at(point);
    var colour: vec4f;
    if tile.finish == AIR {
        colour = grass(point);
    } else if tile.finish == LIQUID {
        colour = liquid(tile.colour, point);
    } else {
        colour = solid(tile, point);
    }
    // Past the map's edge nothing is real.
    let outside = point.x < 0.0 || point.y < 0.0 || point.x > globals.map.x;
    return over(vec4f(0.0, 0.0, 0.004, select(0.0, 0.6, outside)), colour);
}
