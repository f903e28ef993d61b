// Filters and renderers. An image is square, and a thread has one pixel of the
// result.

KERNEL bilateral_filter(float OUT result, float IN image, int side,
                        float spatial, float tonal) {
  int x = THREAD % side, y = THREAD / side;
  float center = image[THREAD], sum = 0, weights = 0;
  for (int dy = -4; dy <= 4; dy++)
    for (int dx = -4; dx <= 4; dx++) {
      float pixel =
          image[clamp(y + dy, 0, side - 1) * side + clamp(x + dx, 0, side - 1)];
      float weight = expf(-(dx * dx + dy * dy) / spatial -
                          (pixel - center) * (pixel - center) / tonal);
      sum += weight * pixel;
      weights += weight;
    }
  result[THREAD] = sum / weights;
}

// The mean of Gabor wavelets in several directions.
KERNEL gabor_bank(double OUT result, int side, int directions, double width) {
  double x = THREAD % side - side / 2, y = THREAD / side - side / 2, sum = 0;
  for (int d = 0; d < directions; d++) {
    double angle = PI * d / directions;
    double along = x * cos(angle) + y * sin(angle),
           across = y * cos(angle) - x * sin(angle);
    sum += exp(-(along * along + 4 * across * across) / (width * width)) *
           cos(along / 16);
  }
  result[THREAD] = sum / directions;
}

KERNEL convolution(float OUT result, float IN image, float IN weights, int side,
                   int channels, int taps) {
  int x = THREAD % side, y = THREAD / side, padded = side + taps;
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int row = 0; row < taps; row++)
      for (int column = 0; column < taps; column++)
        sum += image[(c * padded + y + row) * padded + x + column] *
               weights[(c * taps + row) * taps + column];
  result[THREAD] = sum;
}

// Bilinear enlargement of several planes.
KERNEL resample(float OUT result, u8 IN image, int side, int source_side,
                int planes) {
  float scale = float(source_side - 1) / side;
  float x = THREAD % side * scale, y = THREAD / side * scale;
  int left = x, top = y;
  for (int plane = 0; plane < planes; plane++) {
    const u8 *at = image + (plane * source_side + top) * source_side + left;
    float upper = at[0] + (x - left) * (at[1] - at[0]);
    float lower =
        at[source_side] + (x - left) * (at[source_side + 1] - at[source_side]);
    result[plane * side * side + THREAD] = upper + (y - top) * (lower - upper);
  }
}

// The entropy of a histogram of the pixel's neighborhood.
KERNEL local_entropy(float OUT result, u8 IN image, int side) {
  int x = THREAD % side, y = THREAD / side;
  u8 counts[8] = {};
  for (int dy = -3; dy <= 3; dy++)
    for (int dx = -3; dx <= 3; dx++)
      counts[image[clamp(y + dy, 0, side - 1) * side +
                   clamp(x + dx, 0, side - 1)] /
             32]++;
  float entropy = 0;
  for (u8 count : counts)
    if (count)
      entropy -= count / 49.f * log2f(count / 49.f);
  result[THREAD] = entropy;
}

// A Julia set in fixed point, so that the counts do not depend on fused
// operations.
KERNEL escape_time(int OUT counts, int side, int limit) {
  int x = (THREAD % side - side / 2) * 3 * 4096 / side,
      y = (THREAD / side - side / 2) * 3 * 4096 / side, count = 0;
  for (int i = 0; i < limit; i++) {
    int xx = x * x, yy = y * y;
    if (xx + yy > 4 << 24)
      break;
    y = (x * y >> 11) + 640;
    x = (xx - yy >> 12) - 3277;
    count++;
  }
  counts[THREAD] = count;
}

struct Sphere {
  float x, y, z, radius;
};

// How much matter a ray from the origin crosses.
KERNEL ray_spheres(float OUT result, Sphere IN spheres, int side, int count) {
  float x = float(THREAD % side) / side, y = float(THREAD / side) / side;
  float length = sqrtf(x * x + y * y + 1), crossed = 0;
  for (int i = 0; i < count; i++) {
    Sphere s = spheres[i];
    float along = (s.x * x + s.y * y + s.z) / length;
    float inside = s.radius * s.radius / 16 -
                   (s.x * s.x + s.y * s.y + s.z * s.z - along * along);
    if (inside > 0)
      crossed += inside * sqrtf(inside) / s.radius;
  }
  result[THREAD] = crossed;
}
