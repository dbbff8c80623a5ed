//! Finds broken resources on the device, and rebuilds them.

use std::collections::BTreeMap;

use woundline::{Error, Result, console::Record};

use super::{DeviceResources, Renderer, Shaders, pipelines::PIPELINES, shaders::module_of};

const FRAMES_PER_CHECK: u64 = 60;

/// The kind and the name of a device, shader or pipeline.
type Resource = (&'static str, &'static str);
const DEVICE: Resource = ("device", "main");

#[derive(Default)]
pub(super) struct RecoveryState {
    frames: u64,
    checks: u64,
    repairs: BTreeMap<Resource, u32>,
    /// A call has failed since the last check, and no broken resource was found to explain it.
    unexplained: bool,
}

fn all_resources() -> impl Iterator<Item = Resource> {
    let shaders = Shaders::BUILT_IN.into_iter().map(|(name, _)| ("shader", name));
    [DEVICE].into_iter().chain(shaders).chain(PIPELINES.iter().map(|def| ("pipeline", def.name)))
}

impl DeviceResources {
    fn is_broken(&self, (kind, name): Resource) -> bool {
        match kind {
            "shader" => {
                let told = pollster::block_on(self.pipelines.modules[name].get_compilation_info());
                told.messages
                    .iter()
                    .any(|each| each.message_type == wgpu::CompilationMessageType::Error)
            }
            "pipeline" => self
                .gpu
                .catch_errors(|| self.pipelines.pipelines[name].get_bind_group_layout(0))
                .1
                .is_some(),
            _ => self.screen.lost || self.gpu.is_lost(true),
        }
    }

    fn rebuild(&mut self, (kind, name): Resource, shaders: &Shaders) -> Result<()> {
        match PIPELINES.iter().find(|def| kind == "pipeline" && def.name == name) {
            Some(def) => self.pipelines.link(&self.gpu, def),
            None => shaders
                .compile(&self.gpu, name)
                .map(|module| _ = self.pipelines.modules.insert(name, module)),
        }
    }
}

impl Renderer {
    /// Runs before each frame. It tests the device every time, and the other resources when a check
    /// is due or a call has failed.
    pub(super) fn recover(&mut self) -> Result<&mut DeviceResources> {
        self.recovery.frames += 1;
        let due = self.recovery.frames.is_multiple_of(FRAMES_PER_CHECK);
        let faulted = self.resources.as_ref().is_some_and(|resources| resources.gpu.take_fault());
        self.repair(due || faulted, |recovery, repaired| {
            recovery.unexplained |= faulted && !repaired;
            // The device is replaced only at a due check, so that a fault which this does not cure
            // costs little.
            due && std::mem::take(&mut recovery.unexplained)
        })
    }

    /// `wants_new_device` is told whether any shader or pipeline was repaired.
    fn repair(
        &mut self,
        thorough: bool,
        wants_new_device: impl FnOnce(&mut RecoveryState, bool) -> bool,
    ) -> Result<&mut DeviceResources> {
        let (recovery, mut repaired) = (&mut self.recovery, false);
        recovery.checks += u64::from(thorough);
        self.resources.take_if(|resources| {
            resources.is_broken(DEVICE)
                || all_resources().skip(1).filter(|_| thorough).any(|resource| {
                    resources.is_broken(resource) && {
                        *recovery.repairs.entry(resource).or_default() += 1;
                        repaired = true;
                        resources.rebuild(resource, &self.shaders).is_err()
                    }
                })
                || wants_new_device(recovery, repaired)
        });
        // The old surface has been dropped by now, which matters because a window can have only
        // one.
        let resources = match self.resources.take() {
            Some(resources) => resources,
            None => {
                let resources = DeviceResources::new(self.window.as_ref(), &self.shaders)?;
                *recovery.repairs.entry(DEVICE).or_default() += 1;
                resources
            }
        };
        Ok(self.resources.insert(resources))
    }

    pub(crate) fn repairs(&self) -> u32 {
        self.recovery.repairs.values().sum()
    }

    /// Tests and repairs every resource now, for `shrapnel_status mat`.
    pub(crate) fn report(&mut self, seconds: f64) -> Vec<Record> {
        let before = self.recovery.repairs.clone();
        let failure = self.repair(true, |_, _| false).err();
        let (adapter, RecoveryState { checks, repairs, .. }) =
            (self.adapter_name(), &self.recovery);
        let cause = failure.map_or(String::new(), |failure| format!("; {failure}"));
        let lead = Record::new(seconds, "renderer")
            .with("adapter", adapter)
            .with("checks", *checks)
            .with("repairs", self.repairs())
            .with("draw_calls", self.cost.draw_calls)
            .saying(format!(
                "renderer: {adapter}; checks: {checks}, repairs: {}{cause}",
                self.repairs()
            ));
        let each = all_resources().map(|resource @ (kind, name)| {
            let count = repairs.get(&resource).copied().unwrap_or(0);
            let state = match &self.resources {
                Some(_) if before.get(&resource) == repairs.get(&resource) => "ok",
                Some(_) => "repaired",
                None => "broken",
            };
            Record::new(seconds, "renderer_piece")
                .with("kind", kind)
                .with("name", name)
                .with("state", state)
                .with("repairs", count)
                .saying(format!("    {kind:8} {name:9} {state}; repairs: {count}"))
        });
        [lead].into_iter().chain(each).collect()
    }

    /// Breaks a resource on purpose, to demonstrate the recovery.
    pub(crate) fn sabotage(&mut self, kind: &str, name: &str) -> Result<()> {
        let of_kind = || all_resources().filter(|resource| resource.0 == kind);
        of_kind()
            .next()
            .ok_or_else(|| Error::unknown("word", kind, ["device", "shader", "pipeline"]))?;
        let (_, name) = of_kind()
            .find(|resource| resource.1 == name || name.is_empty())
            .ok_or_else(|| Error::unknown(kind, name, of_kind().map(|resource| resource.1)))?;
        let Some(DeviceResources { gpu, pipelines, .. }) = &mut self.resources else {
            return Ok(());
        };
        let (garbage, _) = module_of(gpu, "broken");
        match PIPELINES.iter().find(|def| kind == "pipeline" && def.name == name) {
            Some(def) => {
                let sound = pipelines.modules.insert(def.shader, garbage);
                _ = pipelines.link(gpu, def);
                pipelines.modules.extend(sound.map(|module| (def.shader, module)));
            }
            None if kind == "shader" => _ = pipelines.modules.insert(name, garbage),
            None => gpu.device.destroy(),
        }
        Ok(())
    }
}
