// The GPU's half of each program: a kernel that calls check in every thread.
#include "program.h"

#ifdef __NVPTX__
#define KERNEL __attribute__((nvptx_kernel))
#define BLOCK __nvvm_read_ptx_sreg_ctaid_x()
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#else
#define KERNEL __attribute__((amdgpu_kernel))
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define THREAD __builtin_amdgcn_workitem_id_x()
#endif

EXPORT KERNEL void run(long *results, int threads) {
  int thread = BLOCK * 256 + THREAD;
  if (thread < threads)
    check(thread, results + thread * RESULTS);
}

#ifdef __AMDGPU__
// The emulator has no host to call, so these stand in for ockl's services.
#define GLOBAL __attribute__((address_space(1)))

enum { HEAP_WORDS = 1 << 20, ALLOCATED = 0x5ca1ab1e };
static unsigned long heap[HEAP_WORDS], heap_used;

// Its blocks are aligned to only 8 bytes, and are not zero.
EXPORT GLOBAL void *__ockl_dm_alloc(unsigned long size) {
  unsigned long words = size / 8 + 2;
  if (words > HEAP_WORDS)
    return 0;
  unsigned long *block =
      heap + __atomic_fetch_add(&heap_used, words, __ATOMIC_RELAXED);
  if (block + words > heap + HEAP_WORDS)
    __builtin_trap();
  for (unsigned long index = 0; index < words; index++)
    block[index] = ALLOCATED;
  return (GLOBAL void *)(block + 1);
}

EXPORT void __ockl_dm_dealloc(unsigned long address) {
  unsigned long *block = (unsigned long *)address - 1;
  if (*block != ALLOCATED)
    __builtin_trap();
  *block = 0;
}

// Each message is a row: the number of words, the stream, then what the host
// would get.
enum { MESSAGES = 512, MESSAGE_WORDS = 128 };
static unsigned long messages[MESSAGES][MESSAGE_WORDS], message_count;

static void append(unsigned long message, unsigned long word) {
  messages[message][++messages[message][0]] = word;
}

static unsigned long begin(unsigned long stream) {
  unsigned long message =
      __atomic_fetch_add(&message_count, 1, __ATOMIC_RELAXED);
  append(message, stream);
  return message;
}

// The host prints only a message that has been ended, and just once.
static unsigned long finish(unsigned long message, int is_last) {
  if (messages[message][MESSAGE_WORDS - 1])
    __builtin_trap();
  messages[message][MESSAGE_WORDS - 1] = is_last;
  return message;
}

EXPORT unsigned long __ockl_printf_begin(unsigned long version) {
  return begin(1);
}

EXPORT unsigned long __ockl_fprintf_stderr_begin(void) { return begin(2); }

EXPORT unsigned long __ockl_printf_append_string_n(unsigned long message,
                                                   const char *text,
                                                   unsigned long size,
                                                   int is_last) {
  for (unsigned long start = 0; start < size; start += 8) {
    unsigned long word = 0;
    for (unsigned long index = start; index < size && index < start + 8;
         index++)
      word |= (unsigned long)(unsigned char)text[index] << index % 8 * 8;
    append(message, word);
  }
  return finish(message, is_last);
}

typedef unsigned long Word;

EXPORT Word __ockl_printf_append_args(Word message, int count, Word a, Word b,
                                      Word c, Word d, Word e, Word f, Word g,
                                      int is_last) {
  Word words[] = {a, b, c, d, e, f, g};
  for (int index = 0; index < count; index++)
    append(message, words[index]);
  return finish(message, is_last);
}

EXPORT KERNEL void read_messages(unsigned long *copy) {
  for (unsigned index = THREAD; index < MESSAGES * MESSAGE_WORDS; index += 256)
    copy[index] = messages[index / MESSAGE_WORDS][index % MESSAGE_WORDS];
}
#endif
