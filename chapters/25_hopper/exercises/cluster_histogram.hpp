/// @file
/// Count into more bins than one block's shared memory can hold.
// needs: sm_90
#pragma once

/// The most bins that a caller asks for. Their counters take 1 MiB.
constexpr int kMostBins = 1 << 18;

/// Stores in `counts[v]` how many of the values equal `v`.
///
/// The function need not wait for the kernel. For full marks:
///
/// - Every value is loaded once, and counted by an atomic in shared memory. Where the bins do not
///   fit in one block, the blocks of a cluster hold a part each.
/// - With fewer values than bins, at most 8 blocks count them, since every cluster has to clear and
///   merge all the bins. But at least 4 blocks share 100,000 values in 50 bins.
///
/// @param values Device memory holding `n` values, each from 0 to `bins - 1`.
/// @param n From 0 to 2^30.
/// @param counts Device memory for `bins` counters. It may hold anything at the start.
/// @param bins From 1 to kMostBins.
void cluster_histogram(const int* values, int n, unsigned* counts, int bins);
