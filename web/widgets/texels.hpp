// Planes as textures take them. Only the size that is shown goes up, and colour goes as one texture:
// that saves most of the graphics memory, and two of three lookups for each pixel.
#pragma once

#include "web/stage/picture.hpp"

namespace svdlab {

// Each shade is the mean of four. An odd last row or column is left out, unless it is the only one.
Plane halved(const Plane& plane);

// The same with the shade furthest from the middle. The mean of entries of both signs would be about zero,
// and a diagonal would fade.
Plane halved_to_peaks(const Plane& plane);

// Four bytes for each pixel.
Bytes interleaved(const Plane& first, const Plane& second, const Plane& third);

}  // namespace svdlab
