/// @file
/// Let each block wait for the one row that it needs, in place of a launch for each generation.
#pragma once

/// The cells of a row.
constexpr int kWidth = 128;
/// The parent of a row that has none.
constexpr int kRoot = -1;

/// Finds the cheapest way down a tree to each of its cells.
///
/// Each row but a root has a parent, which is an earlier row. A cell can be reached from the cell
/// above it in its parent, or from the one to the right of that, going round at the end. With
/// `p = parents[r]`, and writing the arrays as matrices:
///
///     totals[r][x] = costs[r][x] + min(totals[p][x], totals[p][(x + 1) % kWidth])
///
/// A root's totals are its costs. No total overflows.
///
/// There must be no race. For full marks there is one launch, in which at least 16 blocks share 200
/// rows, and no block waits for one that has not started. The function need not wait for it.
///
/// @param parents Device memory holding each row's parent, or #kRoot.
/// @param costs Device memory holding `rows` rows of #kWidth.
/// @param totals Device memory of the same shape.
/// @param rows From 1 to 2^22.
/// @param ready Device memory with an `int` for each row, for your flags. All are 0 at the start.
/// @param tickets One more `int` in device memory, which is 0 at the start.
void cheapest_ways(const int* parents, const int* costs, int* totals, int rows, int* ready,
                   int* tickets);
