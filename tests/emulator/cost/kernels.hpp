// Kernels whose cost is known. Each takes an array of kFloats floats and a number.
#pragma once

using Kernel = void (*)(float* data, int n);

constexpr int kFloats = 2048;

extern const Kernel kUnrolledArray, kArrayWithConstantTrips, kArrayByReference, kRolledArray;
extern const Kernel kIndexedArray, kOneArrayOfTwo, kLargeFrame, kFrameInCallee;
extern const Kernel kSumUnrolled, kSumByFours, kSumRolled, kSumWithDeadWork;
extern const Kernel kHungry, kHungryWithin1024, kHungryForFourBlocks;
extern const Kernel kStructOrZeros, kManyAddresses;
extern const Kernel kWithAsm, kCopyThenWait, kCopyAhead;
extern const void* const kWithTensorMap;
