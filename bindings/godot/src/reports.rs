//! The library's events and reports, as dictionaries with the fields that JSON has.

use godot::prelude::*;
use woundline::{Advice, Bodies, Condition, Event, Track, Treatment, Vitals};
use woundline_core::{
    describe::{DescribeEvent, DescribeStruct, Value},
    point::Point,
};

use crate::{frame::Coordinates, simulation::Simulation};

fn put(into: &mut VarDictionary, key: &str, value: impl ToGodot) {
    into.set(key, &value.to_variant());
}

fn words<'a>(all: impl Iterator<Item = &'a str>) -> PackedStringArray {
    all.map(GString::from).collect()
}

fn point(simulation: &Simulation, field: &str, point: Point) -> Variant {
    let vector = match field {
        "point" | "end" => simulation.frame.point_back(point),
        "normal" | "direction" => simulation.frame.vector_back(point).normalized_or_zero(),
        _ => simulation.frame.vector_back(point),
    };
    if point.z().is_some() { vector.to_variant() } else { Vector2::narrowed(vector).to_variant() }
}

fn put_value(into: &mut VarDictionary, simulation: &Simulation, field: &str, value: Value<'_>) {
    match value {
        Value::None => put(into, field, Variant::nil()),
        Value::Flag(flag) => put(into, field, flag),
        Value::U32(number) => put(into, field, number),
        Value::U64(bits) => put(into, field, bits as i64),
        Value::F32(number) => put(into, field, number),
        Value::F64(number) => put(into, field, number),
        Value::Name(name) => put(into, field, name.as_str()),
        Value::Text(text) | Value::Word(text) => put(into, field, text),
        Value::Names(names) => put(into, field, words(names.split_whitespace())),
        Value::Point(it) => put(into, field, point(simulation, field, it)),
        Value::Tiles(all) => put(into, field, PackedInt64Array::from(all.map(i64::from))),
        Value::Voxels(all) => put(into, field, PackedInt64Array::from(all.map(i64::from))),
        Value::Shape(shape) => put(into, field, shape.0 as i64),
        Value::Body(body) => {
            put(into, field, simulation.node(body.tag));
            put(into, "body_name", body.name.as_str());
        }
        Value::Part(part) => {
            put_value(into, simulation, "body", Value::Body(part.body));
            put(into, field, part.name.as_str());
        }
        Value::Source(source) => {
            put(into, "attacker", simulation.node(source.instigator));
            put(into, "weapon", source.weapon.as_str());
        }
    }
}

pub(crate) fn event(simulation: &Simulation, event: &Event) -> VarDictionary {
    let mut fields = VarDictionary::new();
    put(&mut fields, "event", event.kind.event_type().name);
    put(&mut fields, "tick", event.tick as i64);
    event.kind.describe(|field, value| match (field.name, value) {
        ("source", Value::None) => {
            put(&mut fields, "attacker", Variant::nil());
            put(&mut fields, "weapon", "");
        }
        ("material", Value::U32(id)) => {
            let all = simulation.shown().and_then(|world| world.materials().ok());
            let name = all.and_then(|all| all.get(id as usize)).map(|it| it.name);
            put(&mut fields, "material", name.unwrap_or_default().as_str());
        }
        _ => put_value(&mut fields, simulation, field.name, value),
    });
    fields
}

pub(crate) fn described(simulation: &Simulation, report: &impl DescribeStruct) -> VarDictionary {
    let mut fields = VarDictionary::new();
    report.describe(|field, value| put_value(&mut fields, simulation, field.name, value));
    fields
}

pub(crate) fn vitals(simulation: &Simulation, vitals: &Vitals) -> VarDictionary {
    let mut fields = described(simulation, vitals);
    put(&mut fields, "conditions", words(vitals.conditions().map(Condition::name)));
    fields
}

pub(crate) fn track(track: &Track) -> VarDictionary {
    let mut fields = VarDictionary::new();
    put(&mut fields, "path", words(track.path.iter()));
    put(&mut fields, "length_m", track.length_m);
    put(&mut fields, "energy_j", track.energy_j);
    put(&mut fields, "exit", track.exit);
    put(&mut fields, "stopped_by", track.stopped_by.unwrap_or_default().as_str());
    fields
}

pub(crate) fn advice(bodies: &Bodies, advice: &Advice) -> VarDictionary {
    let mut fields = VarDictionary::new();
    let (treatment, ml) = match advice.treatment {
        Treatment::Transfusion(ml) => ("blood".to_owned(), ml),
        Treatment::Fluid(fluid, ml) => (fluid.to_string(), ml),
        other => (other.to_string(), 0.0),
    };
    let part = bodies.part_ref(advice.part).map(|part| part.name).unwrap_or_default();
    put(&mut fields, "treatment", treatment.as_str());
    put(&mut fields, "part", part.as_str());
    put(&mut fields, "ml", ml);
    put(&mut fields, "urgency", advice.urgency);
    fields
}
