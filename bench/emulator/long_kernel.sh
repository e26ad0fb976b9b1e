#!/usr/bin/env bash
# Usage: long_kernel.sh LINES KERNELS
# Prints a program with that many lines of device code, shared evenly among that many kernels.
set -euo pipefail
awk -v lines="$1" -v kernels="$2" 'BEGIN {
  print "#include <cstdio>"
  for (k = 0; k < kernels; ++k) {
    print "__global__ void part" k "(unsigned* values) {"
    print "  unsigned x = values[threadIdx.x];"
    for (i = 0; i < lines / kernels; ++i) {
      ++n
      if (n % 4 == 0) print "  if (x % 7 == " n % 7 ") x += " n ";"
      else if (n % 4 == 1) print "  values[32 + threadIdx.x] += x;"
      else print "  x = x * 3 + " n ";"
    }
    print "  values[threadIdx.x] = x;\n}"
  }
  print "int main() {\n  unsigned x = 0, *values;"
  print "  cudaMalloc(&values, 256);\n  cudaMemset(values, 0, 256);"
  for (k = 0; k < kernels; ++k) print "  part" k "<<<1, 32>>>(values);"
  print "  for (unsigned n = 1; n <= " n "; ++n)"
  print "    x = n % 4 > 1 ? x * 3 + n : n % 4 == 0 && x % 7 == n % 7 ? x + n : x;"
  print "  unsigned result;\n  cudaMemcpy(&result, values, 4, cudaMemcpyDeviceToHost);"
  print "  cudaFree(values);\n  return result == x ? 0 : 1;\n}"
}'
