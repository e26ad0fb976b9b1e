#include "report/report.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace wbw::report {
namespace {

std::string read_back(const std::string& message) {
  Finding finding;
  finding.message = message;
  return nlohmann::json::parse(json({finding}, {}, {}, "/")).at("findings").at(0).at("message");
}

TEST(JsonReport, HoldsAnyMessage) {
  for (const char* message : {"", "a \"b\" c:\\d", "a\n\t\x1b", "向量.cu"}) {
    EXPECT_EQ(read_back(message), message);
  }
  EXPECT_EQ(read_back("caf\xe9.cu"), "caf\ufffd.cu");
}

TEST(JsonReport, HoldsLaunchesAndCountersOfAnySize) {
  Launch launch;
  launch.kernel = "sum<char, '\"'>";
  launch.grid = {4, 2, 1};
  launch.counters = {{"a", 0}, {"b", ~std::uint64_t{0}}};
  const auto report = nlohmann::json::parse(json({}, {launch}, {}, "/"));
  EXPECT_EQ(report.at("findings").dump(), "[]");
  EXPECT_EQ(report.at("host_counters").dump(), "{}");
  const auto& written = report.at("launches").at(0);
  EXPECT_EQ(written.at("kernel").get<std::string>(), launch.kernel);
  EXPECT_EQ(written.at("grid").dump(), "[4,2,1]");
  EXPECT_EQ(written.at("counters").dump(), R"({"a":0,"b":18446744073709551615})");
}

TEST(Report, ShowsRegistersLocalMemoryAndOccupancy) {
  Launch small;
  small.kernel = "pick";
  small.registers = 40;
  small.local_bytes = 256;
  small.occupancy = 0.5;
  small.counters = {{"local_load_requests", 700}, {"local_store_requests", 7}};
  Launch large = small;
  large.occupancy = 0.75;
  const std::string text = profile({small, large}, {}, "/");
  EXPECT_NE(text.find("pick: 2 launches, about 40 registers and 256 bytes of local memory a "
                      "thread, 50 to 75% occupancy\n     local\n"),
            std::string::npos);
  EXPECT_NE(text.find(" 1414  in all"), std::string::npos);
  const auto written = nlohmann::json::parse(json({}, {small}, {}, "/")).at("launches").at(0);
  EXPECT_EQ(written.at("registers").dump(), "40");
  EXPECT_EQ(written.at("local_bytes").dump(), "256");
  EXPECT_EQ(written.at("occupancy").dump(), "0.5");
}

TEST(Report, ShowsAnEstimateOnlyWhereThereIsOne) {
  Launch launch;
  launch.kernel = "scale";
  launch.grid = launch.block = {32, 1, 1};
  EXPECT_FALSE(
      nlohmann::json::parse(json({}, {launch}, {}, "/"))["launches"][0].contains("estimate"));
  launch.estimate = {"card", 12.5, 9, "latency", {{"waiting", 8}}, {}, 1e6, 4e6, 6e4, 3e3};
  const auto written =
      nlohmann::json::parse(json({}, {launch}, {}, "/"))["launches"][0]["estimate"];
  EXPECT_EQ(written.at("microseconds").dump(), "12.5");
  EXPECT_EQ(written.at("limited_by").get<std::string>(), "latency");
  const std::string text = estimates({launch, launch}, "/");
  EXPECT_NE(text.find("scale<<<32, 32>>>, 2 times: about 12.5 us, limited by latency"),
            std::string::npos);
  EXPECT_NE(text.find("0.25 FLOP a byte; 80.0 GFLOP/s, under the memory's roof of 750"),
            std::string::npos);
}

TEST(Report, ShortensOnlyPathsBelowTheRoot) {
  EXPECT_EQ(shown_path("/course/answers/a.cu", "/course"), "answers/a.cu");
  EXPECT_EQ(shown_path("/course2/a.cu", "/course"), "/course2/a.cu");
}

}  // namespace
}  // namespace wbw::report
