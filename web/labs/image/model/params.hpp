// The image lab's parameters.
#pragma once

#include "web/labs/image/model/sources.hpp"
#include "web/scene/common_params.hpp"

namespace svdlab::image {

Checked<std::string> check_strokes(std::string_view text);
Checked<std::string> check_layers(std::string_view text);
Checked<std::string> check_pins(std::string_view text);

// The picture
inline constexpr Param kSource{.key = "source",
                               .label = "Picture",
                               .help = "The picture, pattern or table.",
                               .kind = Kind::kChoice,
                               .initial = "camera",
                               .choices = kSourceChoices,
                               .check = check_upload_name};
inline constexpr Param kSize{.key = "size",
                             .label = "Longer side, at most",
                             .help = "Larger pictures are shrunk to this. None is enlarged.",
                             .kind = Kind::kInteger,
                             .initial = "512",
                             .min = 1,
                             .max = 2048,
                             .scale = Scale::kLog};
enum class Color { kGrey, kRgb, kYcbcr };
inline constexpr Choice kColors[]{{"grey", "Grey"}, {"rgb", "RGB"}, {"ycbcr", "YCbCr"}};
inline constexpr Param kColor{.key = "color",
                              .label = "Colour",
                              .help = "One grey matrix, or one for each channel.",
                              .kind = Kind::kChoice,
                              .initial = "grey",
                              .choices = kColors};
inline constexpr Param kSide{.key = "side",
                             .label = "Canvas side",
                             .help = "The side of a pattern or the blank canvas, before size applies.",
                             .kind = Kind::kInteger,
                             .initial = "256",
                             .min = 8,
                             .max = 2048,
                             .scale = Scale::kLog};
inline constexpr Param kEnlarge{
    .key = "enlarge",
    .label = "Enlarge",
    .help = "Repeats each of the ring's pixels, for drawing on it or rotating it.",
    .kind = Kind::kInteger,
    .initial = "1",
    .min = 1,
    .max = 20,
    .unit = "×"};
inline constexpr Param kBackground{
    .key = "background",
    .label = "Background",
    .help = "Behind the dots, disc, diagonal or drawing: 0 is black and 1 white.",
    .initial = "0",
    .max = 1,
    .step = 0.01};
inline constexpr Param kPitch{.key = "pitch",
                              .label = "Pitch",
                              .help = "Pixels from dot to dot, or across a square or stripe.",
                              .kind = Kind::kInteger,
                              .initial = "16",
                              .min = 4,
                              .max = 64};
inline constexpr Param kMissing{.key = "missing",
                                .label = "Missing dots",
                                .help = "The percentage of dots that are missing.",
                                .initial = "10",
                                .max = 100,
                                .unit = "%"};
inline constexpr Param kStrays{.key = "strays",
                               .label = "Stray dots",
                               .help = "How many dots lie off the grid.",
                               .kind = Kind::kInteger,
                               .initial = "25",
                               .max = 500};
inline constexpr Param kStrokes{.key = "strokes",
                                .label = "Strokes",
                                .help = "What has been drawn.",
                                .kind = Kind::kText,
                                .initial = "",
                                .check = check_strokes,
                                .has_control = false};

// The ratings table
inline constexpr Param kUsers{.key = "users",
                              .label = "Users",
                              .help = "The rows of the ratings table.",
                              .kind = Kind::kInteger,
                              .initial = "120",
                              .min = 10,
                              .max = 300};
inline constexpr Param kItems{.key = "items",
                              .label = "Items",
                              .help = "The columns of the ratings table.",
                              .kind = Kind::kInteger,
                              .initial = "80",
                              .min = 10,
                              .max = 300};
inline constexpr Param kTastes{.key = "tastes",
                               .label = "Hidden tastes",
                               .help = "Each user is a blend of this many tastes.",
                               .kind = Kind::kInteger,
                               .initial = "3",
                               .min = 1,
                               .max = 10};
inline constexpr Param kUnrated{.key = "unrated",
                                .label = "Missing ratings",
                                .help = "The percentage of ratings that are held out.",
                                .initial = "40",
                                .max = 95,
                                .unit = "%"};
inline constexpr Choice kTables[]{{"tastes", "Blended tastes"}, {"shifted", "Shifted rows"}};
inline constexpr Param kTable{
    .key = "table",
    .label = "Table",
    .help = "Ratings that blend a few tastes, or one rough profile shifted along each row.",
    .kind = Kind::kChoice,
    .initial = "tastes",
    .choices = kTables};

// Disturbing it
enum class Noise { kNone, kGaussian, kSpecks };
inline constexpr Choice kNoises[]{{"none", "None"}, {"gaussian", "Gaussian"}, {"specks", "Specks"}};
inline constexpr Param kNoise{.key = "noise",
                              .label = "Noise",
                              .help = "The kind of noise, which is added after rotating.",
                              .kind = Kind::kChoice,
                              .initial = "none",
                              .choices = kNoises};
inline constexpr Param kNoiseLevel{.key = "noise-level",
                                   .label = "Noise level",
                                   .help = "The standard deviation of Gaussian noise, on the scale 0–255.",
                                   .initial = "25",
                                   .max = 255,
                                   .scale = Scale::kFineNearZero};
inline constexpr Param kSpecks{.key = "specks",
                               .label = "Specks",
                               .help = "The percentage of pixels that specks turn black or white.",
                               .initial = "5",
                               .max = 100,
                               .step = 0.1,
                               .unit = "%",
                               .scale = Scale::kFineNearZero};
inline constexpr Param kRotate{.key = "rotate",
                               .label = "Rotate",
                               .help = "Degrees anticlockwise, in the picture's plane.",
                               .initial = "0",
                               .min = -180,
                               .max = 180,
                               .step = 0.1,
                               .unit = "°",
                               .scale = Scale::kFineNearZero};
inline constexpr Param kTurn{
    .key = "turn",
    .label = "Turn (P·A)",
    .help = "Multiplies by an orthogonal P that mixes random pairs of rows through this angle.",
    .initial = "0",
    .max = 90,
    .unit = "°"};

// Approximating it
enum class Rule { kEnergy, kNoise, kBest, kByHand };
inline constexpr Choice kRules[]{{"energy", "Energy"}, {"noise", "Noise"}, {"best", "Best"}};
inline constexpr Param kRank{
    .key = "rank",
    .label = "Rank k",
    .help = "How many layers are kept, or the rule that decides. More than there are means all.",
    .kind = Kind::kInteger,
    .initial = "20",
    .min = 1,
    .max = 1e9,
    .scale = Scale::kLog,
    .choices = kRules};
inline constexpr Param kEnergy{.key = "energy",
                               .label = "Energy to keep",
                               .help = "The percentage of Σσ² that the energy rule keeps.",
                               .initial = "95",
                               .max = 100,
                               .step = 0.1,
                               .unit = "%"};
inline constexpr Param kNoiseKnown{
    .key = "noise-known",
    .label = "The noise level is known",
    .help = "The noise rule uses the level that was added. Otherwise it estimates it from the median σ.",
    .kind = Kind::kFlag,
    .initial = "true"};
inline constexpr Param kChromaRank{.key = "chroma-rank",
                                   .label = "Rank for colour",
                                   .help = "The rank of Cb and Cr, in YCbCr.",
                                   .kind = Kind::kInteger,
                                   .initial = "5",
                                   .min = 1,
                                   .max = 1e9,
                                   .scale = Scale::kLog};
inline constexpr Param kLayersOff{.key = "layers-off",
                                  .label = "Layers off",
                                  .help = "The numbers of layers to leave out, with commas.",
                                  .kind = Kind::kText,
                                  .initial = "",
                                  .check = check_layers};
inline constexpr Param kThreshold{.key = "threshold",
                                  .label = "Threshold the result",
                                  .help = "Makes each pixel of the result white or background.",
                                  .kind = Kind::kFlag,
                                  .initial = "false"};
inline constexpr Param kThresholdLevel{
    .key = "threshold-level",
    .label = "Threshold",
    .help = "Where the threshold lies, as a percentage of the way from background to white.",
    .initial = "50",
    .min = 1,
    .max = 99,
    .unit = "%"};

// Looking at it
enum class View { kCompare, kWipe, kLayers, kFactors, kBases, kRotations };
inline constexpr Choice kViewChoices[]{{"compare", "Side by side"}, {"wipe", "Wipe"},
                                       {"layers", "Layers"},        {"factors", "Factors"},
                                       {"bases", "Other bases"},    {"rotations", "Two rotations"}};
inline constexpr Param kView{.key = "view",
                             .label = "View",
                             .help = "The view on screen. Only that one is computed and reported.",
                             .kind = Kind::kChoice,
                             .initial = "compare",
                             .choices = kViewChoices,
                             .has_control = false};
inline constexpr Param kPins{.key = "pins",
                             .label = "Pins",
                             .help = "Up to three earlier states whose curves stay in the plots.",
                             .kind = Kind::kText,
                             .initial = "",
                             .check = check_pins};
inline constexpr Param kShowClean{.key = "show-clean",
                                  .label = "Show the clean spectrum",
                                  .help = "Draws the clean picture's spectrum under the noisy one.",
                                  .kind = Kind::kFlag,
                                  .initial = "true"};
inline constexpr Choice kAxesChoices[]{{"log", "Log"}, {"linear", "Linear"}};
inline constexpr Param kAxes{.key = "axes",
                             .label = "Log or linear",
                             .help = "The scale of the spectrum's axes, and of the rank in the other plots.",
                             .kind = Kind::kChoice,
                             .initial = "log",
                             .choices = kAxesChoices};
inline constexpr Choice kCurves[]{{"psnr", "PSNR"}, {"energy", "Energy"}};
inline constexpr Param kCurve{.key = "curve",
                              .label = "PSNR or energy",
                              .help = "What the second plot shows against the rank.",
                              .kind = Kind::kChoice,
                              .initial = "psnr",
                              .choices = kCurves};
enum class Form { kFull, kCompact, kTruncated };
inline constexpr Choice kForms[]{{"full", "Full"}, {"compact", "Compact"}, {"truncated", "Truncated"}};
inline constexpr Param kForm{.key = "form",
                             .label = "Form of the factors",
                             .help = "The form in which the factors are shown.",
                             .kind = Kind::kChoice,
                             .initial = "truncated",
                             .choices = kForms};
inline constexpr Param kChannel{.key = "channel",
                                .label = "Channel",
                                .help = "The channel whose layers or factors are shown.",
                                .kind = Kind::kInteger,
                                .initial = "1",
                                .min = 1,
                                .max = 3};
inline constexpr Param kFirstLayer{.key = "first-layer",
                                   .label = "First layer",
                                   .help = "Where the strip of layers begins.",
                                   .kind = Kind::kInteger,
                                   .initial = "1",
                                   .min = 1,
                                   .max = 2048,
                                   .has_control = false,
                                   .preference = true};
inline constexpr Param kWipeLeft{.key = "wipe-left",
                                 .label = "Input ends at",
                                 .help = "Where the wipe passes from the input to the result.",
                                 .initial = "33",
                                 .max = 100,
                                 .step = 0.1,
                                 .unit = "%",
                                 .has_control = false,
                                 .preference = true};
inline constexpr Param kWipeRight{.key = "wipe-right",
                                  .label = "Clean begins at",
                                  .help = "Where the wipe passes from the result to the clean picture.",
                                  .initial = "67",
                                  .max = 100,
                                  .step = 0.1,
                                  .unit = "%",
                                  .has_control = false,
                                  .preference = true};
inline constexpr Param kViews{.key = "views",
                              .label = "Views",
                              .help = "The views that students can choose.",
                              .kind = Kind::kList,
                              .initial = "all",
                              .choices = kViewChoices,
                              .has_control = false,
                              .is_restriction = true};
inline constexpr Choice kPanelChoices[]{{"input", "Input"},
                                        {"result", "Result"},
                                        {"left-out", "Left out"},
                                        {"sentence", "Sentence"},
                                        {"spectrum", "Singular values"},
                                        {"curve", "Other plots"}};
inline constexpr Param kPanels{.key = "panels",
                               .label = "Pictures and plots",
                               .help = "The pictures and plots that students see.",
                               .kind = Kind::kList,
                               .initial = "all",
                               .choices = kPanelChoices,
                               .has_control = false,
                               .is_restriction = true};

// Drawing on it. Tools after the first are in the order of Tool.
inline constexpr Choice kTools[]{{"none", "None"}, {"brush", "Brush"},         {"eraser", "Eraser"},
                                 {"line", "Line"}, {"rectangle", "Rectangle"}, {"ellipse", "Ellipse"}};
inline constexpr Param kTool{.key = "tool",
                             .label = "Tool",
                             .help = "The drawing tool in hand.",
                             .kind = Kind::kChoice,
                             .initial = "none",
                             .choices = kTools,
                             .has_control = false,
                             .preference = true};
inline constexpr Param kBrush{.key = "brush",
                              .label = "Brush size",
                              .help = "The width of a stroke, in pixels.",
                              .kind = Kind::kInteger,
                              .initial = "8",
                              .min = 1,
                              .max = 64,
                              .scale = Scale::kLog,
                              .has_control = false,
                              .preference = true};
inline constexpr Param kShade{.key = "shade",
                              .label = "Shade",
                              .help = "The brush's shade: 0 is black and 1 white.",
                              .initial = "1",
                              .max = 1,
                              .step = 0.01,
                              .has_control = false,
                              .preference = true};
inline constexpr Choice kTints[]{{"white", "White"}, {"red", "Red"}, {"green", "Green"}, {"blue", "Blue"}};
inline constexpr Param kTint{.key = "tint",
                             .label = "Brush colour",
                             .help = "The brush's colour, in a colour picture.",
                             .kind = Kind::kChoice,
                             .initial = "white",
                             .choices = kTints,
                             .has_control = false,
                             .preference = true};
inline constexpr Param kSoft{.key = "soft",
                             .label = "Soft edge",
                             .help = "Feathers the edge of a stroke.",
                             .kind = Kind::kFlag,
                             .initial = "false",
                             .has_control = false,
                             .preference = true};
inline constexpr Param kOutline{.key = "outline",
                                .label = "Outline only",
                                .help = "Leaves rectangles and ellipses unfilled.",
                                .kind = Kind::kFlag,
                                .initial = "false",
                                .has_control = false,
                                .preference = true};

// What a pin remembers: all that decides the spectrum and the error curve.
inline constexpr const Param* kPinnedParams[]{
    &kSource,  &kUrl,        &kSize,    &kColor, &kSide,   &kEnlarge, &kBackground, &kPitch,
    &kMissing, &kStrays,     &kStrokes, &kUsers, &kItems,  &kTastes,  &kUnrated,    &kTable,
    &kNoise,   &kNoiseLevel, &kSpecks,  &kSeed,  &kRotate, &kTurn,    &kChromaRank};

inline constexpr const Param* kParams[]{
    &kSource,   &kSize,       &kColor,      &kSide,      &kEnlarge,   &kBackground,     &kPitch,
    &kMissing,  &kStrays,     &kStrokes,    &kUsers,     &kItems,     &kTastes,         &kUnrated,
    &kTable,    &kNoise,      &kNoiseLevel, &kSpecks,    &kRotate,    &kTurn,           &kRank,
    &kEnergy,   &kNoiseKnown, &kChromaRank, &kLayersOff, &kThreshold, &kThresholdLevel, &kView,
    &kPins,     &kShowClean,  &kAxes,       &kCurve,     &kForm,      &kChannel,        &kFirstLayer,
    &kWipeLeft, &kWipeRight,  &kTool,       &kBrush,     &kShade,     &kTint,           &kSoft,
    &kOutline,  &kViews,      &kPanels};

}  // namespace svdlab::image
