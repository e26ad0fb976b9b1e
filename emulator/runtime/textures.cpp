// Texture and surface objects.
#include <algorithm>

#include "runtime/memory.hpp"

namespace wbw::runtime {
namespace {

using core::Texture;

void set_format(Texture& texture, const cudaChannelFormatDesc& format) {
  texture.channel = static_cast<Texture::Channel>(format.f);
  texture.channel_bytes = format.x / 8;
  texture.channel_count = static_cast<unsigned>(element_bytes(format) / texture.channel_bytes);
}

cudaError_t attach_memory(Session& s, Texture& texture, const void* start,
                          const cudaChannelFormatDesc& format, std::uint64_t row_bytes,
                          std::uint64_t rows, std::uint64_t pitch) {
  const std::size_t element = element_bytes(format);
  if (element == 0) return cudaErrorInvalidChannelDescriptor;
  texture.region = s.memory.at(address_of(start));
  if (texture.region == nullptr)
    return refuse_argument(s, "memory that is not the device's", "Allocate it with cudaMalloc.");
  if (const std::size_t unit = s.device().properties.textureAlignment;
      address_of(start) % unit != 0) {
    return refuse_argument(
        s, "memory that is not aligned",
        text("A texture must start at a multiple of ", unit, " bytes, as every allocation does."));
  }
  set_format(texture, format);
  texture.offset = address_of(start) - texture.region->address;
  // A GPU does not check the size, and would read whatever lies beyond. Here the texture ends.
  const std::uint64_t room = texture.region->bytes - texture.offset;
  if (row_bytes > room || saturating_product(rows - 1, pitch) > room - row_bytes) {
    s.report(checks::warning("out-of-bounds", "this texture is larger than its memory",
                             {text("It has ", counted(rows, "row"), " of ", row_bytes,
                                   " bytes, in ", checks::description(*texture.region), ".")}),
             HostPlace::here(), texture.region);
    row_bytes = std::min(row_bytes, room);
    rows = std::min(rows, (room - row_bytes) / pitch + 1);
  }
  texture.size = {static_cast<std::int64_t>(row_bytes / element), static_cast<std::int64_t>(rows),
                  1};
  texture.pitch = pitch;
  return cudaSuccess;
}

cudaError_t attach(Session& s, Texture& texture, const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    return attach_memory(s, texture, linear.devPtr, linear.desc, linear.sizeInBytes, 1,
                         linear.sizeInBytes);
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& image = resource.res.pitch2D;
    const std::size_t unit = s.device().properties.texturePitchAlignment;
    const std::uint64_t row_bytes = saturating_product(image.width, element_bytes(image.desc));
    if (image.width == 0 || image.height == 0) return cudaErrorInvalidValue;
    if (image.pitchInBytes % unit != 0 || image.pitchInBytes < row_bytes) {
      return refuse_argument(s, text("a pitch of ", image.pitchInBytes, " bytes"),
                             text("It must be a multiple of ", unit, ", and hold a row of ",
                                  row_bytes, " bytes. cudaMallocPitch gives such a pitch."));
    }
    return attach_memory(s, texture, image.devPtr, image.desc, row_bytes, image.height,
                         image.pitchInBytes);
  }
  if (resource.resType != cudaResourceTypeArray) return cudaErrorInvalidValue;
  const CudaArray* array = find_array(s, resource.res.array.array);
  if (array == nullptr) return cudaErrorInvalidResourceHandle;
  set_format(texture, array->format);
  texture.region = array->region;
  texture.size = {static_cast<std::int64_t>(array->extent.width),
                  static_cast<std::int64_t>(array->extent.height),
                  static_cast<std::int64_t>(array->extent.depth)};
  texture.pitch = array->extent.width * array->element_bytes;
  return cudaSuccess;
}

cudaError_t set_sampling(Session& s, Texture& texture, const cudaTextureDesc& sampling) {
  const auto is_unknown = [](unsigned mode) { return mode > cudaAddressModeBorder; };
  if (std::any_of(sampling.addressMode, sampling.addressMode + 3, is_unknown) ||
      static_cast<unsigned>(sampling.filterMode) > cudaFilterModeLinear ||
      static_cast<unsigned>(sampling.readMode) > cudaReadModeNormalizedFloat) {
    return refuse_argument(s, "an unknown address, filter or read mode",
                           "Start from cudaTextureDesc{}, so that every member has a value.");
  }
  for (unsigned axis = 0; axis < 3; ++axis)
    texture.edges[axis] = static_cast<Texture::Edge>(sampling.addressMode[axis]);
  std::copy_n(sampling.borderColor, 4, texture.border.begin());
  texture.has_unit_coordinates = sampling.normalizedCoords != 0;
  texture.interpolates = sampling.filterMode == cudaFilterModeLinear;
  texture.scales_to_unit = sampling.readMode == cudaReadModeNormalizedFloat;
  const bool has_floats = texture.channel == Texture::Channel::Float;
  if (texture.scales_to_unit && (has_floats || texture.channel_bytes == 4))
    return cudaErrorInvalidNormSetting;
  const bool gives_floats = texture.scales_to_unit || has_floats;
  return texture.interpolates && !gives_floats ? cudaErrorInvalidFilterSetting : cudaSuccess;
}

// tex2DLod explains the handle.
cudaError_t add_mipmap(Session& s, cudaTextureObject_t* handle, cudaMipmappedArray_t mipmap,
                       const cudaTextureDesc& sampling) {
  const std::vector<cudaArray_t>* levels = find_mipmap(s, mipmap);
  if (levels == nullptr) return cudaErrorInvalidResourceHandle;
  const auto eighths = [&](float level) {
    return static_cast<std::uint64_t>(
        8 * std::clamp<float>(level, 0, static_cast<float>(levels->size() - 1)));
  };
  const std::uint64_t settings = eighths(sampling.maxMipmapLevelClamp) << 16 |
                                 eighths(sampling.minMipmapLevelClamp) << 8 |
                                 (sampling.mipmapFilterMode & 1);
  for (cudaArray_t level : *levels) {
    Texture texture;
    if (const cudaError_t error = attach(s, texture, {cudaResourceTypeArray, {{level}}}))
      return error;
    if (const cudaError_t error = set_sampling(s, texture, sampling)) return error;
    const std::uint64_t own = settings << 40 | s.new_handle();
    s.device().textures[own] = texture;
    if (level == levels->front()) *handle = own;
  }
  return cudaSuccess;
}

cudaError_t destroy_texture(const char* call, std::uint64_t handle) {
  return api_call(call, [&](Session& s) {
    s.finish_queue();
    // A GPU does not notice.
    if (handle != 0 && s.device().textures.erase(handle) == 0)
      s.report_handle("a texture", "The texture was never created, or has been destroyed.");
    for (std::uint64_t level = 1; level <= ((handle >> 56) + 7) / 8; ++level)
      s.device().textures.erase(handle + 16 * level);
    return cudaSuccess;
  });
}

}  // namespace

