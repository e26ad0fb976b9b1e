/// @file
/// Mend code that works until its array grows past two gigabytes.
#pragma once

#include <cstddef>

/// A grey film with a byte for each pixel, stored frame after frame and row after row.
struct Film {
  const unsigned char* pixels;  ///< Device memory.
  int width;                    ///< From 1 to 16384.
  int height;                   ///< From 1 to 16384.
  int frames;                   ///< At least 1, and as many as the device's memory holds.
};

/// The size of the whole film.
size_t film_bytes(Film film);

/// Makes a photo finish: a picture whose rows are the same row of `shots` different frames. Row `s`
/// of `out` is row `y` of frame `first + s * step`. All those frames exist.
///
/// One launch does the work, and the function need not wait for it. The tests with long films run
/// only on the emulator, where memory that is never touched costs nothing.
///
/// @param film The film.
/// @param y The row to take.
/// @param first The first frame to take it from.
/// @param step At least 1.
/// @param shots From 1 to 65535.
/// @param out Device memory for `shots` rows of `film.width` bytes.
void photo_finish(Film film, int y, int first, int step, int shots, unsigned char* out);
