#pragma once

#include "web/platform/native/runner.hpp"

namespace svdlab {

// Wakes the window's loop from any thread.
void wake_window();

// Runs until the window is closed.
Checked<void> run_window(Session& session, Runner& runner, Size size);

// Needs no display.
Checked<void> save_screenshot(Session& session, const std::filesystem::path& path, Size size, int scale);

}  // namespace svdlab
