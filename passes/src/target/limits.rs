//! How much memory of each kind a processor gives a kernel. NVIDIA's figures are those of `ptxas`.

use gpupasses_bridge::target::amd_features;

use super::{Gpu, Target};

const KIB: u64 = 1024;

/// Of all of a module's variables in NVIDIA's constant memory.
pub const CONSTANT_BYTES: u64 = 64 * KIB;

/// Of an NVIDIA kernel's parameters, on any processor and with any PTX version.
pub const PORTABLE_PARAMETER_BYTES: u64 = 4352;
const PARAMETER_BYTES: u64 = 32764;
const FIRST_SM_WITH_LARGE_PARAMETERS: u32 = 70;

impl Target {
    /// Of the shared variables that one kernel uses. `None` if it is not known.
    pub fn shared_bytes(&self) -> Option<u64> {
        match self.gpu {
            Gpu::Nvptx if !self.cpu.ends_with('a') => Some(48 * KIB),
            Gpu::Nvptx => Some(if self.sm() / 10 == 12 { 99 * KIB } else { 227 * KIB }),
            // The size is the end of a feature's name.
            Gpu::Amdgpu => (amd_features(&self.cpu, &self.features().collect::<Vec<_>>()).iter())
                .filter_map(|feature| feature.split_once("localmemorysize")?.1.parse().ok())
                .max(),
        }
    }

    /// Of an NVIDIA kernel's parameters, with a PTX version that is high enough.
    pub fn parameter_bytes(&self) -> u64 {
        let is_old = (1..FIRST_SM_WITH_LARGE_PARAMETERS).contains(&self.sm());
        if is_old { PORTABLE_PARAMETER_BYTES } else { PARAMETER_BYTES }
    }
}
