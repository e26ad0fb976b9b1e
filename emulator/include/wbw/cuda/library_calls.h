// What the runtime does for cuBLAS, cuRAND and NVTX. They are headers, so that only a program that
// uses one waits for it to be compiled.
#pragma once

#include "cuda_runtime_api.h"

/// Memory that a library's work uses: `columns` runs of `rows` elements, `stride` elements apart.
typedef struct __wbwOperand {
  const char* name;
  const void* address;
  size_t element_bytes, rows, columns, stride;
  int reads, writes;
} __wbwOperand;

#pragma GCC visibility push(default)
#if defined(__cplusplus)
extern "C" {
#endif

/// Puts `work(data)` in a stream, and calls `drop(data)` once that cannot run again.
cudaError_t __wbwSubmitWork(const char* call, cudaStream_t stream, int waits, void (*work)(void*),
                            void (*drop)(void*), void* data);
/// For such work: where the operand's values are kept. Null, after a finding, if a kernel could not
/// use it.
void* __wbwReach(__wbwOperand operand);
/// For such work too: a routine of the system's BLAS, or null after a finding.
void* __wbwBlasRoutine(const char* name);
/// The runtime knows which handles of a `library` exist. A list in its header would not do, since a
/// test and its answer each have their own copy of all that is inline.
void __wbwSetHandle(const char* library, const void* handle, int exists);
int __wbwIsHandle(const char* library, const void* handle);
/// Whether the host may read and write `address`. If not, that is reported for the argument `name`.
int __wbwIsOnHost(const char* call, const char* name, const void* address);
void __wbwReport(const char* call, const char* kind, const char* headline, const char* fact,
                 const char* cure);
/// Adds an entry to the trace's list of calls.
void __wbwNote(const char* what, const char* message);

#if defined(__cplusplus)
}
#endif
#pragma GCC visibility pop
