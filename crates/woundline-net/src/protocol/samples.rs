//! Packets of rounded poses. Each pose is coded against one that the client is known to have, so a
//! packet can be read whichever others were lost.

use std::sync::Arc;

use woundline_core::{Result, codec::ensure};

use super::bits::{BitReader, BitWriter, unsigned_bits, zigzag};

/// A pose is coded against one that is at most this many packets older.
pub(crate) const MAX_AGE: u64 = 192;
/// The order of the code for each coordinate of a root. Bodies mostly move on the level.
const ROOT_ORDERS: [u32; 3] = [4, 0, 4];
/// The orders from which each pose picks one for its joints.
const JOINT_ORDERS: [u32; 4] = [0, 1, 2, 4];

/// A pose in whole steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sample {
    pub(crate) kind: SampleKind,
    pub(crate) root: [i64; 3],
    pub(crate) facing: i64,
    pub(crate) joints: Arc<[i32]>,
}

/// What seldom differs from one sample to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SampleKind {
    /// Names the exact pose that gives the parts and their sizes.
    pub(crate) figure: u64,
    /// One more than its place among the postures, or 0 for a loose part.
    pub(crate) posture: u64,
    pub(crate) is_3d: bool,
    /// Whether it differs from the sample before, so that another is to be expected.
    pub(crate) is_moving: bool,
    /// If it has jumped to another place or stance since the sample before, one more than the ticks
    /// since. The way there then took that one tick, as it does in the server's history.
    pub(crate) jump: u64,
}

impl Sample {
    fn dimensions(&self) -> usize {
        2 + usize::from(self.kind.is_3d)
    }

    /// Codes it against one that the client has, or else against zeros.
    pub(crate) fn code(&self, base: Option<&Self>) -> BitWriter {
        let mut out = BitWriter::default();
        self.write(base.unwrap_or(&Self::default()), &mut out);
        out
    }

    fn write(&self, base: &Self, out: &mut BitWriter) {
        out.flag(self.kind != base.kind);
        if self.kind != base.kind {
            out.signed(self.kind.figure.wrapping_sub(base.kind.figure) as i64, 0);
            out.unsigned(self.kind.posture, 1);
            out.flag(self.kind.is_3d);
            out.flag(self.kind.is_moving);
            out.unsigned(self.kind.jump, 0);
        }
        for (axis, order) in ROOT_ORDERS.into_iter().enumerate().take(self.dimensions()) {
            out.signed(self.root[axis].wrapping_sub(base.root[axis]), order);
        }
        out.signed(self.facing.wrapping_sub(base.facing), 0);
        let are_same = Arc::ptr_eq(&self.joints, &base.joints) || self.joints == base.joints;
        out.flag(!are_same);
        if !are_same {
            let before = base.joints.iter().chain(std::iter::repeat(&0));
            let changes = self.joints.iter().zip(before);
            let changes = changes.map(|(now, before)| zigzag(now.wrapping_sub(*before).into()));
            let cost = |order: u32| changes.clone().map(|it| unsigned_bits(it, order)).sum::<u32>();
            let best = (0..4).min_by_key(|index| cost(JOINT_ORDERS[*index])).unwrap_or(0);
            out.signed(self.joints.len() as i64 - base.joints.len() as i64, 0);
            out.bits(best as u64, 2);
            changes.for_each(|change| out.unsigned(change, JOINT_ORDERS[best]));
        }
    }

    fn read(base: &Self, input: &mut BitReader<'_>) -> Result<Self> {
        let mut sample = base.clone();
        if input.flag()? {
            sample.kind = SampleKind {
                figure: base.kind.figure.wrapping_add_signed(input.signed(0)?),
                posture: input.unsigned(1)?,
                is_3d: input.flag()?,
                is_moving: input.flag()?,
                jump: input.unsigned(0)?,
            };
        }
        for (axis, order) in ROOT_ORDERS.into_iter().enumerate().take(sample.dimensions()) {
            sample.root[axis] = base.root[axis].wrapping_add(input.signed(order)?);
        }
        sample.facing = base.facing.wrapping_add(input.signed(0)?);
        if input.flag()? {
            let count = base.joints.len().wrapping_add_signed(input.signed(0)? as isize);
            let order = JOINT_ORDERS[input.bits(2)? as usize];
            // Each takes a bit at least, so a false count ends with the packet.
            let before = base.joints.iter().chain(std::iter::repeat(&0)).take(count);
            let mut joints = Vec::new();
            for before in before {
                joints.push(before.wrapping_add(input.signed(order)? as i32));
            }
            sample.joints = joints.into();
        }
        Ok(sample)
    }
}

/// When the poses of a packet were taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) tick: u64,
    /// Counts the server's looks at the world. It orders the poses of one tick.
    pub(crate) serial: u64,
}

/// One packet, as it is written.
pub(crate) struct PacketWriter {
    out: BitWriter,
    /// The entity and the age of the entry before.
    previous: (u32, u64),
}

impl PacketWriter {
    /// More than an entry takes beside its code, with the end of the packet.
    pub(crate) const ENTRY_BYTES: usize = 12;

    pub(crate) fn new(number: u64, Stamp { tick, serial }: Stamp) -> Self {
        let mut out = BitWriter::with_capacity(256);
        [number, tick, serial].into_iter().for_each(|each| out.unsigned(each, 12));
        Self { out, previous: (0, 1) }
    }

    /// Adds an entity's pose, coded against the one so many packets before, or with 0 against none.
    #[inline]
    pub(crate) fn add(&mut self, entity: u32, age: u64, code: &BitWriter) {
        self.out.flag(true);
        self.out.signed(i64::from(entity) - i64::from(self.previous.0) - 2, 0);
        self.out.signed(age as i64 - self.previous.1 as i64, 0);
        self.out.append(code);
        self.previous = (entity, age);
    }

    pub(crate) fn len(&self) -> usize {
        self.out.len()
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.out.flag(false);
        self.out.finish()
    }
}

/// One packet, as it is read.
pub(crate) struct Packet {
    pub(crate) number: u64,
    pub(crate) stamp: Stamp,
    /// In order of entity.
    pub(crate) samples: Vec<(u32, Sample)>,
}

impl Packet {
    /// `earlier` gives a packet by its number. It is `None` if one that it needs is not there.
    pub(crate) fn read<'a>(
        bytes: &[u8],
        earlier: impl Fn(u64) -> Option<&'a Self>,
    ) -> Result<Option<Self>> {
        let mut input = BitReader::new(bytes);
        let (number, tick, serial) =
            (input.unsigned(12)?, input.unsigned(12)?, input.unsigned(12)?);
        let (mut samples, mut entity, mut age) = (Vec::new(), 0_u32, 1_u64);
        let none = Sample::default();
        while input.flag()? {
            entity = entity.wrapping_add(input.signed(0)? as u32).wrapping_add(2);
            age = age.wrapping_add_signed(input.signed(0)?);
            ensure(age <= MAX_AGE.min(number), "a pose follows from one that is too old")?;
            let base = if age == 0 {
                Some(&none)
            } else {
                earlier(number - age).and_then(|it| it.find(entity))
            };
            let Some(base) = base else { return Ok(None) };
            samples.push((entity, Sample::read(base, &mut input)?));
        }
        samples.sort_by_key(|(entity, _)| *entity);
        Ok(Some(Self { number, stamp: Stamp { tick, serial }, samples }))
    }

    fn find(&self, entity: u32) -> Option<&Sample> {
        let index = self.samples.binary_search_by_key(&entity, |(each, _)| *each).ok()?;
        Some(&self.samples[index].1)
    }
}
