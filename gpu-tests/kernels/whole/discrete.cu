// Integer algorithms.

// The keys have no alignment, so each word is put together from bytes.
KERNEL hash_keys(u64 OUT hashes, u8 IN keys, int length) {
  const u8 *key = keys + i64(THREAD) * length;
  u64 hash = length;
  for (int at = 0; at + 8 <= length; at += 8) {
    u64 word = 0;
    for (int byte = 0; byte < 8; byte++)
      word |= u64(key[at + byte]) << 8 * byte;
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  hashes[THREAD] = hash;
}

// Points of a digital net, in Gray code order.
KERNEL sobol_points(u32 OUT points, u32 IN directions, int count,
                    int dimensions) {
  u32 code = THREAD ^ THREAD >> 1;
  for (int d = 0; d < dimensions; d++) {
    u32 point = 0;
    for (int bit = 0; bit < 32; bit++)
      if (code >> bit & 1)
        point ^= directions[d * 32 + bit];
    points[d * count + THREAD] = point;
  }
}

// The shortest paths of two edges: a matrix product with minimum and sum.
KERNEL shortest_paths(int OUT paths, int IN edges, int nodes) {
  int from = THREAD / nodes, to = THREAD % nodes, best = edges[THREAD];
  for (int via = 0; via < nodes; via++)
    best = min(best, edges[from * nodes + via] + edges[via * nodes + to]);
  paths[THREAD] = best;
}

// The distance of each thread's word from one text, a column at a time.
KERNEL edit_distance(int OUT distances, u8 IN words, u8 IN text, int length) {
  constexpr int LETTERS = 24;
  int column[LETTERS + 1];
  for (int i = 0; i <= LETTERS; i++)
    column[i] = i;
  for (int at = 0; at < length; at++) {
    int diagonal = column[0]++;
    for (int i = 1; i <= LETTERS; i++) {
      int replaced = diagonal + (words[THREAD * LETTERS + i - 1] != text[at]);
      diagonal = column[i];
      column[i] = min(replaced, min(column[i], column[i - 1]) + 1);
    }
  }
  distances[THREAD] = column[LETTERS];
}

// The cheapest way down through each block's strip of a grid.
KERNEL cheapest_descent(int OUT totals, int IN costs, int rows, int columns) {
  __shared__ int above[BLOCK];
  int lane = threadIdx.x, total = 0;
  for (int row = 0; row < rows; row++) {
    above[lane] = total;
    __syncthreads();
    int beside = min(above[max(lane - 1, 0)], above[min(lane + 1, BLOCK - 1)]);
    total = min(total, beside) + costs[row * columns + THREAD];
    __syncthreads();
  }
  totals[THREAD] = total;
}

KERNEL modular_power(u64 OUT powers, u32 IN bases, u32 exponent, u64 modulus) {
  u64 power = 1, square = bases[THREAD];
  for (; exponent; exponent /= 2) {
    if (exponent % 2)
      power = power * square % modulus;
    square = square * square % modulus;
  }
  powers[THREAD] = power;
}
