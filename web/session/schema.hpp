// Scenes and parameter tables as JSON, for the shell and the command line.
#pragma once

#include "web/session/session.hpp"

namespace svdlab {

// Every key of the current lab, with numbers as numbers.
Json values_of(const Session& session);

// The pairs that a link holds: the format version, and what differs from the initial values.
Json link_of(const Scene& scene);

// The inverse of link_of: `pairs` is a list of [key, value] lists of strings.
Edits parse_edits(const Json& pairs);

// The parameters of the open lab, then those of other labs whose keys it lacks.
Json schema_of(const Session& session);

// The parameter table, in Markdown.
std::string manual_of(const Session& session);

}  // namespace svdlab
