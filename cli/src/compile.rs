//! `gpupasses compile`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gpupasses::tooling::{self, CodeGenerator, Gpu};
use gpupasses_bridge::diagnostics::catch_errors;
use gpupasses_bridge::ir::{Context, Module, OwnedContext, OwnedModule};
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::{CodeKind, Machine};
use gpupasses_bridge::process;

use crate::arch::Arch;
use crate::archive::{self, is_archive};
use crate::assemble::Assembler;
use crate::input::Source;
use crate::keep::keep_only;
use crate::link::{Unit, link};
use crate::output::Emit;
use crate::write::write;
use crate::{ptx_version, retarget};

#[derive(clap::Args)]
pub struct Arguments {
    /// Textual IR, bitcode or archives of bitcode, or - for standard input [default: -]
    #[arg(value_name = "IN")]
    inputs: Vec<PathBuf>,

    /// The GPU: sm_90, sm_90a, gfx90a, gfx90a:xnack+, ...
    #[arg(long)]
    arch: Arch,

    /// The optimization level
    #[arg(short = 'O', value_name = "N", default_value = "3", value_parser = level_parser())]
    level: OptLevel,

    /// Where to write, or - for standard output [default: -]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// What to write [default: by OUT's extension, and asm on standard output]
    #[arg(long, ignore_case = true)]
    emit: Option<Emit>,

    /// Further target features, as for llc's -mattr: +wavefrontsize64, +ptx85
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    features: Vec<String>,

    /// Parameters of gpu-legalize, such as 'vendor;no-libm' [default: GPUPASSES_OPTIONS]
    #[arg(long, value_name = "PARAMETERS")]
    options: Option<String>,

    /// Allow undefined functions and variables, since a link follows
    #[arg(long)]
    no_whole_program: bool,

    /// Drop all but the kernels, the symbols named here, and what they use
    #[arg(long, value_name = "SYMBOLS", num_args = 0..=1, value_delimiter = ',')]
    keep: Option<Vec<String>>,

    /// Accept IR that was made for a 64-bit CPU
    #[arg(long)]
    retarget: bool,
}

fn level_parser() -> impl TypedValueParser<Value = OptLevel> {
    PossibleValuesParser::new(["0", "1", "2", "3", "s", "z"]).try_map(|level| level.parse())
}

impl Arguments {
    fn kept_names(&self) -> &[String] {
        self.keep.as_deref().unwrap_or_default()
    }

    fn sources(&self) -> Result<Vec<Source>> {
        if !self.inputs.is_empty() {
            return self.inputs.iter().map(|path| Source::read(path)).collect();
        }
        if let Some(file) = self.kept_names().iter().find(|name| Path::new(name).is_file()) {
            bail!("--keep has taken {file} for a symbol; put the inputs before it");
        }
        Ok(vec![Source::read(Path::new("-"))?])
    }

