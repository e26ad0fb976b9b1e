// The answers to the lesson's questions.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>

int main() {
  std::printf("[1]\n%g\n", __half2float(__ushort_as_half(0b1'10000'0100000000)));

  std::puts("[2]");
  for (const int token : {255, 257, 259, 1001}) {
    std::printf("%4d becomes %4g\n", token, __bfloat162float(__float2bfloat16(token)));
  }

  std::puts("[3]");
  for (const double bits : {16.0, 4 + 16.0 / 32}) {
    const double gigabytes = 8 * bits / 8;
    std::printf("%4.1f bits: %4.1f GB, at most %3.0f words a second\n", bits, gigabytes,
                3000 / gigabytes);
  }
}
