#include "plan/tour.h"

#include "plan/coverage.h"
#include "world/motion/attitude.h"
#include "world/sphere.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr int tour_keys = 5;
constexpr double tour_swing_deg = 64;
constexpr double closest_share = 0.55;

/// Where the camera is, seen from above, when `done` of the tour is behind it.
glm::dvec3 tour_place_m(const Survey& survey, double heading_deg, double start_m, double done) {
    const glm::dvec3 view = forward_of(orientation_of({heading_deg + tour_swing_deg * (done - 0.5)}));
    return survey.summit_m - view * start_m * std::pow(closest_share, done);
}

/// Deep ground before the summit shows it off. Land behind it, and under the camera, should be real.
double merit_of_side(const Ground& ground, const Survey& survey, double heading_deg, double start_m) {
    double merit = 0;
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

} // namespace

Tour plan_tour(const Ground& ground, const Survey& survey) {
    const glm::dvec2 size_m = survey.bounds.most_m - survey.bounds.least_m;
    const double start_m =
        std::min(std::max(4.2 * survey.relief_m, 2500.0), 0.45 * std::min(size_m.x, size_m.y));
    // Low hills are toured as if they were tall enough to fill the frame.
    const double scale_m = start_m / 4.2;
    Tour tour{.look_at_m = survey.summit_m - glm::dvec3(0, 0.3 * std::min(survey.relief_m, scale_m), 0)};
    double best = -std::numeric_limits<double>::infinity();
    for (int heading_deg = 0; heading_deg < 360; heading_deg += 15) {
        if (const double merit = merit_of_side(ground, survey, heading_deg, start_m); merit > best) {
            best = merit;
            tour.heading_deg = heading_deg;
        }
    }
    // From below the summit, where it stands against the sky, to a little above it.
    const auto planned_m = [&](double done) {
        return tour_place_m(survey, tour.heading_deg, start_m, done) +
               glm::dvec3(0, scale_m * glm::mix(-0.15, 0.12, done), 0);
    };
    double lift_m = 0;
    constexpr int checks = 200;
    for (int i = 0; i <= checks; ++i) {
        const glm::dvec3 eye_m = planned_m(static_cast<double>(i) / checks);
        lift_m = std::max(lift_m, std::max(ground.surface_height_m(xz(eye_m), start_m / 200), 0.0) +
                                      0.25 * scale_m - eye_m.y);
    }
    for (int key = 0; key < tour_keys; ++key) {
        tour.positions_m.push_back(planned_m(key / (tour_keys - 1.0)) + glm::dvec3(0, lift_m, 0));
    }
    return tour;
}

} // namespace flyover
