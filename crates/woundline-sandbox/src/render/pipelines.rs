//! The shaders and pipelines on a device.

use std::collections::BTreeMap;

use wgpu::{TextureFormat, VertexAttribute, vertex_attr_array};
use woundline::{Error, ErrorKind, ParticleInstance, Result, ShardInstance};

use super::{Shaders, gpu::Gpu};
use crate::scene::Shape;

/// The format of the scene and its glow, which may be brighter than white.
pub(super) const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Nothing,
    Textures,
    Shapes,
    Shards,
    Particles,
}

/// Describes a pipeline, which is named after its fragment function.
pub(super) struct PipelineDef {
    pub(super) name: &'static str,
    pub(super) shader: &'static str,
    vertex: &'static str,
    input: Input,
}

const fn def(
    name: &'static str,
    shader: &'static str,
    vertex: &'static str,
    input: Input,
) -> PipelineDef {
    PipelineDef { name, shader, vertex, input }
}

pub(super) const PIPELINES: [PipelineDef; 11] = [
    def("backdrop", "backdrop", "whole_screen", Input::Nothing),
    def("terrain", "terrain", "whole_screen", Input::Nothing),
    def("shapes", "shapes", "place", Input::Shapes),
    def("body", "shards", "place_body", Input::Shards),
    def("glow", "shards", "place_glow", Input::Shards),
    def("lit", "particles", "place", Input::Particles),
    def("glowing", "particles", "place", Input::Particles),
    def("sparks", "particles", "place", Input::Particles),
    def("shrink", "light", "cover", Input::Textures),
    def("enlarge", "light", "cover", Input::Textures),
    def("compose", "light", "cover", Input::Textures),
];

const SHAPE: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32x2, 5 => Uint32];
const SHARD: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32, 4 => Float32, 5 => Float32, 6 => Uint32];
const PARTICLE: &[VertexAttribute] = &vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Float32, 4 => Float32, 5 => Unorm8x4];

pub(super) struct Pipelines {
    /// The layouts of what all shaders read, and of the textures that lighting reads.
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

impl Pipelines {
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
        let mut pipelines =
            Self { groups, modules: BTreeMap::new(), pipelines: BTreeMap::new(), output };
        for (name, _) in Shaders::BUILT_IN {
            pipelines.modules.insert(name, shaders.compile(gpu, name)?);
        }
        PIPELINES.iter().try_for_each(|def| pipelines.link(gpu, def)).map(|()| pipelines)
    }

    /// Builds a pipeline from its module. After an error, the stored pipeline is invalid.
    pub(super) fn link(&mut self, gpu: &Gpu, def: &PipelineDef) -> Result<()> {
        let groups = self.groups.each_ref().map(Some);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..if def.input == Input::Textures { 2 } else { 1 }],
            ..Default::default()
        });
        let instances = match def.input {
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
            format: if def.name == "compose" { self.output } else { HDR_FORMAT },
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        };
        let module = &self.modules[def.shader];
        let (pipeline, error) = gpu.catch_errors(|| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(def.name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(def.vertex),
                    compilation_options: Default::default(),
                    buffers: &buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(def.name),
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
        self.pipelines.insert(def.name, pipeline);
        error.map_or(Ok(()), |why| Err(Error::new(ErrorKind::Syntax, why)))
    }
}
