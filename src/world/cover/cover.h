#pragma once

#include "world/cover/trees.h"
#include "world/cover/zones.h"

#include <glm/vec4.hpp>

namespace flyover {

/// The values of the `class` channel.
enum class SurfaceClass : std::uint8_t {
    bare = class_bare,
    water = class_water,
    forest = class_forest,
    grass = class_grass,
    field = class_field,
    snow = class_snow,
    paved = class_paved,
    building = class_building,
    object = class_object
};

/// What covers one tile. Shares are bytes.
struct CoverTile {
    /// The square roots of red, green and blue albedo, then the share of the sky that shows.
    Layer<std::array<std::uint8_t, 4>> albedo_and_sky;
    /// Tree tops, on levels too coarse to leave the trees to their own pass.
    Layer<std::uint8_t> canopy;
    Layer<SurfaceClass> classes;
    /// The share under rivers and ponds; their flow along X and Z, with 128 for none; and the square root of
    /// the light of lamps. Empty where there is none of these.
    Layer<std::array<std::uint8_t, 4>> water_and_lamps;
    /// At `tree_level` only.
    std::vector<Tree> trees;
};

/// What is known to be on some ground, as shares of it. The rest is grass.
struct Growth {
    float scrub = 0;
    float scree = 0;
    float rock = 0;
    float sand = 0;
    float trees = 0;
    float stature = 1;
    /// Empty leaves it to the climate.
    std::optional<float> conifers;
    /// Fields whose outlines are not known.
    float crops = 0;
};

/// The cover of one tile while the steps of painting work on it. Features work on one sample at a time.
struct Cover {
    const Site& site;
    /// As in `BiomeTraits`.
    float thirst = 0;
    /// From 0 to 1: how surely houses have fields about them.
    float farming = 1;
    Zones zones;
    Woods woods;
    /// From 0 to 1: where invented fields could lie, where they are known to, and where any tree could stand.
    Plane may_be_farmed;
    Plane is_farmed{0};
    Plane may_have_trees{1};
    /// As in `ShapeTile`.
    Plane shelter = site.shelter;
    /// What `lay_ground` has laid, to go over the wild land and under the snow. It is multiplied by its
    /// share.
    Paint ground;
    Plane ground_share;
    Paint paint;
    Pictured pictured;
    Layer<SurfaceClass> classes{SurfaceClass::grass};
    /// The share of each sample under crowns that are part of the paint.
    Plane canopy{0};
    /// Those that features have planted, and in the end all.
    std::vector<Tree> trees;
    /// The share under water, its flow in m/s, and lamplight in lux. Empty until needed.
    Layer<glm::vec4> water_and_lamps;

    // For `FeatureLayer::zone`.
    /// Replaces a share of the climate's guess, and of any ground laid before.
    void settle(int sample, float share, const Growth& growth);
    void lay_ground(int sample, float share, const glm::vec3& albedo, SurfaceClass kind);

    // For `FeatureLayer::paint`.
    void lay(int sample, float share, const glm::vec3& albedo, SurfaceClass kind);
    void lay_water(int sample, float share, const glm::vec3& albedo, const glm::vec2& flow_m_s);
    void add_lamplight(int sample, float illuminance_lx);
    void clear_trees(int sample, float share) { may_have_trees.values()[sample] *= 1 - share; }

    CoverTile pack() &&;
};

} // namespace flyover
