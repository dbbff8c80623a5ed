//! The graphics device, and the errors that it reports.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use winit::window::Window;
use woundline::{Error, ErrorKind, Result};

pub(super) struct Gpu {
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) name: String,
    lost: Arc<AtomicBool>,
    faulted: Arc<AtomicBool>,
}

pub(super) fn unavailable(why: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Unavailable, why)
}

impl Gpu {
    pub(super) fn open(
        window: Option<&Arc<Window>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>)> {
        let missing = |cause: &dyn std::error::Error| {
            unavailable(format!(
                "there is no graphics adapter ({cause}). The sandbox needs a Vulkan, Metal or Direct3D 12 \
                 driver; on Linux, Mesa's `mesa-vulkan-drivers` works without a GPU. \
                 `woundline run SCENARIO` needs none"
            ))
        };
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = window.map(|window| instance.create_surface(Arc::clone(window)));
        let surface = surface.transpose().map_err(|error| missing(&error))?;
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))
            .map_err(|error| missing(&error))?;
        let needs = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&needs)).map_err(|error| missing(&error))?;

        let [lost, faulted] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let (on_loss, on_fault) = (Arc::clone(&lost), Arc::clone(&faulted));
        device.set_device_lost_callback(move |_, _| on_loss.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if !on_fault.swap(true, Ordering::Relaxed) {
                woundline_host::diagnostic::print(&unavailable(one_line(&error)).into());
            }
        }));
        let info = adapter.get_info();
        let name = format!("{} on {}", info.name, info.backend);
        Ok((Self { adapter, device, queue, name, lost, faulted }, surface))
    }

    /// A destroyed device reports its loss only once its queued work is done, so only `wait` gives
    /// a certain answer.
    pub(super) fn is_lost(&self, wait: bool) -> bool {
        let wait = if wait { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
        self.lost.load(Ordering::Relaxed)
            || self.device.poll(wait).is_err()
            || self.lost.load(Ordering::Relaxed)
    }

    /// Whether a call has failed since that was last [taken](Self::take_fault).
    pub(super) fn has_fault(&self) -> bool {
        self.faulted.load(Ordering::Relaxed)
    }

    pub(super) fn take_fault(&self) -> bool {
        self.faulted.swap(false, Ordering::Relaxed)
    }

    /// Runs `work`, and returns any error that it raised in place of counting it as a fault.
    pub(super) fn catch_errors<T>(&self, work: impl FnOnce() -> T) -> (T, Option<String>) {
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|filter| self.device.push_error_scope(filter));
        let made = work();
        let errors = scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop()));
        (made, errors.fold(None, Option::or).as_ref().map(one_line))
    }

    pub(super) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

fn one_line(error: &wgpu::Error) -> String {
    Vec::from_iter(error.to_string().split_whitespace()).join(" ")
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// Starts to draw on a texture, cleared or as it is.
pub(super) fn pass_on(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: bool,
) -> wgpu::RenderPass<'static> {
    let load =
        if clear { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) } else { wgpu::LoadOp::Load };
    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let pass =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    encoder.begin_render_pass(&pass).forget_lifetime()
}
