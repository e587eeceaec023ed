#include "render/water/mip_chain.h"

#include <glm/common.hpp>

#include <array>

namespace flyover {

WaveTexels WaveTexels::halved() const {
    const int wrap = across - 1;
    WaveTexels half(across / 2);
    std::vector<glm::vec4> row(across);
    for (int y = 0; y < half.across; ++y) {
        const auto source = [&](int step) { return &values[((2 * y + step) & wrap) * across]; };
        const std::array<const glm::vec4*, 4> rows{source(-1), source(0), source(1), source(2)};
        for (int x = 0; x < across; ++x) {
            row[x] = rows[0][x] + rows[3][x] + 3.0F * (rows[1][x] + rows[2][x]);
        }
        for (int x = 0; x < half.across; ++x) {
            half.values[y * half.across + x] =
                (row[(2 * x - 1) & wrap] + row[(2 * x + 2) & wrap] + 3.0F * (row[2 * x] + row[2 * x + 1])) *
                (1.0F / 64);
        }
    }
    return half;
}

glm::vec4 WaveTexels::interpolated_variance() const {
    glm::vec4 squares(0);
    glm::vec4 along(0);
    glm::vec4 down(0);
    for (int y = 0; y + 1 < across; y += 2) {
        const glm::vec4* row = &values[y * across];
        for (int x = 0; x + 1 < across; x += 2) {
            squares += row[x] * row[x];
            along += row[x] * row[x + 1];
            down += row[x] * row[x + across];
        }
    }
    // Along each axis, a blend of neighbours with correlation r has on average (2 + r) / 3 of their variance.
    return (2.0F * squares + along) / glm::max(9.0F * squares, 1e-20F) * (2.0F * squares + down) * 4.0F /
           static_cast<float>(values.size());
}

} // namespace flyover
