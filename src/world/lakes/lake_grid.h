#pragma once

#include "world/features/lake.h"

#include <array>

namespace flyover {

inline const std::array<glm::ivec2, 4> steps_to_neighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// Bilinear in channel 0, with samples at whole numbers; 0 off the grid.
float grid_value(const Image& grid, const glm::dvec2& sample);
/// The same for one of a `Lake`'s grids, at a place in the world.
float grid_value(const Image& grid, const Bounds& bounds, const glm::dvec2& xz_m);
/// Where a sample of such a grid lies.
glm::dvec2 grid_place_m(const Image& grid, const Bounds& bounds, int column, int row);
/// Of a lake that has a bed to dredge.
glm::dvec2 deepest_place_m(const Lake& lake);

/// For each sample, the distance in samples to the nearest that is below a half or on the grid's edge.
Image distance_inside(const Image& mask);
/// By the binomial kernel of three taps each way. The edges are left alone.
Image smoothed_grid(const Image& grid);

} // namespace flyover
