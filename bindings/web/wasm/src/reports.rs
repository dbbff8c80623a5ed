//! The library's reports, as the objects of `src/types/`.

use js_sys::JSON;
use wasm_bindgen::JsValue;
use woundline::{
    Advice, Autopsy, Condition, Event, Forecast, Geometry, Geometry3d, MeshId, Signs, Solid, Track,
    TrackInfo, Treatment, Vitals, WoundInfo, console::Record,
};
use woundline_ballistics::AnyGeometry;
use woundline_core::describe::{DescribeEvent, DescribeStruct, Value};
use woundline_net::{BodyView, PartView, Traffic};
use woundline_xray::{Mark, XRay};

use crate::js::{ToJs, object, put, snake_case};

impl ToJs for Event {
    fn to_js(&self) -> JsValue {
        let event = object(&[("event", &self.kind.event_type().name), ("tick", &self.tick)]);
        self.kind.describe(|field, value| match value {
            Value::U64(bits) if field.name == "mesh" => {
                put(&event, "mesh", &MeshId::from_bits(bits))
            }
            Value::Part(part) => {
                put(&event, "body", &part.body);
                put(&event, field.name, &value);
            }
            _ => put(&event, field.name, &value),
        });
        event
    }
}

fn described(value: &impl DescribeStruct) -> JsValue {
    let fields = object(&[]);
    value.describe(|field, value| put(&fields, field.name, &value));
    fields
}

impl ToJs for Vitals {
    fn to_js(&self) -> JsValue {
        let vitals = described(self);
        put(&vitals, "conditions", &Vec::from_iter(self.conditions().map(Condition::name)));
        vitals
    }
}

impl ToJs for Signs {
    fn to_js(&self) -> JsValue {
        described(self)
    }
}

impl ToJs for Advice {
    fn to_js(&self) -> JsValue {
        let advice = object(&[("part", &self.part), ("urgency", &self.urgency)]);
        match self.treatment {
            Treatment::Transfusion(ml) => put(&advice, "ml", &ml),
            Treatment::Fluid(fluid, ml) => {
                put(&advice, "ml", &ml);
                put(&advice, "fluid", &fluid);
            }
            treatment => put(&advice, "treatment", &treatment.to_string()),
        }
        advice
    }
}

impl ToJs for Record {
    fn to_js(&self) -> JsValue {
        let record = JSON::parse(&self.to_json()).expect("a record is JSON");
        put(&record, "sentence", &self.to_string());
        record
    }
}

impl ToJs for AnyGeometry {
    fn to_js(&self) -> JsValue {
        let ball = |centre: &[f32], radius: &f32| {
            object(&[("kind", &"ball"), ("centre", &centre), ("radius", radius)])
        };
        let capsule = |from: &[f32], to: &[f32], radius: &f32| {
            object(&[("kind", &"capsule"), ("from", &from), ("to", &to), ("radius", radius)])
        };
        match self {
            Self::Flat(Geometry::Circle { centre, radius }) => ball(centre, radius),
            Self::Solid(Geometry3d::Sphere { centre, radius }) => ball(centre, radius),
            Self::Flat(Geometry::Capsule { from, to, radius }) => capsule(from, to, radius),
            Self::Solid(Geometry3d::Capsule { from, to, radius }) => capsule(from, to, radius),
            Self::Flat(Geometry::Box { centre, size, angle }) => {
                object(&[("kind", &"box"), ("centre", centre), ("size", size), ("angle", angle)])
            }
            Self::Solid(Geometry3d::Box { centre, size, rotation }) => object(&[
                ("kind", &"box"),
                ("centre", centre),
                ("size", size),
                ("rotation", rotation),
            ]),
            Self::Solid(Geometry3d::SweptEllipsoid { centre, half, radii, rotation }) => object(&[
                ("kind", &"swept_ellipsoid"),
                ("centre", centre),
                ("half", half),
                ("radii", radii),
                ("rotation", rotation),
            ]),
            _ => JsValue::UNDEFINED,
        }
    }
}

impl ToJs for Solid {
    fn to_js(&self) -> JsValue {
        object(&[
            ("name", &self.name),
            ("part", &self.part),
            ("kind", &snake_case(&self.kind)),
            ("from", &self.from),
            ("to", &self.to),
            ("radii", &self.radii),
            ("shell_m", &self.shell_m),
            ("slats_m", &self.slats_m),
        ])
    }
}

impl ToJs for WoundInfo {
    fn to_js(&self) -> JsValue {
        object(&[
            ("kind", &self.kind.name()),
            ("part", &self.part),
            ("stump_of", &self.stump_of),
            ("size", &self.size),
            ("bleeding_ml_per_min", &self.bleeding_ml_per_min),
            ("lost_ml", &self.lost_ml),
            ("source", &self.source),
            ("count", &self.count),
            ("opened_s", &self.opened_s),
            ("dressed", &self.dressed),
            ("tied", &self.tied),
            ("place", &self.place),
            ("exit", &self.exit),
            ("structure", &self.structure),
        ])
    }
}

