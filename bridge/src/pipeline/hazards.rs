//! The pipelines that LLVM's parser accepts, but on which LLVM then ends the process.
//!
//! They are found in the pipeline as LLVM prints it, where every adaptor is explicit and a pass
//! has the name of its C++ class. `lit-tests/hosts/every-pass.test` tries all that `opt` lists.

use std::collections::HashSet;

use crate::LLVM_MAJOR;

/// When a hazard becomes an error. A pipeline that LLVM would survive must still run.
#[derive(Clone, Copy)]
pub enum Trigger<'a> {
    Always,
    /// When this loop pass is about to run, which it never does in a module without loops.
    BeforePass(&'a str),
    /// When this loop pass has run and has not preserved MemorySSA.
    MemorySsaLost(&'a str),
}

pub struct Hazard<'a> {
    pub trigger: Trigger<'a>,
    pub reason: String,
}

/// What one of LLVM's passes assumes without checking.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    MemorySsa,
    Machine,
    /// An earlier `require<NAME>`: the analysis's class and its name.
    Analysis(&'static str, &'static str),
    OperatingSystem,
    /// Nothing that a caller can give it. The text says why.
    Unavailable(&'static str),
}

const IN_BACK_END: Need = Need::Unavailable("runs only inside a back end");
const NEEDS_FILE: &str = "needs a file that only opt's command line can name";
const CRASHES: Need = Need::Unavailable("exists to crash the process");

/// A class, its name in a pipeline, and its need.
const NEEDS: &[(&str, &str, Need)] = &[
    ("LICMPass", "licm", Need::MemorySsa),
    ("LNICMPass", "lnicm", Need::MemorySsa),
    // From LLVM 22 on, the parser checks for the machine itself.
    ("AtomicExpandPass", "atomic-expand", Need::Machine),
    ("CodeGenPreparePass", "codegenprepare", Need::Machine),
    ("ComplexDeinterleavingPass", "complex-deinterleaving", Need::Machine),
    ("DwarfEHPreparePass", "dwarf-eh-prepare", Need::Machine),
    ("ExpandFpPass", "expand-fp", Need::Machine),
    ("ExpandLargeDivRemPass", "expand-large-div-rem", Need::Machine),
    ("ExpandLargeFpConvertPass", "expand-large-fp-convert", Need::Machine),
    ("ExpandMemCmpPass", "expand-memcmp", Need::Machine),
    ("IndirectBrExpandPass", "indirectbr-expand", Need::Machine),
    ("InterleavedAccessPass", "interleaved-access", Need::Machine),
    ("InterleavedLoadCombinePass", "interleaved-load-combine", Need::Machine),
    ("SelectOptimizePass", "select-optimize", Need::Machine),
    ("TypePromotionPass", "typepromotion", Need::Machine),
    (
        "CodeGenPreparePass",
        "codegenprepare",
        Need::Analysis("ProfileSummaryAnalysis", "profile-summary"),
    ),
    ("DataFlowSanitizerPass", "dfsan", Need::OperatingSystem),
    ("MemorySanitizerPass", "msan", Need::OperatingSystem),
    ("machine-function", "a machine function pass", IN_BACK_END),
    ("FreeMachineFunctionPass", "free-machine-function", IN_BACK_END),
    ("require<MachineFunctionAnalysis>", "machine-function-info", IN_BACK_END),
    ("require<BasicBlockSectionsProfileReaderAnalysis>", "bb-sections-profile-reader", IN_BACK_END),
    ("require<GCFunctionAnalysis>", "gc-function", IN_BACK_END),
    ("GCLoweringPass", "gc-lowering", if LLVM_MAJOR < 19 { IN_BACK_END } else { Need::Nothing }),
    ("FunctionImportPass", "function-import", Need::Unavailable(NEEDS_FILE)),
    ("IR2VecPrinterPass", "print<ir2vec>", Need::Unavailable(NEEDS_FILE)),
    ("TriggerCrashPass", "trigger-crash", CRASHES),
    ("TriggerCrashModulePass", "trigger-crash-module", CRASHES),
    ("TriggerCrashFunctionPass", "trigger-crash-function", CRASHES),
];

