/// @file
/// Order keys by one of their bytes, and keep the order of those in which it is the same.
#pragma once

/// The number of `int`s of scratch memory that radix_pass() is given for `n` keys. It is enough for
/// 256 totals, and 256 counts for each tile of 256 keys or more.
constexpr int pass_scratch_size(int n) { return n + 512; }

/// Copies the keys in the order of their digit `(key >> shift) & 255`, smallest first. Keys with
/// the same digit stay in the order that they had. Each value goes where its key goes.
///
/// It need not wait for its kernels. For full marks, on 32000 keys:
///
/// - At least 4 blocks share the work, and the warps make at most 96 requests for every 32 keys.
///   That counts loads from global, shared and local memory, shuffles, votes and `__syncwarp`.
/// - With only four different digits, there are at most 1.5 atomics for each key. That is enough to
///   count the keys, but not to give each a ticket too. Tickets come in no fixed order.
///
/// @param keys Device memory holding `n` keys.
/// @param values Device memory holding a value for each key, or null if there are only keys.
/// @param keys_out Other device memory, for `n` keys.
/// @param values_out Other device memory, for `n` values. It is null if `values` is.
/// @param n From 1 to 2^28.
/// @param shift 0, 8, 16 or 24.
/// @param scratch Device memory for `pass_scratch_size(n)` numbers, to use as you like. It may hold
///   anything at the start.
void radix_pass(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                unsigned* values_out, int n, int shift, int* scratch);
