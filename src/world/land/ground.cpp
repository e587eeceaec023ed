#include "world/land/ground.h"

#include "scene/scene.h"
#include "world/sphere.h"

namespace flyover {

Ground::Ground(const Scene& scene, const GeoPoint& default_origin)
    : origin_{scene.world.latitude_deg.value_or(default_origin.latitude_deg),
              scene.world.longitude_deg.value_or(default_origin.longitude_deg)} {
    if (scene.water.sea) {
        sea_level_m_ = scene.water.sea->level_m;
    }
}

Ground::~Ground() = default;

double Ground::land_height_m(const glm::dvec2&, double) const {
    return 0;
}

double Ground::surface_height_m(const glm::dvec2& xz_m, double spacing_m) const {
    return sea_level_m_.value_or(land_height_m(xz_m, spacing_m));
}

double Ground::key_light_at(const glm::dvec3&, const glm::dvec3&) const {
    return 1;
}

std::vector<std::shared_ptr<const Lake>> Ground::lakes_within(const Bounds&) const {
    return {};
}

glm::dvec3 Ground::resolve(const Position& position) const {
    const glm::dvec2 xz_m = position.geo ? world_from_geo(origin_, *position.geo) : position.xz_m;
    return {xz_m.x, position.height_m + (position.above_ground ? surface_height_m(xz_m) : 0), xz_m.y};
}

} // namespace flyover