/// A pass or an adaptor in a printed pipeline.
struct Element<'a> {
    /// As LLVM's instrumentation names it.
    class: &'a str,
    /// With its parameters, and without its namespace.
    text: &'a str,
    /// The loop adaptor around it: `loop` or `loop-mssa`.
    loop_adaptor: Option<&'a str>,
}

impl Element<'_> {
    fn is(&self, name: &str) -> bool {
        let rest = self.text.strip_prefix(name);
        rest.is_some_and(|parameters| parameters.is_empty() || parameters.starts_with('<'))
    }
}

fn elements(printed: &str) -> Vec<Element<'_>> {
    let (mut found, mut enclosing) = (Vec::new(), Vec::new());
    for piece in printed.split_inclusive(['(', ')', ',']) {
        let full = piece.trim_end_matches(['(', ')', ',']);
        let class = full.split('<').next().unwrap_or(full);
        let text = class.rfind("::").map_or(full, |at| &full[at + 2..]);
        let loop_adaptor =
            enclosing.iter().copied().rfind(|&name| name == "loop" || name == "loop-mssa");
        found.push(Element { class, text, loop_adaptor });
        if piece.ends_with('(') {
            enclosing.push(class);
        } else if piece.ends_with(')') {
            enclosing.pop();
        }
    }
    found
}

/// `written` is the pipeline as the user wrote it, and `printed` as LLVM prints it.
pub fn find<'a>(
    written: &str,
    printed: &'a str,
    triple: &str,
    has_machine: bool,
) -> Vec<Hazard<'a>> {
    let mut hazards = Vec::new();
    // It prints as the same class as `ctx-prof-flatten`, which is harmless.
    if elements(written).iter().any(|element| element.is("ctx-prof-flatten-prethinlink")) {
        let reason = format!("ctx-prof-flatten-prethinlink {NEEDS_FILE}");
        hazards.push(Hazard { trigger: Trigger::Always, reason });
    }
    let elements = elements(printed);
    for (index, element) in elements.iter().enumerate() {
        for &(_, name, need) in NEEDS.iter().filter(|(class, ..)| element.is(class)) {
            let (is_met, problem) = match need {
                Need::Nothing => continue,
                Need::MemorySsa => (
                    element.loop_adaptor == Some("loop-mssa"),
                    format!("needs MemorySSA; write loop-mssa({name})"),
                ),
                Need::Machine => (has_machine, "needs a target machine".to_owned()),
                Need::Analysis(class, analysis) => {
                    let required = format!("require<{class}>");
                    (
                        elements[..index].iter().any(|earlier| earlier.is(&required)),
                        format!("needs require<{analysis}> earlier in the pipeline"),
                    )
                }
                Need::OperatingSystem => (
                    triple.contains("linux") || triple.contains("bsd"),
                    format!("does not support {triple}"),
                ),
                Need::Unavailable(why) => (false, why.to_owned()),
            };
            let trigger = match need {
                Need::MemorySsa => Trigger::BeforePass(element.class),
                _ => Trigger::Always,
            };
            hazards
                .extend((!is_met).then(|| Hazard { trigger, reason: format!("{name} {problem}") }));
        }
    }
    hazards.extend(memory_ssa_losses(&elements));
    hazards
}

/// Every pass inside `loop-mssa` must preserve MemorySSA, and only running it shows whether it
/// does. A class that is also inside a plain `loop` may rightly lose it there, and is not watched.
fn memory_ssa_losses<'a>(elements: &[Element<'a>]) -> Vec<Hazard<'a>> {
    let inside = |adaptor| -> HashSet<_> {
        let elements = elements.iter().filter(|element| element.loop_adaptor == Some(adaptor));
        elements.map(|element| element.class).collect()
    };
    let hazard = |&class: &&'a str| Hazard {
        trigger: Trigger::MemorySsaLost(class),
        reason: format!(
            "{class} does not preserve MemorySSA; move it from loop-mssa(...) to loop(...)"
        ),
    };
    inside("loop-mssa").difference(&inside("loop")).map(hazard).collect()
}
