// Sort n keys, smallest first. Equal keys stay in the order that they had. Each value goes where
// its key goes; `values` is null if there are none. Leave the two inputs as they are.
// `scratch` has room for 3 * n + 1024 numbers, and may hold anything at the start.
//
// Storing each key straight to its place touches a sector for nearly every key. For full marks,
// touch at most a third as many, with at most 384 loads and warp operations for each 32 keys.
// As before, each key may be counted with an atomic, but may not take a ticket with one.
#include "radix_sort.hpp"

#include <course/check.hpp>

// TODO: Bring your kernels from radix_pass.
// TODO: Once the sort is right, make a tile's keys leave it in order, so that the lanes of a warp
// store side by side.

void radix_sort(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, unsigned* scratch) {
  // TODO: Share out the scratch memory, and make a pass for each byte of the keys.
}
