#pragma once

#include "image/image.h"

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

namespace flyover {

/// Six square RGB faces of one size, in OpenGL's order and orientation: east, west, up, down, north, south.
struct Cube {
    std::array<Image, 6> faces;
    /// OpenEXR puts a face's outer samples on the cube's edges, and everyone else half a pixel inside.
    bool samples_on_edges = false;
};

/// From a 6:1 or 1:6 picture, whose faces `order` names by the letters EWUDNS.
Cube cube_from_strip(const Image& strip, std::string_view order);

/// From a 4:3 or 3:4 picture.
Cube cube_from_cross(const Image& cross);

/// The six pictures in a folder that bear usual face names, in the order of `Cube::faces`.
std::vector<std::filesystem::path> find_cube_faces(const std::filesystem::path& folder);

/// Filters across the faces' edges. Each pixel is the mean of `taps` x `taps` samples.
Image panorama_from_cube(const Cube& cube, int taps);

} // namespace flyover
