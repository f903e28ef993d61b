// Kernels for everything but arithmetic. test_execution.py has their results.
#define ITEM __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define NOINLINE __attribute__((noinline))
#define RELAXED __ATOMIC_RELAXED

static void synchronize(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

kernel void lanes(global ulong *out) {
  uint lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  out += 5 * ITEM;
  out[0] = lane;
  out[1] = __builtin_amdgcn_readlane(ITEM * 3, 5);
  out[2] = __builtin_amdgcn_ds_bpermute(4 * (lane ^ 9), ITEM);
  if (ITEM % 4 == 2) {
    out[3] = __builtin_amdgcn_readfirstlane(ITEM);
    out[4] = __builtin_amdgcn_uicmp(ITEM % 8, 2, /* equal */ 32);
  }
}

kernel void collatz_steps(global uint *out) {
  uint steps = 0;
  for (ulong n = ITEM + 1; n != 1; steps++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  out[ITEM] = steps;
}

#define REVERSE(type)                                                          \
  kernel void reverse_##type(global type *data) {                              \
    local type tile[200];                                                      \
    data += 200 * GROUP;                                                       \
    tile[ITEM] = data[ITEM];                                                   \
    tile[ITEM + 100] = data[ITEM + 100];                                       \
    synchronize();                                                             \
    data[ITEM] = tile[199 - ITEM];                                             \
    data[ITEM + 100] = tile[99 - ITEM];                                        \
  }
REVERSE(uchar)
REVERSE(ushort)
REVERSE(uint)
REVERSE(ulong)
REVERSE(uint4)

kernel void widen(global int *out, global char *bytes, global short *shorts) {
  out[ITEM] = bytes[ITEM] + shorts[ITEM];
}

kernel void sort_privately(global short *data) {
  short own[50];
  data += 50 * ITEM;
  for (int n = 0; n < 50; n++) {
    int at = n;
    for (; at > 0 && own[at - 1] > data[n]; at--)
      own[at] = own[at - 1];
    own[at] = data[n];
  }
  for (int n = 0; n < 50; n++)
    data[n] = own[n];
}

NOINLINE static void add_through(generic uint *to, uint x) { *to += x; }

kernel void generic_pointers(global uint *out) {
  local uint shared[64];
  uint own = 100;
  shared[ITEM] = 2000;
  add_through(&own, ITEM);
  add_through(&shared[ITEM], own);
  add_through(&out[ITEM], shared[ITEM]);
}

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constant char *constant names[] = {"zero", "one", "two"};
global uint launches;

kernel void tables(global uint *out, uint index) {
  out[ITEM] = primes[ITEM % 8] * primes[index] + names[ITEM % 3][1] + launches;
  if (ITEM == 0)
    launches += 1000;
}

kernel void atomics(global int *words, global ulong *sum, global float *real,
                    global int *tickets) {
  local int count, highest;
  int id = 128 * GROUP + ITEM;
  count = highest = 0;
  synchronize();
  __atomic_fetch_add(&count, 2, RELAXED);
  __atomic_fetch_max(&highest, id, RELAXED);
  tickets[id] = __atomic_fetch_add(&words[0], 1, RELAXED);
  __atomic_fetch_min(&words[1], 7 - id, RELAXED);
  __atomic_fetch_xor(&words[2], id * id, RELAXED);
  __atomic_fetch_add(sum, (ulong)id << 31, __ATOMIC_SEQ_CST);
  __atomic_fetch_add(real, 0.5f, RELAXED);
  synchronize();
  int expected = 256;
  if (__atomic_compare_exchange_n(&count, &expected, -1, 0, RELAXED, RELAXED))
    __atomic_fetch_add(&words[3], highest, RELAXED);
}

kernel void geometry(global uint *out, char small, ulong large) {
  constant uint *packet = (constant uint *)__builtin_amdgcn_dispatch_ptr();
  constant uint *hidden = (constant uint *)__builtin_amdgcn_implicitarg_ptr();
  out += 6 * GROUP;
  out[0] = packet[1];
  out[1] = packet[3];
  out[2] = hidden[0];
  out[3] = __builtin_amdgcn_workgroup_size_x();
  out[4] = __builtin_amdgcn_workgroup_id_y() + __builtin_amdgcn_workitem_id_z();
  out[5] = small + (large >> 32);
}

kernel void approximate(global float *out, global float *in) {
  float x = in[64 * GROUP + ITEM];
  out += 7 * (64 * GROUP + ITEM);
  out[0] = __builtin_amdgcn_rcpf(x);
  out[1] = __builtin_amdgcn_rsqf(x);
  out[2] = __builtin_amdgcn_sqrtf(x);
  out[3] = __builtin_amdgcn_exp2f(x);
  out[4] = __builtin_amdgcn_logf(x);
  out[5] = __builtin_amdgcn_sinf(x);
  out[6] = __builtin_amdgcn_cosf(x);
}

#define DIVIDE(type)                                                           \
  kernel void divide_##type(global type *x, global type *y) {                  \
    x[64 * GROUP + ITEM] /= y[64 * GROUP + ITEM];                              \
  }
DIVIDE(float)
DIVIDE(double)

kernel void unknown_instruction(int reaches) {
  if (reaches)
    __asm__ volatile("s_wqm_b64 vcc, vcc" ::: "vcc", "scc");
}

kernel void unknown_modifier(global float *x) {
  __asm__("v_add_f32 %0, %0, %0 mul:2" : "+v"(*x));
}

kernel void unknown_mode(void) {
  __asm__ volatile("s_setreg_imm32_b32 hwreg(1, 9, 1), 0");
}

kernel void trap(void) { __builtin_trap(); }

kernel void spin(volatile global int *flag) {
  while (!*flag) {
  }
}
