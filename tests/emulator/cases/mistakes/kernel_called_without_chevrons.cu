// says: without <<<...>>>
__global__ void step(int) {}  // <- invalid-launch

template <class Work>
void repeat(Work work) {
  work(1);
}

int main() {
  repeat(step);
  cudaGetLastError();
}
