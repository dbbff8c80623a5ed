//! A world's state and events as text, through the public API alone.
//!
//! The stored files hold this text, so its form is frozen. It names each field that it prints, so
//! that a new field changes nothing, and it prints no index into the settings. Floats are exact.

use std::{collections::BTreeMap, fmt::Display};

use woundline::*;

/// Appends one formatted line.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(format!($($format)*).trim_end());
        $out.push('\n');
    }};
}

/// The named fields of a value, each as ` name=value`. For numbers, flags, names and plain enums.
macro_rules! fields {
    ($value:expr; $($field:ident)*) => {
        [$(format!(" {}={:?}", stringify!($field), $value.$field)),*].concat().replace(", ", ",")
    };
}

/// The names of those of the named flags that are set.
macro_rules! flags {
    ($value:expr; $($field:ident)*) => {
        [$(if $value.$field { concat!(" ", stringify!($field)) } else { "" }),*].concat()
    };
}

/// A world that has the code of the one effect that the stored files need.
pub(crate) fn new_world(settings: &Settings) -> World {
    let mut world = World::new(settings).unwrap();
    if world.bodies().is_ok() {
        let rot: EffectFn = |step| {
            step.state()[0] += step.seconds();
            let amount = (step.state()[1] * step.seconds()) as f32;
            step.hurt(Harm::new(Layer::Muscle, DamageType::Acid, amount));
        };
        world.register_effect("rot", rot).unwrap();
    }
    world
}

/// All that a world holds, by name.
pub(crate) fn contents(world: &World) -> String {
    let mut out = String::new();
    put!(out, "tick {}", world.tick());
    write_settings(&mut out, world);
    if let Ok(terrain) = world.terrain() {
        write_terrain(&mut out, world, terrain);
        write_shards(&mut out, world);
        write_host_shapes(&mut out, world);
    }
    for pending in world.pending_hits() {
        put!(out, "pending {}", hit(pending));
    }
    if let Ok(bodies) = world.bodies() {
        put!(out, "wounds{}", fields!(bodies.wound_counts(); held refused));
        for body in bodies.bodies() {
            write_body(&mut out, world, bodies, body);
        }
        for root in bodies.loose_parts() {
            put!(out, "loose");
            bodies.subtree(root).unwrap().for_each(|id| write_part(&mut out, world, bodies, id));
        }
    }
    out
}

/// What an opened file goes on to do: three seconds alone, then two more after a dose of each drug
/// and, if its settings have one, a grenade. That shows what the stored entries mean.
pub(crate) fn later(world: &mut World) -> String {
    world.clear_events();
    (0..180).for_each(|_| world.step());
    let first = world.bodies().ok().and_then(|bodies| {
        let takes_drugs = |vitals: Vitals| vitals.alive && vitals.mean_pressure.is_some();
        let body = bodies.bodies().find(|body| takes_drugs(bodies.vitals(*body).unwrap()))?;
        Some((body, bodies.parts(body).unwrap().next()?))
    });
    if let Some((body, root)) = first {
        for drug in Vec::from_iter(world.settings().drugs().copied()) {
            world.treat(root, Treatment::Drug(drug)).unwrap();
        }
        if world.terrain().is_ok() && world.settings().explosives().any(|name| *name == "grenade") {
            let [x, y] = world.body_position(body).unwrap();
            world.explode(Explosion::new("grenade", [x + 2.5, y + 0.5])).unwrap();
        }
    }
    (0..120).for_each(|_| world.step());

    let mut out = take_events(world);
    write_shards(&mut out, world);
    if let Ok(bodies) = world.bodies() {
        bodies.bodies().for_each(|body| put!(out, "{}", vitals(&bodies.vitals(body).unwrap())));
    }
    out
}

/// The unread events, one to a line, except that damage to tiles from one source shares a line.
pub(crate) fn take_events(world: &mut World) -> String {
    let (mut out, mut tile_source) = (String::new(), None);
    for Event { tick, kind, .. } in world.events() {
        let EventKind::TileDamaged(damage) = kind else {
            tile_source = None;
            put!(out, "{tick} {}", event(kind));
            continue;
        };
        if tile_source.replace((*tick, damage.source)) == Some((*tick, damage.source)) {
            out.pop();
        } else {
            out += &format!("{tick} tiles {}:", source(&damage.source));
        }
        let material = world.terrain().unwrap().materials()[damage.material.index()].name;
        let ([x, y], broken) = (damage.tile, if damage.broken { "!" } else { "" });
        put!(out, " {x},{y}:{material}-{}{broken}", damage.damage);
    }
    world.clear_events();
    out
}

