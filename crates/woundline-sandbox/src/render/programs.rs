//! The shaders and pipelines on a device.

use std::collections::BTreeMap;

use wgpu::{TextureFormat, VertexAttribute, vertex_attr_array};
use woundline::{Error, ErrorKind, ParticleInstance, Result, ShardInstance};

use super::{Shaders, gpu::Gpu};
use crate::scene::Shape;

/// Of the scene and its glow, which may be brighter than white.
pub(super) const BRIGHT: TextureFormat = TextureFormat::Rgba16Float;

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Nothing,
    Textures,
    Shapes,
    Shards,
    Particles,
}

/// A pipeline, which is known by its fragment function.
pub(super) struct Recipe {
    pub(super) name: &'static str,
    pub(super) shader: &'static str,
    vertex: &'static str,
    input: Input,
}

const fn recipe(
    name: &'static str,
    shader: &'static str,
    vertex: &'static str,
    input: Input,
) -> Recipe {
    Recipe { name, shader, vertex, input }
}

pub(super) const RECIPES: [Recipe; 11] = [
    recipe("backdrop", "backdrop", "whole_screen", Input::Nothing),
    recipe("terrain", "terrain", "whole_screen", Input::Nothing),
    recipe("shapes", "shapes", "place", Input::Shapes),
    recipe("body", "shards", "place_body", Input::Shards),
    recipe("glow", "shards", "place_glow", Input::Shards),
    recipe("lit", "particles", "place", Input::Particles),
    recipe("glowing", "particles", "place", Input::Particles),
    recipe("sparks", "particles", "place", Input::Particles),
    recipe("shrink", "light", "cover", Input::Textures),
    recipe("enlarge", "light", "cover", Input::Textures),
    recipe("compose", "light", "cover", Input::Textures),
];

const SHAPE: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32x2, 5 => Uint32];
const SHARD: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32, 4 => Float32, 5 => Float32, 6 => Uint32];
const PARTICLE: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32, 4 => Float32, 5 => Unorm8x4];

pub(super) struct Programs {
    /// Of what all shaders read, and of the textures that lighting reads.
    pub(super) groups: [wgpu::BindGroupLayout; 2],
    pub(super) modules: BTreeMap<&'static str, wgpu::ShaderModule>,
    pub(super) pipelines: BTreeMap<&'static str, wgpu::RenderPipeline>,
    output: TextureFormat,
}

fn layout(gpu: &Gpu, kinds: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let entries =
        Vec::from_iter((0..).zip(kinds).map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: *ty,
            count: None,
        }));
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

impl Programs {
    pub(super) fn new(gpu: &Gpu, shaders: &Shaders, output: TextureFormat) -> Result<Self> {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            // Stated, so that a shader which reads past it is refused as it is loaded.
            min_binding_size: wgpu::BufferSize::new(size_of::<crate::scene::Globals>() as u64),
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let groups = [
            layout(gpu, &[uniform, texture, texture, sampler, sampler]),
            layout(gpu, &[texture; 3]),
        ];
        let mut programs =
            Self { groups, modules: BTreeMap::new(), pipelines: BTreeMap::new(), output };
        for (name, _) in Shaders::BUILT_IN {
            programs.modules.insert(name, shaders.compile(gpu, name)?);
        }
        RECIPES.iter().try_for_each(|recipe| programs.link(gpu, recipe)).map(|()| programs)
    }

    /// Makes a pipeline anew from its module. After an error it is one that the device will refuse.
    pub(super) fn link(&mut self, gpu: &Gpu, recipe: &Recipe) -> Result<()> {
        let groups = self.groups.each_ref().map(Some);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..if recipe.input == Input::Textures { 2 } else { 1 }],
            ..Default::default()
        });
        let instances = match recipe.input {
            Input::Nothing | Input::Textures => None,
            Input::Shapes => Some((size_of::<Shape>(), SHAPE)),
            Input::Shards => Some((size_of::<ShardInstance>(), SHARD)),
            Input::Particles => Some((size_of::<ParticleInstance>(), PARTICLE)),
        };
        let buffers = Vec::from_iter(instances.map(|(stride, attributes)| {
            let step_mode = wgpu::VertexStepMode::Instance;
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        }));
        let target = wgpu::ColorTargetState {
            format: if recipe.name == "compose" { self.output } else { BRIGHT },
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        };
        let module = &self.modules[recipe.shader];
        let (pipeline, error) = gpu.catching(|| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(recipe.name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(recipe.vertex),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(recipe.name),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        });
        self.pipelines.insert(recipe.name, pipeline);
        error.map_or(Ok(()), |why| Err(Error::new(ErrorKind::Syntax, why)))
    }
}
