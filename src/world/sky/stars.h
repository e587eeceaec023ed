#pragma once

#include <glm/mat3x3.hpp>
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

/// The stars of the Hipparcos catalogue to magnitude 6.5. Brightest first.
std::vector<Star> real_stars();

/// From the celestial frame to the one whose X is the Galaxy's centre and whose Z is its north pole.
glm::dmat3 galaxy_from_stars();

} // namespace flyover
