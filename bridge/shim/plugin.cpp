// Puts passes written in Rust into LLVM's pass manager.

#include "host.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

// From LLVM 20, `StandardInstrumentations` brings in this vtable's address.
// Unless it is weak, an older host fails in `dlopen` with no word of the cause.
asm(".weak _ZTVN4llvm22DroppedVariableStatsIRE");

/// `RawPass` in plugin.rs.
struct RustPass {
  Text Name, PipelineText;
  bool IsRequired;
  void *State;
  bool (*Run)(void *, Host *, LLVMModuleRef, LLVMValueRef);
  void (*Drop)(void *);
};

/// `ExtensionPoint` in plugin.rs.
enum class Point : int {
  Start,
  Peephole,
  Simplified,
  BeforeLink,
  Last,
  BeforeCodeGen
};

/// `OptLevel` in level.rs.
struct OptLevel {
  unsigned Speed, Size;

  static OptLevel of(OptimizationLevel Level) {
    return {Level.getSpeedupLevel(), Level.getSizeLevel()};
  }
};

/// `Hooks` in plugin.rs.
struct Hooks {
  const void *Plugin;
  void (*NamePasses)(const void *, PassInstrumentationCallbacks *);
  bool (*Parse)(const void *, Text, bool, RustPass *);
  void (*PassesAt)(const void *, Point, OptLevel, void *PM,
                   void (*Add)(void *PM, RustPass));
};

namespace {

bool runRust(const RustPass &Pass, Module &M, ModuleAnalysisManager &AM) {
  auto &Proxy = AM.getResult<FunctionAnalysisManagerModuleProxy>(M);
  Host H{&AM, &Proxy.getManager()};
  return Pass.Run(Pass.State, &H, wrap(&M), nullptr);
}

bool runRust(const RustPass &Pass, Function &F, FunctionAnalysisManager &AM) {
  Host H{nullptr, &AM};
  return Pass.Run(Pass.State, &H, wrap(F.getParent()), wrap(&F));
}

/// Implements the pass manager's own interface: `PassInfoMixin` would give all
/// Rust passes one name.
template <typename Unit>
class Adaptor : public detail::PassConcept<Unit, AnalysisManager<Unit>> {
  RustPass Pass;

public:
  explicit Adaptor(RustPass Pass) : Pass(Pass) {}
  ~Adaptor() override { Pass.Drop(Pass.State); }

  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &AM) override {
    return runRust(Pass, IR, AM) ? PreservedAnalyses::none()
                                 : PreservedAnalyses::all();
  }
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)>) override {
    OS << Pass.PipelineText.ref();
  }
  StringRef name() const override { return Pass.Name.ref(); }
  bool isRequired() const override { return Pass.IsRequired; }
};

/// `addPass` takes no `PassConcept`, but it splices in another pass manager.
template <typename Unit> void add(PassManager<Unit> &PM, RustPass Pass) {
  struct Carrier : PassManager<Unit> {
    explicit Carrier(RustPass Pass) {
      this->Passes.push_back(std::make_unique<Adaptor<Unit>>(Pass));
    }
  };
  PM.addPass(static_cast<PassManager<Unit> &&>(Carrier(Pass)));
}

template <typename Unit>
void addAt(PassManager<Unit> &PM, const Hooks &H, Point Where, OptLevel Level) {
  H.PassesAt(H.Plugin, Where, Level, &PM, [](void *PM, RustPass Pass) {
    add(*static_cast<PassManager<Unit> *>(PM), Pass);
  });
}

template <typename Unit> void registerParser(PassBuilder &PB, Hooks H) {
  PB.registerPipelineParsingCallback(
      [H](StringRef Name, PassManager<Unit> &PM,
          ArrayRef<PassBuilder::PipelineElement> Inner) {
        RustPass Pass;
        bool OnFunctions = std::is_same_v<Unit, Function>;
        if (!Inner.empty() ||
            !H.Parse(H.Plugin, Text::of(Name), OnFunctions, &Pass))
          return false;
        add(PM, Pass);
        return true;
      });
}

