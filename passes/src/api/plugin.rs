//! What LLVM asks of the plugin: which passes it has, and where they go in a standard pipeline.

use std::env;
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use gpupasses_bridge::ir::Module;
use gpupasses_bridge::level::OptLevel;
use gpupasses_bridge::machine::Machine;
use gpupasses_bridge::plugin::{ExtensionPoint, Loadable, Plugin, Runnable};

use crate::framework::invocation::Invocation;
use crate::framework::options::{Options, ParameterError};
use crate::framework::placement::{CodeGenerator, OnError, Placement};
use crate::framework::registry::{self, Pass, Scope};
use crate::optimize::price_loops;
use crate::pipeline::optimize::{AFTER_LOWERING, BEFORE_INLINING, BEFORE_LOWERING, LAST};
use crate::pipeline::{legalize, lower_early, prepare};
use crate::target::{self, Gpu};

const OPTIONS_VARIABLE: &str = "GPUPASSES_OPTIONS";

pub struct GpuPasses {
    /// The parameters of the inserted passes. If absent, `GPUPASSES_OPTIONS` gives them.
    parameters: Option<String>,
    on_error: OnError,
    /// Whether the host runs a standard pipeline before it generates code, as clang does.
    host_optimizes: AtomicBool,
    /// Set if the back end is known to run right after the inserted passes.
    code_generator: Option<Arc<CodeGenerator>>,
}

impl GpuPasses {
    pub fn new(parameters: Option<String>, on_error: OnError) -> Self {
        Self { parameters, on_error, host_optimizes: AtomicBool::new(false), code_generator: None }
    }

    pub fn followed_by(self, code_generator: Option<CodeGenerator>) -> Self {
        Self { code_generator: code_generator.map(Arc::new), ..self }
    }

    /// The parameters of the inserted passes, unless insertion is off.
    fn inserted_parameters(&self) -> Option<String> {
        let from_environment = || env::var_os(OPTIONS_VARIABLE).unwrap_or_default();
        let text =
            self.parameters.clone().unwrap_or_else(|| from_environment().to_string_lossy().into());
        (text.trim() != "off").then_some(text)
    }

    fn insert(
        &self,
        pass: &'static Pass,
        parameters: &str,
        point: ExtensionPoint,
        level: OptLevel,
    ) -> Box<dyn Runnable> {
        // An early run leaves errors and warnings to the run at the end of the pipeline, and a run
        // before a link leaves errors to the link.
        let is_early =
            point == ExtensionPoint::Simplified || std::ptr::eq(pass, &lower_early::PASS);
        let skips_verification = is_early || point == ExtensionPoint::BeforeLink;
        let options = Options::parse(parameters, legalize::PASS.parameters)
            .map(|options| Options {
                no_verify: options.no_verify || skips_verification,
                ..options
            })
            .map_err(|error| match self.parameters {
                Some(_) => error.to_string(),
                None => format!("{OPTIONS_VARIABLE}: {error}"),
            });
        let mut printed: Vec<_> = parameters.split(';').map(str::trim).collect();
        if skips_verification && !printed.contains(&"no-verify") {
            printed.push("no-verify");
        }
        printed.retain(|given| pass.parameters.iter().any(|parameter| parameter.is_set_by(given)));
        let text = match printed[..] {
            [] => pass.name().to_owned(),
            _ => format!("{}<{}>", pass.name(), printed.join(";")),
        };
        let host_optimizes =
            self.host_optimizes.fetch_or(point == ExtensionPoint::Last, Ordering::Relaxed);
        let suppresses_warnings =
            is_early || (host_optimizes && point == ExtensionPoint::BeforeCodeGen);
        let placement = Placement {
            level,
            on_error: self.on_error,
            is_inserted: true,
            suppresses_warnings,
            precedes_link: point == ExtensionPoint::BeforeLink,
            code_generator: self.code_generator.clone(),
        };
        Box::new(Invocation::new(pass, &text, options, placement))
    }
}

impl Plugin for GpuPasses {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        registry::passes().iter().map(|pass| pass.name())
    }

    fn parse(&self, text: &str, on_functions: bool) -> Option<Box<dyn Runnable>> {
        let (name, parameters) = text.split_once('<').unwrap_or((text, ">"));
        let pass = *registry::passes().iter().find(|pass| pass.name() == name)?;
        if on_functions && pass.scope == Scope::Module {
            return None;
        }
        let options = (parameters.strip_suffix('>').ok_or(ParameterError::Unclosed))
            .and_then(|parameters| Options::parse(parameters, pass.parameters))
            .map_err(|error| error.to_string());
        let placement = Placement {
            level: OptLevel::O2,
            on_error: self.on_error,
            is_inserted: false,
            suppresses_warnings: false,
            precedes_link: false,
            code_generator: None,
        };
        Some(Box::new(Invocation::new(pass, text, options, placement)))
    }

    fn passes_at(&self, point: ExtensionPoint, level: OptLevel) -> Vec<Box<dyn Runnable>> {
        let Some(parameters) = self.inserted_parameters() else { return Vec::new() };
        let options = Options::parse(&parameters, legalize::PASS.parameters).unwrap_or_default();
        let optimizes = level.speed > 0 && !options.no_optimize;
        let speed = |passes: &'static [&'static Pass]| if optimizes { passes } else { &[] };
        let passes = match point {
            ExtensionPoint::Start => {
                let portable: &[_] = if options.portable { &[&lower_early::PASS] } else { &[] };
                [&[&prepare::PASS], portable, speed(BEFORE_INLINING)].concat()
            }
            ExtensionPoint::Peephole => vec![&price_loops::PASS],
            ExtensionPoint::Simplified => {
                [speed(BEFORE_LOWERING), &[&lower_early::PASS], speed(AFTER_LOWERING)].concat()
            }
            ExtensionPoint::Last => [speed(LAST), &[&legalize::PASS]].concat(),
            ExtensionPoint::BeforeLink | ExtensionPoint::BeforeCodeGen => vec![&legalize::PASS],
        };
        passes.into_iter().map(|pass| self.insert(pass, &parameters, point, level)).collect()
    }
}

impl Loadable for GpuPasses {
    const NAME: &'static CStr = c"gpupasses";
    const VERSION: &'static CStr =
        match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
            Ok(version) => version,
            Err(_) => unreachable!(),
        };

    fn instance() -> &'static Self {
        static INSTANCE: OnceLock<GpuPasses> = OnceLock::new();
        INSTANCE.get_or_init(|| Self::new(None, OnError::DiscardIr))
    }

    fn before_code_generation(&self, module: Module, machine: Machine) -> Self {
        if Gpu::of_triple(&machine.triple()).is_some() && self.inserted_parameters().is_some() {
            // `llc -march` chooses the back end without changing the module's triple.
            if Gpu::of(module).is_none() {
                module.set_triple(&machine.triple());
            }
            target::adopt_machine(module, machine);
        }
        let host_optimizes = self.host_optimizes.load(Ordering::Relaxed).into();
        let plugin = Self { host_optimizes, ..Self::new(self.parameters.clone(), self.on_error) };
        plugin.followed_by(Some(CodeGenerator::of(machine)))
    }
}
