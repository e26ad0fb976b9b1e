// Each level of a mipmap holds its own number, times 16.
#include <cstdio>
#include <vector>

__global__ void show(cudaTextureObject_t texture) {
  for (float level = -0.5f; level < 4; level += 0.375f) printf(" %g", tex2DLod<float>(texture, 0.3f, 0.6f, level));
  printf(", plainly %g\n", tex2D<float>(texture, 0.3f, 0.6f));
}

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t mipmap;
  cudaMallocMipmappedArray(&mipmap, &format, make_cudaExtent(12, 5, 0), 4);
  cudaArray_t array;
  for (int level = 0; cudaGetMipmappedArrayLevel(&array, mipmap, level) == cudaSuccess; ++level) {
    cudaExtent size;
    cudaArrayGetInfo(nullptr, &size, nullptr, array);
    printf("level %d: %zu x %zu x %zu\n", level, size.width, size.height, size.depth);
    const std::vector<float> texels(size.width * size.height, 16 * level);
    cudaMemcpy2DToArray(array, 0, 0, texels.data(), 4 * size.width, 4 * size.width, size.height, cudaMemcpyHostToDevice);
  }
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = mipmap;
  for (int variant = 0; variant < 3; ++variant) {
    cudaTextureDesc sampling{};
    sampling.normalizedCoords = 1;
    sampling.disableTrilinearOptimization = 1;
    sampling.mipmapFilterMode = variant == 0 ? cudaFilterModePoint : cudaFilterModeLinear;
    sampling.maxMipmapLevelClamp = variant == 2 ? 1.5f : 9;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    show<<<1, 1>>>(texture);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
  }
  cudaFreeMipmappedArray(mipmap);
}
