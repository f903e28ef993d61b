// Reads the options that the host has given LLVM.

#include "shim.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;

/// Null unless this LLVM has the option and it was given. `Kind` must be the
/// type that LLVM declares it with.
template <typename Kind> static const Kind *given(StringRef Name) {
  // `cl::getRegisteredOptions` would register further options in the host.
  cl::Option *Option = cl::SubCommand::getTopLevel().OptionsMap.lookup(Name);
  bool IsGiven = Option && Option->getNumOccurrences() > 0;
  return IsGiven ? static_cast<const Kind *>(Option) : nullptr;
}

extern "C" bool gp_option_code_object_version(unsigned *Out) {
  auto *Version = given<cl::opt<unsigned>>("amdhsa-code-object-version");
  if (Version)
    *Out = Version->getValue();
  return Version;
}

extern "C" void gp_option_reflect_settings(Sink Out) {
  if (auto *Settings = given<cl::list<std::string>>("nvvm-reflect-add"))
    for (const std::string &Setting : *Settings)
      Out.write(Setting + "\n");
}

extern "C" bool gp_option_global_isel() {
  auto *Setting = given<cl::opt<cl::boolOrDefault>>("global-isel");
  return Setting && Setting->getValue() == cl::BOU_TRUE;
}
