#pragma once

#include "world/features/feature_layer.h"
#include "world/features/land_mask.h"
#include "world/map/map.h"

namespace flyover {

/// Where a map speaks, and so where nothing may be invented against it. An extract is seldom a rectangle, and
/// a district may have its roads mapped and not its woods, so this goes by what the map holds nearby.
class MapSurvey : public FeatureLayer {
public:
    /// `has_canopy` says that the land's heights include part of the trees and roofs, as a radar's do.
    /// Without `speaks_of_cover`, woods and fields are still invented.
    MapSurvey(const Map& map, bool has_canopy, bool speaks_of_cover);

    /// From 0 to 1: whether the map covers a place at all.
    float coverage_at(const glm::dvec2& xz_m) const { return covered_.at(xz_m); }
    /// The share of the ground around a place that is under roofs.
    float built_share_at(const glm::dvec2& xz_m) const { return built_.at(xz_m); }
    /// From 0 to 1: whether a shore here would be a quay.
    float waterfront_at(const glm::dvec2& xz_m) const { return waterfronts_.at(xz_m); }
    bool is_in_town(const glm::dvec2& xz_m) const;

    void smooth(const TileAddress& address, Field& relief_m) const override;
    void shape(const TileAddress& address, ShapeTile& tile) const override;
    void zone(Cover& cover) const override;

private:
    LandMask covered_;
    LandMask built_;
    LandMask waterfronts_;
    /// About invented houses.
    LandMask farmed_;
    LandMask airfields_;
    LandMask near_woods_;
    LandMask near_fields_;
    /// Towns, airfields and ice, which have no gullies.
    LandMask even_;
    /// What trees and roofs add to the land's heights.
    LandMask excess_m_;
};

} // namespace flyover
