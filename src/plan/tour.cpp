#include "plan/tour.h"

#include "plan/coverage.h"
#include "world/motion/attitude.h"
#include "world/motion/clearance.h"
#include "world/space/sphere.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr int tour_keys = 5;
constexpr double tour_swing_deg = 70;
constexpr double closest_share = 0.42;
constexpr double reliefs_away = 4.2;

/// Where the camera is, seen from above, when `done` of the tour is behind it.
glm::dvec3 tour_place_m(const Survey& survey, double heading_deg, double start_m, double done) {
    const glm::dvec3 view = forward_of(orientation_of({heading_deg + tour_swing_deg * (done - 0.5)}));
    return survey.summit_m - view * start_m * std::pow(closest_share, done);
}

/// Deep ground before the summit shows it off. Land behind it, and under the camera, should be real. A low
/// sun is to the east or west, so it lights a view to the north or south from the side.
double merit_of_side(const Ground& ground, const Survey& survey, double heading_deg, double start_m) {
    double merit = tour_keys * std::abs(std::cos(glm::radians(heading_deg)));
    for (int key = 0; key < tour_keys; ++key) {
        const glm::dvec3 eye_m = tour_place_m(survey, heading_deg, start_m, key / (tour_keys - 1.0));
        for (const double share : {0.0, 0.2, 0.4, 0.6, 0.8, 1.5, 2.0, 3.0}) {
            const glm::dvec3 place_m = glm::mix(eye_m, survey.summit_m, share);
            if (!is_within(survey.bounds, place_m)) {
                merit -= share < 1 ? 2 : 0.5;
            } else if (share < 1) {
                merit += (survey.summit_m.y - ground.land_height_m(xz(place_m), start_m / 32)) /
                         std::max(survey.relief_m, 1.0);
            }
        }
    }
    return merit;
}

/// The first and last heights of a steady climb: from as low as the ridges allow, where the summit stands
/// against the sky and near ground slides past, to a little above it.
std::pair<double, double> climb_m(const Ground& ground, const Survey& survey, double heading_deg,
                                  double start_m) {
    constexpr int checks = 200;
    const double scale_m = start_m / reliefs_away;
    std::vector<double> needed_m;
    for (int i = 0; i < checks; ++i) {
        glm::dvec3 eye_m = tour_place_m(survey, heading_deg, start_m, static_cast<double>(i) / checks);
        eye_m.y = std::max(ground.surface_height_m(xz(eye_m), start_m / 200), 0.0) + 0.15 * scale_m;
        const double seeing_m = eye_m.y + rise_to_see_m(ground, eye_m, survey.summit_m, 24, 0.1 * scale_m);
        needed_m.push_back(std::max(eye_m.y, std::min(seeing_m, survey.summit_m.y + 0.2 * scale_m)));
    }
    const double last_m = std::max(survey.summit_m.y + 0.12 * scale_m, std::ranges::max(needed_m));
    double first_m = survey.summit_m.y - 0.65 * std::min(scale_m, survey.relief_m);
    for (int i = 0; i < checks; ++i) {
        const double done = static_cast<double>(i) / checks;
        first_m = std::max(first_m, (needed_m[i] - last_m * done) / (1 - done));
    }
    return {first_m, last_m};
}

} // namespace

Tour plan_tour(const Ground& ground, const Survey& survey) {
    const glm::dvec2 size_m = survey.bounds.size_m();
    const double start_m =
        std::min(std::max(reliefs_away * survey.relief_m, 2500.0), 0.45 * std::min(size_m.x, size_m.y));
    // Low hills are toured as if they were tall enough to fill the frame.
    const double scale_m = start_m / reliefs_away;
    Tour tour{.look_at_m = survey.summit_m - glm::dvec3(0, 0.3 * std::min(survey.relief_m, scale_m), 0)};
    double best = -std::numeric_limits<double>::infinity();
    for (int heading_deg = 0; heading_deg < 360; heading_deg += 15) {
        if (const double merit = merit_of_side(ground, survey, heading_deg, start_m); merit > best) {
            best = merit;
            tour.heading_deg = heading_deg;
        }
    }
    const auto [first_m, last_m] = climb_m(ground, survey, tour.heading_deg, start_m);
    for (int key = 0; key < tour_keys; ++key) {
        const double done = key / (tour_keys - 1.0);
        tour.positions_m.push_back(tour_place_m(survey, tour.heading_deg, start_m, done));
        tour.positions_m.back().y = glm::mix(first_m, last_m, done);
    }
    return tour;
}

} // namespace flyover
