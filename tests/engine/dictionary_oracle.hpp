// Recomputes the dictionary lab's numbers from its exported arrays, in double precision and without core/.
#pragma once

#include "tests/engine/consistency.hpp"

namespace svdlab::oracle {

struct Signal {
  std::vector<double> values;  // 0 where unknown
  int known_count = 0;
};

struct Coding {
  bool is_nearest = false;  // K-means' assignment; otherwise orthogonal matching pursuit
  int max_atom_count = 0;
  double tolerance = 0;  // the mean squared error of one entry at which a code ends
};

double compute_squared_norm(const std::vector<double>& values);

// Over all pixels, or over those at which `known` is 0. Returns +∞ only for a zero error.
double compute_psnr(const NpyArray& result, const NpyArray& clean, const NpyArray* known = nullptr);

// Element k is the PSNR of the rank-k truncation of every channel of `input`.
std::vector<double> compute_truncation_psnrs(const NpyArray& input, const NpyArray& clean);

// The 8 × 8 patch of the array `input` at (`top`, `left`), less each channel's mean over the known pixels.
Signal extract_patch(const std::map<std::string, NpyArray>& arrays, int top, int left);

// The root mean square error of coding all patches or columns of the array `input` with `dictionary`.
double compute_coding_error(const std::map<std::string, NpyArray>& arrays, const Coding& coding);

// Counts the pixels that share no 8 × 8 patch with a known pixel.
int count_unreachable_pixels(const NpyArray& known);

// Counts the columns of `planted` whose |cosine| with some column of `dictionary` exceeds 0.99.
int count_recovered_atoms(const NpyArray& planted, const NpyArray& dictionary);

}  // namespace svdlab::oracle
