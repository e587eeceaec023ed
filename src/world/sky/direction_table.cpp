#include "world/sky/direction_table.h"

#include <glm/common.hpp>

#include <numeric>

namespace flyover {

HazeTable haze_from_horizon(const std::vector<glm::vec3>& horizon) {
    const auto columns = static_cast<int>(horizon.size());
    const glm::vec3 mean =
        std::accumulate(horizon.begin(), horizon.end(), glm::vec3(0)) / static_cast<float>(columns);
    HazeTable table{{.below_share = 0.5}, 1, Image(columns, 16, 3)};
    for (int row = 0; row < table.radiance.height; ++row) {
        const auto steepness =
            static_cast<float>(std::abs(table.rows.slope_at(row, table.radiance.height).y));
        for (int column = 0; column < columns; ++column) {
            set_rgb(table.radiance, column, row,
                    glm::mix(horizon[column], mean, glm::smoothstep(0.0F, 0.9F, steepness)));
        }
    }
    return table;
}

} // namespace flyover
