// The classic picture with four times as many pixels.
#include "julia_fast.hpp"

#include "demo.hpp"

int main(int argc, char** argv) {
  constexpr int kSide = 2000;
  const course::Image image = demo::on_device(
      kSide, kSide, [](course::Rgba* pixels) { julia_fast(pixels, kSide, kSide, demo::kSpirals); });
  demo::save(demo::folder(argc, argv) + "julia_fast.png", image);
  std::printf("./course bench julia_fast --answers answers times your kernel, or estimates it.\n");
}
