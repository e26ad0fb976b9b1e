// says: uses the default stream during a capture
__global__ void step() {}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  step<<<1, 1>>>();  // <- invalid-capture
  cudaGetLastError();
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaStreamDestroy(stream);
}
