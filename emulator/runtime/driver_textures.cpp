// The driver API's arrays and textures, which are the runtime's under other names.
#include <cstring>

#include "runtime/driver.hpp"
#include "runtime/memory.hpp"

using namespace wbw::runtime;

namespace {

// The lowest bits of a format give its size, and the others its kind.
cudaChannelFormatDesc format_of(CUarray_format format, unsigned channels) {
  const bool is_float = format >= CU_AD_FORMAT_HALF;
  const int bits = is_float ? format : 8 << (format < 8 ? format - 1 : format - 8);
  const cudaChannelFormatKind kind = is_float     ? cudaChannelFormatKindFloat
                                     : format < 8 ? cudaChannelFormatKindUnsigned
                                                  : cudaChannelFormatKindSigned;
  return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}

cudaArray_t twin(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }

cudaResourceDesc twin(const CUDA_RESOURCE_DESC& given) {
  cudaResourceDesc made{static_cast<cudaResourceType>(given.resType), {}};
  const auto& [line, image] = std::tie(given.res.linear, given.res.pitch2D);
  if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    made.res.linear = {pointer_to(line.devPtr), format_of(line.format, line.numChannels),
                       line.sizeInBytes};
  } else if (given.resType == CU_RESOURCE_TYPE_PITCH2D) {
    made.res.pitch2D = {pointer_to(image.devPtr), format_of(image.format, image.numChannels),
                        image.width, image.height, image.pitchInBytes};
  } else {
    made.res.array.array = twin(given.res.array.hArray);
  }
  return made;
}

}  // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  return driver_call(__func__, [&](Session& /*s*/) {
    if (shape == nullptr || shape->Format > CU_AD_FORMAT_FLOAT) return cudaErrorInvalidValue;
    const cudaChannelFormatDesc format = format_of(shape->Format, shape->NumChannels);
    return cudaMallocArray(reinterpret_cast<cudaArray_t*>(array), &format, shape->Width,
                           shape->Height, 0);
  });
}

CUresult cuArrayDestroy(CUarray array) {
  return driver_call(__func__, [&](Session& /*s*/) { return cudaFreeArray(twin(array)); });
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* box) {
  return driver_call(__func__, [&](Session& s) {
    if (box == nullptr) return cudaErrorInvalidValue;
    const cudaExtent extent{box->WidthInBytes, box->Height, 1};
    const auto place = [&](CUmemorytype type, const void* host, CUdeviceptr device, CUarray array,
                           size_t x, size_t y, size_t pitch) {
      if (type == CU_MEMORYTYPE_ARRAY) return place_in(s, twin(array), {x, y, 0}, extent);
      const std::uint64_t start = type == CU_MEMORYTYPE_HOST ? address_of(host) : device;
      return std::optional(Place{start + y * pitch + x, pitch});
    };
    const auto to = place(box->dstMemoryType, box->dstHost, box->dstDevice, box->dstArray,
                          box->dstXInBytes, box->dstY, box->dstPitch);
    const auto from = place(box->srcMemoryType, box->srcHost, box->srcDevice, box->srcArray,
                            box->srcXInBytes, box->srcY, box->srcPitch);
    return to && from ? copy(s, {*to, *from, extent}) : cudaErrorInvalidValue;
  });
}

CUresult cuTexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* given, const void* view) {
  return driver_call(__func__, [&](Session& s) {
    if (resource == nullptr || given == nullptr || view != nullptr) return cudaErrorInvalidValue;
    const cudaResourceDesc memory = twin(*resource);
    cudaChannelFormatDesc format = memory.res.linear.desc;
    if (memory.resType == cudaResourceTypeArray) {
      const CudaArray* array = find_array(s, memory.res.array.array);
      if (array == nullptr) return cudaErrorInvalidResourceHandle;
      format = array->format;
    }
    cudaTextureDesc sampling{};
    for (int axis = 0; axis < 3; ++axis)
      sampling.addressMode[axis] = static_cast<cudaTextureAddressMode>(given->addressMode[axis]);
    sampling.filterMode = static_cast<cudaTextureFilterMode>(given->filterMode);
    sampling.normalizedCoords = (given->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0;
    const bool scales = (given->flags & CU_TRSF_READ_AS_INTEGER) == 0 && format.x < 32 &&
                        format.f != cudaChannelFormatKindFloat;
    sampling.readMode = scales ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    std::memcpy(sampling.borderColor, given->borderColor, sizeof sampling.borderColor);
    return cudaCreateTextureObject(texture, &memory, &sampling, nullptr);
  });
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
  return driver_call(__func__, [&](Session& /*s*/) { return cudaDestroyTextureObject(texture); });
}
