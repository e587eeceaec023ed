#include "world/land/landscape.h"

#include "core/profile.h"
#include "scene/scene.h"
#include "world/buildings/building_layer.h"
#include "world/invention/invention.h"
#include "world/lakes/dry_land.h"
#include "world/lakes/ice_layer.h"
#include "world/lakes/lake_grid.h"
#include "world/lakes/lake_layer.h"
#include "world/land/tile_pyramid.h"
#include "world/land_use/earth_layer.h"
#include "world/land_use/land_cover.h"
#include "world/land_use/tree_rows.h"
#include "world/life/berths.h"
#include "world/life/power.h"
#include "world/life/traffic.h"
#include "world/roads/road_layer.h"
#include "world/shape/coast_layer.h"
#include "world/tiles/noise.h"
#include "world/waterways/river_layer.h"
#include "world/waterways/shores.h"

namespace flyover {

namespace {

/// Roads and rivers are fitted to the land at this spacing.
constexpr double fitting_spacing_m = 32;

/// The ground as some layers leave it, for fitting the next to.
GroundHeights ground_under(Landform landform, const FeatureLayers& layers,
                           double spacing_m = fitting_spacing_m) {
    landform.features = layers;
    auto tiles = std::make_shared<const TilePyramid>(std::move(landform), nullptr);
    const GroundHeights ground = tiles->heights(level_for_spacing(spacing_m));
    return {[tiles, land_m = ground.land_m](const glm::dvec2& xz_m) { return land_m(xz_m); },
            [tiles, water_m = ground.water_m](const glm::dvec2& xz_m) { return water_m(xz_m); }};
}

std::vector<MapPlace> named_places(const Map& map) {
    constexpr std::array<std::pair<std::string_view, double>, 5> ranges_m{
        {{"place=city", 80e3},
         {"place=town", 35e3},
         {"natural=peak natural=volcano", 22e3},
         {"place=village", 12e3},
         {"place=hamlet place=suburb", 4e3}}};
    std::vector<MapPlace> places;
    for (const MapFeature& feature : map.features) {
        const Tags& tags = feature.tags;
        for (const auto& [kinds, range_m] : ranges_m) {
            if (feature.shape == MapShape::point && tags.has("name") && tags.match(kinds)) {
                // Among equals, the higher or the more peopled is named first.
                const double eminence =
                    1 + std::clamp(tags.number("ele").value_or(0) * (tags.has("natural") ? 1e-4 : 0) +
                                       std::log1p(std::abs(tags.number("population").value_or(0))) / 40,
                                   0.0, 0.9);
                places.push_back({std::string(tags["name"]), feature.path.front(), tags.has("natural"),
                                  range_m * eminence, tags.number("ele")});
                break;
            }
        }
    }
    std::ranges::stable_sort(places, std::greater(), &MapPlace::range_m);
    return places;
}

MapFacts facts_of(const Map& map) {
    const auto count = [&](std::string_view key, MapShape shape) {
        return static_cast<int>(std::ranges::count_if(map.features, [&](const MapFeature& feature) {
            return feature.shape == shape && feature.tags.has(key);
        }));
    };
    return {map.bounds,
            count("building", MapShape::area),
            count("highway", MapShape::line),
            count("waterway", MapShape::line),
            map.left_out,
            named_places(map)};
}

void invent_around(const Scene& scene, const BareLand& bare, const std::vector<Runway>& runways, Map& map) {
    // People live this much higher than they plough.
    constexpr float above_fields_m = 400;
    const TerrainSettings& terrain = scene.land.terrain.value();
    FeatureLayers layers = bare.landform.features;
    layers.push_back(
        std::make_shared<LakeLayer>(bare.lakes, scene.water.natural_lakes ? bare.landform.source : nullptr));
    layers.push_back(std::make_shared<RunwayLayer>(runways));
    const auto surveyed = map.features.empty() ? nullptr : std::make_unique<MapSurvey>(map, false, false);
    invent_features(
        terrain, bare.seen.centre_m(), surveyed.get(), runways,
        ground_under(bare.landform, layers, 2 * fitting_spacing_m),
        {terrain.towns, bare.climate.field_line_m + above_fields_m, land::salted(bare.landform.seed, 600)},
        map);
}

/// Not where a map says how the land meets the sea, nor where land lies dry below it.
bool is_coast_invented(const Landform& landform, const Map& map) {
    const auto is_coastline = [](const MapFeature& feature) {
        return feature.tags.match("natural=coastline");
    };
    const auto is_dry_land = [](const auto& layer) {
        return dynamic_cast<const DryLandLayer*>(layer.get()) != nullptr;
    };
    return landform.sea_level_m && landform.detail > 0 && std::ranges::none_of(map.features, is_coastline) &&
           std::ranges::none_of(landform.features, is_dry_land);
}

/// Drops the lakes that the DEM shows and the map has too, but for the scene's own.
void replace_lakes(const ShoreLayer& shores, std::size_t own_count, std::vector<Lake>& lakes) {
    const auto is_mapped = [&](const Lake& lake) {
        return !lake.dredge_m.empty() && shores.has_lake_at(deepest_place_m(lake));
    };
    lakes.erase(
        std::remove_if(lakes.begin() + static_cast<std::ptrdiff_t>(own_count), lakes.end(), is_mapped),
        lakes.end());
    std::ranges::move(shores.lakes(), std::back_inserter(lakes));
}

} // namespace

Landscape::Landscape(const Scene& scene, BareLand land)
    : layers(land.landform.features), runways(std::move(land.runways)), ice_line_m(land.climate.ice_line_m) {
    const StageTimer timer("features");
    const TerrainSettings& terrain = scene.land.terrain.value();
    const MapSettings& wanted = scene.land.map;
    const std::optional<double> sea_level_m = land.landform.sea_level_m;
    const auto add = [&]<typename Kind>(std::shared_ptr<Kind> layer) {
        layers.push_back(layer);
        return layer;
    };
    Map place = load_map(wanted.files, land.georeference, land.seen);
    if (!wanted.files.empty()) {
        map = facts_of(place);
    }
    if (terrain.towns > 0 || terrain.rivers > 0) {
        invent_around(scene, land, runways, place);
    }
    const bool is_inhabited = !place.features.empty();

    // In this order, each overrides those before it.
    if (terrain.surroundings == Surroundings::earth) {
        add(std::make_shared<EarthFeatureLayer>(land.georeference.anchor, land.data_bounds,
                                                is_inhabited ? std::optional(place.bounds) : std::nullopt));
    }
    if (is_coast_invented(land.landform, place)) {
        add(std::make_shared<CoastLayer>(land.landform.detail));
    }
    const auto survey =
        is_inhabited ? add(std::make_shared<MapSurvey>(place, land.has_canopy, wanted.land_use)) : nullptr;
    if (!terrain.land_cover.empty()) {
        add(std::make_shared<LandCoverLayer>(terrain, land.georeference, land.seen));
    }
    if (is_inhabited && wanted.land_use) {
        add(std::make_shared<LandUseLayer>(place, survey, land.climate,
                                           Farmland(terrain, land.climate, land.landform.seed)));
        add(std::make_shared<TreeRowLayer>(place, flora_of(land.climate.biome)));
    }
    const GroundHeights bare = ground_under(land.landform, layers);
    if (is_inhabited && wanted.water) {
        replace_lakes(*add(std::make_shared<ShoreLayer>(place, survey, sea_level_m, bare.land_m)),
                      scene.water.lakes.size(), land.lakes);
    }
    lakes = add(std::make_shared<LakeLayer>(std::move(land.lakes),
                                            scene.water.natural_lakes ? land.landform.source : nullptr));
    if (!lakes->empty()) {
        add(std::make_shared<IceLayer>(ice_line_m));
    }
    if (is_inhabited && wanted.roads) {
        add_mapped_runways(place, bare.land_m, runways);
    }
    add(std::make_shared<RunwayLayer>(runways));
    if (!is_inhabited) {
        return;
    }
    inhabited = place.bounds.grown(1000);
    const GroundHeights ground = ground_under(land.landform, layers);
    if (wanted.water) {
        const auto rivers = add(std::make_shared<RiverLayer>(place, ground, sea_level_m));
        river_m = std::bind_front(&RiverLayer::level_m, rivers);
    }
    if (wanted.roads) {
        roads = add(std::make_shared<RoadLayer>(place, *survey, ground, river_m));
    }
    if (wanted.buildings) {
        buildings = add(std::make_shared<BuildingLayer>(
            buildings_of(place, *survey, land.georeference.anchor.latitude_deg, bare.land_m)));
        add(std::make_shared<PowerLayer>(place, scene.world.wind_from_deg));
    }
    if (wanted.roads && wanted.traffic) {
        add(std::make_shared<TrafficLayer>(roads->roads(), land.georeference.anchor));
        add(std::make_shared<BerthLayer>(place));
    }
}

} // namespace flyover
