// Each makes one launch, on zeroed memory of its own.
#pragma once

void launch_nothing();
void launch_copy(int blocks, int threads, int count);
void launch_column_reads(int stride);
void launch_chain(bool divides);
void launch_atomics(int counters);
