#include "world/cover/tree_sway.h"

#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace flyover {

namespace {

constexpr double fresh_breeze_m_s = 10;
/// Crowns fold as the wind rises, so their drag grows more slowly than its square.
constexpr double drag_power = 1.4;
constexpr double greatest_force = 4;
/// In a fresh breeze: the mean lean as a share of the height, and how far a bough moves.
constexpr float lean_share = 0.022F;
constexpr float bough_swing_m = 0.13F;
/// A tree's own frequency falls with its height, and is about 0.3 Hz at 20 m.
constexpr double frequency_hz_at_1_m = 1.35;
constexpr double gust_length_m = 130;

} // namespace

TreeSway::TreeSway(const WorldSettings& world, double time_s)
    : time_s_(time_s), downwind_(-heading_direction(world.wind_from_deg)), speed_m_s_(world.wind_speed_m_s),
      force_(
          static_cast<float>(std::min(std::pow(speed_m_s_ / fresh_breeze_m_s, drag_power), greatest_force))) {
}

float TreeSway::swing(double frequency_hz, double phase) const {
    const double turns = frequency_hz * time_s_ + phase;
    return land::wave(static_cast<float>(turns - std::floor(turns)));
}

glm::vec2 TreeSway::lean_m(const Tree& tree, const glm::dvec2& xz_m) const {
    const glm::dvec2 across(-downwind_.y, downwind_.x);
    // Gusts are carried along by the wind, in crooked fronts.
    const double front = glm::dot(xz_m, downwind_) / gust_length_m +
                         0.4 * swing(0, glm::dot(xz_m, across) / (1.7 * gust_length_m));
    const float gust = 1 + 0.5F * swing(speed_m_s_ / gust_length_m, -front);
    const double frequency_hz = frequency_hz_at_1_m / std::sqrt(tree.height_m);
    const float phase = land::random_unit(20, 0, tree.id);
    return force_ * lean_share * tree.height_m * gust *
           (glm::vec2(downwind_) * (1 + 0.6F * swing(frequency_hz, phase)) +
            glm::vec2(across) * 0.35F * swing(0.83 * frequency_hz, 7 * phase));
}

glm::vec3 TreeSway::flutter_m(std::uint32_t id) const {
    const float lot = land::random_unit(0, 0, id);
    const double frequency_hz = 0.6 + 0.7 * lot;
    const glm::vec2 along = glm::vec2(downwind_) * swing(frequency_hz, 31 * lot);
    return force_ * bough_swing_m * glm::vec3(along.x, 0.7F * swing(1.3 * frequency_hz, 57 * lot), along.y);
}

} // namespace flyover
