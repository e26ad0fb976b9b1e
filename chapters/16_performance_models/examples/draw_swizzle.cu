// figure: figures/swizzle.svg
// Draws where a plain, a padded and a swizzled tile keep one column, in a memory of eight banks.
#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kBanks = 8;
constexpr int kCell = 26;
constexpr int kTop = 76;
constexpr int kWanted = 2;

// Memory is drawn with a line for every kBanks words, so each bank is a column of the picture.
void draw(Svg& svg, int left, const char* name, int (*word_of)(int row, int column)) {
  svg.label(left + kBanks * kCell / 2, 24, name);
  for (int bank = 0; bank < kBanks; ++bank) svg.cell(left + bank * kCell, 38, kCell, kGrey, bank);
  const auto cell = [&](int word, const char* colour, int number) {
    svg.cell(left + word % kBanks * kCell, kTop + word / kBanks * kCell, kCell, colour, number);
  };
  const bool is_padded = word_of(kBanks - 1, kBanks - 1) >= kBanks * kBanks;
  for (int row = 0; row < kBanks; ++row) {
    for (int column = 0; column < kBanks; ++column) {
      const char* colour = column == kWanted ? kOrange : row % 2 == 0 ? kBlue : "white";
      cell(word_of(row, column), colour, column);
    }
    if (is_padded) cell(word_of(row, kBanks), "#999", -1);
  }
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 770, kTop + (kBanks + 1) * kCell + 12);
  svg.label(30, 56, "bank");
  draw(svg, 60, "plain", [](int row, int column) { return row * kBanks + column; });
  draw(svg, 300, "padded", [](int row, int column) { return row * (kBanks + 1) + column; });
  draw(svg, 540, "swizzled", [](int row, int column) { return row * kBanks + (column ^ row); });
  return svg.finish();
}
