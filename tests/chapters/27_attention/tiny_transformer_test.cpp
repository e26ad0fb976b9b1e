#include "tiny_transformer.hpp"

#include <deque>

#include "attending.hpp"

using namespace grading;

namespace {

using Vector = std::vector<double>;
using Weights = std::vector<float>;

Vector times(const Weights& matrix, const Vector& in) {
  Vector out(matrix.size() / in.size());
  for (size_t i = 0; i < matrix.size(); ++i) out[i / in.size()] += matrix[i] * in[i % in.size()];
  return out;
}

Vector normalised(Vector x) {
  double squares = 0;
  for (const double value : x) squares += value * value;
  for (double& value : x) value /= std::sqrt(squares / x.size() + 1e-5);
  return x;
}

void add(Vector& x, const Vector& change) {
  for (size_t i = 0; i < x.size(); ++i) x[i] += change[i];
}

struct ExactLayer {
  Weights query, key, value, mix, up, down;
  std::vector<Vector> keys = {};
  std::vector<Vector> values = {};

  Vector attend(const Vector& q) const {
    Vector out(q.size());
    for (size_t first = 0; first < q.size(); first += kHeadSize) {
      const size_t end = first + kHeadSize;
      double sum = 0;
      for (size_t j = 0; j < keys.size(); ++j) {
        double dot = 0;
        for (size_t d = first; d < end; ++d) dot += q[d] * keys[j][d];
        const double weight = std::exp(dot / std::sqrt(kHeadSize));
        sum += weight;
        for (size_t d = first; d < end; ++d) out[d] += weight * values[j][d];
      }
      for (size_t d = first; d < end; ++d) out[d] /= sum;
    }
    return out;
  }

  void apply(Vector& x) {
    const Vector n = normalised(x);
    keys.push_back(times(key, n));
    values.push_back(times(value, n));
    add(x, times(mix, attend(times(query, n))));
    Vector inner = times(up, normalised(x));
    for (double& element : inner) element = std::max(element, 0.0);
    add(x, times(down, inner));
  }
};

struct Sizes {
  int vocabulary;
  int width;
  int hidden;
  int layers;
  int length;
};

// Gives a random model a random text.
Run check_text(Sizes sizes, bool attention_counts = true) {
  std::deque<DeviceArray<float>> arrays;
  const auto on_device = [&](const Weights& weights) {
    return arrays.emplace_back(weights).data();
  };
  const auto room = [&](int count) { return on_device(poisoned<float>(count)); };
  // At this size a product's outputs are about as large as its inputs.
  const auto matrix = [](int rows, int columns) {
    return random_floats(rows * columns, -2 / std::sqrt(columns), 2 / std::sqrt(columns));
  };
  const int width = sizes.width;
  std::vector<ExactLayer> exact;
  std::vector<Layer> layers;
  for (int i = 0; i < sizes.layers; ++i) {
    exact.push_back({matrix(width, width), matrix(width, width), matrix(width, width),
                     attention_counts ? matrix(width, width) : Weights(width * width),
                     matrix(sizes.hidden, width), matrix(width, sizes.hidden)});
    const ExactLayer& made = exact.back();
    layers.push_back({on_device(made.query), on_device(made.key), on_device(made.value),
                      on_device(made.mix), on_device(made.up), on_device(made.down),
                      room(sizes.length * width), room(sizes.length * width)});
  }
  const Weights tokens = random_floats(sizes.vocabulary * width);
  const Weights positions = random_floats(sizes.length * width);
  const Weights unembed = matrix(sizes.vocabulary, width);
  const Model model{sizes.vocabulary,
                    sizes.length,
                    width,
                    sizes.hidden,
                    sizes.layers,
                    layers.data(),
                    on_device(tokens),
                    on_device(positions),
                    on_device(unembed),
                    room(4 * width + sizes.hidden)};
  // Every vector's elements are near 1. A product adds up to `width` or `hidden` roundings of that
  // size, and a layer has five steps in a row.
  const double margin = FLT_EPSILON * (width + sizes.hidden) * (2 + 5 * sizes.layers);

  const std::vector<int> given = random_ints(sizes.length, 0, sizes.vocabulary - 1);
  Vector expected;
  for (int position = 0; position < sizes.length; ++position) {
    Vector x(width);
    for (int i = 0; i < width; ++i) x[i] = tokens[given[position] * width + i];
    for (int i = 0; i < width; ++i) x[i] += positions[position * width + i];
    for (ExactLayer& layer : exact) layer.apply(x);
    for (const double logit : times(unembed, normalised(x))) expected.push_back(logit);
  }
  const auto logits = DeviceArray<float>::poisoned(expected.size());

  Run ran;
  const std::string description =
      text(counted(sizes.layers, "layer"), ", width = ", width, ", hidden = ", sizes.hidden,
           ", and a row of logits for each position");
  with_case(description, [&] {
    ran = run([&] {
      for (int position = 0; position < sizes.length; ++position) {
        tiny_transformer(model, given[position], position,
                         logits.data() + position * sizes.vocabulary);
      }
    });
    expect_near("logits", logits, expected, {sizes.vocabulary, sizes.length}, {margin, 0});
    expect_kernel_wrote(ran, "logits", logits);
  });
  return ran;
}

}  // namespace

GRADED_TEST(WorksWithNoLayers, 1) {
  check_text({5, 32, 1, 0, 2});
  check_text({37, 1024, 1, 0, 1});
}

GRADED_TEST(WorksWhenAttentionAddsNothing, 1) { check_text({5, 32, 45, 1, 1}, false); }

GRADED_TEST(TheFirstTokenAttendsToItself, 1) { check_text({5, 64, 7, 1, 1}); }

GRADED_TEST(LaterTokensUseTheCache, 4) {
  check_text({11, 32, 8, 1, 35});
  check_text({37, 96, 130, 2, 4});
}

GRADED_TEST(OnlyQueuesWork, 1) {
  for (const Call& call : check_text({5, 32, 8, 1, 2}).calls) {
    expect(!contains(call.name, "Malloc") && !contains(call.name, "Synchronize") &&
               call.name != "cudaMemcpy",
           text("The result is right, but your code calls ", call.name,
                " for every token. Work in the model's scratch memory. Launches run in order, so "
                "there is no need to wait between them."));
  }
}

GRADED_TEST(ProductsAreCoalescedAndShared, 2) {
  expect_coalesced(check_text({16, 64, 64, 1, 1}));
  expect_blocks(check_text({1000, 64, 1, 0, 1}), 4);
}
