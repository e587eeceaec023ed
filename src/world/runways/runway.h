#pragma once

#include "scene/land_settings.h"
#include "world/features/feature_index.h"
#include "world/features/feature_layer.h"
#include "world/map/map.h"

namespace flyover {

/// A runway, resolved against the ground.
struct Runway {
    glm::dvec2 centre_m{0};
    double heading_deg = 0;
    /// Along the heading, and across it.
    glm::dvec2 size_m{0};
    double level_m = 0;

    /// The heading as a direction in world X and Z.
    glm::dvec2 axis() const;
    Bounds bounds() const;
};

/// Unless the scene gives its height, a runway lies at the mean of `ground_m` along it.
Runway lay_runway(const RunwaySettings& settings, const glm::dvec2& centre_m, const HeightAt& ground_m);

/// Adds the longest of a map's paved runways, up to `max_runways` in all.
void add_mapped_runways(const Map& map, const HeightAt& ground_m, std::vector<Runway>& runways);

/// Levels the ground under runways, and keeps it clear around them. `shaders/land/runway.glsl` draws the
/// pavement.
class RunwayLayer : public FeatureLayer {
public:
    explicit RunwayLayer(std::vector<Runway> runways) : runways_(std::move(runways)) {}

    void shape(const TileAddress& address, ShapeTile& tile) const override;
    void zone(Cover& cover) const override;

private:
    FeatureIndex<Runway> runways_;
};

} // namespace flyover
