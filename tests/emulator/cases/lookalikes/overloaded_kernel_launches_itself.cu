// nvcc: -rdc=true
__device__ int total;

__global__ void descend() {}

__global__ void descend(int depth,  // Of what is left.
                        unsigned long long step) {
  total += step;
  if (depth > 0) descend<<<1, 1>>>(depth - 1, step);
}

int main() {
  descend<<<1, 1>>>(3, 2);
  int sum = 0;
  cudaMemcpyFromSymbol(&sum, total, sizeof sum);
  return sum != 8;
}
