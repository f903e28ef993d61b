//! The value of `--arch`, and what it means for a module.

use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use gpupasses::tooling::{Gpu, Target, WaveSize, incompatible_functions};
use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::{Module, OwnedContext, OwnedModule};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::{CodeKind, OwnedMachine};

use crate::retarget::is_supported_cpu;

/// The PTX version that has every instruction the passes emit, and every GPU up to `sm_90a`.
/// Later GPUs need a later version, which LLVM picks by itself.
const MINIMUM_PTX: u32 = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arch {
    pub gpu: Gpu,
    pub cpu: String,
    /// From an AMD target ID: `gfx90a:xnack+` has `+xnack`.
    pub features: Vec<String>,
}

impl FromStr for Arch {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let mut parts = text.split(':');
        let cpu = parts.next().unwrap_or_default().to_owned();
        let gpu = match &cpu {
            cpu if cpu.starts_with("sm_") => Gpu::Nvptx,
            cpu if cpu.starts_with("gfx") => Gpu::Amdgpu,
            _ => bail!("write an NVIDIA architecture such as sm_90, or an AMD one such as gfx90a"),
        };
        let feature =
            |setting: &str| match setting.split_at_checked(setting.len().saturating_sub(1)) {
                Some((name @ ("xnack" | "sramecc"), sign @ ("+" | "-"))) if gpu == Gpu::Amdgpu => {
                    Ok(format!("{sign}{name}"))
                }
                _ => Err(anyhow!(
                    "only an AMD architecture takes settings: xnack+, xnack-, sramecc+ or sramecc-"
                )),
            };
        Ok(Self { gpu, cpu, features: parts.map(feature).collect::<Result<_>>()? })
    }
}

impl Arch {
    /// Fails if LLVM does not know the processor.
    pub fn check(&self) -> Result<()> {
        let context = OwnedContext::default();
        self.generic_machine(OwnedModule::new(context.get(), "empty").get()).map(drop)
    }

    /// As clang's `-mcpu` takes it: `gfx90a:xnack+`.
    pub fn target_id(&self) -> String {
        let settings = self.features.iter().map(|feature| feature.split_at(1));
        settings.fold(self.cpu.clone(), |id, (sign, name)| format!("{id}:{name}{sign}"))
    }

    /// The PTX version that `gpupasses compile` gives a module that asks for none: 80 for 8.0.
    /// It also fails if LLVM does not know the processor.
    pub fn default_ptx_version(&self) -> Result<Option<u32>> {
        let context = OwnedContext::default();
        let empty = OwnedModule::new(context.get(), "empty");
        let machine = self.machine_for(empty.get(), &[], OptLevel::O2)?;
        if self.gpu != Gpu::Nvptx {
            return Ok(None);
        }
        let ptx =
            machine.get().emit(empty.get(), CodeKind::Assembly).map_err(|error| anyhow!(error))?;
        let version = (String::from_utf8_lossy(&ptx).lines())
            .find_map(|line| line.strip_prefix(".version ")?.replace('.', "").parse().ok());
        Ok(version.max(Some(MINIMUM_PTX)))
    }

    /// A machine for the module's triple and no processor in particular.
    fn generic_machine(&self, module: Module) -> Result<OwnedMachine> {
        if module.triple().is_empty() {
            module.set_triple(self.gpu.default_triple());
        }
        let triple = module.triple();
        ensure!(
            Gpu::of_triple(&triple) == Some(self.gpu),
            "the module is for {triple}, but {} needs {}; have the front end emit that{}",
            self.cpu,
            self.gpu.default_triple(),
            if is_supported_cpu(&triple) { ", or pass --retarget" } else { "" },
        );
        let machine = OwnedMachine::new(&triple, "", "", 0).map_err(|message| anyhow!(message))?;
        ensure!(
            machine.get().knows_cpu(&self.cpu),
            "LLVM {LLVM_MAJOR} does not know {}; `llc -mtriple={triple} -mcpu=help` lists those it does",
            self.cpu,
        );
        Ok(machine)
    }

    /// Gives the module the triple that it lacks and this LLVM's layout for it.
    pub fn set_layout(&self, module: Module) -> Result<()> {
        self.generic_machine(module)?.get().set_data_layout_of(module);
        Ok(())
    }

    /// Creates the target machine, and gives `module` its layout, processor and features.
    pub fn machine_for(
        &self,
        module: Module,
        extra_features: &[String],
        level: OptLevel,
    ) -> Result<OwnedMachine> {
        self.set_layout(module)?;
        let mut features = [&self.features, extra_features].concat();
        self.retarget(module, &features)?;
        if !features.iter().any(|feature| feature.starts_with("+ptx")) {
            features.extend(self.ptx_version(module).map(|version| format!("+ptx{version}")));
        }
        OwnedMachine::new(&module.triple(), &self.cpu, &features.join(","), level.speed as u8)
            .map_err(|message| anyhow!(message))
    }

    /// The highest PTX version that any function asks for. NVPTX reads it only from the machine.
    fn ptx_version(&self, module: Module) -> Option<u32> {
        let targets: Vec<_> = module
            .definitions()
            .into_iter()
            .map(|function| Target::of(self.gpu, function))
            .collect();
        let asked = targets
            .iter()
            .flat_map(Target::features)
            .filter_map(|feature| feature.strip_prefix("+ptx")?.parse().ok());
        let is_up_to_sm_90 = targets.first().is_some_and(|target| (1..=90).contains(&target.sm()));
        asked.chain(is_up_to_sm_90.then_some(MINIMUM_PTX)).max()
    }

    /// Sets this processor on every function, since a function's attributes override the machine.
    fn retarget(&self, module: Module, features: &[String]) -> Result<()> {
        let is_wave_size = |feature: &&str| {
            WaveSize::BOTH.iter().any(|size| feature.get(1..) == Some(size.feature()))
        };
        let mut other_cpu = None;
        for function in module.definitions() {
            let old = Target::of(self.gpu, function);
            let keeps_cpu = old.cpu.is_empty() || old.cpu == "generic" || old.cpu == self.cpu;
            if !keeps_cpu {
                other_cpu.get_or_insert(old.cpu.clone());
            }
            // The code may depend on its wave size. Other features belong to the old processor.
            let kept = old
                .features()
                .filter(|feature| !feature.is_empty() && (keeps_cpu || is_wave_size(feature)));
            let features: Vec<_> = kept.chain(features.iter().map(String::as_str)).collect();
            old.clone().moved_to(&self.cpu, &features).apply_to(function);
        }
        // The back end would delete these. `gpu-verify` says so too, but can be turned off.
        for (function, feature) in incompatible_functions(module) {
            let size = WaveSize::BOTH.into_iter().find(|size| size.feature() == feature);
            let needed = size.map_or(format!("+{feature}"), |size| format!("wave{}", size.lanes()));
            ensure!(
                size.is_none() && !function.is_kernel(),
                "{} is compiled for {needed}, which {} does not have",
                function.value(),
                self.cpu,
            );
        }
        if let Some(other_cpu) = other_cpu {
            eprintln!(
                "warning: the module was made for {other_cpu}, and is compiled for {}",
                self.cpu
            );
        }
        Ok(())
    }
}
