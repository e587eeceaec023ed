#include "world/sky/stars.h"

#include "world/sky/direction_table.h"

#include <glm/common.hpp>

#include <numbers>
#include <random>

namespace flyover {

std::vector<Star> make_stars() {
    // About 9,000 real stars outshine magnitude 6.5, and each magnitude holds three times as many as the
    // last.
    constexpr int count = 9000;
    constexpr float faintest_magnitude = 6.5F;
    constexpr float decades_per_magnitude = 0.5F;
    constexpr float magnitude_zero_lx = 2.08e-6F;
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
            {{across * std::cos(angle), across * std::sin(angle), z},
             tint * (magnitude_zero_lx * std::pow(10.0F, -0.4F * magnitude) / luminance_of(tint))});
    }
    return stars;
}

} // namespace flyover
