#!/usr/bin/env bash
# Usage: messages.sh WBW_CC PART    (the name of a test_PART function below)
set -euo pipefail
export LC_ALL=C

compiler=$1
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  cat "$file" messages
  echo "$1"
  exit 1
}

# refused FILE SOURCE [OPTION...]: leaves what the compiler said in `messages` and `records`.
refused() {
  local status=0
  file=$1
  printf '%b\n' "$2" >"$file"
  "$compiler" -c "$file" -o object.o --diagnostics records "${@:3}" 2>messages || status=$?
  ((status == 1)) || fail "The status should be 1, and is $status."
}

says() { grep -qF -- "$1" messages || fail "It should say: $1"; }
never_says() { if grep -qF -- "$1" messages; then fail "It should not say: $1"; fi; }

test_out_of_scope() {
  local name source
  diff <(sed -n 's/^WBW_OUT_OF_SCOPE("\([^"]*\)".*/\1/p' "$here/../../../emulator/compiler/out_of_scope.def" | grep .) \
    <(cut -d '|' -f 1 "$here/out_of_scope.txt" | uniq)
  while IFS='|' read -r name source; do
    if [[ $name == *"in an answer" ]]; then refused main.cu "$source"; else refused main.cu "$source" --accept-removed; fi
    says "the emulator does not support $name, so run this program on a GPU"
    (($(wc -l <messages) == 1)) || fail "It should say nothing else."
  done <"$here/out_of_scope.txt"

  # All at once, however many errors come between them, and whatever CPATH has.
  mkdir -p toolkit/cute
  echo '#error the Toolkit' | tee toolkit/{cuda_runtime.h,nccl.h} >toolkit/cute/tensor.hpp
  CPATH=toolkit refused main.cu "#include <cute/tensor.hpp>\n#include <nccl.h> // rings\n#if 0\n#include <cufft.h>\n#endif
    $(printf 'cute::Int<1> p%s;\n' {1..25})\ncudaExternalMemory_t handle;\nauto* f = cudaMemcpyBatchAsync;"
  says "does not support CUTLASS, NCCL, sharing memory with other interfaces or cudaMemcpyBatchAsync, so run"
  (($(wc -l <messages) == 1)) || fail "It should say nothing else."
  # Newer versions of Clang can do this.
  echo '__global__ void k(__int128* p) { p[0] /= p[1]; }' >main.cu
  "$compiler" -c main.cu -o object.o 2>messages || says "does not support division of 128-bit integers, so run"

  # A GPU would be no help with these.
  for source in 'texture<float, 2> image;' '__half h;' 'cudaExternalMemory_t h;\nint n = printf("");' \
    '__global__ void k() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }' \
    '#include <cufft.h>\nint n = cudaThreadSynchronize();'; do
    refused main.cu "$source"
    never_says "on a GPU"
  done
}

# Each line that ends in `// <- WORDS` has an error with those words, and no other line has one.
test_refused() {
  local case line words
  for case in "$here"/../cases/refused/*.cu; do
    refused main.cu "$(sed 's,// <- .*,,; s,\\,\\\\,g' "$case")"
    diff <(grep -n '// <- ' "$case" | cut -d : -f 1) \
      <(sed -n 's/^main.cu:\([0-9]*\):[0-9]*: error: .*/\1/p' messages | sort -nu) || fail "Other lines are marked."
    while IFS=: read -r line words; do
      awk -F : -v line="$line" '/: error: / { shows = $2 == line } shows' messages >told
      grep -qF -- "${words#*// <- }" told || fail "Line $line should be told: ${words#*// <- }"
    done < <(grep -n '// <- ' "$case")
  done
}

test_sizes_in_brackets() {
  file=main.cu
  cat >main.cu <<'EOF'
#define SIDE 16
__global__ void k() {}
int area(int, int);
void f(int n) {
  dim3 block = (SIDE, SIDE), grid((n / 16, n / 16));
  grid = (n, 2, 1);
  k<<<grid, (8, 8)>>>();
  dim3 one = (n + 1), two = dim3(n, n), three(area(n, n)), four = (area(n, n));
  k<<<(n + 7) / 8, dim3(8, 8)>>>();
}
EOF
  "$compiler" -c main.cu -o object.o 2>messages
  says "(SIDE, SIDE) is a single number"
  says "write dim3(8, 8)"
  [[ $(grep ': warning: ' messages | cut -d : -f 2 | xargs) == "5 5 6 7" ]] || fail "Other lines should be warned of."
}

