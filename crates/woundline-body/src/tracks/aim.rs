//! Turning an [`Aim`] into a line through a part.

use woundline_core::{
    Error, ErrorKind, Result,
    armour::Side,
    check,
    math::{self, Vec3},
    random::Random,
    solid::{Line, Shape},
};

use crate::{
    state::State,
    values::{Aim, Approach},
};

/// A line that is known to cross a part.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    /// The part that the blow meets first.
    pub(super) part: u32,
    /// In that part's frame.
    pub(super) line: Line,
    pub(super) target: Target,
}

/// What the blow was aimed at, which no chance may then make it miss.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Part,
    Organ(u32),
    /// An index into the part's structures.
    Structure(usize),
}

/// Whether an organ lies where its anatomy says, and not in some other part.
pub(super) fn is_in_place(state: &State, organ: u32, host: u32) -> bool {
    let (kind, own) = (state.kind(organ), state.parts[organ].kind);
    let first_kind = own - state.anatomies.of_kind(own).1;
    kind.solid.placed
        && kind.parent.is_some_and(|parent| first_kind + parent == state.parts[host].kind)
}

pub(crate) fn course(state: &State, part: u32, aim: &Aim, mut random: Random) -> Result<Course> {
    let solid = |part: u32| &state.kind(part).solid;
    let (part, target, shape) = match state.parts[part].parent.filter(|_| state.kind(part).organ) {
        _ if !aim.structure.is_empty() => find_structure(state, part, aim, &mut random)?,
        Some(host) if is_in_place(state, part, host) => {
            (host, Target::Organ(part), solid(part).shape)
        }
        Some(host) => (host, Target::Organ(part), solid(host).shape),
        None => (part, Target::Part, solid(part).shape),
    };
    let line = match aim.approach {
        Approach::Side(side) => drawn_line(&shape, side, &mut random),
        Approach::Line { point, direction } => {
            for each in point {
                check::within("the blow's point in metres", each, -1e4..=1e4)?;
            }
            for each in direction {
                check::within(
                    "the blow's direction",
                    each,
                    -check::MAX_COORDINATE..=check::MAX_COORDINATE,
                )?;
            }
            let zero =
                || Error::new(ErrorKind::OutOfRange, "the blow's direction must not be zero");
            let direction = math::snap3(direction.into()).try_normalize().ok_or_else(zero)?;
            Line { origin: math::snap3(point.into()), direction: math::snap3(direction) }
        }
    };
    let through = |shape: &Shape, line: Line| {
        if shape.chord(&line).is_some() { line } else { shape.pull_inside(line) }
    };
    let line = if target == Target::Part { line } else { through(&shape, line) };
    Ok(Course { part, line: through(&solid(part).shape, line), target })
}

/// Of several shapes with one name, it draws one by its length.
fn find_structure(
    state: &State,
    part: u32,
    aim: &Aim,
    random: &mut Random,
) -> Result<(u32, Target, Shape)> {
    let parts = state.subtree(state.root_of(state.parts[part].holder));
    let all = parts.flat_map(|part| {
        state
            .kind(part)
            .solid
            .structures
            .iter()
            .enumerate()
            .map(move |(index, each)| (part, index, each))
    });
    let named = all.clone().filter(|(_, _, each)| each.name == aim.structure);
    let length = |shape: &Shape| shape.extent().max_element();
    let mut draw =
        random.unit() * named.clone().map(|(_, _, each)| length(&each.shape)).sum::<f32>();
    let drawn = named.clone().find(|(_, _, each)| {
        draw -= length(&each.shape);
        draw < 0.0
    });
    let unknown =
        || Error::unknown("structure", &aim.structure, all.clone().map(|(_, _, each)| each.name));
    let (part, index, structure) = drawn.or(named.last()).ok_or_else(unknown)?;
    Ok((part, Target::Structure(index), structure.shape))
}

/// From one side, through the middle half of a shape's outline.
fn drawn_line(shape: &Shape, side: Side, random: &mut Random) -> Line {
    let direction = Vec3::from(side.inward());
    let up = if direction.y == 0.0 { Vec3::Y } else { Vec3::Z };
    let [up_share, side_share] = [(); 2].map(|()| random.between([-0.5, 0.5]));
    Line { origin: shape.point_within(up, up_share, up.cross(direction), side_share), direction }
}
