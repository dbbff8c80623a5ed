//! Finding what is broken on the device, and rebuilding it.

use std::collections::BTreeMap;

use woundline::{Error, Result, console::Record};

use super::{Kit, Renderer, Shaders, programs::RECIPES, shaders::module_of};

const FRAMES_TO_A_CHECK: u64 = 60;

/// Its kind and its name.
type Piece = (&'static str, &'static str);
const DEVICE: Piece = ("device", "main");

#[derive(Default)]
pub(super) struct Health {
    frames: u64,
    checks: u64,
    repairs: BTreeMap<Piece, u32>,
    /// A call has failed since the last check, and no piece was found to blame.
    unexplained: bool,
}

fn pieces() -> impl Iterator<Item = Piece> {
    let shaders = Shaders::BUILT_IN.into_iter().map(|(name, _)| ("shader", name));
    [DEVICE]
        .into_iter()
        .chain(shaders)
        .chain(RECIPES.iter().map(|recipe| ("pipeline", recipe.name)))
}

impl Kit {
    fn is_broken(&self, (kind, name): Piece) -> bool {
        match kind {
            "shader" => {
                let told = pollster::block_on(self.programs.modules[name].get_compilation_info());
                told.messages
                    .iter()
                    .any(|each| each.message_type == wgpu::CompilationMessageType::Error)
            }
            "pipeline" => self
                .gpu
                .catching(|| self.programs.pipelines[name].get_bind_group_layout(0))
                .1
                .is_some(),
            _ => self.screen.lost || self.gpu.is_lost(true),
        }
    }

    fn rebuild(&mut self, (kind, name): Piece, shaders: &Shaders) -> Result<()> {
        match RECIPES.iter().find(|recipe| kind == "pipeline" && recipe.name == name) {
            Some(recipe) => self.programs.link(&self.gpu, recipe),
            None => shaders
                .compile(&self.gpu, name)
                .map(|module| _ = self.programs.modules.insert(name, module)),
        }
    }
}

impl Renderer {
    /// Comes before each frame. It tests the device every time, and the rest when a check is due or
    /// a call has failed.
    pub(super) fn heal(&mut self) -> Result<&mut Kit> {
        self.health.frames += 1;
        let due = self.health.frames.is_multiple_of(FRAMES_TO_A_CHECK);
        let faulted = self.kit.as_ref().is_some_and(|kit| kit.gpu.take_fault());
        self.repair(due || faulted, |health, repaired| {
            health.unexplained |= faulted && !repaired;
            // Only when due, so that a fault which a new device does not cure costs little.
            due && std::mem::take(&mut health.unexplained)
        })
    }

    /// `wants_new_device` is told whether any lesser piece was repaired.
    fn repair(
        &mut self,
        thorough: bool,
        wants_new_device: impl FnOnce(&mut Health, bool) -> bool,
    ) -> Result<&mut Kit> {
        let (health, mut repaired) = (&mut self.health, false);
        health.checks += u64::from(thorough);
        self.kit.take_if(|kit| {
            kit.is_broken(DEVICE)
                || pieces().skip(1).filter(|_| thorough).any(|piece| {
                    kit.is_broken(piece) && {
                        *health.repairs.entry(piece).or_default() += 1;
                        repaired = true;
                        kit.rebuild(piece, &self.shaders).is_err()
                    }
                })
                || wants_new_device(health, repaired)
        });
        // The old surface has gone by now, as a window takes only one.
        let kit = match self.kit.take() {
            Some(kit) => kit,
            None => {
                let kit = Kit::new(self.window.as_ref(), &self.shaders)?;
                *health.repairs.entry(DEVICE).or_default() += 1;
                kit
            }
        };
        Ok(self.kit.insert(kit))
    }

    pub(crate) fn repairs(&self) -> u32 {
        self.health.repairs.values().sum()
    }

    /// Tests and repairs every piece now, for `shrapnel_status mat`.
    pub(crate) fn report(&mut self, seconds: f64) -> Vec<Record> {
        let before = self.health.repairs.clone();
        let failure = self.repair(true, |_, _| false).err();
        let (adapter, Health { checks, repairs, .. }) = (self.adapter_name(), &self.health);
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
        let each = pieces().map(|piece @ (kind, name)| {
            let count = repairs.get(&piece).copied().unwrap_or(0);
            let state = match &self.kit {
                Some(_) if before.get(&piece) == repairs.get(&piece) => "ok",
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

    /// Breaks a piece on purpose, to show the healing.
    pub(crate) fn sabotage(&mut self, kind: &str, name: &str) -> Result<()> {
        let of_kind = || pieces().filter(|piece| piece.0 == kind);
        of_kind()
            .next()
            .ok_or_else(|| Error::unknown("word", kind, ["device", "shader", "pipeline"]))?;
        let (_, name) = of_kind()
            .find(|piece| piece.1 == name || name.is_empty())
            .ok_or_else(|| Error::unknown(kind, name, of_kind().map(|piece| piece.1)))?;
        let Some(Kit { gpu, programs, .. }) = &mut self.kit else { return Ok(()) };
        let (garbage, _) = module_of(gpu, "broken");
        match RECIPES.iter().find(|recipe| kind == "pipeline" && recipe.name == name) {
            Some(recipe) => {
                let sound = programs.modules.insert(recipe.shader, garbage);
                _ = programs.link(gpu, recipe);
                programs.modules.extend(sound.map(|module| (recipe.shader, module)));
            }
            None if kind == "shader" => _ = programs.modules.insert(name, garbage),
            None => gpu.device.destroy(),
        }
        Ok(())
    }
}
