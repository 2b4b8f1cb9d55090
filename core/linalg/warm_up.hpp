#pragma once

namespace svdlab {

// Decomposes a small matrix for nothing. A browser optimises WebAssembly only where it has seen it run, and
// this gets that done before the first real decomposition.
void warm_up_kernels();

}  // namespace svdlab
