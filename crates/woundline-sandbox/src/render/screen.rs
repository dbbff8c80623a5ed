//! Where a frame goes: to a window, or to a texture that can be read back.

use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat, TextureUsages};
use woundline::Result;

use super::gpu::{Gpu, size_of_view, unavailable};

pub(super) struct Screen {
    /// Without sRGB, since both the scene and egui write colours that are encoded already.
    pub(super) format: TextureFormat,
    frame: Option<wgpu::SurfaceTexture>,
    surface: Option<wgpu::Surface<'static>>,
    /// What the surface is configured for.
    size: [u32; 2],
    texture: Option<wgpu::TextureView>,
    /// The surface is gone, and only a new one will do.
    pub(super) lost: bool,
}

impl Screen {
    pub(super) fn new(gpu: &Gpu, surface: Option<wgpu::Surface<'static>>) -> Result<Self> {
        let plain = [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm];
        let offered =
            surface.as_ref().map(|surface| surface.get_capabilities(&gpu.adapter).formats);
        let format = plain
            .into_iter()
            .find(|format| offered.as_ref().is_none_or(|offered| offered.contains(format)))
            .ok_or_else(|| unavailable("the display offers no format with 8 bits a colour"))?;
        Ok(Self { format, frame: None, surface, size: [0; 2], texture: None, lost: false })
    }

    /// Returns the texture to draw on, or `None` if the window cannot take a frame now.
    pub(super) fn canvas(&mut self, gpu: &Gpu, size: [u32; 2]) -> Option<wgpu::TextureView> {
        let Some(surface) = &self.surface else {
            self.texture.take_if(|texture| size_of_view(texture) != size);
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            return Some(
                self.texture.get_or_insert_with(|| gpu.texture(size, self.format, usage)).clone(),
            );
        };
        if std::mem::replace(&mut self.size, size) != size {
            let default = surface.get_default_config(&gpu.adapter, size[0], size[1])?;
            let present_mode = wgpu::PresentMode::AutoVsync;
            let config =
                wgpu::SurfaceConfiguration { format: self.format, present_mode, ..default };
            surface.configure(&gpu.device, &config);
        }
        match surface.get_current_texture() {
            Acquired::Success(frame) => self.frame = Some(frame),
            Acquired::Suboptimal(frame) => (self.frame, self.size) = (Some(frame), [0; 2]),
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated | Acquired::Validation => self.size = [0; 2],
            Acquired::Lost => self.lost = true,
        }
        Some(self.frame.as_ref()?.texture.create_view(&Default::default()))
    }

    pub(super) fn present(&mut self, gpu: &Gpu) {
        self.frame.take().into_iter().for_each(|frame| gpu.queue.present(frame));
    }

    /// Reads back the latest off-screen frame.
    pub(super) fn read(&self, gpu: &Gpu) -> Result<Vec<u8>> {
        let unreadable = || unavailable("the picture cannot be read back from the graphics device");
        let texture = self.texture.as_ref().ok_or_else(unreadable)?.texture();
        let row = texture.width() * 4;
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer(u64::from(padded * texture.height()), wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure shows below, as a range that is not mapped.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|_| unreadable())?;
        let bytes = buffer.get_mapped_range(..).map_err(|_| unreadable())?;
        Ok(Vec::from_iter(bytes.chunks(padded as usize).map(|line| &line[..row as usize])).concat())
    }
}
