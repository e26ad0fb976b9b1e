/// @file
/// Sort in four passes, each of which orders a tile in shared memory before it stores it.
#pragma once

/// The number of `unsigned`s of scratch memory that radix_sort() is given for `n` keys. It is
/// enough for a spare copy of the keys and of the values, and for the counts of a pass.
constexpr int sort_scratch_size(int n) { return 3 * n + 1024; }

/// Copies the keys in order, smallest first. Equal keys stay in the order that they had. Each value
/// goes where its key goes. The two inputs must not be changed.
///
/// It need not wait for its kernels. For full marks, on 24000 random keys with values:
///
/// - Its global stores touch at most 20 times the sectors that the keys fill. Four passes that
///   stored whole sectors would touch 8 times as many, and four that scatter single keys about 60.
/// - At least 3 blocks share the work, and the warps make at most 384 requests for every 32 keys.
///   That counts loads from global, shared and local memory, shuffles, votes and `__syncwarp`.
///
/// And with only four different digits in each byte, there are at most 6 atomics for each key. That
/// is enough to count the keys in each pass, but not to give each a ticket too.
///
/// @param keys Device memory holding `n` keys.
/// @param values Device memory holding a value for each key, or null if there are only keys.
/// @param keys_out Other device memory, for `n` keys.
/// @param values_out Other device memory, for `n` values. It is null if `values` is.
/// @param n From 1 to 2^28.
/// @param scratch Device memory for `sort_scratch_size(n)` numbers, to use as you like. It may hold
///   anything at the start.
void radix_sort(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, unsigned* scratch);
