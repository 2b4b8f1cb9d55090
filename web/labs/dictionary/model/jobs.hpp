// The dictionary lab's jobs. Their data are the picture's raster, then the dictionary, then the codes'
// shards. Workers keep nothing that they cannot rebuild, so any of them can take any job.
#pragma once

#include "web/labs/dictionary/model/setup.hpp"
#include "web/stage/picture.hpp"

namespace svdlab::dictionary {

inline constexpr std::size_t kDictionaryData = 1, kFirstShardData = 2;

// One for each channel.
using Planes = std::vector<Plane>;

// A mosaic has this many tiles in a row, and a line of one pixel after each.
inline int tiles_across(int count) { return std::max(1, static_cast<int>(std::ceil(std::sqrt(count)))); }

struct SurveyJob {
  static constexpr std::string_view kName = "dictionary-survey";
  struct Result {
    Planes input;  // the picture, or the planted atoms
    double error = 0;
    double clean_squared_norm = 0;
    float noise = 0;
    int missing_pixel_count = 0;
    std::vector<float> points;
  };
  Material material;
  bool estimates = false;
};

// A dictionary, and what the iteration that led to it did.
struct Step {
  Bytes dictionary;  // its floats, encoded
  Planes mosaic;
  Planes matches;                             // a column for each planted atom: its match, or zeros
  int sampled = 0, signals = 0;               // the second without those that need no atom
  double coded_error = 0, updated_error = 0;  // root mean square
  double atoms_per_signal = 0;
  std::vector<int> uses;
  int recovered = 0;        // planted atoms
  std::vector<int> owners;  // each point's first atom
};

struct StartJob {
  static constexpr std::string_view kName = "dictionary-start";
  using Result = Step;
  Setup setup;
};

struct CodeJob {
  static constexpr std::string_view kName = "dictionary-code";
  using Result = Bytes;
  Setup setup;
  int iteration = 0, shard = 0, shards = 0;
};

struct UpdateJob {
  static constexpr std::string_view kName = "dictionary-update";
  using Result = Step;
  Setup setup;
  int iteration = 0, shards = 0, atoms = 0;
};

// One rectangle of the restored picture.
struct RestoreJob {
  static constexpr std::string_view kName = "dictionary-restore";
  struct Result {
    Planes planes;
    std::vector<float> values;
    double error = 0;
    double filled_error = 0;  // the part of `error` that lies in missing pixels
    int unreached = 0;
  };
  Setup setup;
  Position position;
  Pixel corner;
  Size size;
  bool with_values = false;
};

// The truncated SVD of a gray input. It serves the ratings table, for which the image lab's job would
// complete the missing ratings, and so use a mask that the dictionary does not get.
struct TruncationJob {
  static constexpr std::string_view kName = "dictionary-truncation";
  struct Result {
    Planes planes;
    double error = 0;
  };
  Material material;
  int rank = 0;
};

// K-SVD's step on one atom, with and without the restriction to its users.
struct AtomJob {
  static constexpr std::string_view kName = "dictionary-atom";
  struct Result {
    int users = 0, signals = 0, unrestricted_users = 0;
    Planes patches, before, after, unrestricted;
    Planes error;
    std::vector<float> spectrum;
    std::vector<float> row, unrestricted_row;  // the sizes of the coefficients, largest first
    double error_before = 0, error_after = 0;  // squared, on the users
  };
  Setup setup;
  int iteration = 0, shards = 0, atom = 0;
};

struct PatchJob {
  static constexpr std::string_view kName = "dictionary-patch";
  struct Result {
    Planes patch;
    std::vector<int> atoms;
    std::vector<Planes> atom_tiles, sums;  // the sums start with the mean alone
    std::vector<float> errors;             // of each sum, root mean square
    bool has_known_pixel = true;
  };
  Setup setup;
  Position position;
  Pixel corner;
};

// Learns a small dictionary from half of the sample, and codes both halves.
struct SweepJob {
  static constexpr std::string_view kName = "dictionary-sweep";
  static constexpr int kRounds = 8;
  struct Result {
    double training = 0, held_out = 0;  // root mean square; NaN without signals
    int signals = 0;
    int held_out_count = 0;
  };
  Setup setup;
};

// The clean picture and the input, or the planted atoms and the signals.
struct ArraysJob {
  static constexpr std::string_view kName = "dictionary-arrays";
  struct Result {
    std::vector<float> clean, input, known;
  };
  Material material;
};

}  // namespace svdlab::dictionary
