//! The source of the shaders: built in, or as the user has saved it.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use woundline::{Error, ErrorKind, Result};
use woundline_core::encoding;
use woundline_host::{diagnostic::Failure, files::AtomicFile};

use super::gpu::Gpu;

const COMMON: &str = "common";

#[derive(Clone, PartialEq)]
pub(crate) struct Shaders(BTreeMap<&'static str, Cow<'static, str>>);

impl Shaders {
    /// `common` is first, so that an error in it is reported there and not in a shader that
    /// includes it.
    pub(crate) const BUILT_IN: [(&'static str, &'static str); 7] = [
        (COMMON, include_str!("../../shaders/common.wgsl")),
        ("backdrop", include_str!("../../shaders/backdrop.wgsl")),
        ("terrain", include_str!("../../shaders/terrain.wgsl")),
        ("shapes", include_str!("../../shaders/shapes.wgsl")),
        ("shards", include_str!("../../shaders/shards.wgsl")),
        ("particles", include_str!("../../shaders/particles.wgsl")),
        ("light", include_str!("../../shaders/light.wgsl")),
    ];

    /// The path of each shader's file in a folder.
    pub(crate) fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
        Self::BUILT_IN.into_iter().map(|(name, _)| folder.join(name).with_extension("wgsl"))
    }

    /// Writes the built-in shaders that a folder lacks.
    pub(crate) fn write_missing(folder: &Path) -> std::result::Result<(), Failure> {
        fs::create_dir_all(folder).map_err(|error| Failure::unwritable(folder, &error))?;
        for (path, (_, source)) in
            Self::paths_in(folder).zip(Self::BUILT_IN).filter(|(path, _)| !path.exists())
        {
            AtomicFile::store(&path, source.as_bytes())
                .map_err(|error| Failure::unwritable(&path, &error))?;
        }
        Ok(())
    }

    pub(super) fn built_in() -> Self {
        Self(Self::BUILT_IN.into_iter().map(|(name, source)| (name, source.into())).collect())
    }

    pub(super) fn with(mut self, name: &str, file: &[u8]) -> Result<Self> {
        let unknown = Error::unknown("shader", name, self.0.keys());
        *self.0.get_mut(name).ok_or(unknown)? = encoding::decode(file)?.into();
        Ok(self)
    }

    pub(super) fn compile(&self, gpu: &Gpu, name: &str) -> Result<wgpu::ShaderModule> {
        // WGSL takes declarations in any order, so the shared ones go last and lines keep their numbers.
        let own = &self.0[name];
        let whole = format!("{own}\n{}", if name == COMMON { "" } else { &self.0[COMMON] });
        let (module, error) = module_of(gpu, &whole);
        let Some(error) = error else { return Ok(module) };
        let messages = pollster::block_on(module.get_compilation_info()).messages;
        let Some(first) = messages.first() else {
            return Err(Error::new(ErrorKind::Syntax, error));
        };
        // The first line of the compiler's report has the cause, and those that start with `=` add to it.
        let mut lines = first.message.lines().map(str::trim).filter(|line| !line.is_empty());
        let lead = lines
            .next()
            .and_then(|line| line.split_once("error: "))
            .map_or("invalid", |(_, cause)| cause);
        let causes = [lead].into_iter().chain(lines.filter_map(|line| line.strip_prefix("= ")));
        let error = Error::new(ErrorKind::Syntax, Vec::from_iter(causes).join(": "));
        let span =
            first.location.map_or(0..0, |at| at.offset as usize..(at.offset + at.length) as usize);
        let span = span.start.min(own.trim_end().len())..span.end.min(own.len());
        Err(error.within(own, span).in_file(&format!("{name}.wgsl")))
    }
}

/// With an error, the module is one that the device will refuse to use.
pub(super) fn module_of(gpu: &Gpu, source: &str) -> (wgpu::ShaderModule, Option<String>) {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.catch_errors(|| {
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    })
}
