#include "plan/survey.h"

#include "world/space/sphere.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// `side` by `side` points of the land, each at the middle of its cell.
std::vector<glm::dvec3> sample_land(const Ground& ground, const Bounds& box, int side) {
    const glm::dvec2 cell_m = box.size_m() / static_cast<double>(side);
    std::vector<glm::dvec3> points_m;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const glm::dvec2 xz_m = box.least_m + cell_m * glm::dvec2(column + 0.5, row + 0.5);
            points_m.emplace_back(xz_m.x, ground.land_height_m(xz_m, std::min(cell_m.x, cell_m.y) / 2),
                                  xz_m.y);
        }
    }
    return points_m;
}

Bounds square_within(const Bounds& limits, const glm::dvec3& centre_m, double reach_m) {
    return {glm::max(xz(centre_m) - reach_m, limits.least_m),
            glm::min(xz(centre_m) + reach_m, limits.most_m)};
}

/// The height that `share` of the points lie below.
double height_quantile_m(std::vector<glm::dvec3> points_m, double share) {
    const auto place =
        points_m.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(points_m.size() - 1));
    std::ranges::nth_element(points_m, place, {}, [](const glm::dvec3& point_m) { return point_m.y; });
    return place->y;
}

/// A sea runs off the edge of the data, which a hollow below sea level does not.
bool reaches_sea(const Ground& ground, const std::vector<glm::dvec3>& points_m, int side) {
    constexpr double shore_m = 0.5;
    int wet_at_edge = 0;
    for (int i = 0; i < side; ++i) {
        for (const int index : {i, i * side, i * side + side - 1, (side - 1) * side + i}) {
            const glm::dvec3& point_m = points_m[index];
            wet_at_edge +=
                point_m.y < shore_m && (!ground.sea_reach() || ground.surface_height_m(xz(point_m), 64) == 0)
                    ? 1
                    : 0;
        }
    }
    return wet_at_edge >= side / 32;
}

} // namespace

Survey survey_land(const Ground& ground) {
    constexpr int side = 192;
    Survey survey{.bounds = ground.data_bounds().value_or(Bounds{glm::dvec2(-20'000), glm::dvec2(20'000)})};
    const glm::dvec2 half_m = survey.bounds.size_m() / 2.0;
    const std::vector<glm::dvec3> points_m = sample_land(ground, survey.bounds, side);
    survey.has_sea = reaches_sea(ground, points_m, side);

    const double lowest_m = std::max(height_quantile_m(points_m, 0.05), 0.0);
    survey.summit_m = std::ranges::max(points_m, {}, [&](const glm::dvec3& point_m) {
        const glm::dvec2 outward = glm::abs(xz(point_m) - survey.bounds.least_m - half_m) / half_m;
        return (point_m.y - lowest_m + 1) * (1 - 0.7 * std::pow(std::max(outward.x, outward.y), 4));
    });
    const double cell_m = 2 * std::max(half_m.x, half_m.y) / side;
    for (const double reach_m : {1.5 * cell_m, 0.15 * cell_m}) {
        survey.summit_m = std::ranges::max(
            sample_land(ground, square_within(survey.bounds, survey.summit_m, std::max(reach_m, 200.0)), 33),
            {}, [](const glm::dvec3& point_m) { return point_m.y; });
    }
    const double foot_m =
        height_quantile_m(sample_land(ground, square_within(survey.bounds, survey.summit_m, 9000), 48), 0.1);
    survey.relief_m = std::max(survey.summit_m.y - (survey.has_sea ? std::max(foot_m, 0.0) : foot_m), 0.0);
    return survey;
}

} // namespace flyover
