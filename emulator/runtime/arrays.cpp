// CUDA arrays, and the copies that may involve them. An array is kept as dense rows.
#include <algorithm>

#include "runtime/memory.hpp"

using namespace wbw::runtime;

namespace {

/// A height or a depth of 0 means that the array lacks that dimension.
cudaError_t check_extent(Session& s, const cudaExtent& extent) {
  const cudaDeviceProp& card = s.device().properties;
  const auto fits = [&](std::size_t width, std::size_t height, std::size_t depth) {
    return extent.width <= width && extent.height <= height && extent.depth <= depth;
  };
  const auto fits_3d = [&](const int* most) { return fits(most[0], most[1], most[2]); };
  const std::string shape =
      text("an extent of ", extent.width, " x ", extent.height, " x ", extent.depth);
  if (extent.width == 0 || (extent.height == 0 && extent.depth != 0))
    return refuse_argument(s, shape, "An array needs a width, and a height if it has a depth.");
  if (fits(card.maxTexture1D, 0, 0) || fits(card.maxTexture2D[0], card.maxTexture2D[1], 0) ||
      fits_3d(card.maxTexture3D) || fits_3d(card.maxTexture3DAlt)) {
    return cudaSuccess;
  }
  return refuse_argument(s, shape,
                         text("The extent counts elements, not bytes. This device allows ",
                              card.maxTexture1D, " in one dimension, ", card.maxTexture2D[0], " x ",
                              card.maxTexture2D[1], " in two, and ", card.maxTexture3D[0], " x ",
                              card.maxTexture3D[1], " x ", card.maxTexture3D[2], " in three."));
}

cudaError_t allocate_array(const char* call, cudaArray_t* array,
                           const cudaChannelFormatDesc* format, cudaExtent extent, unsigned flags) {
  return api_call(call, [&](Session& s) {
    if (array == nullptr || format == nullptr) return cudaErrorInvalidValue;
    const bool has_layers = (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0;
    if (flags >= 2 * cudaArrayTextureGather || (has_layers && extent.depth == 0)) {
      return refuse_flags(
          s, flags,
          "cudaArrayDefault, or made of cudaArraySurfaceLoadStore, "
          "cudaArrayTextureGather and, with a depth, cudaArrayLayered and cudaArrayCubemap");
    }
    if ((flags & cudaArrayCubemap) != 0 && (extent.width != extent.height || extent.depth % 6 != 0))
      return refuse_argument(s, "an extent that is no cube",
                             "The faces are square, and the depth is 6 for each cube.");
    if (const cudaError_t error =
            check_extent(s, {extent.width, extent.height, has_layers ? 0 : extent.depth}))
      return error;
    CudaArray made{nullptr, *format, extent, element_bytes(*format), flags, extent};
    if (made.element_bytes == 0) return cudaErrorInvalidChannelDescriptor;
    made.extent.height = std::max<std::size_t>(extent.height, 1);
    made.extent.depth = std::max<std::size_t>(extent.depth, 1);
    const std::uint64_t bytes =
        saturating_product(saturating_product(extent.width, made.element_bytes),
                           saturating_product(made.extent.height, made.extent.depth));
    void* memory = nullptr;
    if (const cudaError_t error = allocate(s, &memory, Region::Kind::Array, bytes)) return error;
    made.region = s.memory.at(address_of(memory));
    const std::uint64_t handle = s.new_handle();
    s.arrays[handle] = made;
    return give(array, pointer_to<cudaArray_t>(handle));
  });
}

cudaError_t copy_3d(const char* call, const cudaMemcpy3DParms* asked, OptionalStream stream) {
  return api_call(call, [&](Session& s) {
    if (asked == nullptr) return cudaErrorInvalidValue;
    if ((asked->dstArray == nullptr) == (asked->dstPtr.ptr == nullptr) ||
        (asked->srcArray == nullptr) == (asked->srcPtr.ptr == nullptr)) {
      return refuse_argument(s, "an end that is not one array or one pointer",
                             "Start from cudaMemcpy3DParms{}, then set one of srcArray and srcPtr, "
                             "and one of dstArray and dstPtr.");
    }
    // If an array takes part, the extent counts its elements.
    cudaArray_const_t handle = asked->dstArray != nullptr ? asked->dstArray : asked->srcArray;
    const CudaArray* array = handle != nullptr ? find_array(s, handle) : nullptr;
    const std::size_t unit = array != nullptr ? array->element_bytes : 1;
    if (asked->dstArray != nullptr && asked->srcArray != nullptr && array != nullptr) {
      const CudaArray* source = find_array(s, asked->srcArray);
      if (source != nullptr && source->element_bytes != unit) {
        return refuse_argument(s, "arrays with elements of two sizes",
                               text("The source's have ", source->element_bytes,
                                    " bytes, and the destination's ", unit, "."));
      }
    }
    const cudaExtent box{asked->extent.width * unit, asked->extent.height, asked->extent.depth};
    const auto place = [&](cudaArray_t end, cudaPitchedPtr memory,
                           cudaPos at) -> std::optional<Place> {
      if (end != nullptr) return place_in(s, end, {at.x * unit, at.y, at.z}, box);
      const bool is_too_wide = at.x != 0 && at.x + box.width > memory.pitch;
      if (is_too_wide || (at.y != 0 && box.depth > 1 && at.y + box.height > memory.ysize)) {
        s.report("invalid-copy", text(s.current_call, " starts too far into its memory"),
                 {is_too_wide ? text("It takes ", box.width, " bytes from byte ", at.x,
                                     " of rows whose pitch is ", memory.pitch, ".")
                              : text("It takes ", box.height, " rows from row ", at.y,
                                     " of slices whose ysize is ", memory.ysize, ".")});
        return std::nullopt;
      }
      Place start = place_of(memory);
      start.address += at.z * start.slice_pitch + at.y * start.pitch + at.x;
      return start;
    };
    const std::optional<Place> to = place(asked->dstArray, asked->dstPtr, asked->dstPos);
    const std::optional<Place> from = place(asked->srcArray, asked->srcPtr, asked->srcPos);
    if (!to || !from) return cudaErrorInvalidValue;
    return copy(s, {*to, *from, box, asked->kind, stream, asked->dstArray != nullptr,
                    asked->srcArray != nullptr});
  });
}

/// `end` is the end of the transfer that is in the array.
cudaError_t copy_2d(const char* call, Place Transfer::*end, cudaArray_const_t array, cudaPos start,
                    Transfer transfer) {
  return api_call(call, [&](Session& s) {
    const std::optional<Place> place = place_in(s, array, start, transfer.extent);
    if (!place) return cudaErrorInvalidValue;
    transfer.*end = *place;
    (end == &Transfer::to ? transfer.must_go_to_device : transfer.must_come_from_device) = true;
    return copy(s, transfer);
  });
}

}  // namespace

std::optional<Place> wbw::runtime::place_in(Session& s, cudaArray_const_t handle, cudaPos start,
                                            cudaExtent box) {
  const CudaArray* array = find_array(s, handle);
  if (array == nullptr) return std::nullopt;
  const std::uint64_t pitch = array->extent.width * array->element_bytes;
  if (start.x + box.width > pitch || start.y + box.height > array->extent.height ||
      start.z + box.depth > array->extent.depth) {
    s.report("invalid-copy", text(s.current_call, " does not fit in the array"),
             {text("The array has ", array->extent.height, " rows of ", pitch,
                   " bytes; the copy has ", box.height, " rows of ", box.width, " bytes.")},
             array->region);
    return std::nullopt;
  }
  const std::uint64_t slice_pitch = pitch * array->extent.height;
  return Place{array->region->address + start.z * slice_pitch + start.y * pitch + start.x, pitch,
               slice_pitch};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return allocate_array(__func__, array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return allocate_array(__func__, array, format, extent, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return api_call(__func__, [&](Session& s) {
    if (array == nullptr) return cudaSuccess;
    const CudaArray* found = find_array(s, array);
    if (found == nullptr) return cudaErrorInvalidResourceHandle;
    if (const cudaError_t fault = s.wait_for_device(s.thread().device)) return fault;
    release(s, *found->region);
    return cudaSuccess;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return api_call(__func__, [&](Session& s) {
    const CudaArray* found = find_array(s, array);
    return found != nullptr ? give(format, found->format) : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  return api_call(__func__, [&](Session& s) {
    const CudaArray* found = find_array(s, array);
    if (found == nullptr) return cudaErrorInvalidResourceHandle;
    give(format, found->format);
    give(extent, found->as_asked);
    give(flags, found->flags);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap,
                                     const cudaChannelFormatDesc* format, cudaExtent extent,
                                     unsigned count, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    const std::uint64_t handle = s.new_handle();
    const bool has_layers = (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0;
    for (std::vector<cudaArray_t>& levels = s.mipmaps[handle];;) {
      const cudaError_t error = delegate(s, [&] {
        return cudaMalloc3DArray(&levels.emplace_back(), format, extent,
                                 flags | cudaArraySurfaceLoadStore);
      });
      if (error != cudaSuccess) return error;
      if (levels.size() >= count ||
          std::max({extent.width, extent.height, has_layers ? 0 : extent.depth}) == 1)
        return give(mipmap, pointer_to<cudaMipmappedArray_t>(handle));
      const auto halved = [](std::size_t side) { return side > 1 ? side / 2 : side; };
      extent = {halved(extent.width), halved(extent.height),
                has_layers ? extent.depth : halved(extent.depth)};
    }
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
  return api_call(__func__, [&](Session& s) {
    const std::vector<cudaArray_t>* levels = find_mipmap(s, mipmap);
    if (levels == nullptr) return cudaErrorInvalidResourceHandle;
    return level < levels->size() ? give(array, (*levels)[level]) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return api_call(__func__, [&](Session& s) {
    const std::vector<cudaArray_t>* levels = find_mipmap(s, mipmap);
    if (levels == nullptr) return cudaErrorInvalidResourceHandle;
    for (cudaArray_t level : *levels) delegate(s, [&] { return cudaFreeArray(level); });
    s.mipmaps.erase(address_of(mipmap));
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                              size_t bytes, cudaMemcpyKind kind) {
  return api_call(__func__, [&](Session& s) {
    const std::optional<Place> start = place_in(s, to, {x_bytes, y, 0}, {0, 0, 0});
    if (!start) return cudaErrorInvalidValue;
    Transfer transfer = linear_transfer(pointer_to(start->address), from, bytes, kind);
    transfer.must_go_to_device = true;
    return copy(s, transfer);
  });
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x_bytes, size_t y,
                                size_t bytes, cudaMemcpyKind kind) {
  return api_call(__func__, [&](Session& s) {
    const std::optional<Place> start = place_in(s, from, {x_bytes, y, 0}, {0, 0, 0});
    if (!start) return cudaErrorInvalidValue;
    Transfer transfer = linear_transfer(to, pointer_to(start->address), bytes, kind);
    transfer.must_come_from_device = true;
    return copy(s, transfer);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                                size_t pitch, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_2d(__func__, &Transfer::to, to, {x_bytes, y, 0},
                 {{}, {address_of(from), pitch}, {row_bytes, rows, 1}, kind, {}});
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x_bytes, size_t y, const void* from,
                                     size_t pitch, size_t row_bytes, size_t rows,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_2d(__func__, &Transfer::to, to, {x_bytes, y, 0},
                 {{}, {address_of(from), pitch}, {row_bytes, rows, 1}, kind, stream});
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x_bytes,
                                  size_t y, size_t row_bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_2d(__func__, &Transfer::from, from, {x_bytes, y, 0},
                 {{address_of(to), pitch}, {}, {row_bytes, rows, 1}, kind});
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from,
                                       size_t x_bytes, size_t y, size_t row_bytes, size_t rows,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_2d(__func__, &Transfer::from, from, {x_bytes, y, 0},
                 {{address_of(to), pitch}, {}, {row_bytes, rows, 1}, kind, stream});
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_3d(__func__, copy, {}); }

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return copy_3d(__func__, copy, stream);
}
