#pragma once

#include "world/features/feature_index.h"
#include "world/features/lake.h"
#include "world/map/map_survey.h"

namespace flyover {

/// Whether an area is water with a level surface, and not a river's.
bool is_still_water(const MapFeature& feature);
/// Whether it is large enough to get waves and reflections. Ponds are painted on the land, as rivers are.
bool is_large_lake(const MapFeature& feature);
/// The level at which an area of water best fits the ground.
double still_level_m(const Area& area, const HeightAt& ground_m);

/// Makes the land meet the sea and the lakes where the map says, whatever the DEM does.
class ShoreLayer : public FeatureLayer {
public:
    /// With no `sea_level_m` the coast is left out.
    ShoreLayer(const Map& map, std::shared_ptr<const MapSurvey> survey, std::optional<double> sea_level_m,
               const HeightAt& ground_m);

    /// For `LakeLayer` to fill.
    std::vector<Lake> lakes() const;
    bool has_lake_at(const glm::dvec2& xz_m) const;

    void shape(const TileAddress& address, ShapeTile& tile) const override;
    void paint(Cover& cover) const override;

private:
    struct Basin {
        Area area;
        double level_m;
        /// Of the grid that says how far its water reaches.
        double cell_m;

        Bounds bounds() const;
    };
    /// A pier, a breakwater or a beach.
    struct Edging {
        Area area;

        Bounds bounds() const;
    };

    void shape_coast(Stencil& stencil, ShapeTile& tile) const;

    std::shared_ptr<const MapSurvey> survey_;
    std::optional<Area> sea_;
    FeatureIndex<Basin> basins_;
    FeatureIndex<Edging> beaches_;
    FeatureIndex<Edging> piers_;
};

} // namespace flyover
