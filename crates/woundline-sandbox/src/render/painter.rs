//! The passes of a frame. Each kind of thing is one instanced draw, however many there are.

use bytemuck::cast_slice;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages, TextureView};
use woundline_core::random::Random;

use super::{
    gpu::{Gpu, pass_on, size_of_view},
    pipelines::{HDR_FORMAT, Pipelines},
};
use crate::scene::{Globals, Picture};

const BLUR_LEVELS: u32 = 5;
const RANDOM_SIDE: u32 = 256;

pub(super) struct Painter {
    globals: wgpu::Buffer,
    /// Every list of instances, one after another.
    instances: wgpu::Buffer,
    random: TextureView,
    samplers: [wgpu::Sampler; 2],
    /// The texture of the tiles, and the version that it holds.
    tiles: Option<(TextureView, u64)>,
    /// The scene, its glow, and ever smaller blurs of that.
    targets: Vec<TextureView>,
}

fn texture_of(gpu: &Gpu, size: [u32; 2], texels: &[u8]) -> TextureView {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let view = gpu.texture(size, TextureFormat::Rgba8Unorm, usage);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size[0] * 4), ..Default::default() };
    gpu.queue.write_texture(view.texture().as_image_copy(), texels, layout, view.texture().size());
    view
}

fn group_of<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries = Vec::from_iter(
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
    );
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

/// A list's place in the buffer of instances.
#[derive(Clone, Copy)]
struct Batch {
    start: u64,
    count: u32,
}

const ONCE: Batch = Batch { start: 0, count: 1 };

impl Painter {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let mut random = Random::new(0, 0, 0);
        let texels = Vec::from_iter(
            (0..RANDOM_SIDE * RANDOM_SIDE).flat_map(|_| random.bits().to_le_bytes()),
        );
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        });
        Self {
            globals: gpu.buffer(size_of::<Globals>() as u64, BufferUsages::UNIFORM),
            instances: gpu.buffer(1 << 16, BufferUsages::VERTEX),
            random: texture_of(gpu, [RANDOM_SIDE; 2], &texels),
            samplers,
            tiles: None,
            targets: Vec::new(),
        }
    }

    /// Returns the number of draw calls.
    pub(super) fn paint(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        picture: &Picture,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &TextureView,
    ) -> u32 {
        let [figures, marks, beams, shards, lit, glowing, sparks] = self.upload(gpu, picture);
        let shared = self.shared_group(gpu, pipelines, picture);
        self.fit_targets(gpu, picture.size);
        let mut calls = 0;
        let mut run = |target: &TextureView,
                       clear: bool,
                       reads: Option<[&TextureView; 3]>,
                       draws: &[(&str, Batch)]| {
            let mut pass = pass_on(encoder, target, clear);
            pass.set_bind_group(0, &shared, &[]);
            if let Some(views) = reads {
                let resources = views.map(BindingResource::TextureView);
                pass.set_bind_group(1, &group_of(gpu, &pipelines.groups[1], resources), &[]);
            }
            for (pipeline, batch) in draws.iter().filter(|(_, batch)| batch.count > 0) {
                pass.set_pipeline(&pipelines.pipelines[pipeline]);
                pass.set_vertex_buffer(0, self.instances.slice(batch.start..));
                pass.draw(0..4, 0..batch.count);
                calls += 1;
            }
        };

        let [scene, glow, blur, ..] = &self.targets[..] else { unreachable!("there are blurs") };
        // Particles pass through tiles, so the terrain comes after them.
        let solid = [
            ("backdrop", ONCE),
            ("shapes", figures),
            ("body", shards),
            ("lit", lit),
            ("terrain", ONCE),
            ("shapes", marks),
        ];
        run(scene, true, None, &solid);
        run(
            glow,
            true,
            None,
            &[("glowing", glowing), ("sparks", sparks), ("glow", shards), ("shapes", beams)],
        );
        for [large, small] in self.targets[1..].array_windows() {
            run(small, true, Some([large; 3]), &[("shrink", ONCE)]);
        }
        for [large, small] in self.targets[2..].array_windows().rev() {
            run(large, false, Some([small; 3]), &[("enlarge", ONCE)]);
        }
        run(canvas, true, Some([scene, glow, blur]), &[("compose", ONCE)]);
        calls
    }

    fn upload(&mut self, gpu: &Gpu, picture: &Picture) -> [Batch; 7] {
        fn list<T: bytemuck::Pod>(instances: &[T]) -> (&[u8], usize) {
            (cast_slice(instances), size_of::<T>())
        }
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&picture.globals));
        let [lit, glowing, sparks] = picture.particles.each_ref().map(|pool| list(pool));
        let lists = [
            list(&picture.figures),
            list(&picture.marks),
            list(&picture.beams),
            list(&picture.shards),
            lit,
            glowing,
            sparks,
        ];
        let wanted: usize = lists.iter().map(|(bytes, _)| bytes.len()).sum();
        let size = (wanted as u64).next_power_of_two().min(gpu.device.limits().max_buffer_size);
        if self.instances.size() < size {
            self.instances = gpu.buffer(size, BufferUsages::VERTEX);
        }
        let mut end = 0;
        lists.map(|(bytes, stride)| {
            // The instances outgrow the largest buffer only when both pools are near their limits.
            let (start, count) =
                (end, bytes.len().min((self.instances.size() - end) as usize) / stride);
            gpu.queue.write_buffer(&self.instances, start, &bytes[..count * stride]);
            end += (count * stride) as u64;
            Batch { start, count: count as u32 }
        })
    }

    fn shared_group(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        picture: &Picture,
    ) -> wgpu::BindGroup {
        let ground = &picture.tiles;
        self.tiles.take_if(|(_, version)| *version != ground.version);
        let (tiles, _) = self.tiles.get_or_insert_with(|| {
            (texture_of(gpu, ground.size, cast_slice(&ground.texels)), ground.version)
        });
        let [clamped, repeated] = self.samplers.each_ref().map(BindingResource::Sampler);
        let [tiles, random] = [&*tiles, &self.random].map(BindingResource::TextureView);
        group_of(
            gpu,
            &pipelines.groups[0],
            [self.globals.as_entire_binding(), tiles, random, clamped, repeated],
        )
    }

    fn fit_targets(&mut self, gpu: &Gpu, size: [u32; 2]) {
        if self.targets.first().is_none_or(|scene| size_of_view(scene) != size) {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let target = |level: u32| {
                gpu.texture(size.map(|side| side.div_ceil(1 << level)), HDR_FORMAT, usage)
            };
            self.targets = [0].into_iter().chain(0..=BLUR_LEVELS).map(target).collect();
        }
    }
}
