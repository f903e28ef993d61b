// Layers and optimizers of neural networks.

KERNEL gelu(float OUT outputs, float IN inputs, float IN biases, int width) {
  for (int i = threadIdx.x; i < width; i += blockDim.x) {
    float x = inputs[blockIdx.x * width + i] + biases[i];
    outputs[blockIdx.x * width + i] =
        x / 2 * (1 + tanhf(0.797885f * x + 0.035677f * x * x * x));
  }
}

// A thread has one column.
KERNEL softmax(float OUT outputs, float IN inputs, int rows, int columns) {
  float highest = inputs[THREAD], sum = 0;
  for (int row = 1; row < rows; row++)
    highest = fmaxf(highest, inputs[row * columns + THREAD]);
  for (int row = 0; row < rows; row++)
    sum += expf(inputs[row * columns + THREAD] - highest);
  for (int row = 0; row < rows; row++)
    outputs[row * columns + THREAD] =
        expf(inputs[row * columns + THREAD] - highest) / sum;
}

// A block has one row.
KERNEL rms_norm(float OUT outputs, float IN inputs, int width) {
  __shared__ float sums[BLOCK];
  const float *row = inputs + blockIdx.x * width;
  float sum = 0;
  for (int i = threadIdx.x; i < width; i += BLOCK)
    sum += row[i] * row[i];
  sums[threadIdx.x] = sum;
  for (int half = BLOCK / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  __syncthreads();
  float norm = sqrtf(sums[0] / width + 1e-5f);
  for (int i = threadIdx.x; i < width; i += BLOCK)
    outputs[blockIdx.x * width + i] = row[i] / norm;
}

// Adam on a parabola, with or without AMSGrad's running maximum.
KERNEL adam(float OUT weights, float IN targets, int steps, float decay1,
            float decay2, int keeps_maximum) {
  float weight = 0, mean = 0, variance = 0, maximum = 0;
  for (int step = 1; step <= steps; step++) {
    float gradient = weight - targets[THREAD];
    mean = decay1 * mean + (1 - decay1) * gradient;
    variance = decay2 * variance + (1 - decay2) * gradient * gradient;
    float unbiased = variance / (1 - powf(decay2, step));
    maximum = fmaxf(maximum, unbiased);
    float scale = keeps_maximum ? sqrtf(maximum) : sqrtf(unbiased);
    weight -= 0.01f * mean / (1 - powf(decay1, step)) / (scale + 1e-8f);
  }
  weights[THREAD] = weight;
}

// Windows overlap, and are cut off at the border.
KERNEL average_pool(float OUT outputs, float IN inputs, int side, int channels,
                    int window, int stride, int channels_last) {
  int pooled = side / stride;
  int pixel = channels_last ? THREAD / channels : THREAD % (pooled * pooled);
  int channel = channels_last ? THREAD % channels : THREAD / (pooled * pooled);
  int left = pixel % pooled * stride, top = pixel / pooled * stride;
  int right = min(left + window, side), bottom = min(top + window, side);
  float sum = 0;
  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      sum += inputs[channels_last ? (y * side + x) * channels + channel
                                  : (channel * side + y) * side + x];
  outputs[THREAD] = sum / ((right - left) * (bottom - top));
}

// Lays the patches of an image out as a matrix, with 64-bit indices.
KERNEL unfold_patches(float OUT matrix, float IN image, i64 count, int side,
                      int taps) {
  for (i64 i = THREAD; i < count; i += blockDim.x * gridDim.x) {
    i64 row = i / side / side;
    int x = i % side + row % taps - taps / 2;
    int y = i / side % side + row / taps % taps - taps / 2;
    bool is_inside = x >= 0 && x < side && y >= 0 && y < side;
    matrix[i] =
        is_inside ? image[(row / taps / taps * side + y) * side + x] : 0;
  }
}

KERNEL shuffle_channels(float OUT outputs, float IN inputs, int channels,
                        int groups) {
  int pixel = THREAD / channels, channel = THREAD % channels;
  int source = channel % groups * (channels / groups) + channel / groups;
  outputs[THREAD] = inputs[pixel * channels + source];
}
