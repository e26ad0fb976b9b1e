// The checks keep less about large buffers, and must find the same mistakes in them.
constexpr int kCount = 1 << 20;

struct Pair {
  int set;
  int unset;
};

__global__ void fill_and_peek(int* values, int* first) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = i;
  if (i == kCount - 1) *first = values[0];  // <- race
}

__global__ void share_a_byte(char* bytes) {
  bytes[blockIdx.x == 70000 ? 5 : blockIdx.x] = blockIdx.x;  // <- race
}

__global__ void store_half_a_pair(Pair* pairs) {
  Pair pair;
  pair.set = 1;
  pairs[0] = pair;
}

__global__ void use_other_half(Pair* pairs) {
  pairs[1].set = pairs[0].unset + 1;  // <- uninitialized-read
}

__global__ void use_copied_gap(int* values) {
  values[1] = values[0] + 1;  // <- uninitialized-read
}

int main() {
  int* buffers[4];
  for (int*& buffer : buffers) cudaMalloc(&buffer, kCount * sizeof(int));
  for (int i = 0; i < 3; ++i) cudaMemset(buffers[i], 0, kCount * sizeof(int));
  fill_and_peek<<<kCount / 256, 256>>>(buffers[0], buffers[1]);
  share_a_byte<<<80000, 1>>>(reinterpret_cast<char*>(buffers[0]));
  cudaMemcpy(buffers[1], buffers[3], sizeof(int), cudaMemcpyDeviceToDevice);
  use_copied_gap<<<1, 1>>>(buffers[1]);
  store_half_a_pair<<<1, 1>>>(reinterpret_cast<Pair*>(buffers[2]));
  use_other_half<<<1, 1>>>(reinterpret_cast<Pair*>(buffers[2]));
  cudaDeviceSynchronize();
  for (int* buffer : buffers) cudaFree(buffer);
}
