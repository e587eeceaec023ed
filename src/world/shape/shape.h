#pragma once

#include "world/elevation/height_source.h"
#include "world/elevation/rock.h"
#include "world/features/feature_layer.h"
#include "world/shape/coast.h"

#include <optional>

namespace flyover {

/// The water level of ground that has no water, far below any land.
inline constexpr float no_water_m = -1e5;

/// All that the shape of the land depends on.
struct Landform {
    std::shared_ptr<const HeightSource> source;
    double detail = 1;
    std::uint32_t seed = 0;
    std::optional<double> sea_level_m;
    FeatureLayers features;
    RockStructure rock = structure_of(std::nullopt);
};

/// The shape of one tile. Its fields hold to a depth of 6 in the apron.
struct ShapeTile {
    /// What is drawn.
    const Field& height_m() const { return worked_m.empty() ? natural_m : worked_m; }
    /// The same, for a feature to change.
    Field& heights_to_work_m();
    /// Marks a share of a sample of that field as water or its edge, which later features leave alone.
    void hold_as_water(int sample, float share);
    /// The level of the sea or of a lake, whether or not the land lies below it.
    Layer<float> water_levels_m() const { return lake_m.empty() ? Layer<float>(sea_m) : lake_m; }
    float nearest_water_level_m(const glm::dvec2& sample) const {
        const glm::ivec2 nearest(sample + 0.5);
        return lake_m.empty() ? sea_m : lake_m[nearest.y][nearest.x];
    }
    /// All land below this is under water.
    float drowned_below_m() const { return has_dry_depression ? no_water_m : sea_m; }

    /// Before features have shaped it, and after. The second is empty where they are the same.
    Field natural_m;
    Field worked_m;
    /// The invented part of the height. Kept only where the next finer level still comes from the source.
    Field relief_m;
    float sea_m = no_water_m;
    Layer<float> lake_m;
    bool has_dry_depression = false;
    /// Only while features work on it.
    Field waters;

    // Each level refines these and does not replace them, so that cover stays in place as levels change.
    /// The slope over some tens of metres.
    PackedField steepness;
    /// Positive in gullies and negative on ribs, up to about 1.
    PackedField curvature;
    /// The same summed over every scale, from cracks to valleys: what hides the sky.
    PackedField shelter;
    /// From 0 to 1: how much cliff stands close above, to shed stones.
    PackedField talus;
    CoastTile coast;
};

/// `parent` is null for a tile at or above `root_level`.
ShapeTile bake_shape(const Landform& landform, const TileAddress& address, const ShapeTile* parent);

} // namespace flyover
