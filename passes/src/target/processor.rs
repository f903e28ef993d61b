//! Which GPU a module, and each function in it, is compiled for.

use std::fmt;

use gpupasses_bridge::ir::{Function, Module};
use gpupasses_bridge::machine::Machine;
use gpupasses_bridge::target::AmdProcessor;
use gpupasses_routines::numbers::Format;

const CPU: &str = "target-cpu";
const FEATURES: &str = "target-features";
const DENORMALS: &str = "denormal-fp-math";
const DENORMALS_F32: &str = "denormal-fp-math-f32";

/// A back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gpu {
    Nvptx,
    Amdgpu,
}

impl Gpu {
    pub fn of(module: Module) -> Option<Self> {
        Self::of_triple(&module.triple())
    }

    pub fn of_triple(triple: &str) -> Option<Self> {
        match triple.split('-').next()? {
            "nvptx" | "nvptx64" => Some(Self::Nvptx),
            "amdgcn" => Some(Self::Amdgpu),
            _ => None,
        }
    }

    /// Whether the back end or the driver defines the function called `name`.
    pub fn provides(self, name: &str) -> bool {
        self == Self::Nvptx
            && matches!(name, "vprintf" | "malloc" | "free" | "__assertfail" | "__nvvm_reflect")
    }

    /// The triple for a module that names none.
    pub fn default_triple(self) -> &'static str {
        match self {
            Self::Nvptx => "nvptx64-nvidia-cuda",
            Self::Amdgpu => "amdgcn-amd-amdhsa",
        }
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Nvptx => "NVPTX",
            Self::Amdgpu => "AMDGPU",
        })
    }
}

/// Whether the module is the device half of an OpenMP program, which brings its own runtime.
pub fn is_from_openmp(module: Module) -> bool {
    module.flag("openmp-device").is_some()
}

pub fn is_for_hsa(module: Module) -> bool {
    module.triple().contains("amdhsa")
}

/// Whether the module holds shaders, whose languages specify the hardware's own math.
pub fn is_graphics(module: Module) -> bool {
    module.triple().split('-').any(|part| part.starts_with("amdpal") || part.starts_with("mesa3d"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WaveSize {
    Wave32 = 32,
    Wave64 = 64,
}

impl WaveSize {
    pub const BOTH: [Self; 2] = [Self::Wave32, Self::Wave64];

    pub fn lanes(self) -> u32 {
        self as u32
    }

    pub fn feature(self) -> &'static str {
        match self {
            Self::Wave32 => "wavefrontsize32",
            Self::Wave64 => "wavefrontsize64",
        }
    }
}

/// All that decides which code is right for a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub gpu: Gpu,
    /// Empty where the function names none.
    pub cpu: String,
    features: String,
    denormals: String,
    denormals_f32: String,
}

impl Target {
    pub fn of(gpu: Gpu, function: Function) -> Self {
        let read = |key| function.attribute(key).unwrap_or_default();
        Self {
            gpu,
            cpu: read(CPU),
            features: read(FEATURES),
            denormals: read(DENORMALS),
            denormals_f32: read(DENORMALS_F32),
        }
    }

    /// Makes this the target of `function`.
    pub fn apply_to(&self, function: Function) {
        let values = [&self.cpu, &self.features, &self.denormals, &self.denormals_f32];
        for (key, value) in [CPU, FEATURES, DENORMALS, DENORMALS_F32].into_iter().zip(values) {
            if value.is_empty() {
                function.remove_attribute(key);
            } else {
                function.set_attribute(key, value);
            }
        }
    }

    /// Whether the feature is on. Its last mention counts.
    pub fn has_feature(&self, name: &str) -> bool {
        let last = self.features().filter(|mention| mention.get(1..) == Some(name)).last();
        last.is_some_and(|mention| mention.starts_with('+'))
    }

    pub fn with_feature(self, name: &str) -> Self {
        if self.has_feature(name) { self } else { self.with_mention('+', name) }
    }

    /// Turns off a feature that is on, perhaps by the processor's default.
    pub fn without_feature(self, name: &str) -> Self {
        self.with_mention('-', name)
    }

    fn with_mention(self, sign: char, name: &str) -> Self {
        let separator = if self.features.is_empty() { "" } else { "," };
        Self { features: format!("{}{separator}{sign}{name}", self.features), ..self }
    }

    /// The features as written: `+ptx80`, `-xnack`.
    pub fn features(&self) -> impl Iterator<Item = &str> {
        self.features.split(',').map(str::trim)
    }

    /// The same function on another processor, with only `features`.
    pub fn moved_to(self, cpu: &str, features: &[&str]) -> Self {
        Self { cpu: cpu.to_owned(), features: features.join(","), ..self }
    }

    /// Whether `float` arithmetic flushes subnormal results to zero.
    pub fn flushes_f32(&self) -> bool {
        let mode =
            if self.denormals_f32.is_empty() { &self.denormals } else { &self.denormals_f32 };
        is_flushing(mode)
    }

    /// Whether the function allows that for every format.
    pub fn may_flush_all(&self) -> bool {
        is_flushing(&self.denormals)
    }

    /// The same, of any format. `bfloat` is computed in `float`; no GPU flushes the others.
    pub fn flushes(&self, format: Format) -> bool {
        matches!(format, Format::Single | Format::BFloat) && self.flushes_f32()
    }

    /// Each attribute, with its value, that asks for `positive-zero`, or treats inputs and results
    /// differently.
    pub fn unsupported_denormal_modes(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let modes = [(DENORMALS, &*self.denormals), (DENORMALS_F32, &*self.denormals_f32)];
        modes.into_iter().filter(|(_, mode)| {
            let (results, inputs) = mode.split_once(',').unwrap_or((mode, mode));
            results != inputs || results == "positive-zero"
        })
    }

    /// NVIDIA's compute capability: 90 for `sm_90a`, and 0 where it is not known.
    pub fn sm(&self) -> u32 {
        let number = self.cpu.strip_prefix("sm_").unwrap_or_default();
        number.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0)
    }

    /// The compute capability, or the major version of AMD's ISA: 9 for `gfx90a`. 0 if not known.
    pub fn generation(&self) -> u32 {
        match self.gpu {
            Gpu::Nvptx => self.sm(),
            Gpu::Amdgpu => self.amd_processor().map_or(0, |processor| processor.major),
        }
    }

    pub fn amd_processor(&self) -> Option<AmdProcessor> {
        AmdProcessor::named(&self.cpu)
    }
}

fn is_flushing(denormal_mode: &str) -> bool {
    denormal_mode.starts_with("preserve-sign") || denormal_mode.starts_with("positive-zero")
}

/// Gives the machine's processor and features to the functions that name none, as the back
/// end itself will.
pub fn adopt_machine(module: Module, machine: Machine) {
    let settings = [(CPU, machine.cpu()), (FEATURES, machine.features())];
    for function in module.definitions() {
        for (key, value) in &settings {
            if !value.is_empty() && function.attribute(key).is_none() {
                function.set_attribute(key, value);
            }
        }
    }
}
