// Values, pictures and printed text.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <numeric>

#include "kernels.hpp"
#include "scenario.hpp"

using namespace grading;
using Floats = std::vector<float>;
using Ints = std::vector<int>;

namespace {

Ints counting(int count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

course::Image speckled() {
  course::Image image(4, 3);
  image.at(2, 1).r = 9;
  image.at(3, 2).a = 250;
  return image;
}

}  // namespace

SCENARIO(RightValuesPass, Where::Anywhere, "passed") {
  expect_equal("empty", DeviceArray<int>(Ints{}), Ints{});
  expect_equal("device", DeviceArray<int>(counting(6)), counting(6), {3, 2});
  expect_equal("infinite", Floats{INFINITY}, Floats{INFINITY});
  expect_near("absolute", Floats{1.25f}, Floats{1}, {0.25, 0});
  expect_near("relative", Floats{101}, Floats{100}, {0, 0.02});
  expect_value("seven", 7, 7);
  expect_value_near("one", 1.01, 1, {0.1, 0});
}

SCENARIO(WrongValueIsMarked, Where::Anywhere, "failed",
         {"out is wrong in 1 of 3 elements", "element 1, should be 2, but it is -5", "table: 8 9",
          "in       4   5  6\n", "expected 1   2  3\n", "yours    1  -5* 3\n"}) {
  show_input("in", Ints{4, 5, 6});
  show_input("table", Ints{8, 9});
  expect_equal("out", Ints{1, -5, 3}, Ints{1, 2, 3});
}

SCENARIO(EachElementHasItsOwnMargin, Where::Anywhere, "failed",
         {"wrong in 1 of 2", "element 1, should be 2 (give or take 0.25), but it is 2.5"}) {
  expect_within("out", Floats{1.5, 2.5}, std::vector<double>{1, 2}, {0.5, 0.25});
}

SCENARIO(NarrowFloatsAreNumbers, Where::Anywhere, "failed", {"but it is unset"}) {
  expect_equal("half", std::vector<half>{__float2half(1.5f)}, Floats{1.5});
  expect_near("bfloat16", DeviceArray<__nv_bfloat16>::poisoned(1), Floats{0}, {1e30, 0});
}

SCENARIO(WrongLength, Where::Anywhere, "failed", {"should have 3 elements, but it has 2"}) {
  expect_equal("out", counting(2), counting(3));
}

SCENARIO(WrongCellOfAVolume, Where::Anywhere, "failed",
         {"element 113 (layer 1, row 5, column 3)", "expected", "yours", "113", "-1*"}) {
  Ints values = counting(120);
  values[113] = -1;
  expect_equal("out", values, counting(120), {10, 6, 2});
}

SCENARIO(LargeIntegersAreComparedExactly, Where::Anywhere, "failed", {"18446744073709551614"}) {
  using Wide = std::vector<unsigned long long>;
  expect_equal("out", Wide{~0ULL - 1}, Wide{~0ULL});
}

SCENARIO(BeyondTheTolerance, Where::Anywhere, "failed", {"1 (give or take 0.25), but it is 1.5"}) {
  expect_near("out", Floats{1.5f}, Floats{1}, {0.25, 0});
}

SCENARIO(NanFailsAnyTolerance, Where::Anywhere, "failed", {"but it is NaN"}) {
  expect_near("out", Floats{NAN}, Floats{1}, {INFINITY, 0});
}

SCENARIO(NanIsNotNan, Where::Anywhere, "failed") { expect_equal("out", Floats{NAN}, Floats{NAN}); }

SCENARIO(NothingFiniteIsNearInfinity, Where::Anywhere, "failed") {
  expect_near("out", Floats{1}, Floats{INFINITY}, {0, 0.1});
}

SCENARIO(NanFailsAsOneValue, Where::Anywhere, "failed", {"speed should be 1", "NaN"}) {
  expect_value_near("speed", NAN, 1, {1, 1});
}

SCENARIO(WrongErrorCode, Where::Anywhere, "failed",
         {"The result should be cudaErrorInvalidValue, but it is cudaSuccess."}) {
  expect_value("The result", cudaSuccess, cudaErrorInvalidValue);
}

SCENARIO(PoisonIsShownAsUnset, Where::Anywhere, "failed", {"element 4, should be 4", "unset"}) {
  const auto out = DeviceArray<int>::poisoned(6);
  run([&] { count_up(out.data(), 6, 1); });
  expect_equal("out", out, counting(6));
}

SCENARIO(SaysThatNoThreadWrote, Where::Emulator, "failed", {"No thread wrote it."}) {
  scenario_PoisonIsShownAsUnset();
}

SCENARIO(NamesTheWriter, Where::Emulator, "failed",
         {"(row 1, column 2)", "thread (0, 1) of block 1", "kernels.cu:"}) {
  const auto out = DeviceArray<int>::poisoned(8);
  run([&] { fill_two_tiles(out.data()); });
  expect_equal("out", out.to_host(), Ints{1, 1, 1, 1, 1, 1, 0, 1}, {4, 2});
}

SCENARIO(StopsAtTheSmallestFailingSize, Where::Anywhere, "failed",
         {"With a = 1, and n = 31:", "too long", "!257", "!stale"}) {
  with_case("a = 1", [] {
    for_each_size({257, 1, 31}, [](int n) {
      if (n == 1) show_input("stale", Ints{1, 2});
      expect_equal("too long", Ints{n < 30}, Ints{1});
    });
  });
}

SCENARIO(StopsAtTheSmallestFailingShape, Where::Anywhere, "failed",
         {"With width = 3, height = 2:"}) {
  for_each_shape({{9, 9}, {3, 2}, {1, 1}}, [](Shape shape) { expect(shape.width == 1, "wide"); });
}

SCENARIO(NoSizesIsNoPass, Where::Anywhere, "failed", {"This test is faulty"}) {
  for_each_size({}, [](int) {});
}

SCENARIO(PicturesWithinTolerancePass, Where::Anywhere, "passed") {
  expect_picture(speckled(), course::Image(4, 3), {2, 0});
  expect_picture(speckled(), course::Image(4, 3), {1, 5});
  const course::Image image = speckled();
  const std::vector<unsigned char> bytes(image.bytes(), image.bytes() + image.size_in_bytes());
  expect_picture(DeviceArray<unsigned char>(bytes), image);
}

SCENARIO(WrongPicture, Where::Anywhere, "failed",
         {"wrong in 2 of 12 pixels", "x = 2, y = 1", "RGBA (9, 0, 0, 255)", ".difference.png"}) {
  expect_picture(speckled(), course::Image(4, 3), {1, 4});
}

SCENARIO(PictureOnItsSide, Where::Anywhere, "failed", {"should be 4 x 3 pixels"}) {
  expect_picture(course::Image(3, 4), course::Image(4, 3));
}

SCENARIO(CapturesWhatIsPrinted, Where::Anywhere, "passed") {
  const Output output = capture_output([] {
    std::fputs("complaint  \n", stderr);
    run([] { greet_from_blocks(3); });
  });
  expect_lines_in_any_order(output.out, {"block 2", "block 0", "block 1"});
  expect_lines(output.err, {"complaint"});
}

SCENARIO(NothingPrinted, Where::Anywhere, "failed", {"printed nothing", "hello"}) {
  expect_lines("", {"hello"});
}

SCENARIO(LinesOutOfOrder, Where::Anywhere, "failed", {"Line 2", "\"b\"", "\"c\""}) {
  expect_lines("a\nc\nb\n", {"a", "b", "c"});
}

SCENARIO(RepeatedLinesAreCounted, Where::Anywhere, "failed",
         {"missing:\n  b", "should not be there:\n  a"}) {
  expect_lines_in_any_order("a\na\nb\n", {"a", "b", "b"});
}

SCENARIO(TheHostMayPrintBesideAKernel, Where::Anywhere, "passed") {
  const Transcript printed = transcribe([] {
    std::puts("debugging");
    greet_from_blocks(2);
  });
  expect_kernel_lines(printed, {"block 0", "block 1"});
}

SCENARIO(TellsTheHostsOutputFromAKernels, Where::Emulator, "passed") {
  const Transcript printed = transcribe([] {
    std::printf("before ");
    greet_from_blocks(1);
    cudaDeviceSynchronize();
    std::puts("between");
    greet_from_blocks(1);
  });
  expect_value("The kernels' part", printed.kernels, "block 0\nblock 0\n");
  expect_value("The host's part", printed.host, "before between\n");
}

SCENARIO(TheHostCannotPrintForAKernel, Where::Emulator, "failed",
         {"The CPU printed \"block 1\"", "belongs in the kernel"}) {
  const Transcript printed = transcribe([] {
    greet_from_blocks(1);
    std::puts("block 1");
  });
  expect_kernel_lines(printed, {"block 0", "block 1"});
}

SCENARIO(AKernelsRepeatedLineIsNotTakenForTheHosts, Where::Anywhere, "failed",
         {"should not be there:\n  block"}) {
  const Transcript printed = transcribe([] {
    greet_from_blocks(2);
    greet_from_blocks(1);
  });
  expect_kernel_lines(printed, {"block 0", "block 1"});
}
