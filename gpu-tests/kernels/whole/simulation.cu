// Physics, chemistry and finance.

struct alignas(16) Body {
  float x, y, z, weight;
};

KERNEL n_body(Body OUT pulls, Body IN bodies, int sources) {
  Body self = bodies[THREAD], pull = {};
  for (int i = 0; i < sources; i++) {
    Body other = bodies[i];
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float inverse = rsqrtf(0.015625f + dx * dx + dy * dy + dz * dz);
    float force = other.weight * inverse * inverse * inverse;
    pull.x += force * dx;
    pull.y += force * dy;
    pull.z += force * dz;
  }
  pulls[THREAD] = pull;
}

// Each block takes the charges of its own cell and the next ones through shared
// memory.
KERNEL screened_potential(float OUT potentials, Body IN charges, int cells,
                          float screening) {
  __shared__ Body cell[BLOCK];
  Body self = charges[THREAD];
  float potential = 0;
  for (int c = 0; c < cells; c++) {
    cell[threadIdx.x] =
        charges[(blockIdx.x + c) % gridDim.x * BLOCK + threadIdx.x];
    __syncthreads();
    for (int i = 0; i < BLOCK; i++) {
      float dx = cell[i].x - self.x, dy = cell[i].y - self.y,
            dz = cell[i].z - self.z;
      potential +=
          cell[i].weight * expf(-screening * (dx * dx + dy * dy + dz * dz));
    }
    __syncthreads();
  }
  potentials[THREAD] = potential;
}

// A thread walks along z through a cube with a seven-point stencil.
KERNEL heat_stencil(double OUT next, double IN now, int side, int depth,
                    double rate) {
  int x = THREAD % side, y = THREAD / side, plane = side * side;
  int west = max(x - 1, 0) - x, east = min(x + 1, side - 1) - x;
  int north = (max(y - 1, 0) - y) * side,
      south = (min(y + 1, side - 1) - y) * side;
  double below = now[THREAD], here = below;
  for (int z = 0; z < depth; z++) {
    int at = z * plane + THREAD;
    double above = z + 1 < depth ? now[at + plane] : here;
    double around = now[at + west] + now[at + east] + now[at + north] +
                    now[at + south] + below + above;
    next[at] = here + rate * (around - 6 * here);
    below = here;
    here = above;
  }
}

// One upwind step of a viscous flow on a ring.
KERNEL advection(double OUT next, double IN now, int count, double dx,
                 double dt) {
  double left = now[(THREAD + count - 1) % count], here = now[THREAD],
         right = now[(THREAD + 1) % count];
  double slope = (here > 0 ? here - left : right - here) / dx;
  double curvature = (left - 2 * here + right) / (dx * dx);
  next[THREAD] = here + dt * (0.01 * curvature - here * slope);
}

// The three gates of a Hodgkin-Huxley neuron at a clamped, drifting voltage.
KERNEL neuron_gates(float OUT currents, float IN voltages, int steps,
                    float dt) {
  float v = voltages[THREAD], m = 0.05f, h = 0.6f, n = 0.32f;
  for (int step = 0; step < steps; step++, v += dt) {
    m += dt * (0.1f * (v + 40) / (1 - expf(-(v + 40) / 10)) * (1 - m) -
               4 * expf(-(v + 65) / 18) * m);
    h += dt * (0.07f * expf(-(v + 65) / 20) * (1 - h) -
               h / (1 + expf(-(v + 35) / 10)));
    n += dt * (0.01f * (v + 55) / (1 - expf(-(v + 55) / 10)) * (1 - n) -
               0.125f * expf(-(v + 65) / 80) * n);
  }
  currents[THREAD] =
      120 * m * m * m * h * (v - 50) + 36 * powf(n, 4) * (v + 77);
}

// Modified Arrhenius laws.
KERNEL reaction_rates(double OUT rates, double IN temperatures) {
  double t = temperatures[THREAD];
  double forward = 3.5e3 * pow(t / 300, -0.7) * exp(-8590 / t);
  double backward = 1.2e1 * pow(t / 300, 1.5) * exp(-1730 / t);
  double third_body = 0.4 * pow(t / 300, -2.0) / (1 + sqrt(t / 1e4));
  rates[THREAD] = log(forward * third_body / (backward + third_body));
}

KERNEL black_scholes(double OUT prices, double IN spots, double IN strikes,
                     double IN terms) {
  double spot = spots[THREAD], strike = strikes[THREAD], years = terms[THREAD];
  double spread = 0.25 * sqrt(years);
  double d1 = (log(spot / strike) + 0.09375 * years) / spread;
  double n1 = erfc(d1 * -0.7071067811865476),
         n2 = erfc((d1 - spread) * -0.7071067811865476);
  prices[THREAD] = 0.5 * (spot * n1 - strike * exp(-0.0625 * years) * n2);
}

// The power of unevenly spaced samples at one frequency for each thread.
KERNEL periodogram(float OUT powers, float IN times, float IN samples,
                   int count, float spacing) {
  float frequency = spacing * THREAD, real = 0, imaginary = 0;
  for (int i = 0; i < count; i++) {
    float sine, cosine;
    sincosf(frequency * times[i], &sine, &cosine);
    real += samples[i] * cosine;
    imaginary += samples[i] * sine;
  }
  powers[THREAD] = (real * real + imaginary * imaginary) / count;
}

// The highest value of a rugged function in each block, by compare-and-swap.
KERNEL rugged_maximum(float *highest, float IN points, int dimensions) {
  float value = 0;
  for (int d = 0; d < dimensions; d++) {
    float x = points[THREAD * dimensions + d];
    value += powf(sinf(5 * float(PI) * x), 6) / (1 + x * x);
  }
  // Positive numbers are ordered as their bits are.
  int *best = (int *)highest + blockIdx.x, mine = __float_as_int(value);
  for (int seen = *best; seen < mine;)
    seen = atomicCAS(best, seen, mine);
}