    /// Parses `source`, and gives it the triple and the layout of the GPU.
    fn load<'c>(&self, context: Context<'c>, source: &Source) -> Result<Unit<'c>> {
        let in_file = || source.name.clone();
        let mut module = source.parse(context)?;
        let triple = module.get().triple();
        let is_for_cpu = self.retarget && !triple.is_empty() && Gpu::of_triple(&triple).is_none();
        if module.get().data_layout().is_empty() {
            if is_for_cpu {
                module.get().set_triple("");
            }
            self.arch.set_layout(module.get()).with_context(in_file)?;
            match source.with_data_layout(&module.get().data_layout()) {
                Some(complete) => module = complete.parse(context)?,
                None => module.get().set_triple(&triple),
            }
        }
        match is_for_cpu {
            true => retarget::convert(module.get(), &self.arch),
            false => self.arch.set_layout(module.get()),
        }
        .with_context(in_file)?;
        Ok(Unit { name: in_file(), module })
    }

    fn linked_module<'c>(
        &self,
        context: Context<'c>,
        sources: &[Source],
    ) -> Result<OwnedModule<'c>> {
        let (mut files, mut members) = (Vec::new(), Vec::new());
        for source in sources {
            if !is_archive(&source.bytes) {
                files.push(self.load(context, source)?);
                continue;
            }
            for member in archive::members(source)? {
                members.push(self.load(context, &member)?);
            }
        }
        let module = link(files, members, self.kept_names())?;
        if let Some(names) = &self.keep {
            keep_only(module.get(), names)?;
        }
        if self.retarget {
            retarget::check(module.get())?;
        }
        Ok(module)
    }

    fn parameters(&self) -> String {
        let given = self
            .options
            .clone()
            .unwrap_or_else(|| env::var("GPUPASSES_OPTIONS").unwrap_or_default());
        let needs_no_addition =
            given.split(';').any(|parameter| matches!(parameter.trim(), "whole-program" | "off"));
        if self.no_whole_program || needs_no_addition {
            given
        } else {
            format!("{given};whole-program")
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let path = arguments.output.as_deref().filter(|path| path.as_os_str() != "-");
    let emit = Emit::choose(arguments.emit, path, arguments.arch.gpu)?;
    let sources = arguments.sources()?;

    process::start_back_ends();
    arguments.arch.check()?;
    process::parse_without_verifying();
    let context = OwnedContext::default();
    process::print_diagnostics(context.get());
    let module = arguments.linked_module(context.get(), &sources)?;
    let module = module.get();
    let (arch, features, level) = (&arguments.arch, &arguments.features, arguments.level);
    arch.apply_to(module, features)?;
    let version = ptx_version::initial(arch, module, features)?;
    let chooses_ptx_version = ptx_version::fixed_by(features).is_none();
    let machine = arch.machine(module, features, version, level)?;

    let pipeline = level.default_pipeline();
    let generates_code = !matches!(emit, Emit::Ir | Emit::Bitcode);
    // `ptxas` does not optimize PTX that has debug sections, and says nothing of it.
    let drops_debug_sections = generates_code && arch.gpu == Gpu::Nvptx && level.speed > 0;
    let code_generator = generates_code.then(|| CodeGenerator {
        chooses_ptx_version,
        drops_debug_sections,
        ..CodeGenerator::of(machine.get())
    });
    tooling::run(module, machine.get(), &pipeline, arguments.parameters(), code_generator)?;
    if drops_debug_sections && module.keep_only_line_directives() {
        eprintln!(
            "warning: only the line numbers of the debug information are kept, so that ptxas optimizes; use -O0 to keep all"
        );
    }
    let version = match version {
        Some(version) if chooses_ptx_version => Some(ptx_version::raised(arch, module, version)),
        fixed => fixed,
    };
    let machine = arch.machine(module, features, version, level)?;
    let code = generate(module, machine.get(), arch, emit).map_err(|failure| match version {
        Some(version) => ptx_version::explain(failure, arch, version),
        None => failure,
    })?;
    write(path, &code)
}

fn generate(module: Module, machine: Machine, arch: &Arch, emit: Emit) -> Result<Vec<u8>> {
    let code = |kind| {
        let emitted = catch_errors(module.context(), || machine.emit(module, kind));
        emitted.and_then(|emitted| emitted).map_err(|message| anyhow!(message))
    };
    let for_ptxas = format!("-arch={}", arch.cpu);
    match (emit, arch.gpu) {
        (Emit::Ir, _) => Ok(module.to_string().into_bytes()),
        (Emit::Bitcode, _) => Ok(module.to_bitcode()),
        (Emit::Asm | Emit::Ptx, _) => code(CodeKind::Assembly),
        (Emit::Obj, Gpu::Amdgpu) => code(CodeKind::Object),
        (Emit::Obj, Gpu::Nvptx) => {
            Assembler::Ptxas.run(&[&for_ptxas, "--compile-only"], &code(CodeKind::Assembly)?)
        }
        (Emit::Cubin, _) => Assembler::Ptxas.run(&[&for_ptxas], &code(CodeKind::Assembly)?),
        (Emit::Hsaco, _) => Assembler::Lld.run(&["-shared"], &code(CodeKind::Object)?),
    }
}
