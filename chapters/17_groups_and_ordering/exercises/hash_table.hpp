/// @file
/// Put many keys into one hash table at the same time, with no lock.
#pragma once

#include <cuda_runtime.h>

/// What a free slot holds. No key is negative.
constexpr int kEmpty = -1;
/// In place of a slot, for a key that did not fit.
constexpr int kNoRoom = -1;

/// The slot at which the search for a key begins. `capacity` is a power of two.
__host__ __device__ inline int home_of(int key, int capacity) {
  const unsigned mixed = static_cast<unsigned>(key) * 2654435761U;
  return static_cast<int>((mixed ^ mixed >> 16) & (capacity - 1));
}

/// Makes sure that each of `n` keys is in the table, and says where.
///
/// A key's search begins at home_of(), and goes up one slot at a time, from the last round to the
/// first. It ends at a slot that holds the key, or at an empty one, which then gets the key. So the
/// table never holds a key twice, however often it occurs in `keys`, and a key never moves.
///
/// For full marks there are few atomic operations: none for keys that were in the table before the
/// call, and at most two for each different new key, in a test whose table ends half full. An
/// atomic load does not count as one. The function need not wait for the kernel.
///
/// @param keys Device memory holding the keys.
/// @param n From 0 to 2^30.
/// @param table Device memory with `capacity` slots. Each is #kEmpty, or as an earlier call left
/// it.
/// @param capacity A power of two, from 1 to 2^30.
/// @param slots Device memory for `n` results: the slot that holds `keys[i]`, or #kNoRoom if the
/// table is full of other keys.
void insert_keys(const int* keys, int n, int* table, int capacity, int* slots);
