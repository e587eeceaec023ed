#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <array>

namespace flyover {

/// Calls `visit(cell, weights)` for each cell of a square grid whose centre the triangle covers. Corners are
/// in cells, and the weights are barycentric.
template <typename Visit>
void for_each_covered_cell(const std::array<glm::vec2, 3>& corners, int side, const Visit& visit) {
    const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
    const float area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (area == 0) {
        return;
    }
    const glm::vec2 least = glm::min(corners[0], glm::min(corners[1], corners[2]));
    const glm::vec2 most = glm::max(corners[0], glm::max(corners[1], corners[2]));
    const glm::ivec2 first = glm::max(glm::ivec2(least + 0.5F), 0);
    const glm::ivec2 end = glm::min(glm::ivec2(most + 0.5F), side);
    // Each weight is linear across the grid.
    const glm::vec2 second_slope = glm::vec2(corners[2].y - corners[0].y, corners[0].x - corners[2].x) / area;
    const glm::vec2 third_slope = glm::vec2(corners[0].y - corners[1].y, corners[1].x - corners[0].x) / area;
    for (int y = first.y; y < end.y; ++y) {
        const glm::vec2 start = glm::vec2(first.x, y) + 0.5F - corners[0];
        float second = glm::dot(start, second_slope);
        float third = glm::dot(start, third_slope);
        for (int x = first.x; x < end.x; ++x, second += second_slope.x, third += third_slope.x) {
            if (std::min(std::min(second, third), 1 - second - third) >= -1e-5F) {
                visit(y * side + x, glm::vec3(1 - second - third, second, third));
            }
        }
    }
}

/// Two directions at right angles to a unit one and to each other, with it as the third column.
inline glm::mat3 axes_about(const glm::vec3& direction) {
    const glm::vec3 first = glm::normalize(
        glm::cross(std::abs(direction.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0), direction));
    return {first, glm::cross(direction, first), direction};
}

} // namespace flyover
