#include "index_64bit.hpp"

#include <grading/grading.hpp>

using namespace grading;

namespace {

// Over 12 GB: past 2^31 at frame 1036, and past 2^32 at frame 2072.
constexpr Film kLongFilm = {nullptr, 1920, 1080, 6000};

std::size_t bytes_before(Film film, std::size_t frame, int y) {
  return (frame * film.height + y) * film.width;
}

std::string name_of(Film film) {
  return text(counted(film.frames, "frame"), " of ", film.width, " x ", film.height);
}

// Only the rows that are wanted are ever written, so a long film takes hardly any memory.
void check_photo(Film film, int first, int step, int shots) {
  with_case(text(name_of(film), ", first = ", first, ", step = ", step, ", shots = ", shots), [&] {
    const auto pixels =
        DeviceArray<unsigned char>::uninitialized(bytes_before(film, film.frames, 0));
    film.pixels = pixels.data();
    const int y = random_int(film.height / 2, film.height - 1);
    const Shape shape = {film.width, shots};
    const std::vector<unsigned char> expected = random_bytes(shape.count());
    for (int shot = 0; shot < shots; ++shot) {
      expect(cudaMemcpy(pixels.data() + bytes_before(film, first + shot * step, y),
                        &expected[shot * film.width], film.width,
                        cudaMemcpyHostToDevice) == cudaSuccess,
             "The test could not fill the film.");
    }
    const auto out = DeviceArray<unsigned char>::poisoned(shape.count());

    const Run ran = run([&] { photo_finish(film, y, first, step, shots, out.data()); });

    expect_equal("out", out, expected, shape);
    expect_kernel_wrote(ran, "out", out);
    only_launch(ran);
  });
}

void check_long_film(int first, int step, int shots) {
  require_emulator("lend gigabytes without using them");
  const std::size_t last = bytes_before(kLongFilm, first + (shots - 1) * step, 0);
  with_case(text("a last shot from byte ", last, " on"),
            [&] { check_photo(kLongFilm, first, step, shots); });
}

}  // namespace

REQUIRED_TEST(StillWorksOnShortFilms) {
  check_photo({nullptr, 1, 1, 1}, 0, 1, 1);
  check_photo({nullptr, 33, 5, 9}, 2, 3, 3);
  check_photo({nullptr, 257, 31, 70}, 1, 2, 35);
}

GRADED_TEST(MeasuresLongFilms, 2) {
  for (const Film film : {Film{nullptr, 1920, 1080, 1036}, kLongFilm,
                          Film{nullptr, 16384, 16383, random_int(17, 300)}}) {
    with_case(name_of(film), [&] {
      expect_value("film_bytes(film)", film_bytes(film), bytes_before(film, film.frames, 0));
    });
  }
}

GRADED_TEST(ReachesAcrossALongFilm, 4) { check_long_film(0, 500, 12); }

GRADED_TEST(StartsLateInALongFilm, 2) {
  for (const int first : {1036, 5997}) check_long_film(first, 1, 3);
}

GRADED_TEST(TakesStepsOfGigabytes, 2) {
  for (const int step : {1100, 2900}) check_long_film(7, step, 3);
}
