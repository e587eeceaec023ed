#pragma once

#include "image/image.h"

#include <cstdint>

namespace flyover {

/// The next mip level of an RGBA picture. sRGB colours are averaged as light.
Pixels<std::uint8_t> halved_texture(const Pixels<std::uint8_t>& picture, bool is_srgb);

} // namespace flyover
