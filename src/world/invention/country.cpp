#include "world/invention/country.h"

namespace flyover {

namespace {

constexpr double country_cell_m = 64;
constexpr int country_cells = 513;

Path twice_smoothed(Path path) {
    for (int pass = 0; pass < 2; ++pass) {
        const Path before = path;
        for (std::size_t index = 1; index + 1 < path.size(); ++index) {
            path[index] = (before[index - 1] + 2.0 * before[index] + before[index + 1]) / 4.0;
        }
    }
    return path;
}

} // namespace

Country::Country(const glm::dvec2& centre_m, const GroundHeights& heights,
                 const std::function<bool(const glm::dvec2&)>& is_barred)
    : lattice{centre_m - country_cell_m * (country_cells - 1) / 2, country_cell_m, glm::ivec2(country_cells)},
      rivers_m(cell_count()) {
    for (int cell = 0; cell < cell_count(); ++cell) {
        const glm::dvec2 xz_m = lattice.position_m(cell);
        const double land_m = heights.land_m(xz_m);
        const double water_m = heights.water_m(xz_m);
        heights_m.push_back(static_cast<float>(std::max(land_m, water_m)));
        ground.push_back(land_m < water_m + 0.5 ? Ground::water
                         : is_barred(xz_m)      ? Ground::barred
                                                : Ground::open);
    }
}

int Country::cell_at(const glm::dvec2& xz_m) const {
    return neighbour(
        0, glm::clamp(glm::round((xz_m - lattice.first_m) / lattice.spacing_m), -1.0, 1.0 * country_cells));
}

int Country::neighbour(int cell, const glm::ivec2& step) const {
    const glm::ivec2 place = glm::ivec2(cell % country_cells, cell / country_cells) + step;
    return std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) < country_cells
               ? place.y * country_cells + place.x
               : -1;
}

glm::vec2 Country::slope(int cell) const {
    const auto height_m = [&](const glm::ivec2& step) {
        return heights_m[neighbour(cell, step) < 0 ? cell : neighbour(cell, step)];
    };
    return glm::vec2(height_m({1, 0}) - height_m({-1, 0}), height_m({0, 1}) - height_m({0, -1})) /
           static_cast<float>(2 * country_cell_m);
}

Path Country::path_through(const std::vector<int>& cells) const {
    Path path;
    for (const int cell : cells) {
        path.push_back(lattice.position_m(cell));
    }
    // Smoothing the cells takes out the grid's steps, and smoothing again between them rounds what is left.
    return twice_smoothed(subdivided(twice_smoothed(std::move(path)), country_cell_m / 2));
}

} // namespace flyover
