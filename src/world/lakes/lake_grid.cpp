#include "world/lakes/lake_grid.h"

#include <algorithm>
#include <numbers>

namespace flyover {

float grid_value(const Image& grid, const glm::dvec2& sample) {
    if (!(sample.x >= 0 && sample.y >= 0 && sample.x <= grid.width - 1 && sample.y <= grid.height - 1)) {
        return 0;
    }
    const glm::ivec2 cell = glm::min(glm::ivec2(sample), glm::ivec2(grid.width, grid.height) - 2);
    const glm::vec2 blend(sample - glm::dvec2(cell));
    const auto along = [&](int row) {
        return glm::mix(*grid.at(cell.x, row), *grid.at(cell.x + 1, row), blend.x);
    };
    return glm::mix(along(cell.y), along(cell.y + 1), blend.y);
}

float grid_value(const Image& grid, const Bounds& bounds, const glm::dvec2& xz_m) {
    return grid_value(grid, (xz_m - bounds.least_m) / bounds.size_m() *
                                glm::dvec2(grid.width - 1, grid.height - 1));
}

glm::dvec2 grid_place_m(const Image& grid, const Bounds& bounds, int column, int row) {
    return bounds.least_m +
           bounds.size_m() * glm::dvec2(column, row) / glm::dvec2(grid.width - 1, grid.height - 1);
}

glm::dvec2 deepest_place_m(const Lake& lake) {
    const Image& bed_m = lake.dredge_m;
    const auto deepest = static_cast<int>(std::ranges::max_element(bed_m.samples) - bed_m.samples.begin());
    return grid_place_m(bed_m, lake.bounds, deepest % bed_m.width, deepest / bed_m.width);
}

Image distance_inside(const Image& mask) {
    constexpr float diagonal = std::numbers::sqrt2_v<float>;
    Image distance(mask.width, mask.height, 1);
    // A chamfer sweep down the grid, and one back up.
    for (int y = 1; y + 1 < mask.height; ++y) {
        for (int x = 1; x + 1 < mask.width; ++x) {
            const float* above = distance.at(x, y - 1);
            float* here = distance.at(x, y);
            if (*mask.at(x, y) >= 0.5F) {
                *here = std::min(std::min(here[-1], above[0]) + 1, std::min(above[-1], above[1]) + diagonal);
            }
        }
    }
    for (int y = mask.height - 2; y > 0; --y) {
        for (int x = mask.width - 2; x > 0; --x) {
            const float* below = distance.at(x, y + 1);
            float* here = distance.at(x, y);
            *here =
                std::min({*here, std::min(here[1], below[0]) + 1, std::min(below[-1], below[1]) + diagonal});
        }
    }
    return distance;
}

Image smoothed_grid(const Image& grid) {
    Image smoothed = grid;
    for (int y = 1; y + 1 < grid.height; ++y) {
        for (int x = 1; x + 1 < grid.width; ++x) {
            const auto along = [&](int row) {
                return *grid.at(x - 1, row) + 2 * *grid.at(x, row) + *grid.at(x + 1, row);
            };
            *smoothed.at(x, y) = (along(y - 1) + 2 * along(y) + along(y + 1)) / 16;
        }
    }
    return smoothed;
}

} // namespace flyover
