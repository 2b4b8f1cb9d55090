// The largest files that are opened, as docs/files.md states them. The shell asks the page module for them.
#pragma once

#include <cstddef>

namespace svdlab {

inline constexpr std::size_t kMostFileBytes = 200'000'000;
// An experiment file holds a table as doubles, and so can be larger than the file that the table came from.
// The page's importer holds a dataset twice within its 1 GiB, so none that it opens exceeds half of that.
inline constexpr std::size_t kMaxExperimentBytes = 550'000'000;
inline constexpr long long kMostPixels = 120'000'000;
inline constexpr int kLongestPictureSide = 65'535;
// Of a decoded picture. A worker's memory ends at 1 GB, and also holds the file.
inline constexpr long long kMostPictureBytes = 4 * kMostPixels;
// A zip of gzipped files is the deepest that people make.
inline constexpr int kDeepestNesting = 2;
inline constexpr int kMostArchivedFiles = 200'000;
// Twice a full drawing with three pins of it.
inline constexpr std::size_t kMostSceneBytes = 4'000'000;

}  // namespace svdlab
