// Each makes one launch, on zeroed memory of its own.
#pragma once

#include <vector>

enum class Step { Multiply, Divide, Halve, Sine, FastSine };

void launch_nothing();
void launch_copy(int blocks, int threads, int count);
void launch_column_reads(int stride);
void launch_row_reads(bool wraps);
void launch_chain(Step step);
/// What each block wrote: its own number.
std::vector<int> launch_numbering(int blocks);
void launch_atomics(int counters);
