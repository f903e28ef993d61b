// Errors, warnings and remarks, through the handler that the host installed.

#include "shim.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {

DiagnosticLocation locate(const Function &F, LLVMMetadataRef Location) {
  if (Location)
    return DebugLoc(unwrap<MDNode>(Location));
  return F.getSubprogram();
}

template <typename Remark>
void remark(const char *Pass, const Function &F, LLVMMetadataRef Location,
            Text Message) {
  Remark R(Pass, Pass, locate(F, Location), &F.getEntryBlock());
  R.insert(Message.ref());
  F.getContext().diagnose(R);
}

/// Keeps errors as text, and hands everything else to the handler it displaced.
struct ErrorCatcher : DiagnosticHandler {
  std::unique_ptr<DiagnosticHandler> Displaced;
  Sink Errors;

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return Displaced->handleDiagnostics(Info);
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    StringRef Shown = StringRef(OS.str()).rtrim();
    Shown.consume_front("<unknown>:0:0: ");
    Errors.write(Shown);
    Errors.write("\n");
    return true;
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Displaced->isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Displaced->isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Displaced->isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Displaced->isAnyRemarkEnabled();
  }
};

} // namespace

extern "C" {

/// `DiagnosticInfoUnsupported` is the one kind that fails the build in every
/// host; rustc ignores `LLVMContext::emitError`.
void gp_diagnose(LLVMModuleRef Ref, LLVMValueRef Subject,
                 LLVMMetadataRef Location, bool IsError, Text Message) {
  LLVMContext &Context = unwrap(Ref)->getContext();
  // That kind needs a function, which a problem with the module may not have.
  Function *StandIn = nullptr;
  if (!Subject)
    StandIn = Function::Create(
        FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
        Function::ExternalLinkage, "(module)", unwrap(Ref));
  const Function &F = StandIn ? *StandIn : *unwrap<Function>(Subject);
  Context.diagnose(DiagnosticInfoUnsupported(
      F, Message.ref(), locate(F, Location), IsError ? DS_Error : DS_Warning));
  if (StandIn)
    StandIn->eraseFromParent();
}

bool gp_remarks_wanted(LLVMContextRef Ref) {
  LLVMContext &Context = *unwrap(Ref);
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled();
}

void gp_remark(const char *Pass, LLVMValueRef F, LLVMMetadataRef Location,
               bool Missed, Text Message) {
  auto Emit =
      Missed ? remark<OptimizationRemarkMissed> : remark<OptimizationRemark>;
  Emit(Pass, *unwrap<Function>(F), Location, Message);
}

void gp_catch_errors(LLVMContextRef Ref, Sink Errors) {
  auto Catcher = std::make_unique<ErrorCatcher>();
  Catcher->Displaced = unwrap(Ref)->getDiagnosticHandler();
  Catcher->Errors = Errors;
  unwrap(Ref)->setDiagnosticHandler(std::move(Catcher),
                                    /*RespectFilters=*/true);
}

void gp_stop_catching_errors(LLVMContextRef Ref) {
  auto Catcher = unwrap(Ref)->getDiagnosticHandler();
  unwrap(Ref)->setDiagnosticHandler(
      std::move(static_cast<ErrorCatcher &>(*Catcher).Displaced),
      /*RespectFilters=*/true);
}

} // extern "C"