test_errors() {
  refused main.cu '#include <cstdio>\n__global__ void k(size_t n) { printf("%5d", n); typo; }\n__global__ void l(size_t n) { printf("%5d", n); }'
  says "%5lu"
  never_says "zu"
  refused main.cpp 'void k();\nint main() { k<<<1, 1>>>(); }'
  says "only in a .cu file"
  refused main.cu '#include <helper_cuda.h>'
  says "cuda-samples"
  refused main.cu '#include <Windows.h>'
  says "only on Windows"
  refused main.cu '#include "cuda/my_kernels.h"'
  says "file not found"

  # A repaired error is not shown beside a true one, and a failed repair leaves no trace.
  refused main.cu 'struct A { __host__ __device__ A(); };\nA::A() {}\nint x = typo;'
  says "main.cu:3:9: error"
  never_says "main.cu:2"
  refused main.cu 'struct A { void f(int); };\nvoid A::f(float) {}'
  says "main.cu:2:9: error"
  never_says "__device__"
  refused main.cu '__host__ __device__ int f() { return rand(); }\n__global__ void k() { f(); }'
  says "reference to __host__ function 'rand'"
  never_says "WBW_"
  refused main.cu '__global__ void k() { __shared__ int total = 0; }'
  says "initialization is not supported"

  # The course's own files must build with today's nvcc, as C++17.
  refused main.cu 'void main() {}'
  refused main.cu 'template <class T> concept Any = true;'
  refused main.cu 'int main() { cudaThreadSynchronize(); }'
  says "CUDA 13 has dropped this"
  refused main.cu 'int rate(cudaDeviceProp card) { return card.clockRate; }'
  says "CUDA 13 has dropped this"
  echo 'cudaDeviceProp copy(const cudaDeviceProp& a) { cudaDeviceProp b = a; return b = a; }' >main.cu
  "$compiler" -c main.cu -o object.o -Werror

  # Two files may each have a variable of one name.
  printf '%s\n' '__device__ int x = 1;' 'int first() { int n; cudaMemcpyFromSymbol(&n, x, 4); return n; }' >first.cu
  printf '%s\n' '#include <cstdio>' '__device__ int x = 2;' 'int first();' \
    'int main() { int n; cudaMemcpyFromSymbol(&n, x, 4); printf("%d %d", first(), n); }' >main.cu
  "$compiler" first.cu main.cu -o program
  ./program >messages
  says "1 2"
}

# own_terms SOURCE MOST_LINES: the messages are short, and show nothing from inside a header.
own_terms() {
  refused main.cu "$1" -I "$here/../../../support/include"
  local inside
  for inside in __wbw WBW_ get_x /include/ "In file included"; do never_says "$inside"; done
  (($(wc -l <messages) <= $2)) || fail "It should have at most $2 lines."
}

test_users_terms() {
  own_terms '#include <iostream>\n__global__ void k() { std::cout << "hello" << std::endl; }' 4
  says "only for the host"
  own_terms '#include <vector>\n__global__ void k() { std::vector<int> v(3); }' 4
  says "only for the host"
  own_terms '#include <course/check.hpp>\nvoid f(int* d) { CUDA_CHECK(cudaMalloc(d, 4)); }' 4
  says "from 'int *' to 'void **' for 1st argument"
  own_terms '__global__ void k(int* a) { *a = blockIdx; }' 3
  says "'const uint3'"
  own_terms 'int f() { return blockDim.x; }' 4
  says "a built-in variable is used in a __host__ function"
  own_terms '__global__ void k(int* a) { atomicAdd(*a, 1); }' 5
  says "remove *"
  own_terms '#include <cooperative_groups.h>\ncooperative_groups::thread_block_tile<3>* t;\nint n = sizeof *t;' 3
  says "main.cu:3:"
  says "must be a power of two"

  # Clang's own cure, a &, would make this one worse.
  own_terms '#include <vector>\nvoid f(int* d, std::vector<int> v) { cudaMemcpy(d, v, 4, cudaMemcpyDefault); }' 4
  never_says "take the address"
  # The user's own macros and notes stay, and so does a second mistake on a line.
  own_terms '#define CALL f(1, 2)\nvoid f(int);\nvoid g() { CALL; }' 9
  says "expanded from macro 'CALL'"
  says "main.cu:2:6: note"
  own_terms 'void f(int* d, int n) { cudaMalloc(d, 4); cudaGetDevice(n); }' 10
  says "'cudaGetDevice'"

  # Not every command that builds an answer has the option.
  refused main.cu '#include <cufft.h>'
  never_says "--backend"
  refused main.cu '#include <cufft.h>' --accept-removed
  says "./course run --backend gpu"
}

# fields NAME [SEPARATOR]: that field of each record, unquoted.
fields() { perl -0ne 'print s/\\(.)/$1/gr, "'"${2-|}"'" for /^'"$1"' "((?:[^"\\]|\\.)*)"$/gms' records; }
have() { [[ $(fields "$1") == "$2" ]] || fail "The records' $1 should be $2, and is $(fields "$1")"; }

