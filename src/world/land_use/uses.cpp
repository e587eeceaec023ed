#include "world/land_use/uses.h"

namespace flyover {

namespace {

using enum UsePattern;

constexpr glm::vec3 lawn_albedo(0.07F, 0.108F, 0.035F);
constexpr glm::vec3 earth_albedo(0.2F, 0.165F, 0.12F);
constexpr glm::vec3 concrete_albedo(0.23F, 0.222F, 0.205F);
constexpr glm::vec3 asphalt_albedo(0.115F, 0.113F, 0.11F);

/// The first that matches counts.
const std::vector<LandUse> land_uses{
    {"landuse=forest natural=wood", {.scrub = 1, .trees = 0.93F}, true},
    {"natural=scrub", {.scrub = 0.85F, .trees = 0.22F, .stature = 0.36F}, true},
    {"natural=heath", {.scrub = 0.55F, .trees = 0.004F, .stature = 0.4F}, true},
    {"natural=grassland natural=fell natural=tundra", {.scrub = 0.05F}, true},
    {"natural=scree natural=shingle", {.scree = 0.92F}, true},
    {"natural=bare_rock natural=rock", {.scree = 0.5F, .rock = 0.85F}, true},
    {"natural=beach natural=sand natural=dune", {.sand = 1}, true},
    {"natural=glacier", {.scree = 1}, true, ice, {0.5F, 0.56F, 0.6F}, SurfaceClass::snow},
    {"natural=wetland natural=mud",
     {.trees = 0.015F, .stature = 0.5F},
     true,
     marsh,
     {0.115F, 0.112F, 0.052F}},
    {"landuse=farmland", {}, false, crops, {}, SurfaceClass::field},
    {"landuse=meadow landuse=grass", {.trees = 0.003F, .stature = 0.6F}, false, meadow},
    {"landuse=vineyard", {}, false, vines, {0.05F, 0.085F, 0.025F}, SurfaceClass::field},
    {"landuse=orchard landuse=plant_nursery",
     {},
     false,
     orchard,
     {0.045F, 0.068F, 0.026F},
     SurfaceClass::field},
    {"landuse=allotments landuse=flowerbed landuse=greenhouse_horticulture",
     {.trees = 0.06F, .stature = 0.3F},
     false,
     plots,
     earth_albedo,
     SurfaceClass::field},
    {"leisure=park leisure=garden landuse=cemetery landuse=village_green",
     {.scrub = 0.1F, .trees = 0.3F, .stature = 0.7F, .conifers = 0.15F}},
    {"leisure=golf_course landuse=recreation_ground",
     {.trees = 0.03F, .stature = 0.7F},
     false,
     plain,
     lawn_albedo},
    {"aeroway=aerodrome", {}},
    {"leisure=pitch", {}, false, pitch, lawn_albedo},
    {"leisure=track", {}, false, plain, {0.27F, 0.1F, 0.07F}, SurfaceClass::paved},
    {"leisure=playground", {.trees = 0.08F, .stature = 0.5F}, false, plots, {0.3F, 0.25F, 0.17F}},
    {"amenity=parking", {}, false, parking, asphalt_albedo, SurfaceClass::paved},
    {"aeroway=apron aeroway=helipad aeroway=taxiway aeroway=runway highway=pedestrian highway=footway "
     "highway=service amenity=marketplace place=square man_made=pier man_made=breakwater man_made=quay",
     {},
     false,
     plain,
     concrete_albedo,
     SurfaceClass::paved},
    {"landuse=residential",
     {.trees = 0.12F, .stature = 0.5F, .conifers = 0.15F},
     false,
     plots,
     concrete_albedo},
    {"landuse=industrial landuse=commercial landuse=retail landuse=port landuse=garages",
     {.trees = 0.025F, .stature = 0.5F, .conifers = 0},
     false,
     yard,
     {0.17F, 0.166F, 0.158F},
     SurfaceClass::paved},
    {"landuse=farmyard",
     {.trees = 0.04F, .stature = 0.6F},
     false,
     yard,
     {0.22F, 0.2F, 0.165F},
     SurfaceClass::bare},
    {"landuse=railway", {}, false, yard, {0.14F, 0.12F, 0.1F}, SurfaceClass::bare},
    {"landuse=construction landuse=brownfield landuse=landfill",
     {},
     true,
     yard,
     earth_albedo,
     SurfaceClass::bare},
    {"landuse=quarry", {.scree = 1, .rock = 0.4F}, true, yard, {0.33F, 0.31F, 0.27F}, SurfaceClass::bare},
};

} // namespace

std::optional<LandUse> land_use_of(const Tags& tags) {
    if (tags.has("building") || tags.has("tunnel") || tags.has("bridge") || tags.has("indoor") ||
        tags.number("layer").value_or(0) < 0 ||
        tags.match(
            "parking=underground parking=multi-storey parking=rooftop location=underground location=roof")) {
        return std::nullopt;
    }
    const auto found =
        std::ranges::find_if(land_uses, [&](const LandUse& use) { return tags.match(use.tags); });
    if (found == land_uses.end()) {
        return std::nullopt;
    }
    LandUse use = *found;
    if (const std::string_view leaves = tags["leaf_type"]; !leaves.empty()) {
        use.growth.conifers = leaves == "needleleaved" ? 0.96F : leaves == "broadleaved" ? 0.04F : 0.5F;
    }
    if (use.pattern == pitch && tags.match("sport=tennis surface=clay surface=tartan")) {
        use.albedo = {0.32F, 0.13F, 0.075F};
    } else if (use.pattern == pitch &&
               tags.match("sport=basketball sport=skateboard surface=asphalt surface=concrete")) {
        use.albedo = asphalt_albedo;
    } else if (use.kind != SurfaceClass::bare && use.pattern != none &&
               tags.match("surface=sand surface=gravel surface=compacted surface=unpaved sport=equestrian "
                          "sport=beachvolleyball")) {
        use.albedo = {0.3F, 0.27F, 0.21F};
    } else if (tags.match("surface=grass")) {
        use.albedo = lawn_albedo;
    }
    return use;
}

} // namespace flyover
