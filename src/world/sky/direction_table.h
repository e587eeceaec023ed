#pragma once

#include "image/image.h"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

// Tables over directions measure angles along a diamond and not a circle, which spares shaders their
// arctangents. A "rise" runs from -1 straight down to 1 straight up, and a "turn" from 0 in the east through
// 0.25 in the south to 1. Columns are turns and rows climb. shaders/sky/directions.glsl reads them.

namespace flyover {

inline float luminance_of(const glm::vec3& rgb) {
    return glm::dot(rgb, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

inline glm::vec3 rgb_at(const Image& image, int x, int y) {
    return glm::make_vec3(image.at(x, y));
}

inline void set_rgb(Image& image, int x, int y, const glm::vec3& rgb) {
    std::copy_n(glm::value_ptr(rgb), 3, image.at(x, y));
}

/// The unit X and Z of a column's centre.
inline glm::vec2 column_heading(int column, int columns) {
    const float turn = (column + 0.5F) / columns;
    const float x = 4 * std::abs(turn - 0.5F) - 1;
    return glm::normalize(glm::vec2(x, std::copysign(1 - std::abs(x), 0.5F - turn)));
}

/// The cosine and sine of a rise's elevation.
inline glm::dvec2 slope_of_rise(double rise) {
    return glm::normalize(glm::dvec2(1 - std::abs(rise), rise));
}

inline glm::vec3 direction_from(const glm::vec2& heading, const glm::dvec2& slope) {
    return {heading.x * slope.x, slope.y, heading.y * slope.x};
}

/// Rows that crowd toward the horizon, where the air changes fastest.
struct HorizonRows {
    double horizon_rise = 0;
    /// The zenith, or from space the top of the air.
    double top_rise = 1;
    /// The share of the rows that lie below the horizon.
    double below_share = 0.25;

    /// `v` runs from 0 to 1 over the table.
    double rise_at(double v) const {
        const double from_horizon = (v - below_share) / (v < below_share ? below_share : 1 - below_share);
        return horizon_rise +
               from_horizon * from_horizon * ((v < below_share ? -1 : top_rise) - horizon_rise);
    }
    glm::dvec2 slope_at(int row, int rows) const { return slope_of_rise(rise_at((row + 0.5) / rows)); }
};

/// Radiance in cd/m² by direction.
struct DirectionTable {
    HorizonRows rows;
    Image radiance;
};

/// The radiance that air would have if it were opaque, by direction and by how opaque it really is.
/// Multiplied by the air's opacity it is the haze. Unlike the haze itself it is smooth, so a small table
/// serves.
struct HazeTable {
    HorizonRows rows;
    /// Slice `i` is for a green opacity of ((i + 0.5) / slices)².
    int slices = 1;
    /// The slices, one after another.
    Image radiance;
};

/// Haze for a sky that is only a picture: the colour of the horizon at each turn, and their mean overhead and
/// below.
HazeTable haze_from_horizon(const std::vector<glm::vec3>& horizon);

} // namespace flyover
