// Turns a crash into an error. Only the command uses this.

#include "shim.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <unistd.h>

using namespace llvm;

/// Writes what the pass managers are doing, a line each, innermost first.
extern "C" void gp_running_passes(Sink Out) {
  auto *Entry =
      static_cast<const PrettyStackTraceEntry *>(SavePrettyStackState());
  for (; Entry; Entry = Entry->getNextEntry()) {
    std::string Line;
    raw_string_ostream OS(Line);
    Entry->print(OS);
    Out.write(OS.str());
  }
}

static void (*ExplainCrash)();

static void exitAfterCrash(int Signal) {
  // The heap or the IR may be so damaged that explaining crashes or hangs.
  static volatile sig_atomic_t HasCrashed = false;
  if (!HasCrashed) {
    HasCrashed = true;
    std::signal(SIGALRM, [](int) { _exit(1); });
    std::signal(SIGPIPE, SIG_IGN);
    alarm(5);
    errs() << "error: LLVM crashed: " << strsignal(Signal) << "\n";
    ExplainCrash();
  }
  _exit(1);
}

extern "C" void gp_exit_on_crash(void (*Explain)()) {
  ExplainCrash = Explain;
  // After a stack overflow the handler needs a stack of its own.
  stack_t Stack = {};
  Stack.ss_size = 1 << 20;
  Stack.ss_sp = new char[Stack.ss_size];
  sigaltstack(&Stack, nullptr);

  struct sigaction Action = {};
  Action.sa_handler = exitAfterCrash;
  Action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
}
