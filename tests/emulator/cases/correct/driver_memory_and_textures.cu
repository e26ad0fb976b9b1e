// One piece of memory mapped twice, and a texture made through the driver API.
#include <cuda.h>

#include <cstdio>

__global__ void sample(cudaTextureObject_t texture, float* out) { out[threadIdx.x] = tex2D<float>(texture, threadIdx.x * 0.25f, 0.75f); }

int main() {
  cudaFree(nullptr);
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  size_t granule = 0;
  cuMemGetAllocationGranularity(&granule, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  CUmemGenericAllocationHandle piece;
  CUdeviceptr start;
  cuMemCreate(&piece, granule, &properties, 0);
  cuMemAddressReserve(&start, 2 * granule, 0, 0, 0);
  for (int i = 0; i < 2; ++i) cuMemMap(start + i * granule, granule, 0, piece, 0);
  cuMemRelease(piece);
  const CUmemAccessDesc rights{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  printf("granule %zu, access %d\n", granule, cuMemSetAccess(start, 2 * granule, &rights, 1));

  const unsigned char texels[2][2] = {{0, 51}, {102, 255}};
  const CUDA_ARRAY_DESCRIPTOR shape{2, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CUDA_RESOURCE_DESC resource{};
  cuArrayCreate(&resource.res.array.hArray, &shape);
  CUDA_MEMCPY2D box{};
  box.srcMemoryType = CU_MEMORYTYPE_HOST;
  box.srcHost = texels;
  box.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  box.dstArray = resource.res.array.hArray;
  box.srcPitch = box.WidthInBytes = box.Height = 2;
  cuMemcpy2D(&box);
  CUDA_TEXTURE_DESC sampling{};
  sampling.flags = CU_TRSF_NORMALIZED_COORDINATES;
  CUtexObject texture;
  cuTexObjectCreate(&texture, &resource, &sampling, nullptr);

  sample<<<1, 5>>>(texture, (float*)start);
  cudaDeviceSynchronize();
  float seen[5];
  cuMemcpyDtoH(seen, start + granule, sizeof seen);
  for (float value : seen) printf("%.3f\n", value);
  cuTexObjectDestroy(texture);
  cuArrayDestroy(resource.res.array.hArray);
  cuMemUnmap(start, 2 * granule);
  printf("freed %d\n", cuMemAddressFree(start, 2 * granule));
}
