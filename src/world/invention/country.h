#pragma once

#include "world/features/feature_layer.h"
#include "world/features/stencil.h"

#include <array>

namespace flyover {

/// The land as a coarse grid, on which rivers, roads and settlements are invented.
struct Country {
    enum class Ground : std::uint8_t { open, water, barred };

    /// `is_barred` names the places where nothing may be invented.
    Country(const glm::dvec2& centre_m, const GroundHeights& heights,
            const std::function<bool(const glm::dvec2&)>& is_barred);

    int cell_count() const { return lattice.size.x * lattice.size.y; }
    /// -1 off the grid.
    int cell_at(const glm::dvec2& xz_m) const;
    int neighbour(int cell, const glm::ivec2& step) const;
    /// Rise per metre of X and Z.
    glm::vec2 slope(int cell) const;
    /// Through the middles of cells, smoothed between its two ends.
    Path path_through(const std::vector<int>& cells) const;

    Lattice lattice;
    /// Of the land, or of the water on it.
    std::vector<float> heights_m;
    std::vector<Ground> ground;
    /// The width of any river in a cell.
    std::vector<float> rivers_m;
};

/// The eight neighbours, and then the knight's moves.
inline constexpr std::array<glm::ivec2, 16> country_steps{{{1, 0},
                                                           {0, 1},
                                                           {-1, 0},
                                                           {0, -1},
                                                           {1, 1},
                                                           {-1, 1},
                                                           {-1, -1},
                                                           {1, -1},
                                                           {2, 1},
                                                           {1, 2},
                                                           {-1, 2},
                                                           {-2, 1},
                                                           {-2, -1},
                                                           {-1, -2},
                                                           {1, -2},
                                                           {2, -1}}};

} // namespace flyover
