#pragma once

#include <glm/vec4.hpp>

#include <vector>

namespace flyover {

/// One level of a square texture that repeats.
struct WaveTexels {
    int across = 0;
    std::vector<glm::vec4> values;

    explicit WaveTexels(int count) : across(count), values(static_cast<std::size_t>(count) * count) {}

    /// The next level. A tent filter keeps out the short waves that a box would let through, running
    /// backwards.
    WaveTexels halved() const;
    /// The mean square of each channel as a shader reads it, between the texels as well as on them.
    glm::vec4 interpolated_variance() const;
};

} // namespace flyover
