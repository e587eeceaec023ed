#pragma once

#include "world/space/bounds.h"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace flyover {

/// Points of world X and Z. A ring ends where it begins.
using Path = std::vector<glm::dvec2>;

/// The height of some ground at a place.
using HeightAt = std::function<double(const glm::dvec2&)>;

/// Seen from above, with north up.
inline glm::dvec2 right_of(const glm::dvec2& direction) {
    return {-direction.y, direction.x};
}

Bounds bounds_of(std::span<const glm::dvec2> points_m);
/// The distance along it to each of its points.
std::vector<float> distances_along_m(const Path& path);
/// Positive if it runs clockwise seen from above, with its inside to its right.
double signed_area_m2(const Path& ring);
double distance_to_m(const Path& path, const glm::dvec2& xz_m);
/// With no segment longer than this. It keeps all its points.
Path subdivided(const Path& path, double longest_m);
/// How far along `from` to `to` the two segments cross, from 0 to 1; negative if they do not.
double crossing_share(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& other_from,
                      const glm::dvec2& other_to);

/// A point some way along a path.
struct PathPlace {
    glm::dvec2 xz_m;
    glm::dvec2 direction;
    int segment;
    float share;
};
/// `along_m` is from `distances_along_m`. The path must have two distinct points.
PathPlace place_along(const Path& path, const std::vector<float>& along_m, double distance_m);

/// Outlines that run clockwise, and holes that run the other way, so that the inside is always to the right.
struct Area {
    Area() = default;
    /// It turns each ring the right way.
    explicit Area(std::vector<Path> outlines, std::vector<Path> holes = {});

    bool contains(const glm::dvec2& xz_m) const;
    double distance_to_edge_m(const glm::dvec2& xz_m) const;
    /// The direction along which most of its edges run, if they are counted along the longer of two square
    /// axes.
    glm::dvec2 grain() const;

    std::vector<Path> rings;
    Bounds bounds;
    double size_m2 = 0;
};

/// A strip along a path, with square ends.
Area ribbon_around(const Path& path, double width_m);

/// The same for the same place, so that a feature looks alike whatever else the map holds.
std::uint32_t id_of_place(const glm::dvec2& xz_m);

} // namespace flyover