fn write_settings(out: &mut String, world: &World) {
    let settings = world.settings();
    put!(out, "seed {} tick_rate {}", settings.seed(), settings.tick_rate());
    put!(out, "explosives {}", list(settings.explosives()));
    put!(out, "weapons {}", list(settings.weapons()));
    put!(out, "armour {}", list(settings.armour()));
    put!(out, "drugs {}", list(settings.drugs()));
    put!(out, "shard_materials {}", list(settings.shard_materials()));
    put!(out, "classes {}", list(settings.classes()));
    if let Ok(bodies) = world.bodies() {
        put!(out, "effects {}", list(bodies.effect_names()));
    }
    for each in settings.weapons().filter_map(|name| world.weapon(name).ok()) {
        put!(out, "weapon {}", weapon(&each));
    }
}

fn write_terrain(out: &mut String, world: &World, terrain: &Terrain) {
    let ([width, height], celsius) = (terrain.size(), world.temperature().unwrap());
    let (origin, tile_size) = (terrain.origin(), terrain.tile_size());
    put!(out, "terrain {width}x{height} at {origin:?} tile_size={tile_size} celsius={celsius}");
    for material in terrain.materials() {
        let (mut tiles, mut damage) = (Vec::new(), 0);
        for at in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            if let Some(tile) = terrain.tile(at).filter(|tile| tile.material == material.id) {
                tiles.push(format!("{at:?}{}", tile.damage));
                damage += u32::from(tile.damage);
            }
        }
        let figures = fields!(material; kind health dust);
        put!(out, "material {}{figures} damage={damage} {}", material.name, summary(&tiles));
    }
    for (name, point) in world.places() {
        put!(out, "place {name} {point:?}");
    }
}

fn write_shards(out: &mut String, world: &World) {
    put!(out, "shards{}", fields!(world.shard_counts(); flying stuck debris evicted refused));
    let mut shards = Vec::from_iter(world.shards());
    shards.sort_by_key(|shard| shard.id.to_bits());
    let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for shard in shards {
        let Source { weapon, instigator, tag, .. } = shard.source;
        let (state, class, material) = (shard.state.name(), shard.class, shard.material);
        let group = format!("{state} {class} {material} from {weapon} by {instigator}/{tag}");
        let exact = source(&shard.source) + &fields!(shard; id position velocity heat size opacity);
        groups.entry(group).or_default().push(exact);
    }
    groups.iter().for_each(|(group, shards)| put!(out, "  {group} {}", summary(shards)));
}

/// The API has no list of the game's shapes, so this tries every id that the scenes can have made.
fn write_host_shapes(out: &mut String, world: &World) {
    let ids = (0..8).flat_map(|generation| (0..256).map(move |index| generation << 32 | index));
    for shape in ids.map(ShapeId::from_bits).filter(|shape| world.part_of(*shape).is_none()) {
        if let Ok(tag) = world.shape_tag(shape) {
            put!(out, "shape #{:x} tag={tag}{}", shape.to_bits(), worn(world, shape));
        }
    }
}

fn write_body(out: &mut String, world: &World, bodies: &Bodies, body: BodyId) {
    put!(out, "{}", vitals(&bodies.vitals(body).unwrap()));
    put!(out, "  #{:x} feet={:?}", body.to_bits(), world.body_position(body).unwrap());
    put!(out, "  doses {}", list(bodies.doses(body).unwrap()));
    if let Some((held, hand)) = world.held_weapon(body).unwrap() {
        put!(out, "  holds {} in {}", held.name(), bodies.part(hand).unwrap().part.name);
    }
    let autopsy = bodies.autopsy(body).unwrap();
    put!(out, "  autopsy{}", fields!(autopsy; death failures other_lost_ml));
    for attacker in &autopsy.attackers {
        put!(out, "    attacker{}", fields!(attacker; instigator share lost_ml));
    }
    for finding in autopsy.findings.iter().filter(|finding| !finding.present) {
        put!(out, "    former {} share={}", wound(&finding.wound), finding.share);
    }
    bodies.parts(body).unwrap().for_each(|id| write_part(out, world, bodies, id));
}

