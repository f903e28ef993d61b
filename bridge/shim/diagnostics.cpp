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

/// A message that does not print its function. `DiagnosticInfoUnsupported`
/// needs one even for a module or a variable, and prints its mangled name.
struct BareDiagnostic : DiagnosticInfoUnsupported {
  using DiagnosticInfoUnsupported::DiagnosticInfoUnsupported;

  void print(DiagnosticPrinter &Printer) const override {
    if (isLocationAvailable())
      Printer << getLocationStr() << ": ";
    Printer << getMessage();
  }
};

/// Collects errors as text, and passes everything else to the previous handler.
struct ErrorCatcher : DiagnosticHandler {
  std::unique_ptr<DiagnosticHandler> Previous;
  Sink Errors;

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return Previous->handleDiagnostics(Info);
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
    return Previous->isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Previous->isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Previous->isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Previous->isAnyRemarkEnabled();
  }
};

} // namespace

extern "C" {

/// `DiagnosticInfoUnsupported` is the one kind that fails the build in every
/// host; rustc ignores `LLVMContext::emitError`.
void gp_diagnose(LLVMModuleRef Ref, LLVMValueRef Subject,
                 LLVMMetadataRef Location, bool IsError, Text Message) {
  LLVMContext &Context = unwrap(Ref)->getContext();
  DiagnosticSeverity Severity = IsError ? DS_Error : DS_Warning;
  if (Subject) {
    const Function &F = *unwrap<Function>(Subject);
    if (F.getName().starts_with("_Z") || F.getName().starts_with("_R"))
      Context.diagnose(
          BareDiagnostic(F, Message.ref(), locate(F, Location), Severity));
    else
      Context.diagnose(DiagnosticInfoUnsupported(
          F, Message.ref(), locate(F, Location), Severity));
    return;
  }
  Function *Placeholder = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
      Function::ExternalLinkage, "(module)", unwrap(Ref));
  Context.diagnose(BareDiagnostic(*Placeholder, Message.ref(),
                                  locate(*Placeholder, Location), Severity));
  Placeholder->eraseFromParent();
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
  Catcher->Previous = unwrap(Ref)->getDiagnosticHandler();
  Catcher->Errors = Errors;
  unwrap(Ref)->setDiagnosticHandler(std::move(Catcher),
                                    /*RespectFilters=*/true);
}

void gp_stop_catching_errors(LLVMContextRef Ref) {
  auto Catcher = unwrap(Ref)->getDiagnosticHandler();
  unwrap(Ref)->setDiagnosticHandler(
      std::move(static_cast<ErrorCatcher &>(*Catcher).Previous),
      /*RespectFilters=*/true);
}

} // extern "C"
