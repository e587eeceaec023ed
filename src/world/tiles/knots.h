#pragma once

#include "world/tiles/tile_grid.h"

// A projection is slow and smooth, so it is interpolated between knots that neighbouring tiles share.

namespace flyover {

inline constexpr int samples_per_knot = tile_apron;
inline constexpr int tile_knots = Field::stride / samples_per_knot + 2;

inline std::vector<glm::dvec2> knot_positions_m(const TileAddress& address) {
    std::vector<glm::dvec2> positions_m;
    for (int knot = 0; knot < tile_knots * tile_knots; ++knot) {
        const glm::ivec2 sample =
            glm::ivec2(knot % tile_knots, knot / tile_knots) * samples_per_knot + Field::first;
        positions_m.push_back(address.position_m(sample.x, sample.y));
    }
    return positions_m;
}

/// From a value at each of those positions. `mix(from, to, share)` blends two.
template <typename Value, typename Mix>
TileGrid<Value, tile_apron> between_knots(const std::vector<Value>& knots, const Mix& mix) {
    TileGrid<Value, tile_apron> grid{Value()};
    for (int row = 0; row < Field::stride; ++row) {
        for (int column = 0; column < Field::stride; ++column) {
            const Value* north = &knots[row / samples_per_knot * tile_knots + column / samples_per_knot];
            const Value* south = north + tile_knots;
            const glm::dvec2 t =
                glm::dvec2(glm::ivec2(column, row) % samples_per_knot) / (1.0 * samples_per_knot);
            grid[row + Field::first][column + Field::first] =
                mix(mix(north[0], north[1], t.x), mix(south[0], south[1], t.x), t.y);
        }
    }
    return grid;
}

} // namespace flyover