fn write_part(out: &mut String, world: &World, bodies: &Bodies, id: PartId) {
    let info = bodies.part(id).unwrap();
    let (creature, kind) = (world.creature_of(id).unwrap().name(), bodies.kind_name(id).unwrap());
    let mut line = format!("  {} #{:x} {creature}.{kind}", part(&info.part), id.to_bits());
    if let Some(parent) = info.parent {
        line += &format!(" on {}", bodies.part(parent).unwrap().part.name);
    }
    line += &flags!(info; organ perfused starving bleeding tourniquet);
    line += &fields!(info; reserve_s destroyed_at);
    line.extend(info.heart_rate.map(|bpm| format!(" bpm={bpm}")));
    line.extend(world.part_geometry(id).unwrap().map(geometry));
    line.extend(world.shape_of(id).unwrap().map(|shape| worn(world, shape)));
    line.extend(bodies.items(id).unwrap().map(|item| format!(" item={item}")));
    line.extend(bodies.effects(id).unwrap().map(|(name, state)| format!(" {name}={state:?}")));
    for (layer, _) in bodies.layers(id).unwrap() {
        for kind in DamageType::ALL {
            let damage = bodies.damage(id, layer, *kind).unwrap();
            line.extend((damage != 0.0).then(|| format!(" {layer}.{kind}={damage}")));
        }
    }
    put!(out, "{line}");
    bodies.wounds(id).unwrap().for_each(|each| put!(out, "    {}", wound(&each)));
}

fn event(kind: &EventKind) -> String {
    let owner = |owner: &Option<PartRef>| owner.as_ref().map_or("host".into(), part);
    match kind {
        EventKind::Explosion(blast) => {
            let counts = fields!(blast; shards secondary_shards refused_shards broken_tiles);
            let rest = fields!(blast; origin range effects);
            format!("explosion {}{rest}{counts}", source(&blast.source))
        }
        EventKind::Shot(fired) => {
            let shape = fired.shape.map(|shape| format!(" #{:x}", shape.to_bits()));
            let rest = fields!(fired; power origin end tile chips) + &shape.unwrap_or_default();
            format!("shot {}{rest}", source(&fired.source))
        }
        EventKind::TerrainChanged(rect) => format!("terrain{}", fields!(rect; x y width height)),
        EventKind::Hit { hit: landed, part, .. } => format!("hit {} {}", owner(part), hit(landed)),
        EventKind::ArmourLost { shape, part, armour, fate, .. } => {
            let armour = fields!(armour; kind durability);
            format!("armour_lost {} #{:x}{armour} {}", owner(part), shape.to_bits(), fate.name())
        }
        EventKind::WeaponLost { part: hand, weapon: held, fate, .. } => {
            format!("weapon_lost {} {} {fate:?}", part(hand), weapon(held))
        }
        EventKind::Body(event) => body_event(event),
        other => format!("unknown to release 1: {other:?}"),
    }
}

fn body_event(event: &BodyEvent) -> String {
    use BodyEvent::*;
    let (word, subject, rest) = match event {
        Wounded { part, damage, source: by, .. } => {
            ("wounded", part, format!("{damage} {}", source(by)))
        }
        Starving { part, .. } => ("starving", part, String::new()),
        Bleeding { part, .. } => ("bleeding", part, String::new()),
        StoppedStarving { part, .. } => ("stopped_starving", part, String::new()),
        StoppedBleeding { part, .. } => ("stopped_bleeding", part, String::new()),
        WoundOpened { part, kind, source: by, .. } => {
            ("wound_opened", part, format!("{kind} {}", source(by)))
        }
        Severed { part, how, .. } => ("severed", part, format!("{how:?}")),
        Destroyed { part, .. } => ("destroyed", part, String::new()),
        Despawned { part, .. } => ("despawned", part, String::new()),
        ItemLost { part, item, fate, .. } => ("item_lost", part, format!("{item} {fate:?}")),
        Fault { part, message, .. } => ("fault", part, message.clone()),
        FacultyLost { name, tag, faculty, .. } => return format!("lost {name}/{tag} {faculty}"),
        FacultyRegained { name, tag, faculty, .. } => {
            return format!("regained {name}/{tag} {faculty}");
        }
        Died { name, tag, cause, source: by, .. } => {
            let by = by.as_ref().map(source).unwrap_or_default();
            return format!("died {name}/{tag} {} {by}", cause.name());
        }
        other => return format!("unknown to release 1: {other:?}"),
    };
    format!("{word} {} {rest}", part(subject))
}

