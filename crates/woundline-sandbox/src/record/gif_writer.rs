//! Writes a small GIF: all frames share one palette, and each stores only the pixels that changed.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read, Seek, Write},
};

use color_quant::NeuQuant;

const MAX_FRAMES: u32 = 3000;
const UNCHANGED: u8 = 255;
/// A pixel keeps its colour until it is this far from the one that it was picked for.
const TOLERANCE: u32 = 12;
/// How long the last frame stays before the GIF loops, in hundredths of a second.
const LAST_FRAME_DELAY: u16 = 60;
const MAX_SAMPLES: usize = 1 << 20;
/// Ordered dithering stays put from frame to frame, and so costs little.
const DITHER: [[i16; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(super) struct GifWriter {
    size: [u32; 2],
    fps: f64,
    /// The frames wait here until the palette is known.
    spool: File,
    frames: u32,
    latest: Vec<u8>,
    /// One in `stride` of the pixels that changed.
    samples: Vec<[u8; 4]>,
    stride: usize,
}

fn distance(a: &[u8], b: &[u8]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum()
}

impl GifWriter {
    pub(super) fn new(size: [u32; 2], fps: f64) -> io::Result<Self> {
        Ok(Self {
            size,
            fps,
            spool: tempfile::tempfile()?,
            frames: 0,
            latest: Vec::new(),
            samples: Vec::new(),
            stride: 1,
        })
    }

    pub(super) fn add(&mut self, rgba: &[u8]) -> io::Result<()> {
        if self.frames == MAX_FRAMES {
            return Err(io::Error::other(format!(
                "a GIF has at most {MAX_FRAMES} frames; use --until, a higher --speed or a lower --fps"
            )));
        }
        self.frames += 1;
        let pixels = rgba.as_chunks::<4>().0.iter().enumerate().step_by(self.stride);
        // Every 16th frame is sampled whole, so that the still background gets its share of the
        // palette.
        let counts = |(index, pixel): &(usize, &[u8; 4])| {
            self.frames % 16 == 1 || distance(*pixel, &self.latest[index * 4..]) > TOLERANCE
        };
        self.samples.extend(pixels.filter(counts).map(|(_, pixel)| *pixel));
        while self.samples.len() > MAX_SAMPLES {
            (self.samples, self.stride) =
                (self.samples.iter().step_by(2).copied().collect(), self.stride * 2 + 1);
        }
        rgba.clone_into(&mut self.latest);
        self.spool.write_all(rgba)
    }

    pub(super) fn write(mut self, out: impl Write) -> io::Result<()> {
        let [width, height] = self.size.map(|side| side as usize);
        let quantiser = NeuQuant::new(2, UNCHANGED.into(), self.samples.as_flattened());
        let palette = [quantiser.color_map_rgb(), vec![0; 3]].concat();
        let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &palette)
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let (mut shown, mut indices) = (self.latest.clone(), vec![UNCHANGED; width * height]);
        let (mut on_screen, mut before) = (indices.clone(), shown.clone());
        self.spool.rewind()?;
        for number in 0..self.frames {
            std::mem::swap(&mut before, &mut self.latest);
            self.spool.read_exact(&mut self.latest)?;
            for (at, (pixel, old)) in self.latest.chunks(4).zip(shown.chunks_mut(4)).enumerate() {
                indices[at] = UNCHANGED;
                // A pixel that has stopped changing gets a tighter tolerance, or smoke would leave
                // a ghost.
                let tolerance =
                    if *pixel == before[at * 4..][..4] { TOLERANCE / 4 } else { TOLERANCE };
                if number == 0 || distance(pixel, old) > tolerance {
                    old.copy_from_slice(pixel);
                    let nudge = (DITHER[at / width % 4][at % width % 4] - 7) / 2;
                    let [red, green, blue] =
                        [0, 1, 2].map(|each| (i16::from(pixel[each]) + nudge).clamp(0, 255) as u8);
                    let index = quantiser.index_of(&[red, green, blue, 255]) as u8;
                    indices[at] = if std::mem::replace(&mut on_screen[at], index) == index {
                        UNCHANGED
                    } else {
                        index
                    };
                }
            }
            let [from, to] =
                [number, number + 1].map(|frame| (f64::from(frame) * 100.0 / self.fps).round());
            let frame = gif::Frame {
                delay: (to - from) as u16
                    + if number + 1 == self.frames { LAST_FRAME_DELAY } else { 0 },
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                width: width as u16,
                height: height as u16,
                buffer: Cow::Borrowed(&indices),
                ..Default::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
