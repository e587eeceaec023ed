#include "world/motion/follow_framing.h"

#include "world/motion/rigs.h"
#include "world/space/sphere.h"

#include <algorithm>

namespace flyover {

namespace {

constexpr double overview_pitch_deg = -19;
constexpr double filled_overview_pitch_deg = -30;
/// Half of the width and height that the route may fill, as shares of the frame's. A title stands above it
/// and a profile below.
constexpr glm::dvec2 filled_half_size{0.8, 0.46};

glm::dvec3 seen_by(const Pose& eye, const glm::dvec3& place_m) {
    return glm::conjugate(eye.tangent_from_body) * tangent_offset_m(eye.position_m, place_m);
}

} // namespace

glm::dvec3 middle_of_places_m(const std::vector<glm::dvec3>& places_m) {
    glm::dvec3 least_m = places_m.front();
    glm::dvec3 most_m = least_m;
    for (const glm::dvec3& place_m : places_m) {
        least_m = glm::min(least_m, place_m);
        most_m = glm::max(most_m, place_m);
    }
    return (least_m + most_m) / 2.0;
}

Pose Framing::eye() const {
    return carried_by({focus_m, orientation_of(boom)}, {0, 0, distance_m});
}

Composer::Composer(double fov_deg, double aspect)
    : fov_deg_(fov_deg), half_frame_(std::tan(glm::radians(fov_deg) / 2) * glm::dvec2(aspect, 1)) {}

Pose Composer::composed(const Framing& view, double lift_m, double skyline_deg) const {
    Pose eye = view.eye();
    eye.position_m.y += lift_m;
    Attitude aim = attitude_toward(tangent_offset_m(eye.position_m, view.focus_m));
    aim.pitch_deg += fov_deg_ * glm::mix(0.08, 0.22,
                                         glm::smoothstep(0.35 * fov_deg_, 0.65 * fov_deg_,
                                                         std::max(skyline_deg, 0.0) - aim.pitch_deg));
    aim.heading_deg = attitude_of(eye.tangent_from_body).heading_deg;
    aim.roll_deg = view.boom.roll_deg;
    return {eye.position_m, orientation_of(aim)};
}

Framing Composer::holding(const std::vector<glm::dvec3>& route_m, const Framing& near) const {
    Framing view{
        middle_of_places_m(route_m), {near.boom.heading_deg, overview_pitch_deg}, 1.3 * near.distance_m};
    for (int attempt = 0; attempt < 150; ++attempt, view.distance_m *= 1.05) {
        const Pose eye = composed(view, 0, 0);
        const bool holds_all = std::ranges::all_of(route_m, [&](const glm::dvec3& place_m) {
            const glm::dvec3 seen_m = seen_by(eye, place_m);
            return std::abs(seen_m.x) < -0.85 * half_frame_.x * seen_m.z &&
                   std::abs(seen_m.y) < -0.8 * half_frame_.y * seen_m.z;
        });
        if (holds_all) {
            break;
        }
    }
    return view;
}

Framing Composer::filled_by(const std::vector<glm::dvec3>& route_m, const Framing& near) const {
    constexpr double nearest_m = 150;
    Framing view = holding(route_m, near);
    view.boom.pitch_deg = filled_overview_pitch_deg;
    const glm::dquat level = orientation_of({view.boom.heading_deg});
    // Each step takes up part of the error, since near and far ends move by different amounts.
    for (int step = 0; step < 60; ++step) {
        const Pose eye = composed(view, 0, 0);
        glm::dvec2 least(HUGE_VAL);
        glm::dvec2 most(-HUGE_VAL);
        for (std::size_t i = 0; i < route_m.size() + route_m.size() / 300; i += route_m.size() / 300 + 1) {
            const glm::dvec3 seen_m = seen_by(eye, route_m[std::min(i, route_m.size() - 1)]);
            const glm::dvec2 place =
                glm::dvec2(seen_m) / std::max(-seen_m.z, view.distance_m / 10) / half_frame_;
            least = glm::min(least, place);
            most = glm::max(most, place);
        }
        const glm::dvec2 off_m = glm::clamp((least + most) / 2.0, -1.0, 1.0) * half_frame_ * view.distance_m;
        const glm::dvec2 fullness = (most - least) / 2.0 / filled_half_size;
        view.focus_m += level * glm::dvec3(0.3 * off_m.x, 0, -0.5 * off_m.y);
        view.distance_m =
            std::max(view.distance_m * std::pow(std::clamp(std::max(fullness.x, fullness.y), 0.5, 2.0), 0.3),
                     nearest_m);
    }
    return view;
}

} // namespace flyover
