// An EditorState as JSON, in which the page keeps it across a reload and while a lesson step is closed.
#pragma once

#include "web/session/scene_editor.hpp"

namespace svdlab {

// Without `includes_history`, the result has only the current undo step.
Json serialize_state(const EditorState& state, bool includes_history);

// `json` must have the structure that serialize_state writes. Fails if a scene in it is not valid.
Checked<EditorState> parse_state(const Json& json, const LabCatalog& catalog);

}  // namespace svdlab
