//! The modes of AMD's data-parallel primitives (DPP), which read another lane's operand.

use super::Target;

/// The place of the mode among the operands of `intrinsic`, if it has one.
pub fn mode_operand(intrinsic: &str) -> Option<u32> {
    match intrinsic {
        "llvm.amdgcn.mov.dpp" => Some(1),
        "llvm.amdgcn.update.dpp" => Some(2),
        _ => None,
    }
}

/// Why a processor cannot use a mode.
pub enum MissingMode {
    Undefined,
    /// What the mode does, and a processor that has it.
    Elsewhere(&'static str, &'static str),
}

impl Target {
    pub fn missing_dpp_mode(&self, mode: i64) -> Option<MissingMode> {
        let isa = self.amd_processor()?;
        let is_rdna = isa.major >= 10;
        let is_from_cdna2 = self.cpu == "gfx90a" || (isa.major == 9 && isa.minor >= 4);
        let (is_there, name, example) = match mode {
            // Permutations within four lanes, and shifts, rotations and mirrors within a row.
            0..=0xFF | 0x101..=0x10F | 0x111..=0x11F | 0x121..=0x12F | 0x140 | 0x141 => {
                return None;
            }
            0x130 | 0x134 | 0x138 | 0x13C => (!is_rdna, "a shift of the whole wave", "gfx90a"),
            0x142 | 0x143 => (!is_rdna, "a row broadcast", "gfx90a"),
            0x150..=0x15F => (is_rdna || is_from_cdna2, "a row share", "gfx90a"),
            0x160..=0x16F => (is_rdna, "a row's xor mask", "gfx1010"),
            _ => return Some(MissingMode::Undefined),
        };
        (!is_there).then_some(MissingMode::Elsewhere(name, example))
    }
}