impl ToJs for Track {
    fn to_js(&self) -> JsValue {
        object(&[
            ("path", &Vec::from_iter(self.path.iter())),
            ("entry", &self.entry),
            ("direction", &self.direction),
            ("length_m", &self.length_m),
            ("energy_j", &self.energy_j),
            ("exit", &self.exit),
            ("exit_energy_j", &self.exit_energy_j),
            ("exit_speed_mps", &self.exit_speed_mps),
            ("stopped_by", &self.stopped_by),
        ])
    }
}

impl ToJs for TrackInfo {
    fn to_js(&self) -> JsValue {
        let steps = self.steps.iter();
        let steps =
            steps.map(|step| object(&[("name", &step.name), ("kind", &snake_case(&step.kind))]));
        object(&[
            ("source", &self.source),
            ("at_s", &self.at_s),
            ("energy_j", &self.energy_j),
            ("steps", &Vec::from_iter(steps)),
            ("lines", &self.lines),
            ("end", &snake_case(&self.end)),
            ("stopped_by", &self.stopped_by),
            ("through", &Vec::from_iter(self.through.iter())),
            ("ricocheted", &self.through.ricocheted()),
            ("sentence", &woundline_xray::caption(self)),
        ])
    }
}

impl ToJs for PartView {
    fn to_js(&self) -> JsValue {
        let info = &self.info;
        let geometry =
            self.geometry.map(AnyGeometry::Flat).or(self.geometry_3d.map(AnyGeometry::Solid));
        let armour =
            self.armour.map(|it| object(&[("kind", &it.kind), ("durability", &it.durability)]));
        let layers = object(&[]);
        self.layers.iter().for_each(|(layer, damage)| put(&layers, layer.name(), damage));
        object(&[
            ("id", &info.part.id),
            ("name", &info.part.name),
            ("parent", &info.parent),
            ("organ", &info.organ),
            ("perfused", &info.perfused),
            ("starving", &info.starving),
            ("bleeding", &info.bleeding),
            ("reserve_s", &info.reserve_s),
            ("damage", &info.damage),
            ("destroyed_at", &info.destroyed_at),
            ("tourniquet", &info.tourniquet),
            ("layers", &layers),
            ("armour", &armour),
            ("weapon", &self.weapon),
            ("wounds", &self.wounds),
            ("geometry", &geometry),
        ])
    }
}

impl ToJs for BodyView {
    fn to_js(&self) -> JsValue {
        let position = self.position_3d.map(Vec::from).or(self.position.map(Vec::from));
        object(&[
            ("id", &self.id),
            ("vitals", &self.vitals),
            ("position", &position),
            ("facing", &self.facing),
            ("posture", &self.posture.map(|posture| posture.name())),
            ("parts", &self.parts),
            ("tracks", &self.tracks),
            ("signs", &self.signs),
            ("is_outward_only", &self.is_outward_only),
        ])
    }
}

impl ToJs for Forecast {
    fn to_js(&self) -> JsValue {
        object(&[
            ("collapse_s", &self.collapse_s),
            ("death_s", &self.death_s),
            ("cause", &self.cause.map(|cause| cause.name())),
            ("tolerance_s", &self.tolerance_s),
        ])
    }
}

impl ToJs for Autopsy {
    fn to_js(&self) -> JsValue {
        let failures = self
            .failures
            .iter()
            .map(|(faculty, t)| object(&[("faculty", &faculty.name()), ("t", t)]));
        let attackers = self.attackers.iter().map(|it| {
            object(&[
                ("instigator", &it.instigator),
                ("share", &it.share),
                ("lost_ml", &it.lost_ml),
            ])
        });
        let findings = self.findings.iter();
        let findings = findings.map(|it| {
            object(&[("wound", &it.wound), ("share", &it.share), ("present", &it.present)])
        });
        object(&[
            ("cause", &self.death.map(|(cause, _)| cause.name())),
            ("died_s", &self.death.map(|(_, seconds)| seconds)),
            ("source", &self.source),
            ("failures", &Vec::from_iter(failures)),
            ("attackers", &Vec::from_iter(attackers)),
            ("findings", &Vec::from_iter(findings)),
            ("other_lost_ml", &self.other_lost_ml),
            ("conditions", &Vec::from_iter(self.conditions.iter().map(|each| each.name()))),
            ("tracks", &self.tracks),
        ])
    }
}

impl ToJs for Traffic {
    fn to_js(&self) -> JsValue {
        object(&[("kind", &self.kind), ("messages", &self.messages), ("bytes", &self.bytes)])
    }
}

impl ToJs for XRay<'_> {
    fn to_js(&self) -> JsValue {
        object(&[
            ("size", &self.size()),
            ("background", &woundline_xray::FILM),
            ("text_size", &woundline_xray::TEXT_SIZE),
            ("marks", &self.marks(None, None)),
        ])
    }
}

impl ToJs for Mark {
    fn to_js(&self) -> JsValue {
        match self {
            Self::Shape { corners, fill, rim, rim_width } => object(&[
                ("kind", &"shape"),
                ("points", corners),
                ("fill", fill),
                ("colour", rim),
                ("width", rim_width),
            ]),
            Self::Line { points, colour, width } => object(&[
                ("kind", &"line"),
                ("points", points),
                ("colour", colour),
                ("width", width),
            ]),
            Self::Text { centre, text, colour } => {
                object(&[("kind", &"text"), ("centre", centre), ("text", text), ("colour", colour)])
            }
        }
    }
}
