#include "world/sky/stars.h"

#include "core/embedded.h"
#include "world/sky/direction_table.h"

#include <erfa.h>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>
#include <random>
#include <sstream>

namespace flyover {

const EmbeddedFiles& embedded_stars();

namespace {

glm::vec3 starlight_lx(float magnitude, const glm::vec3& tint) {
    constexpr float magnitude_zero_lx = 2.08e-6F;
    return tint * (magnitude_zero_lx * std::pow(10.0F, -0.4F * magnitude) / luminance_of(tint));
}

/// Planck's law at the temperature of a colour index (Ballesteros 2012), over that of a white star.
glm::vec3 star_tint(float b_minus_v) {
    constexpr glm::vec3 wavelengths_nm{615, 545, 460};
    constexpr float second_radiation_nm_k = 1.4388e7F;
    constexpr float white_k = 6000;
    const float index = 0.92F * std::clamp(b_minus_v, -0.35F, 2.0F);
    const float kelvin = 4600 * (1 / (index + 1.7F) + 1 / (index + 0.62F));
    return (glm::exp(second_radiation_nm_k / (wavelengths_nm * white_k)) - 1.0F) /
           (glm::exp(second_radiation_nm_k / (wavelengths_nm * kelvin)) - 1.0F);
}

glm::dvec3 celestial_direction(double ascension_rad, double declination_rad) {
    glm::dvec3 direction;
    eraS2c(ascension_rad, declination_rad, glm::value_ptr(direction));
    return direction;
}

} // namespace

std::vector<Star> real_stars() {
    std::istringstream table{std::string(embedded_stars().at("hipparcos.txt"))};
    for (std::string comment; table.peek() == '#';) {
        std::getline(table, comment);
    }
    std::vector<Star> stars;
    glm::dvec2 place_deg;
    for (float magnitude = 0, index = 0; table >> place_deg.x >> place_deg.y >> magnitude >> index;) {
        stars.push_back({celestial_direction(glm::radians(place_deg.x), glm::radians(place_deg.y)),
                         starlight_lx(magnitude, star_tint(index))});
    }
    return stars;
}

glm::dmat3 galaxy_from_stars() {
    const auto axis = [](double longitude_deg, double latitude_deg) {
        glm::dvec2 place_rad;
        eraG2icrs(glm::radians(longitude_deg), glm::radians(latitude_deg), &place_rad.x, &place_rad.y);
        return celestial_direction(place_rad.x, place_rad.y);
    };
    return glm::transpose(glm::dmat3(axis(0, 0), axis(90, 0), axis(0, 90)));
}

std::vector<Star> make_stars() {
    // About 9,000 real stars outshine magnitude 6.5, and each magnitude holds three times as many as the
    // last.
    constexpr int count = 9000;
    constexpr float faintest_magnitude = 6.5F;
    constexpr float decades_per_magnitude = 0.5F;
    constexpr glm::vec3 hot{0.68F, 0.82F, 1.25F};
    constexpr glm::vec3 cool{1.3F, 0.84F, 0.5F};

    // The engine's sequence is standard, but those of the library's distributions are not.
    std::mt19937 engine(1);
    const auto uniform = [&] { return static_cast<float>(engine() >> 8U) / (1U << 24U); };
    std::vector<Star> stars;
    stars.reserve(count);
    for (int rank = 1; rank <= count; ++rank) {
        const float magnitude =
            faintest_magnitude + std::log10(static_cast<float>(rank) / count) / decades_per_magnitude;
        const float z = 2 * uniform() - 1;
        const float angle = 2 * std::numbers::pi_v<float> * uniform();
        const float across = std::sqrt(1 - z * z);
        const glm::vec3 tint = glm::mix(hot, cool, std::pow(uniform(), 1.3F));
        stars.push_back(
            {{across * std::cos(angle), across * std::sin(angle), z}, starlight_lx(magnitude, tint)});
    }
    return stars;
}

} // namespace flyover
