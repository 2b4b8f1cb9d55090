// The matrix lab's parameters.
#pragma once

#include "web/scene/common_params.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab::matrix {

struct Preset {
  std::string_view entries, about;
};
inline constexpr Choice kSources[]{{"example", "4 × 5 example"}, {"stretch", "2 × 2 example"},
                                   {"rotation", "Rotation"},     {"shear", "Shear"},
                                   {"singular", "Singular"},     {"lauchli", "Tiny σ"}};
inline constexpr Preset kPresets[]{
    {"1,0,0,0,2;0,0,3,0,0;0,0,0,0,0;0,4,0,0,0", "Its singular values are 4, 3, √5 and 0."},
    {"3,0;4,5", "Its singular values are √45 and √5."},
    {"sqrt(3)/2,-1/2;1/2,sqrt(3)/2", "A turn by 30° stretches nothing, so both singular values are 1."},
    {"1,1;0,1", "Both eigenvalues are 1, yet it stretches by the golden ratio."},
    {"1,2;2,4", "It flattens the plane onto a line."},
    {"1,1;1e-9,0;0,1e-9", "Läuchli's matrix. See in “By hand” how AᵀA loses its second singular value."}};
static_assert(std::size(kSources) == std::size(kPresets));

Checked<std::string> check_matrix(std::string_view text);

inline constexpr Param kSource{
    .key = "source",
    .label = "Choice of matrix",
    .help = "A built-in matrix.",
    .kind = Kind::kChoice,
    .initial = "example",
    .choices = kSources,
    .check = [](std::string_view name) { return check_table_upload(name, kAsMatrix); }};
inline constexpr Param kMatrix{.key = "matrix",
                               .label = "Entries",
                               .help =
                                   "A matrix in place of source, as 1,0;0,1 or as MATLAB, NumPy or LaTeX "
                                   "write it. Entries may be like 1/3 or sqrt(5).",
                               .kind = Kind::kText,
                               .initial = "",
                               .check = check_matrix};
inline constexpr Param kRank{.key = "rank",
                             .label = "Rank k",
                             .help = "How many singular values the truncated form and the rank-k sum keep.",
                             .kind = Kind::kInteger,
                             .initial = "2",
                             .max = 2048};

enum class View { kFactors, kSum, kSteps, kGeometry, kInverse };
inline constexpr Choice kViews[]{{"factors", "Factors"},
                                 {"sum", "Rank k"},
                                 {"steps", "By hand"},
                                 {"geometry", "Geometry"},
                                 {"inverse", "Inverse"}};
inline constexpr Param kView{.key = "view",
                             .label = "View",
                             .help = "What is shown of the matrix.",
                             .kind = Kind::kChoice,
                             .initial = "factors",
                             .choices = kViews};

enum class Form { kFull, kCompact, kTruncated };
inline constexpr Choice kForms[]{{"full", "Full"}, {"compact", "Compact"}, {"truncated", "Truncated"}};
inline constexpr Param kForm{.key = "form",
                             .label = "Form",
                             .help = "All vectors, those of the nonzero singular values, or the first k.",
                             .kind = Kind::kChoice,
                             .initial = "full",
                             .choices = kForms};
inline constexpr Param kApplied{
    .key = "applied",
    .label = "Steps applied",
    .help = "How far the unit circle has gone: 1 is after Vᵀ, 2 after Σ and 3 after U.",
    .initial = "3",
    .max = 3,
    .step = 0.05};

inline constexpr const Param* kParams[]{&kSource, &kMatrix, &kRank, &kView, &kForm, &kApplied};

}  // namespace svdlab::matrix
