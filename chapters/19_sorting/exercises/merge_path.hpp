/// @file
/// Merge two sorted arrays, by cutting the result into equal parts that need nothing of each other.
#pragma once

/// A sorted array in device memory, smallest key first. A key may be any `int`, and may repeat.
struct Sorted {
  const int* keys;  ///< It may be null if there are none.
  int count;        ///< From 0. Two arrays that are merged have from 1 to 2^28 keys together.
};

/// Finds where the merge of `a` and `b` is cut into parts of `step` keys.
///
/// With `n` keys in all, there are `parts = (n + step - 1) / step` parts. For each `p` from 0 to
/// `parts`, both included, `cuts[p]` is how many of the first `min(p * step, n)` merged keys come
/// from `a`. Of two equal keys, the one from `a` goes first. It need not wait for its kernel.
///
/// @param a The first array.
/// @param b The second.
/// @param step From 1 to 2^20.
/// @param cuts Device memory for `parts + 1` numbers.
void find_cuts(Sorted a, Sorted b, int step, int* cuts);

/// The number of `int`s of scratch memory that merge_path() is given for `n` keys in all.
constexpr int merge_scratch_size(int n) { return n / 128 + 2; }

/// Stores all the keys of `a` and `b` in `out`, smallest first.
///
/// It need not wait for its kernels. For full marks, on 60000 keys, its global loads touch at most
/// twice the sectors that the keys fill, and its stores at most 1.5 times. At least 5 blocks share
/// the work, however the keys of `a` lie among those of `b`.
///
/// @param a The first array.
/// @param b The second.
/// @param out Other device memory, for `n = a.count + b.count` keys.
/// @param scratch Device memory for `merge_scratch_size(n)` numbers, to use as you like.
void merge_path(Sorted a, Sorted b, int* out, int* scratch);
