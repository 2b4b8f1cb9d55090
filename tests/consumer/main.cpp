#include <core/image/patterns.hpp>
#include <core/linalg/svd.hpp>
#include <cstdio>

int main() {
  const svdlab::Svd svd(svdlab::generate({.pattern = svdlab::Pattern::kRing}));
  std::printf("%.4f %.4f %.4f\n", svd.values()[0], svd.values()[1], svd.values()[2]);
}
