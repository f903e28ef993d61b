//! The value of `--arch`, and what it means for a module.

use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use gpupasses::tooling::{Gpu, PtxVersion, Target, WaveSize, incompatible_functions};
use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::{Module, OwnedContext, OwnedModule};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::OwnedMachine;

use crate::ptx_version;
use crate::retarget::is_supported_cpu;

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
        self.check()?;
        Ok(ptx_version::default_for(self).map(|version| version.0))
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
            "LLVM {LLVM_MAJOR} does not know {}; the newest that it knows is {}, and `llc -mtriple={triple} -mcpu=help` lists all",
            self.cpu,
            self.gpu.newest_processor(),
        );
        Ok(machine)
    }

    /// Gives the module the triple that it lacks and this LLVM's layout for it.
    pub fn set_layout(&self, module: Module) -> Result<()> {
        self.generic_machine(module)?.get().set_data_layout_of(module);
        Ok(())
    }

    /// Creates the target machine for `module`.
    pub fn machine(
        &self,
        module: Module,
        extra_features: &[String],
        ptx_version: Option<PtxVersion>,
        level: OptLevel,
    ) -> Result<OwnedMachine> {
        let mut features = [&self.features, extra_features].concat();
        features.extend(ptx_version.map(PtxVersion::feature));
        OwnedMachine::new(&module.triple(), &self.cpu, &features.join(","), level.speed as u8)
            .map_err(|message| anyhow!(message))
    }

    /// Gives `module` its layout, and every function this processor and its features, since a
    /// function's attributes override the machine.
    pub fn apply_to(&self, module: Module, extra_features: &[String]) -> Result<()> {
        self.set_layout(module)?;
        let features = [&self.features, extra_features].concat();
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
