#pragma once

#include "image/picture.h"

#include <filesystem>
#include <string>

namespace flyover {

/// The bytes of a PNG file, marked as sRGB so that no viewer changes its codes.
std::string encode_png(const Picture& picture);

void write_png(const std::filesystem::path& file, const Picture& picture);

} // namespace flyover
