/// @file
/// Rid a tile of its bank conflicts without making it any larger.
#pragma once

#include <cuda_runtime.h>

/// The threads of a block, and the rows that it takes.
constexpr int kRows = 128;
/// The chunks of four floats in a row.
constexpr int kChunks = 8;
/// The most that a tank holds.
constexpr float kFull = 100;

/// A kernel that follows the levels of `tanks` tanks for 32 days. Row `r` of `flows` has what flows
/// into tank `r` on each day, or out of it, as #kChunks chunks. A tank starts empty. Each day its
/// flow is added, and the level is then kept between 0 and #kFull. Row `r` of `levels` gets the
/// level at the end of each day. `tanks` is from 1 to 2^24.
using TankKernel = void (*)(const float4* flows, float4* levels, int tanks);

/// Returns your kernel. The tests ask CUDA what it needs, and launch it themselves, in blocks of
/// #kRows with a thread for each tank.
///
/// The starter's results are right already, and must stay so. For full marks no access has a bank
/// conflict, and all of this stays true of the kernel:
///
/// - Its shared memory is one tile of #kRows rows, or 16 KiB, and it has no local memory.
/// - Its global accesses are coalesced, and move each chunk once.
/// - Each chunk goes into the tile twice and comes out twice, 16 bytes to a lane, with whole warps.
/// - A thread waits for others at most twice. A shuffle counts as a wait.
TankKernel tank_kernel();
