#pragma once

#include <string>

namespace flyover::gl {

/// What passes may know of the device, in place of its name.
struct Device {
    /// The renderer and its driver, such as "llvmpipe (LLVM 15.0.6, 256 bits), Mesa 22.3.6".
    std::string driver;
    /// Contexts of one GPU have the same.
    void* display = nullptr;
    /// A GPU's contexts share what never changes, and two of them keep it busy.
    bool is_gpu = false;
    /// Whether the land's depth is better rasterised by ourselves.
    bool draws_triangles_slowly = false;
    /// Whether full-screen passes get their uniforms as flat inputs; see `UniformRelay`.
    bool relays_uniforms = false;
    /// Whether it pays to read a texture back in mid-frame, in order to shade fewer pixels. It stalls a GPU.
    bool reads_back_cheaply = false;
};

} // namespace flyover::gl
