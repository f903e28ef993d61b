//! The output formats.

use std::io::{IsTerminal, stdout};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use gpupasses::tooling::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Emit {
    /// Textual LLVM IR (.ll)
    #[value(alias = "ll", alias = "llvm-ir")]
    Ir,
    /// LLVM bitcode (.bc)
    #[value(alias = "bc")]
    Bitcode,
    /// PTX or AMD assembly, by the architecture (.s)
    #[value(alias = "s")]
    Asm,
    /// PTX (.ptx)
    Ptx,
    /// A relocatable object, for a later link (.o)
    #[value(alias = "o")]
    Obj,
    /// An NVIDIA binary (.cubin)
    Cubin,
    /// An AMD code object (.hsaco, .co)
    #[value(alias = "co")]
    Hsaco,
}

impl Emit {
    /// What `--emit`, or else the output's extension, asks for.
    pub fn choose(asked: Option<Self>, path: Option<&Path>, gpu: Gpu) -> Result<Self> {
        let extension = path.and_then(Path::extension).and_then(|extension| extension.to_str());
        let emit = match (asked.or_else(|| Self::from_str(extension?, true).ok()), path) {
            (Some(emit), _) => emit,
            (None, Some(path)) if path.is_dir() => {
                bail!("{} is a folder; name the file to write", path.display())
            }
            (None, Some(path)) if path.is_file() || !path.exists() => {
                bail!(
                    "the name {} does not say what to write; pass --emit, or end it in .ll, .bc, .ptx, .s, .o, .cubin or .hsaco",
                    path.display()
                )
            }
            (None, _) => Self::Asm,
        };
        match (emit, gpu) {
            (Self::Ptx | Self::Cubin, Gpu::Amdgpu) => {
                bail!("an AMD GPU takes no PTX or cubin; write .s or .hsaco")
            }
            (Self::Hsaco, Gpu::Nvptx) => {
                bail!("an NVIDIA GPU takes no AMD code object; write .ptx or .cubin")
            }
            _ => {}
        }
        let is_text = matches!(emit, Self::Ir | Self::Asm | Self::Ptx);
        ensure!(
            is_text || path.is_some() || !stdout().is_terminal(),
            "binary output needs -o, or a pipe"
        );
        Ok(emit)
    }
}