test_records() {
  printf '%s\n' 'void f(int);' 'int unset() { int n; return n; }' >'odd: error: name.h'
  refused main.cu '#include "odd: error: name.h"\nvoid g() {\n  f("a.cu:1:1: error: <b> & \\"é\\"");\n}'
  have severity "warning|note|error|note|"
  have file "./odd: error: name.h|./odd: error: name.h|main.cu|./odd: error: name.h|"
  have line "2|2|3|1|"
  fields shown "" | diff - messages
  never_says "generated"

  refused main.cu '\n#include <cufft.h>'
  have kind "unsupported|"
  have line "2|"

  file=main.cu
  printf '%s\n' '#include "odd: error: name.h"' 'int main() { f(1); }' >main.cu
  if "$compiler" main.cu -o program --diagnostics records 2>messages; then fail "It should not link."; fi
  have severity "warning|note|error|"
  have line "2|2|0|"
  fields shown "" | diff - messages

  echo 'int main() {}' >main.cu
  "$compiler" -c main.cu -o object.o --diagnostics records
  have severity ""
}

# What the user called something never makes an ordinary error into something else.
test_names() {
  local source
  for source in 'void curand_like(int);\nvoid f() { curand_like(); }' 'int n = surface + texture;' \
    'struct cudaIpcLike {} x = 1;' '#include "nccl_notes.h"' 'void f() { wmma = nvtx_depth; }'; do
    refused main.cu "$source"
    never_says "unsupported"
  done
  for source in get_one fetch_one; do
    refused main.cu "__device__ int $source();\n__host__ __device__ int f() { return $source(); }"
    says "reference to __device__ function '$source'"
  done
  echo 'int main() {}' >lib.so.cu
  "$compiler" lib.so.cu -o program
}

# report NAME FOLDER: the report of a faulty program that is kept in FOLDER, and in which a local
# array, a device variable, a function and a string are all named after NAME.
report() {
  mkdir -p "$2"
  sed "s/NAME/$1/g" >"$2/main.cu" <<'EOF'
#include <cstdio>
__device__ int NAME[2] = {5, 6}; namespace own { __device__ int NAME(int v) { return v; } }
__global__ void kernel(int* out, int k) {
  const int second = ::NAME[k - 2];
  int NAME[16], unset;
  for (int i = 0; i < 16; ++i) NAME[(i + k) % 16] = i;
  if (k == 0) unset = 1;
  *out = NAME[k] + own::NAME(unset);
  printf("%d the NAME is\n", second);
}
int main() {
  int* out;
  cudaMalloc(&out, sizeof *out);
  kernel<<<1, 1>>>(out, 3);
  cudaDeviceSynchronize();
}
EOF
  (cd "$2" && "$compiler" -w main.cu -o program && ! WBW_REPORT=report ./program >output 2>/dev/null &&
    grep -qxF "6 the $1 is" output && cat report)
}

test_renaming() {
  local name folder
  report plain ordinary >expected
  grep -qE '"local_store_requests": ?[1-9]' expected
  grep -qE '"line": ?8' expected
  grep -q uninitialized-read expected
  for name in tmp retval coerce_x shfl ptr WARP_SZ _ a_\$_b param0 generic; do
    report "$name" ordinary | diff expected -
  done
  for folder in usr/include emulator/include lib/clang/1 support/include/course; do
    report plain "$folder" | diff expected -
  done
}

# A string, or a stricter alignment, must not keep an edit of the IR or PTX from applying.
test_edits() {
  cat >main.cu <<'EOF'
#include <cstdio>
__managed__ __align__(8192) int count$ = 41;
__global__ void kernel() { printf("(ptr  = alloca %d @__cudaRegisterVar( ", count$++); }
int main() {
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%d", count$);
}
EOF
  "$compiler" main.cu -o program -fno-ident
  [[ $(./program 2>&1) == "(ptr  = alloca 41 @__cudaRegisterVar( 42" ]]
}

test_architecture() {
  local machine status=0
  for machine in "$here"/../../../emulator/machines/*.toml; do
    printf '#ifdef __CUDA_ARCH__\nstatic_assert(__CUDA_ARCH__ != %s, "as the file says");\n#endif\n' \
      "$(sed -n 's/^compiled_for = \([0-9]*\).*/\1/p' "$machine")" >source
    refused main.cu "$(<source)" --machine="$(basename "$machine" .toml)"
    says "main.cu:2:"
  done
  "$compiler" -c main.cu -o object.o --machine=absent 2>messages || status=$?
  ((status == 2)) || fail "The status should be 2, and is $status."
  says "no emulated machine called 'absent'"
}

