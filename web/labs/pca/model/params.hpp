// The PCA lab's parameters.
#pragma once

#include "web/scene/common_params.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab::pca {

Checked<std::string> check_points(std::string_view text);

// The data
inline constexpr Choice kSources[]{
    {"points", "Points"}, {"birds", "Table"}, {"digits", "Digits"}, {"fashion", "Clothes"}};
inline constexpr Param kSource{
    .key = "source",
    .label = "Data",
    .help = "A cloud of points, a made-up table, or a set of pictures.",
    .kind = Kind::kChoice,
    .initial = "points",
    .choices = kSources,
    .check = [](std::string_view name) { return check_table_upload(name, kAsSamples); }};
inline constexpr int kMostPoints = 300;
inline constexpr Param kPoints{.key = "points",
                               .label = "Points",
                               .help = "Points in place of source, as x,y;x,y. Dragging one fills it in.",
                               .kind = Kind::kText,
                               .initial = "",
                               .check = check_points};
inline constexpr Param kCount{.key = "count",
                              .label = "Points",
                              .help = "How many points are generated.",
                              .kind = Kind::kInteger,
                              .initial = "40",
                              .min = 3,
                              .max = kMostPoints,
                              .scale = Scale::kLog};
inline constexpr Param kCorrelation{
    .key = "correlation",
    .label = "Correlation",
    .help = "Between x and y, in the distribution that the points are drawn from.",
    .initial = "0.8",
    .min = -1,
    .max = 1,
    .step = 0.05};
inline constexpr Param kShiftX{.key = "shift-x",
                               .label = "Move along x",
                               .help = "Added to every point's x.",
                               .initial = "0",
                               .min = -10,
                               .max = 10,
                               .step = 0.1};
inline constexpr Param kShiftY{.key = "shift-y",
                               .label = "Move along y",
                               .help = "Added to every point's y.",
                               .initial = "0",
                               .min = -10,
                               .max = 10,
                               .step = 0.1};
inline constexpr Param kUnit{
    .key = "unit",
    .label = "Change y's unit",
    .help = "Multiplies every y, as going from centimetres to millimetres would by 10.",
    .initial = "1",
    .min = 0.1,
    .max = 10,
    .step = 0.1,
    .unit = "×",
    .scale = Scale::kLog};

// The analysis
inline constexpr Choice kAutomatic[]{{"auto", "Automatic"}};
inline constexpr Param kComponents{.key = "components",
                                   .label = "Components k",
                                   .help =
                                       "How many are kept. auto is 1 for points, 2 for a table, and enough "
                                       "for 90% of the variance of pictures.",
                                   .kind = Kind::kInteger,
                                   .initial = "auto",
                                   .min = 1,
                                   .max = 4096,
                                   .scale = Scale::kLog,
                                   .choices = kAutomatic};
inline constexpr Param kCenter{.key = "center",
                               .label = "Subtract the mean",
                               .help = "Without this, the result is the SVD of the raw data.",
                               .kind = Kind::kFlag,
                               .initial = "true"};
inline constexpr Param kScale{.key = "scale",
                              .label = "Standardise",
                              .help = "Divides each feature by its standard deviation.",
                              .kind = Kind::kFlag,
                              .initial = "false"};

// Looking at it
enum class View { kRebuild, kComponents, kScores, kCompose, kDenoise, kMistake };
inline constexpr Choice kViews[]{{"rebuild", "Rebuild"}, {"components", "Components"},
                                 {"scores", "Scores"},   {"compose", "Compose"},
                                 {"denoise", "Denoise"}, {"mistake", "A mistake"}};
inline constexpr Param kView{.key = "view",
                             .label = "View",
                             .help = "What is shown of a set of pictures.",
                             .kind = Kind::kChoice,
                             .initial = "rebuild",
                             .choices = kViews};
inline constexpr Param kFirst{.key = "first",
                              .label = "From picture",
                              .help = "The first of the pictures that are shown.",
                              .kind = Kind::kInteger,
                              .initial = "1",
                              .min = 1,
                              .max = 200'000'000};
inline constexpr Param kNoiseLevel{
    .key = "noise-level",
    .label = "Noise level",
    .help = "The standard deviation of the noise to remove, where the data's range is 255.",
    .initial = "40",
    .max = 255};
inline constexpr Choice kDimensionChoices[]{{"2", "2D"}, {"3", "3D"}};
inline constexpr Param kDimensions{.key = "dimensions",
                                   .label = "Dimensions",
                                   .help = "How many components the scatter of scores shows.",
                                   .kind = Kind::kChoice,
                                   .initial = "2",
                                   .choices = kDimensionChoices};
inline constexpr Choice kGroupings[]{{"label", "Label"}, {"cluster", "k-means"}};
inline constexpr Param kGroups{
    .key = "groups",
    .label = "Colour by",
    .help = "The data's own labels, or k-means clusters of the kept scores (the first 50 at most).",
    .kind = Kind::kChoice,
    .initial = "label",
    .choices = kGroupings};
inline constexpr Param kClusters{.key = "clusters",
                                 .label = "Clusters",
                                 .help = "How many clusters k-means looks for.",
                                 .kind = Kind::kInteger,
                                 .initial = "3",
                                 .min = 2,
                                 .max = 12};

constexpr Param weight_param(std::string_view key, std::string_view label) {
  return {.key = key,
          .label = label,
          .help = "Its part in the composed picture, in standard deviations.",
          .initial = "0",
          .min = -3,
          .max = 3,
          .step = 0.1};
}
inline constexpr Param kWeights[]{weight_param("pc1", "Component 1"), weight_param("pc2", "Component 2"),
                                  weight_param("pc3", "Component 3"), weight_param("pc4", "Component 4"),
                                  weight_param("pc5", "Component 5"), weight_param("pc6", "Component 6")};

inline constexpr const Param* kParams[]{&kSource,     &kPoints,     &kCount,      &kCorrelation, &kShiftX,
                                        &kShiftY,     &kUnit,       &kComponents, &kCenter,      &kScale,
                                        &kView,       &kFirst,      &kNoiseLevel, &kDimensions,  &kGroups,
                                        &kClusters,   &kWeights[0], &kWeights[1], &kWeights[2],  &kWeights[3],
                                        &kWeights[4], &kWeights[5]};

}  // namespace svdlab::pca