std::size_t element_bytes(const cudaChannelFormatDesc& format) {
  const int bits = format.x;
  const bool is_readable =
      format.f == cudaChannelFormatKindFloat
          ? bits == 16 || bits == 32
          : format.f < cudaChannelFormatKindFloat && (bits == 8 || bits == 16 || bits == 32);
  for (const int channels : {1, 2, 4}) {
    if (is_readable && format.y == (channels > 1 ? bits : 0) &&
        format.z == (channels > 2 ? bits : 0) && format.w == format.z) {
      return channels * bits / 8;
    }
  }
  return 0;
}

const std::vector<cudaArray_t>* find_mipmap(Session& s, cudaMipmappedArray_const_t handle) {
  const auto found = s.mipmaps.find(address_of(handle));
  if (found != s.mipmaps.end()) return &found->second;
  s.report_handle("a mipmapped array", "It was never allocated, or has been freed.");
  return nullptr;
}

const CudaArray* find_array(Session& s, cudaArray_const_t handle) {
  const auto array = s.arrays.find(address_of(handle));
  if (array != s.arrays.end() && !array->second.region->is_freed) return &array->second;
  s.report_handle("a CUDA array",
                  "The array was never allocated with cudaMallocArray, or has been freed.");
  return nullptr;
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const cudaResourceViewDesc* view) {
  return api_call(__func__, [&](Session& s) {
    if (handle == nullptr || resource == nullptr || sampling == nullptr || view != nullptr)
      return cudaErrorInvalidValue;
    if (resource->resType == cudaResourceTypeMipmappedArray)
      return add_mipmap(s, handle, resource->res.mipmap.mipmap, *sampling);
    Texture texture;
    if (const cudaError_t error = attach(s, texture, *resource)) return error;
    if (const cudaError_t error = set_sampling(s, texture, *sampling)) return error;
    *handle = s.new_handle();
    s.device().textures[*handle] = texture;
    return cudaSuccess;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* handle, const cudaResourceDesc* resource) {
  return api_call(__func__, [&](Session& s) {
    if (handle == nullptr || resource == nullptr) return cudaErrorInvalidValue;
    const CudaArray* array = resource->resType == cudaResourceTypeArray
                                 ? find_array(s, resource->res.array.array)
                                 : nullptr;
    if (array == nullptr || (array->flags & cudaArraySurfaceLoadStore) == 0)
      return refuse_argument(
          s, "memory that cannot be a surface",
          "It needs an array that was allocated with cudaArraySurfaceLoadStore.");
    *handle = s.new_handle();
    return attach(s, s.device().textures[*handle], *resource);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
  return destroy_texture(__func__, handle);
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t handle) {
  return destroy_texture(__func__, handle);
}
