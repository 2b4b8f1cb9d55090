// The dictionary lab's parameters. Those of the picture and its noise are the image lab's.
#pragma once

#include "web/labs/image/model/params.hpp"

namespace svdlab::dictionary {

enum class Task { kDenoise, kInpaint, kRecover, kPoints };
inline constexpr Choice kTasks[]{
    {"denoise", "Denoise"}, {"inpaint", "Inpaint"}, {"recover", "Recover"}, {"points", "Points"}};
inline constexpr Param kTask{.key = "task",
                             .label = "Task",
                             .help = "What the dictionary is learned from, and for.",
                             .kind = Kind::kChoice,
                             .initial = "denoise",
                             .choices = kTasks};

// In the order of sparse::Method and sparse::Coder.
inline constexpr Choice kMethods[]{{"ksvd", "K-SVD"}, {"mod", "MOD"}, {"kmeans", "K-means"}, {"dct", "DCT"}};
inline constexpr Param kMethod{.key = "method",
                               .label = "Method",
                               .help = "How the atoms are updated. The DCT's are fixed.",
                               .kind = Kind::kChoice,
                               .initial = "ksvd",
                               .choices = kMethods};
inline constexpr Choice kCoders[]{{"omp", "OMP"}, {"mp", "MP"}, {"bp", "BP"}, {"focuss", "FOCUSS"}};
inline constexpr Param kCoder{
    .key = "coder",
    .label = "Coder",
    .help = "How a signal chooses its atoms: orthogonal or plain matching pursuit, basis pursuit or FOCUSS.",
    .kind = Kind::kChoice,
    .initial = "omp",
    .choices = kCoders};

inline constexpr Choice kAuto[]{{"auto", "Automatic"}};
inline constexpr Param kAtoms{.key = "atoms",
                              .label = "Atoms",
                              .help =
                                  "The size of the dictionary. Automatic is 256 for pictures, 50 to recover, "
                                  "and one for each group of points.",
                              .kind = Kind::kInteger,
                              .initial = "auto",
                              .min = 1,
                              .max = 1024,
                              .scale = Scale::kLog,
                              .choices = kAuto};
inline constexpr Param kSparsity{.key = "sparsity",
                                 .label = "Atoms per signal",
                                 .help =
                                     "How many atoms a signal takes. Automatic is 3 to recover, 1 for "
                                     "points, and for a patch as many as bring it within the noise.",
                                 .kind = Kind::kInteger,
                                 .initial = "auto",
                                 .min = 1,
                                 .max = 32,
                                 .scale = Scale::kLog,
                                 .choices = kAuto};
inline constexpr Param kIterations{
    .key = "iterations",
    .label = "Iterations",
    .help = "Rounds of coding and updating. Automatic is 80 to recover, and otherwise 10.",
    .kind = Kind::kInteger,
    .initial = "auto",
    .max = 100,
    .choices = kAuto};
inline constexpr Param kEstimate{.key = "estimate-noise",
                                 .label = "Estimate the noise level",
                                 .help = "Measures the noise in the input, for a picture that arrives noisy.",
                                 .kind = Kind::kFlag,
                                 .initial = "false"};

inline constexpr Param kRemoved{
    .key = "removed",
    .label = "Pixels removed",
    .help = "The percentage of pixels that inpainting must fill in, besides the scratches.",
    .initial = "50",
    .max = 95,
    .unit = "%"};
inline constexpr Param kScratches{.key = "scratches",
                                  .label = "Scratches",
                                  .help = "Strokes whose pixels inpainting must fill in.",
                                  .kind = Kind::kText,
                                  .initial = "",
                                  .check = image::check_strokes,
                                  .has_control = false};

inline constexpr Choice kSnrs[]{{"none", "None"}, {"30", "30 dB"}, {"20", "20 dB"}, {"10", "10 dB"}};
inline constexpr Param kSnr{.key = "snr",
                            .label = "Noise, as a signal-to-noise ratio",
                            .help = "The noise on the signals of the planted dictionary.",
                            .kind = Kind::kChoice,
                            .initial = "none",
                            .choices = kSnrs};
inline constexpr Param kSignals{
    .key = "signals",
    .label = "Signals",
    .help = "How many signals are made. Automatic is 1,500 to recover, and 300 points.",
    .kind = Kind::kInteger,
    .initial = "auto",
    .min = 1,
    .max = 3000,
    .scale = Scale::kLog,
    .choices = kAuto};
inline constexpr Choice kClouds[]{{"lines", "Lines"}, {"clusters", "Clusters"}};
inline constexpr Param kCloud{.key = "cloud",
                              .label = "Shape of the points",
                              .help = "Points along lines through the origin, or in round clusters.",
                              .kind = Kind::kChoice,
                              .initial = "lines",
                              .choices = kClouds};
inline constexpr Param kGroups{.key = "groups",
                               .label = "Lines or clusters",
                               .help = "How many groups the points form.",
                               .kind = Kind::kInteger,
                               .initial = "3",
                               .min = 1,
                               .max = 8};

inline constexpr Choice kEnd[]{{"end", "End"}};
inline constexpr Param kPause{.key = "pause",
                              .label = "Run, pause and step",
                              .help = "The number of iterations after which learning waits.",
                              .kind = Kind::kInteger,
                              .initial = "end",
                              .max = kIterations.max,
                              .choices = kEnd};
inline constexpr Param kPauseAtom{
    .key = "pause-atom",
    .label = "Atoms updated",
    .help = "How many atoms of the next iteration are updated before the pause.",
    .kind = Kind::kInteger,
    .initial = "0",
    .max = kAtoms.max,
    .has_control = false};

enum class View { kCompare, kAtom, kPatch, kSweep };
inline constexpr Choice kViewChoices[]{
    {"compare", "Result"}, {"atom", "One atom"}, {"patch", "One patch"}, {"sweep", "Sweep"}};
inline constexpr Param kView{.key = "view",
                             .label = "View",
                             .help = "The result, one atom's update, one patch's code, or the sweep.",
                             .kind = Kind::kChoice,
                             .initial = "compare",
                             .choices = kViewChoices,
                             .has_control = false};
inline constexpr Param kViews{.key = "views",
                              .label = "Views",
                              .help = "The views that students can choose.",
                              .kind = Kind::kList,
                              .initial = "all",
                              .choices = kViewChoices,
                              .has_control = false,
                              .is_restriction = true};
inline constexpr Param kAtom{.key = "atom",
                             .label = "Atom",
                             .help = "The atom whose update is shown. Automatic is the most used.",
                             .kind = Kind::kInteger,
                             .initial = "auto",
                             .min = 1,
                             .max = kAtoms.max,
                             .choices = kAuto};
inline constexpr Param kPatchX{.key = "patch-x",
                               .label = "Patch, from the left",
                               .help = "Where the shown patch lies across the picture.",
                               .initial = "54",
                               .max = 100,
                               .step = 0.1,
                               .unit = "%"};
inline constexpr Param kPatchY{.key = "patch-y",
                               .label = "Patch, from the top",
                               .help = "Where the shown patch lies down the picture.",
                               .initial = "32",
                               .max = 100,
                               .step = 0.1,
                               .unit = "%"};
inline constexpr Param kWorkers{
    .key = "workers",
    .label = "Workers",
    .help = "How many workers share the coding. The result does not depend on it.",
    .kind = Kind::kInteger,
    .initial = "2",
    .min = 1,
    .max = 3,
    .preference = true};

inline constexpr const Param* kOwnParams[]{
    &kTask,      &kMethod,    &kCoder, &kAtoms,   &kSparsity, &kIterations, &kEstimate,
    &kRemoved,   &kScratches, &kSnr,   &kSignals, &kCloud,    &kGroups,     &kPause,
    &kPauseAtom, &kView,      &kViews, &kAtom,    &kPatchX,   &kPatchY,     &kWorkers};

}  // namespace svdlab::dictionary
