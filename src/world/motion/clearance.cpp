#include "world/motion/clearance.h"

#include "world/land/ground.h"
#include "world/space/sphere.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace flyover {

double clearance_m(const Ground& ground, const glm::dvec3& position_m, double finest_m) {
    // A level differs from the finest by less than its spacing, even on cliffs.
    constexpr double spacings_clear = 12;
    for (int spacing_m = 256;; spacing_m /= 4) {
        const double query_m = std::max<double>(spacing_m, finest_m);
        const double height_m = position_m.y - ground.surface_height_m(xz(position_m), query_m);
        if (spacing_m <= std::max(finest_m, Ground::finest_query_m) ||
            std::abs(height_m) > spacings_clear * spacing_m) {
            return std::min(height_m, position_m.y - ground.top_height_m(xz(position_m), query_m, 0));
        }
    }
}

double rise_to_see_m(const Ground& ground, const glm::dvec3& eye_m, const glm::dvec3& target_m, int samples,
                     double margin_m) {
    const double length_m = glm::distance(xz(eye_m), xz(target_m));
    const double spacing_m = std::max(length_m / 96, 2.0);
    // A marker stands a few pixels tall, so its foot may be hidden.
    const glm::dvec3 top_m = target_m + glm::dvec3(0, length_m / 250, 0);
    double rise_m = -std::numeric_limits<double>::infinity();
    for (int i = 1; i <= samples; ++i) {
        // Samples crowd toward the target, where a small bump hides it.
        const double even = static_cast<double>(i) / samples;
        const double share = 0.03 + 0.97 * even * std::sqrt(even);
        const glm::dvec3 point_m = top_m + (eye_m - top_m) * share;
        const double bulge_m = length_m * length_m * share * (1 - share) / (2 * earth_radius_m);
        const double blocked_m = ground.surface_height_m(xz(point_m), spacing_m) + bulge_m - point_m.y;
        rise_m = std::max(rise_m, blocked_m / share + margin_m);
    }
    return rise_m;
}

} // namespace flyover