fn vitals(vitals: &Vitals) -> String {
    let flags = flags!(vitals; alive conscious suspended cpr);
    let figures = fields!(vitals;
        death parts perfused oxygen_demand oxygen_mmol breathing damage blood_ml blood_lost_ml
        blood_gained_ml heart_rate bleeding_ml_per_min walking_speed grip sight air mind pain
        cardiac_output mean_pressure breath_rate saturation
    );
    format!("body {}/{}{flags}{figures}", vitals.name, vitals.tag)
}

fn part(part: &PartRef) -> String {
    let tag = if part.tag == 0 { String::new() } else { format!("/{}", part.tag) };
    let loose = if part.attached { "" } else { "(loose)" };
    format!("{}/{}.{}{tag}{loose}", part.body_name, part.body_tag, part.name)
}

fn wound(wound: &WoundInfo) -> String {
    let place = wound.stump_of.map_or(wound.part.to_string(), |of| format!("{}:{of}", wound.part));
    let figures = fields!(wound; size bleeding_ml_per_min lost_ml count opened_s);
    let flags = flags!(wound; dressed tied);
    format!("{} {place} {}{figures}{flags}", wound.kind, source(&wound.source))
}

fn hit(hit: &Hit) -> String {
    let figures = fields!(hit; point normal direction velocity impulse heat damage absorbed);
    let flags = flags!(hit; embeds breaks_bone dropped);
    let (shape, tag, source) = (hit.shape.to_bits(), hit.shape_tag, source(&hit.source));
    format!("#{shape:x}/{tag} {source} {}{figures}{flags}", hit.class)
}

/// As `<kind weapon shard burst instigator/tag>`, with `-` for what it lacks.
fn source(source: &Source) -> String {
    let shard = source.shard.map_or("-".into(), |shard| shard.to_string());
    let burst = source.burst.map_or("-".into(), |burst| burst.to_string());
    let Source { kind, weapon, instigator, tag, .. } = source;
    format!("<{} {weapon} {shard} {burst} {instigator}/{tag}>", kind.name())
}

fn weapon(weapon: &Weapon) -> String {
    let figures = [weapon.structure_damage(), weapon.knockback(), weapon.shots_per_fire()];
    let (name, power, reach) = (weapon.name(), weapon.power(), weapon.muzzle_reach());
    format!("{name} power={power} of {figures:?} muzzle_reach={reach}")
}

fn worn(world: &World, shape: ShapeId) -> String {
    let armour = world.armour(shape).unwrap();
    armour.map(|armour| format!(" wears {}={}", armour.kind, armour.durability)).unwrap_or_default()
}

fn geometry(geometry: Geometry) -> String {
    match geometry {
        Geometry::Circle { centre, radius } => format!(" circle {centre:?} {radius}"),
        Geometry::Capsule { from, to, radius } => format!(" capsule {from:?} {to:?} {radius}"),
        Geometry::Box { centre, size, angle } => format!(" box {centre:?} {size:?} {angle}"),
        other => format!(" unknown to release 1: {other:?}"),
    }
}

fn list(names: impl Iterator<Item = impl Display>) -> String {
    Vec::from_iter(names.map(|name| name.to_string())).join(" ")
}

/// The count and an FNV-1a checksum of items that are too many to print.
pub(crate) fn summary(items: &[String]) -> String {
    let bytes = items.iter().flat_map(|item| item.bytes());
    let sum =
        bytes.fold(0x811c_9dc5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(16777619));
    format!("count={} checksum={sum:08x}", items.len())
}