# With nvcc, the host sees the value of a const device variable.
test_constants() {
  cat >main.cu <<'EOF'
#include <cstdio>
struct Pair { char letter; double value; };
__device__ const int squares[3] = {0, 1, 4};
__constant__ const Pair pairs[2] = {{'a', 0.5}, {'b', 1.5}};
__device__ const int sparse[100] = {0, 7};
__host__ __device__ void show(int i) {
  printf("%d %c %.1f %d;", squares[i + 1], pairs[i].letter, pairs[i].value, sparse[i]);
}
__global__ void kernel(int i) { show(i); }
int main(int count, char**) {
  show(count);
  kernel<<<1, 1>>>(count);
  cudaDeviceSynchronize();
}
EOF
  "$compiler" main.cu -o program
  [[ $(./program 2>&1) == "4 b 1.5 7;4 b 1.5 7;" ]]
}

test_same_on_any_processor() {
  cat >main.cu <<'EOF'
#include <cstdio>
__global__ void kernel(char letter) { printf("%d", letter); }
int main(int count, char**) {
  const char letter = 199 + count;
  // The product rounds to 1, unless it is fused with the sum.
  const float above = count + 0x1p-20f, below = count - 0x1p-20f;
  printf("%g %d ", above * below - 1, letter);
  kernel<<<1, 1>>>(letter);
  cudaDeviceSynchronize();
}
EOF
  grep -v -e kernel -e cuda main.cu >main.cpp
  "$compiler" main.cu -o program
  [[ $(./program 2>&1) == "0 -56 -56" ]]
  "$compiler" main.cpp -o program
  [[ $(./program 2>&1) == "0 -56 " ]]
}

test_headers() {
  local header language
  mkdir toolkit own
  for header in cuda_runtime.h cuda.h omp.h; do echo '#error the wrong header' >"toolkit/$header"; done
  echo 'int mine;' >own/math_functions.h
  printf '#include <%s>\n' cuda.h omp.h math_functions.h >main.cu
  echo 'int main() { return mine; }' >>main.cu
  "$compiler" -c main.cu -o object.o -I toolkit -I own
  CPATH=toolkit "$compiler" -c main.cu -o object.o -I own

  # As in the C library of Ubuntu 24.04 for ARM. -D keeps the precompiled headers out.
  mkdir -p libc/bits
  printf '#include_next <bits/math-vector.h>\n#ifdef __CUDA_ARCH__\n__SVBool_t x;\n#endif\n' >libc/bits/math-vector.h
  echo '#include <cmath>' >main.cu
  CPATH=libc "$compiler" -c main.cu -o object.o -DANY

  # Whichever comes first, our headers draw no warnings.
  for language in c cpp cu; do
    printf '#include <%s>\n' omp.h cuda.h math_constants.h cuda_runtime_api.h cuda_runtime.h >"main.$language"
    "$compiler" -c "main.$language" -o object.o -Wall -Wextra -Wpedantic -Werror --accept-removed
  done
}

# If Clang refused them, everything would still compile, but take more than twice as long.
test_precompiled_headers() {
  echo '__global__ void k(int* p) { *p = 1; }' >main.cu
  CC_PRINT_OPTIONS=1 CC_PRINT_OPTIONS_FILE=runs.txt "$compiler" -c main.cu -o object.o
  CC_PRINT_OPTIONS=1 CC_PRINT_OPTIONS_FILE=runs.txt "$compiler" -c main.cu -o object.o --accept-removed
  [[ $(grep -c include-pch runs.txt) == 4 && $(grep -c '"cuda_runtime.h"' runs.txt) == 0 ]]
}

# A long function changes how its file is compiled, and must change nothing that the file does.
test_long_function() {
  cat >main.cu <<'END'
#include <cstdio>
__device__ float scaled(float x, int by) { return x * by; }
__device__ double halved(const double& x) { return x / 2; }
__device__ long long* next(long long* p, long long step) { return p + step; }
__device__ int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
__global__ void k(long long* p) {
  int unset;
  *next(p, threadIdx.x) = scaled(1.5f, depth(threadIdx.x)) + halved(-7);
  if (threadIdx.x == 9) printf("%lld\n", p[9]);
  if (threadIdx.x == 3) *next(p, 40) = depth(unset & 0);
}
int main() { long long* p; cudaMalloc(&p, 256); k<<<1, 32>>>(p); cudaFree(p); }
END
  for form in short long; do
    "$compiler" main.cu -w -o $form
    WBW_REPORT=$form.json ./$form >"$form.out" 2>&1 || true
    { echo '__global__ void pad(int* p) {' && printf 'p[0] += 3;\n%.0s' {1..2500} && echo '}'; } >>main.cu
  done
  grep -q 'retval0; call' long
  [[ $(grep -c 'retval0; call' short) == 0 ]]
  grep -qx 10 short.out
  grep -q out-of-bounds short.json
  diff short.out long.out
  diff short.json long.json
}

"test_$2"
