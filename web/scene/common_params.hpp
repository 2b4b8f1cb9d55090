// The parameters that every lab has.
#pragma once

#include "web/scene/param.hpp"

namespace svdlab {

// Pictures and tables that the student opened are named by this and a hash of the file's bytes.
inline constexpr std::string_view kUploadPrefix = "upload-";
// Takes the place of kUploadPrefix for data that the host page supplied. shell/page/upload_names.ts says why.
inline constexpr std::string_view kHostUploadPrefix = "upload-host-";

Checked<std::string> check_upload_name(std::string_view name);
Checked<std::string> check_url(std::string_view url);

inline constexpr Param kSeed{
    .key = "seed",
    .label = "Seed",
    .help = "Decides everything that is random. The same seed gives the same numbers everywhere.",
    .kind = Kind::kInteger,
    .initial = "1",
    .max = 4294967295};

inline constexpr Param kUrl{.key = "url",
                            .label = "Address",
                            .help = "An http or https address to load in place of source. Browser only.",
                            .kind = Kind::kText,
                            .initial = "",
                            .check = check_url,
                            .has_control = false};

inline constexpr Choice kThemes[]{{"auto", "Automatic"}, {"light", "Light"}, {"dark", "Dark"}};
inline constexpr Param kTheme{.key = "theme",
                              .label = "Theme",
                              .help = "Light or dark. Automatic follows the device.",
                              .kind = Kind::kChoice,
                              .initial = "auto",
                              .choices = kThemes,
                              .preference = true};

inline constexpr Choice kActions[]{
    {"open", "Open and paste"}, {"draw", "Draw"},     {"zoom", "Zoom"},  {"rule", "Rules for the rank"},
    {"undo", "Undo and redo"},  {"export", "Export"}, {"share", "Share"}};
inline constexpr Param kControls{.key = "controls",
                                 .label = "Controls",
                                 .help = "The controls that students see.",
                                 .kind = Kind::kList,
                                 .initial = "all",
                                 .choices = kActions,
                                 .lists_params = true,
                                 .has_control = false,
                                 .is_restriction = true};

inline constexpr Param kLock{.key = "lock",
                             .label = "Locked",
                             .help = "The settings that students see but cannot change.",
                             .kind = Kind::kList,
                             .initial = "none",
                             .lists_params = true,
                             .has_control = false,
                             .is_restriction = true};

}  // namespace svdlab
