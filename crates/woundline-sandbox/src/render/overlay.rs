//! The panels that egui draws over the scene.

use std::{collections::BTreeMap, sync::Arc};

use egui::{
    ClippedPrimitive, ImageData, TextureId,
    epaint::{ImageDelta, textures::TexturesDelta},
};

use super::gpu::{Gpu, pass_on};

/// egui sends each texture once, and a new device needs it again, so a whole copy is kept here.
#[derive(Default)]
pub(crate) struct Overlay {
    primitives: Vec<ClippedPrimitive>,
    scale: f32,
    /// Each texture, with a version number that rises when it changes.
    textures: BTreeMap<TextureId, (ImageDelta, u64)>,
    editions: u64,
}

impl Overlay {
    pub(crate) fn set(
        &mut self,
        primitives: Vec<ClippedPrimitive>,
        mut changes: TexturesDelta,
        scale: f32,
    ) {
        (self.primitives, self.scale) = (primitives, scale);
        for (id, deltas) in changes.set.drain() {
            deltas.into_iter().for_each(|delta| self.patch(id, delta));
        }
        changes.free.drain().for_each(|id| _ = self.textures.remove(&id));
    }

    fn patch(&mut self, id: TextureId, delta: ImageDelta) {
        self.editions += 1;
        let (Some([x, y]), Some((whole, version))) = (delta.pos, self.textures.get_mut(&id)) else {
            self.textures.insert(id, (delta, self.editions));
            return;
        };
        let (ImageData::Color(whole), ImageData::Color(patch)) = (&mut whole.image, &delta.image);
        let (width, whole) = (whole.width(), Arc::make_mut(whole));
        for (row, pixels) in (y..).zip(patch.pixels().chunks(patch.width().max(1))) {
            whole.pixels_mut()[row * width + x..][..pixels.len()].copy_from_slice(pixels);
        }
        *version = self.editions;
    }
}

pub(super) struct Panels {
    renderer: egui_wgpu::Renderer,
    uploaded: BTreeMap<TextureId, u64>,
}

impl Panels {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            uploaded: BTreeMap::new(),
        }
    }

    pub(super) fn paint(
        &mut self,
        gpu: &Gpu,
        overlay: &Overlay,
        size: [u32; 2],
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::TextureView,
    ) {
        if overlay.primitives.is_empty() {
            return;
        }
        for (id, (image, version)) in &overlay.textures {
            if self.uploaded.insert(*id, *version) != Some(*version) {
                self.renderer.update_texture(&gpu.device, &gpu.queue, *id, image);
            }
        }
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: overlay.scale };
        self.renderer.update_buffers(
            &gpu.device,
            &gpu.queue,
            encoder,
            &overlay.primitives,
            &screen,
        );
        self.renderer.render(&mut pass_on(encoder, canvas, false), &overlay.primitives, &screen);
    }
}
