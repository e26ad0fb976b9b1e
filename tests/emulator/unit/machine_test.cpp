#include "runtime/machine.hpp"

#include <gtest/gtest.h>

#include "common/text.hpp"

namespace wbw::runtime {
namespace {

TEST(Machines, AllLoadAndDescribeCardsThatCouldExist) {
  int cards = 0;
  for (const auto& [path, text] : built_in_machine_files()) {
    if (contains(path, "/")) continue;
    for (const cudaDeviceProp& card : load_machine(path.substr(0, path.rfind('.'))).cards) {
      SCOPED_TRACE(card.name);
      ++cards;
      EXPECT_STRNE(card.name, "");
      EXPECT_EQ(card.warpSize, 32);
      EXPECT_GT(card.multiProcessorCount, 0);
      EXPECT_GE(card.totalGlobalMem, std::size_t{1} << 28);
      EXPECT_GE(card.maxThreadsPerMultiProcessor, card.maxThreadsPerBlock);
      EXPECT_GE(card.maxThreadsPerBlock, card.maxThreadsDim[0]);
      EXPECT_GE(card.sharedMemPerMultiprocessor, card.sharedMemPerBlock);
      EXPECT_GE(card.maxGridSize[2], 1);
    }
  }
  EXPECT_GT(cards, 0);
}

TEST(Machines, InheritSpeedsAndRefuseBadOnes) {
  const auto with = [](const std::string& speeds) {
    MachineFiles files = built_in_machine_files();
    files["cards/h200.toml"] += speeds;  // Its last table is [speeds].
    return load_machine("h200", files).cards.at(0).speeds;
  };
  EXPECT_EQ(with("l2_latency = 7").l2_latency, 7);
  EXPECT_EQ(with("").overlap, load_machine("h100").cards.at(0).speeds.overlap);
  for (const char* bad : {"l2_latency = 0", "l2_latency = 'long'", "l3_latency = 7"})
    EXPECT_THROW(with(bad), std::invalid_argument) << bad;
}

TEST(Machines, KeepNothingOfTheNameOfACardsBase) {
  EXPECT_STREQ(load_machine("t4").cards.at(0).name, "Tesla T4");
}

TEST(Machines, NumberTheirCardsInTheOrderOfTheFile) {
  const std::vector<Card> cards = load_machine("two_cards").cards;
  ASSERT_EQ(cards.size(), 2U);
  EXPECT_STREQ(cards[1].name, load_machine("h100").cards.at(0).name);
  EXPECT_NE(cards[0].pciBusID, cards[1].pciBusID);
  EXPECT_TRUE(load_machine("none").cards.empty());
}

TEST(Machines, AreListedForANameThatIsNotOne) {
  for (const char* name : {"", "H100", "cards/h100"}) {
    try {
      load_machine(name);
      ADD_FAILURE() << name << " was loaded";
    } catch (const std::invalid_argument& error) {
      const std::string message = error.what();
      EXPECT_NE(message.find("called '" + std::string(name) + "'"), std::string::npos) << message;
      EXPECT_NE(message.find("two_cards"), std::string::npos) << message;
    }
  }
}

TEST(Machines, TakeWhatACardLeavesOutFromItsBase) {
  const std::vector<Card> cards = load_machine("two_cards").cards;
  EXPECT_EQ(cards.at(0).maxTexture1D, 131072);
  EXPECT_EQ(cards.at(0).ECCEnabled, 0);
  EXPECT_EQ(cards.at(1).ECCEnabled, 1);
}

TEST(Machines, AreStillReadFromTextFiles) {
  const Machine machine = load_machine(
      "lab", {{"lab.txt", "# Ours\r\nold\r\n\r\nnew \r\n"},
              {"cards/new.toml", "format = 1\nmaxGridSize = [7, 8, 9]"},
              {"cards/old.txt",
               "name = 9800 \"GT\" = old\r\nmajor = 1\nmajor = 02 # twice\nmaxGridSize[1] = 65535\n"
               "totalGlobalMem = 8589934592"}});
  EXPECT_EQ(machine.compiled_for, 700);
  ASSERT_EQ(machine.cards.size(), 2U);
  EXPECT_STREQ(machine.cards[0].name, "9800 \"GT\" = old");
  EXPECT_EQ(machine.cards[0].major, 2);
  EXPECT_EQ(machine.cards[0].maxGridSize[1], 65535);
  EXPECT_EQ(machine.cards[0].totalGlobalMem, std::size_t{8} << 30);
  EXPECT_EQ(machine.cards[1].maxGridSize[2], 9);
}

TEST(Machines, NameTheFileAndTheFault) {
  const std::string start = "format = 1\ncompiled_for = 700\n";
  const std::string sound = start + "cards = ['c']\n";
  const std::string faults[][3] = {
      {start + "cards = [", "", "m.toml: line 3"},
      {"format = 2", "", "m.toml: it needs `format = 1`"},
      {"format = 1\ncards = []", "", "m.toml: `compiled_for` must be a whole number"},
      {start + "cards = 'c'", "", "m.toml: `cards` must be a list"},
      {sound + "gpus = 2", "", "m.toml: a machine has only"},
      {start + "cards = ['d']", "", "m.toml: there is no file cards/d.toml"},
      {sound, "based_on = 'd'", "c.toml: there is no file cards/d.toml"},
      {sound, "based_on = 'c'", "c.toml: its base is itself based on a card"},
      {sound, "name = 5", "c.toml: `name` must be text"},
      {sound, "cores = 5", "c.toml: a card has no property `cores`"},
      {sound, "maxGridSize = [1, 2, 3, 4]", "c.toml: a card has no property `maxGridSize[3]`"},
      {sound, "major = 7.5", "c.toml: `major` must be a whole number"},
      {sound, "major = 4294967296", "c.toml: `major` must be a whole number"},
  };
  for (const auto& [machine, card, complaint] : faults) {
    try {
      load_machine("m", {{"m.toml", machine}, {"cards/c.toml", "format = 1\n" + card}});
      ADD_FAILURE() << "no complaint of " << complaint;
    } catch (const std::invalid_argument& error) {
      EXPECT_TRUE(contains(error.what(), complaint)) << error.what();
    }
  }
}

TEST(Machines, AnswerForAttributesAndWishes) {
  const Card card = load_machine("h100").cards.at(0);
  EXPECT_EQ(attribute_of(card, cudaDevAttrComputeCapabilityMajor), 9);
  EXPECT_EQ(attribute_of(card, -1), std::nullopt);
  cudaDeviceProp wanted{};
  EXPECT_EQ(count_wishes_met(card, wanted), 0);
  wanted.major = 8;
  wanted.minor = 6;
  EXPECT_EQ(count_wishes_met(card, wanted), 1);
  wanted.major = 9;
  EXPECT_EQ(count_wishes_met(card, wanted), 0);
}

}  // namespace
}  // namespace wbw::runtime
