// The emulated machines, read from the files in emulator/machines/.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver_types.h"
#include "estimate/speeds.hpp"

namespace wbw::runtime {

/// With the attributes that cudaDeviceProp has no member for.
struct Card : cudaDeviceProp {
  int canTex2DGather;
  int streamMemOpsV1;
  int canFlushRemoteWrites;
  int virtualMemory;
  int posixHandles;
  int windowsHandles;
  int genericCompression;
  int rdmaWithVirtualMemory;
  int streamMemOps;
  int dmaBuffers;
  int memSyncDomainCount;
  int tensorMaps;
  int fabricHandles;
  int multicast;
  int computeInGraphics;
  int decompressionAlgorithms;
  int maxDecompressionLength;
  int hostVirtualMemory;
  int hostMemoryPools;
  int hostDmaBuffers;
  int partialHostAtomics;
  estimate::Speeds speeds;  ///< All 0 if its file has none.
};

struct Machine {
  int compiled_for = 0;     ///< The value of __CUDA_ARCH__.
  std::vector<Card> cards;  ///< By device number.
};

/// Texts by their paths below emulator/machines/.
using MachineFiles = std::map<std::string, std::string>;
/// The files that were there when the emulator was built.
MachineFiles built_in_machine_files();

/// @throws std::invalid_argument if there is no such machine, or one of its files has a fault.
Machine load_machine(const std::string& name, const MachineFiles& files = built_in_machine_files());

std::optional<int> attribute_of(const Card& card, int attribute);

/// How many of the non-zero members of `wishes` a card meets.
int count_wishes_met(const Card& card, const cudaDeviceProp& wishes);

}  // namespace wbw::runtime
