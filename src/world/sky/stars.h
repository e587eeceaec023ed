#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace flyover {

struct Star {
    /// In the celestial frame.
    glm::vec3 direction;
    /// Above the air.
    glm::vec3 illuminance_lx;
};

/// Invented stars, the same in every scene, as many and as bright as the real ones to the eye. Brightest
/// first.
std::vector<Star> make_stars();

} // namespace flyover