/// Calls libLLVM's own copy of `PassManager::run`. LLVM 18's headers let it be
/// inlined here, and libLLVM's instrumentation would then not recognize the
/// type of the `Any` that wraps the IR.
template <typename Unit>
void run(PassManager<Unit> &PM, Unit &IR, AnalysisManager<Unit> &AM) {
  auto volatile Run = &PassManager<Unit>::run;
  (PM.*Run)(IR, AM);
}

/// `Phase` is empty before LLVM 20, whose callback is the first to get it.
template <typename... Phase> Point lastPoint(Phase... Phases) {
  bool BeforeLink = ((Phases == ThinOrFullLTOPhase::ThinLTOPreLink ||
                      Phases == ThinOrFullLTOPhase::FullLTOPreLink) ||
                     ...);
  return BeforeLink ? Point::BeforeLink : Point::Last;
}

/// Takes the place of LLVM's analysis behind the `verify` pass, which ends the
/// process on a broken module. This one keeps the report and finds no fault.
struct RecordingVerifier : VerifierAnalysis {
  std::string *Report;

  template <typename Unit> Result run(Unit &IR, AnalysisManager<Unit> &) {
    if (Report->empty()) {
      raw_string_ostream OS(*Report);
      if constexpr (std::is_same_v<Unit, Module>)
        verifyModule(IR, &OS);
      else
        verifyFunction(IR, &OS);
    }
    return {/*IRBroken=*/false, /*DebugInfoBroken=*/false};
  }
};

} // namespace

/// A pass manager of our own, set up as `opt` does: `Pipeline` in
/// pipeline/mod.rs.
struct Pipeline {
  Module &M;
  TargetMachine *TM;
  Hooks H;
  /// By class name, each with its error message: the optional passes that must
  /// not run, and the loop passes that must preserve MemorySSA.
  StringMap<std::string> Forbidden, MustPreserveMemorySSA;
  std::string StopReason, VerifierReport;

  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard{M.getContext(), /*DebugLogging=*/false};
  PassBuilder PB{TM, PipelineTuningOptions(), std::nullopt, &Callbacks};
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  ModulePassManager PM;

  Pipeline(Module &M, TargetMachine *TM, Hooks H) : M(M), TM(TM), H(H) {
    Standard.registerCallbacks(Callbacks, &Modules);
    Callbacks.registerShouldRunOptionalPassCallback(
        [this](StringRef Class, Any) { return mayRun(Class); });
    Callbacks.registerAfterPassCallback(
        [this](StringRef Class, Any, const PreservedAnalyses &Preserved) {
          checkMemorySSA(Class, Preserved);
        });
    Callbacks.registerAfterPassInvalidatedCallback(
        [this](StringRef Class, const PreservedAnalyses &Preserved) {
          checkMemorySSA(Class, Preserved);
        });
    // The first analysis to be registered under a key is the one used.
    auto Verifier = [this] { return RecordingVerifier{{}, &VerifierReport}; };
    Modules.registerPass(Verifier);
    Functions.registerPass(Verifier);
  }

  /// A pass manager cannot be stopped, so after a failure it skips what it can.
  bool mayRun(StringRef Class) {
    if (StopReason.empty() && !Forbidden.empty())
      StopReason = Forbidden.lookup(Class);
    return StopReason.empty() && VerifierReport.empty();
  }

  void checkMemorySSA(StringRef Class, const PreservedAnalyses &Preserved) {
    auto Entry = MustPreserveMemorySSA.find(Class);
    if (Entry == MustPreserveMemorySSA.end() ||
        Preserved.getChecker<MemorySSAAnalysis>().preserved())
      return;
    StopReason = Entry->second;
    // The loop adaptor reads this same object next, and would end the process.
    // The passes that could use the stale MemorySSA are skipped from here on.
    const_cast<PreservedAnalyses &>(Preserved).preserve<MemorySSAAnalysis>();
  }
};

