/// @file
/// Build a kernel out of CUB's parts for a block.
// may use: Thrust, CUB
#pragma once

/// The most steps that a walk may have.
constexpr int kLongestWalk = 1024;

/// Each row of `rises` is a walk, and says by how much each of its steps goes up or down. Finds the
/// height after each step, measured from the lowest of those heights in that walk.
///
/// So the rises 2, -5, 1, 4 lead to 2, -3, -2, 2, and the result is 5, 0, 1, 5.
///
/// One launch does the work, and the function need not wait for it. For full marks, with walks of
/// 1024 steps:
///
/// - Each element is loaded once and stored once, and those accesses are coalesced.
/// - A thread has several steps, so a walk takes at most 160 warp operations and 10 barriers.
///
/// @param rises Device memory holding `walks` rows of `length` ints, from -1000 to 1000.
/// @param heights Device memory of the same shape. It does not overlap `rises`.
/// @param walks The number of rows, from 0 to 2^20.
/// @param length The number of steps in each, from 1 to #kLongestWalk.
void heights_above_lowest(const int* rises, int* heights, int walks, int length);
