// Puts passes written in Rust into LLVM's pass manager.

#include "host.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

/// `RawPass` in plugin.rs.
struct RustPass {
  Text Name, PipelineText;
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

/// `Hooks` in plugin.rs.
struct Hooks {
  const void *Plugin;
  void (*NamePasses)(const void *, PassInstrumentationCallbacks *);
  bool (*Parse)(const void *, Text, bool, RustPass *);
  bool (*PassAt)(const void *, Point, RustPass *);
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
  bool isRequired() const override { return true; }
};

template <typename Unit> void add(PassManager<Unit> &PM, RustPass Pass) {
  struct Carrier : PassManager<Unit> {
    explicit Carrier(RustPass Pass) {
      this->Passes.push_back(std::make_unique<Adaptor<Unit>>(Pass));
    }
  };
  PM.addPass(static_cast<PassManager<Unit> &&>(Carrier(Pass)));
}

template <typename Unit>
void addAt(PassManager<Unit> &PM, const Hooks &H, Point Where) {
  RustPass Pass;
  if (H.PassAt(H.Plugin, Where, &Pass))
    add(PM, Pass);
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

/// Runs libLLVM's own copy of the pass manager. One inlined here, as LLVM 18's
/// headers allow, would give the instrumentation type identities it cannot
/// read.
template <typename Unit>
void run(PassManager<Unit> &PM, Unit &IR, AnalysisManager<Unit> &AM) {
  auto volatile Run = &PassManager<Unit>::run;
  (PM.*Run)(IR, AM);
}

/// LLVM tells the phase from 20 on.
template <typename... Phase> Point lastPoint(Phase... Told) {
  bool BeforeLink = ((Told == ThinOrFullLTOPhase::ThinLTOPreLink ||
                      Told == ThinOrFullLTOPhase::FullLTOPreLink) ||
                     ...);
  return BeforeLink ? Point::BeforeLink : Point::Last;
}

} // namespace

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
    return [H, Where](auto &PM, auto...) { addAt(PM, H, Where); };
  };
  PB->registerPipelineStartEPCallback(At(Point::Start));
  PB->registerFullLinkTimeOptimizationEarlyEPCallback(At(Point::Start));
  PB->registerPeepholeEPCallback(At(Point::Peephole));
  PB->registerOptimizerEarlyEPCallback(At(Point::Simplified));
  PB->registerFullLinkTimeOptimizationLastEPCallback(At(Point::Last));
  PB->registerOptimizerLastEPCallback(
      [H](ModulePassManager &PM, OptimizationLevel, auto... Phase) {
        addAt(PM, H, lastPoint(Phase...));
      });
}

/// Runs `Pipeline`, or with none the passes that precede code generation.
bool gp_run_pipeline(LLVMModuleRef Ref, TargetMachine *TM, Hooks H,
                     const Text *Pipeline, Sink Error) {
  Module &M = *unwrap(Ref);
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Standard(M.getContext(), /*DebugLogging=*/false);
  PassBuilder PB(TM, PipelineTuningOptions(), std::nullopt, &Callbacks);
  gp_register(&PB, H);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  Standard.registerCallbacks(Callbacks, &Modules);
  PB.registerModuleAnalyses(Modules);
  PB.registerCGSCCAnalyses(Components);
  PB.registerFunctionAnalyses(Functions);
  PB.registerLoopAnalyses(Loops);
  PB.crossRegisterProxies(Loops, Functions, Components, Modules);

  ModulePassManager PM;
  if (!Pipeline) {
    addAt(PM, H, Point::BeforeCodeGen);
  } else if (llvm::Error E = PB.parsePassPipeline(PM, Pipeline->ref())) {
    Error.write(toString(std::move(E)));
    return false;
  }
  run(PM, M, Modules);
  return true;
}

void gp_host_run_step(Host *H, LLVMModuleRef M, RustPass Step) {
  ModulePassManager PM;
  add(PM, Step);
  run(PM, *unwrap(M), *H->Modules);
}

bool gp_host_is_module_level(const Host *H) { return H->Modules; }

bool gp_host_optimize(Host *H, LLVMValueRef *Functions, size_t Count,
                      Text Pipeline) {
  FunctionPassManager PM;
  if (errorToBool(PassBuilder().parsePassPipeline(PM, Pipeline.ref())))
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
