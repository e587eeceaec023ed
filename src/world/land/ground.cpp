#include "world/land/ground.h"

#include "scene/scene.h"
#include "world/elevation/dem_land.h"
#include "world/elevation/earth_land.h"
#include "world/elevation/matching_land.h"
#include "world/lakes/dry_land.h"
#include "world/lakes/lake_layer.h"
#include "world/lakes/lakes.h"
#include "world/land/landscape.h"
#include "world/land/tile_pyramid.h"
#include "world/roads/road_layer.h"
#include "world/space/sphere.h"

#include <glm/geometric.hpp>

namespace flyover {
namespace {

glm::dvec2 plan_position_m(const GeoPoint& origin, const Position& position) {
    return position.geo ? world_from_geo(origin, *position.geo) : position.xz_m;
}

/// The land past `data`, or all of it if that is null.
std::unique_ptr<const HeightSource> invent_land(const TerrainSettings& terrain, const DemSurface* data,
                                                const GeoPoint& origin, const Landform& landform) {
    if (terrain.surroundings == Surroundings::earth) {
        return std::make_unique<EarthLand>(origin, landform.seed);
    }
    if (data != nullptr && terrain.surroundings == Surroundings::matching) {
        return std::make_unique<MatchingLand>(*data, terrain.lift_m, landform.seed);
    }
    const bool is_flat =
        data != nullptr ? terrain.surroundings == Surroundings::flat : terrain.source == TerrainSource::flat;
    std::vector<PlacedMountain> mountains;
    for (const MountainSettings& mountain : terrain.mountains) {
        mountains.push_back({plan_position_m(origin, mountain.at.value_or(Position())), mountain.radius_m,
                             mountain.height_m});
    }
    std::optional<LandPlan> plan;
    if (!is_flat) {
        plan.emplace(LandRecipe::of(terrain.kind), landform.seed, landform.sea_level_m);
    }
    return std::make_unique<ProceduralLand>(plan, terrain.flat_height_m, mountains, landform.seed);
}

DemSamples samples_of(const DemSurface& data, const TerrainSettings& terrain) {
    const auto to_samples = [&data](std::vector<glm::dvec2>& points) {
        data.placement().convert_to_pixels(points);
        for (glm::dvec2& point : points) {
            point = point * std::ldexp(1.0, -data.pyramid().overview_mip()) - 0.5;
        }
    };
    return {data.pyramid().overview(), to_samples, data.placement().bounds(), terrain.lift_m,
            terrain.source == TerrainSource::dem && terrain.continues_data()};
}

/// `ground` is the land before any lake is dredged.
std::vector<Lake> lakes_on(const Ground& ground, const WaterSettings& water, const DemSamples* data) {
    std::vector<glm::dvec2> places_m;
    for (const LakeSettings& lake : water.lakes) {
        places_m.push_back(xz(ground.resolve(lake.at.value_or(Position{}))));
    }
    const BasinLand land{
        [&](const glm::dvec2& xz_m, double spacing_m) { return ground.land_height_m(xz_m, spacing_m); },
        ground.sea_reach() ? std::nullopt : ground.tiles().landform().sea_level_m, ground.data_bounds()};
    return find_lakes(water, places_m, land, data);
}

std::vector<Runway> runways_on(const Ground& ground, const LandSettings& land) {
    constexpr double freeboard_m = 3;
    const double lowest_m = ground.tiles().landform().sea_level_m.value_or(no_water_m) + freeboard_m;
    std::vector<Runway> runways;
    for (const RunwaySettings& runway : land.runways) {
        runways.push_back(lay_runway(
            runway, plan_position_m(ground.origin(), runway.at.value_or(Position())),
            [&](const glm::dvec2& xz_m) { return std::max(ground.surface_height_m(xz_m, 32), lowest_m); }));
    }
    return runways;
}

/// A map's detail is lost in haze, or under a pixel, at about this distance from a low camera.
constexpr double map_sight_m = 20e3;

/// The places that the scene names, and as far around them as a map would show.
Bounds seen_bounds(const Scene& scene, const GeoPoint& origin, const std::vector<GeoPoint>& route) {
    std::vector<std::optional<Position>> named{scene.camera.center, scene.flight.start};
    for (const CameraKey& key : scene.camera.keys) {
        named.push_back(key.pose.position);
    }
    for (const ShotSettings& shot : scene.shots) {
        named.push_back(shot.camera.center);
        for (const CameraKey& key : shot.camera.keys) {
            named.push_back(key.pose.position);
        }
    }
    for (const PoseKey& key : scene.flight.keys) {
        named.push_back(key.position);
    }
    std::erase(named, std::nullopt);
    Path places_m;
    double highest_m = scene.camera.distance_m.value_or(0);
    for (const std::optional<Position>& position : named) {
        places_m.push_back(plan_position_m(origin, *position));
        highest_m = std::max(highest_m, position->height_m);
    }
    for (const GeoPoint& point : route) {
        places_m.push_back(world_from_geo(origin, point));
    }
    if (places_m.empty()) {
        places_m.emplace_back(0);
    }
    return bounds_of(places_m).grown(map_sight_m + std::min(2 * highest_m, 2 * map_sight_m));
}

/// `ground` has its landscape.
std::unique_ptr<const CoverPainter> painter_for(const Ground& ground, const TerrainSettings& terrain,
                                                const Climate& climate, const Georeference& georeference,
                                                const Landform& landform) {
    const std::optional<Normals>& normals = ground.normals();
    const std::optional<Bounds> data_bounds = ground.data_bounds();
    std::unique_ptr<const Imagery> imagery;
    if (!terrain.imagery.empty()) {
        imagery = std::make_unique<const Imagery>(
            terrain, ImagerySetting{georeference.anchor, georeference.anchor_xz_m, data_bounds,
                                    data_bounds ? landform.source : nullptr,
                                    normals ? std::optional(normals->albedo) : std::nullopt});
    }
    // Invented land is not where its coordinates say, except at the origin.
    std::optional<Regions> regions;
    if (normals && terrain.cover == CoverPreset::automatic &&
        (terrain.surroundings == Surroundings::earth || (data_bounds && terrain.continues_data()))) {
        regions.emplace(ground.origin(), *normals, climate.day);
    }
    return std::make_unique<CoverPainter>(terrain, climate, regions, std::move(imagery), landform.seed,
                                          ground.landscape().inhabited || !terrain.land_cover.empty());
}

} // namespace

Ground::Ground(const Scene& scene, const GeoPoint& default_origin, const std::vector<GeoPoint>& route) {
    const WorldSettings& world = scene.world;
    const auto choose_origin = [&](const GeoPoint& fallback) {
        origin_ = {world.latitude_deg.value_or(fallback.latitude_deg),
                   world.longitude_deg.value_or(fallback.longitude_deg)};
    };
    choose_origin(default_origin);
    if (scene.water.sea) {
        sea_level_m_ = scene.water.sea->level_m;
    }
    if (!scene.land.terrain) {
        return;
    }
    const TerrainSettings& terrain = *scene.land.terrain;
    Landform landform{.detail = terrain.detail,
                      .seed = static_cast<std::uint32_t>(world.seed),
                      .sea_level_m = sea_level_m_,
                      .rock = structure_of(terrain.rock_kind)};
    const std::vector<std::filesystem::path>& maps = scene.land.map.files;
    const bool is_placed =
        terrain.source == TerrainSource::dem || (world.latitude_deg && world.longitude_deg);
    const GeoPoint fallback = is_placed || maps.empty() ? default_origin : map_centre(maps.front());
    choose_origin(fallback);
    Georeference georeference{origin_};
    bool is_real = (world.latitude_deg && world.longitude_deg) || !maps.empty() || !route.empty() ||
                   terrain.surroundings == Surroundings::earth;
    bool has_canopy = false;
    std::optional<DemSamples> samples;
    std::shared_ptr<const DryLandLayer> dry_land;
    if (terrain.source == TerrainSource::dem || terrain.source == TerrainSource::heightmap) {
        auto data = std::make_unique<const DemSurface>(terrain, world.latitude_deg, world.longitude_deg,
                                                       sea_level_m_.has_value());
        choose_origin(data->centre().value_or(fallback));
        is_real = is_real || data->centre();
        data_bounds_ = data->placement().bounds();
        // Imagery and maps move with data that the scene has moved.
        georeference.anchor = terrain.centre_xz_m ? data->centre().value_or(origin_) : origin_;
        if (terrain.centre_xz_m) {
            georeference.anchor_xz_m = {(*terrain.centre_xz_m)[0], (*terrain.centre_xz_m)[1]};
        }
        // SRTM, Copernicus and ASTER have cells of an arc second or more.
        constexpr double finest_radar_m = 27;
        has_canopy = terrain.has_canopy.value_or(terrain.source == TerrainSource::dem &&
                                                 data->placement().cell_size_m().y > finest_radar_m);
        samples.emplace(samples_of(*data, terrain));
        // A scene that moves the sea or the land means to flood it.
        if (!data->dry_depressions().empty() && sea_level_m_ == 0 && terrain.lift_m == 0 &&
            terrain.continues_data()) {
            dry_land = std::make_shared<DryLandLayer>(*samples, data->dry_depressions());
            sea_reach_ = dry_land->sea();
        }
        auto surroundings = invent_land(terrain, data.get(), origin_, landform);
        landform.source =
            std::make_shared<DemLand>(std::move(data), std::move(surroundings), terrain, landform.seed);
    } else {
        landform.source = invent_land(terrain, nullptr, origin_, landform);
    }

    // Features are fitted to the land as it is without them, but for the lakes that it comes with.
    const auto lake_inventor = scene.water.natural_lakes ? landform.source : nullptr;
    landform.features = {std::make_shared<LakeLayer>(std::vector<Lake>(), lake_inventor)};
    tiles_ = std::make_shared<TilePyramid>(landform, nullptr);
    landform.features = dry_land ? FeatureLayers{dry_land} : FeatureLayers();
    if (is_real && (terrain.surroundings == Surroundings::earth || is_near_land(origin_))) {
        EarthReader earth;
        normals_ = real_normals(earth, origin_);
    }
    const Climate climate(terrain, origin_.latitude_deg, world.time_unix_s, normals_, world.wind_from_deg);
    landscape_ = std::make_shared<Landscape>(
        scene, BareLand{landform, climate, georeference, seen_bounds(scene, origin_, route), data_bounds_,
                        has_canopy, lakes_on(*this, scene.water, samples ? &*samples : nullptr),
                        runways_on(*this, scene.land)});
    landform.features = landscape_->layers;
    tiles_ =
        std::make_shared<TilePyramid>(landform, painter_for(*this, terrain, climate, georeference, landform));
}

Ground::~Ground() = default;

double Ground::land_height_m(const glm::dvec2& xz_m, double spacing_m) const {
    if (!tiles_) {
        return 0;
    }
    const TileAddress address = TileAddress::containing(xz_m, level_for_spacing(spacing_m));
    return tiles_->shape(address)->height_m().interpolate(address.sample_at(xz_m));
}

double Ground::surface_height_m(const glm::dvec2& xz_m, double spacing_m) const {
    if (!tiles_) {
        return sea_level_m_.value_or(0);
    }
    const TileAddress address = TileAddress::containing(xz_m, level_for_spacing(spacing_m));
    const auto shape = tiles_->shape(address);
    const glm::dvec2 sample = address.sample_at(xz_m);
    return std::max(shape->height_m().interpolate(sample), shape->nearest_water_level_m(sample));
}

double Ground::top_height_m(const glm::dvec2& xz_m, double spacing_m, double within_m) const {
    double top_m = surface_height_m(xz_m, spacing_m);
    if (landscape_ && landscape_->inhabited) {
        for (const Solid& solid :
             tiles_->solids(Bounds{xz_m, xz_m}.grown(within_m), level_for_spacing(spacing_m))) {
            if (solid.top_m > top_m &&
                (solid.footprint->contains(xz_m) || solid.footprint->distance_to_edge_m(xz_m) < within_m)) {
                top_m = solid.top_m;
            }
        }
    }
    return top_m;
}

double Ground::way_height_m(const glm::dvec2& xz_m, const glm::dvec2& direction, double spacing_m) const {
    const std::optional<double> deck_m =
        landscape_ && landscape_->roads ? landscape_->roads->deck_height_m(xz_m, direction) : std::nullopt;
    return std::max(surface_height_m(xz_m, spacing_m), deck_m.value_or(no_water_m));
}

const MapFacts* Ground::map_facts() const {
    return landscape_ && landscape_->map ? &*landscape_->map : nullptr;
}

double Ground::key_light_at(const glm::dvec3& position_m, const glm::dvec3& direction) const {
    const double level = glm::length(xz(direction));
    if (!tiles_ || level < 1e-3) {
        return 1;
    }
    constexpr double highest_land_m = 9000;
    constexpr double penumbra_rad = 0.008;
    const double light_rad = std::atan2(direction.y, level);
    double skyline = -1;
    double distance_m = 24;
    while (distance_m < 100e3 && position_m.y + distance_m * direction.y / level < highest_land_m) {
        const double top_m = land_height_m(xz(position_m) + xz(direction) / level * distance_m,
                                           std::max(distance_m / 32, 8.0));
        skyline = std::max(skyline, (top_m - position_m.y) / distance_m - distance_m / (2 * earth_radius_m));
        distance_m *= 1.03;
    }
    return glm::smoothstep(-penumbra_rad, penumbra_rad, light_rad - std::atan(skyline));
}

std::vector<std::shared_ptr<const Lake>> Ground::lakes_within(const Bounds& bounds) const {
    Lakes lakes = landscape_ ? landscape_->lakes->within(bounds) : Lakes();
    std::erase_if(lakes, [&](const auto& lake) { return lake->level_m > landscape_->ice_line_m; });
    return lakes;
}

glm::dvec3 Ground::resolve(const Position& position) const {
    const glm::dvec2 xz_m = plan_position_m(origin_, position);
    return {xz_m.x, position.height_m + (position.above_ground ? surface_height_m(xz_m) : 0), xz_m.y};
}

} // namespace flyover