extern "C" {

void gp_name_pass(PassInstrumentationCallbacks *Instrumentation, Text Name) {
  Instrumentation->addClassToPassName(Name.ref(), Name.ref());
}

void gp_register(PassBuilder *PB, Hooks H) {
  if (auto *Instrumentation = PB->getPassInstrumentationCallbacks())
    H.NamePasses(H.Plugin, Instrumentation);
  registerParser<Module>(*PB, H);
  registerParser<Function>(*PB, H);

  auto At = [H](Point Where) {
    return [H, Where](auto &PM, OptimizationLevel Level, auto...) {
      addAt(PM, H, Where, OptLevel::of(Level));
    };
  };
  // ThinLTO's link-time pipeline has no start of its own, and begins with
  // simplification. In every other pipeline that follows the start.
  auto HasStarted = std::make_shared<bool>(false);
  PB->registerPipelineStartEPCallback(
      [=](ModulePassManager &PM, OptimizationLevel Level) {
        *HasStarted = true;
        At(Point::Start)(PM, Level);
      });
  PB->registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &PM, OptimizationLevel Level, auto...) {
        if (!std::exchange(*HasStarted, false))
          At(Point::Start)(PM, Level);
      });
  PB->registerFullLinkTimeOptimizationEarlyEPCallback(At(Point::Start));
  PB->registerPeepholeEPCallback(At(Point::Peephole));
  PB->registerOptimizerEarlyEPCallback(At(Point::Simplified));
  PB->registerFullLinkTimeOptimizationLastEPCallback(At(Point::Last));
  PB->registerOptimizerLastEPCallback(
      [H](ModulePassManager &PM, OptimizationLevel Level, auto... Phase) {
        addAt(PM, H, lastPoint(Phase...), OptLevel::of(Level));
      });
}

Pipeline *gp_pipeline_create(LLVMModuleRef M, TargetMachine *TM, Hooks H) {
  auto *P = new Pipeline(*unwrap(M), TM, H);
  gp_register(&P->PB, H);
  P->PB.registerModuleAnalyses(P->Modules);
  P->PB.registerCGSCCAnalyses(P->Components);
  P->PB.registerFunctionAnalyses(P->Functions);
  P->PB.registerLoopAnalyses(P->Loops);
  P->PB.crossRegisterProxies(P->Loops, P->Functions, P->Components, P->Modules);
  return P;
}

void gp_pipeline_dispose(Pipeline *P) { delete P; }

bool gp_pipeline_parse(Pipeline *P, Text Passes, Sink Message) {
  Error E = P->PB.parsePassPipeline(P->PM, Passes.ref());
  if (!E)
    return true;
  Message.write(toString(std::move(E)));
  return false;
}

void gp_pipeline_add_before_code_generation(Pipeline *P) {
  // A target machine has no size level.
  OptLevel Level{static_cast<unsigned>(P->TM->getOptLevel()), 0};
  addAt(P->PM, P->H, Point::BeforeCodeGen, Level);
}

/// Prints class names, since not every LLVM can map them to pass names.
void gp_pipeline_print(Pipeline *P, Sink Out) {
  std::string Printed;
  raw_string_ostream OS(Printed);
  P->PM.printPipeline(OS, [](StringRef Class) { return Class; });
  Out.write(OS.str());
}

void gp_pipeline_forbid(Pipeline *P, Text Class, Text Reason) {
  P->Forbidden.try_emplace(Class.ref(), Reason.ref());
}

void gp_pipeline_watch_memory_ssa(Pipeline *P, Text Class, Text Reason) {
  P->MustPreserveMemorySSA.try_emplace(Class.ref(), Reason.ref());
}

void gp_pipeline_run(Pipeline *P, Sink StopReason, Sink VerifierReport) {
  run(P->PM, P->M, P->Modules);
  StopReason.write(P->StopReason);
  VerifierReport.write(P->VerifierReport);
}

void gp_host_run_step(Host *H, LLVMModuleRef M, RustPass Step) {
  ModulePassManager PM;
  add(PM, Step);
  run(PM, *unwrap(M), *H->Modules);
}

bool gp_host_is_module_level(const Host *H) { return H->Modules; }

bool gp_host_optimize(Host *H, LLVMValueRef *Functions, size_t Count,
                      Text Passes) {
  FunctionPassManager PM;
  if (errorToBool(PassBuilder().parsePassPipeline(PM, Passes.ref())))
    return false;
  for (LLVMValueRef Ref : ArrayRef(Functions, Count)) {
    Function &F = *unwrap<Function>(Ref);
    // Rust changes and deletes functions without telling the analyses.
    H->Functions->clear(F, F.getName());
    run(PM, F, *H->Functions);
    H->Functions->clear(F, F.getName());
  }
  return true;
}

} // extern "C"
