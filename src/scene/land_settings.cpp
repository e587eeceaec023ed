#include "scene/land_settings.h"

#include "core/files.h"

#include <fmt/format.h>

#include <cmath>

namespace flyover {
namespace {

constexpr config::Range land_height_m{-12'000, 30'000};
constexpr std::size_t most_mountains = 64;
constexpr std::size_t most_crops = 32;

void declare_layer_look(config::Table& table, LayerSettings& layer) {
    table.numbers({"color", "", "Linear albedo, in place of the built-in look; it tints a texture"},
                  layer.color, {0, 1});
    table.file({"texture", "", "A picture that tiles"}, layer.texture);
    table.number({"tile", "m", "The width of the texture on the ground"}, layer.tile_m, {0.1, 100'000});
}

void declare_layers(config::Table& layers, TerrainSettings& terrain) {
    const auto declare = [&](const config::Key& key, LayerSettings& layer, bool has_top) {
        layers.table(key, [&](config::Table& table) {
            declare_layer_look(table, layer);
            if (has_top) {
                table.number({"up_to", "m", "The height at which the next layer takes over"}, layer.up_to_m,
                             land_height_m);
            }
        });
    };
    declare({"shore", "", "Beaches and the sea bed"}, terrain.shore, true);
    declare({"grass", "", "Gentle ground"}, terrain.grass, true);
    declare({"rock", "", "Cliffs and high ground"}, terrain.rock, true);
    declare({"snow", "", "Above the snow line"}, terrain.snow, false);
}

TerrainSource implied_source(const TerrainSettings& terrain) {
    if (terrain.files.empty()) {
        return TerrainSource::procedural;
    }
    const std::string extension = lowercase_extension(terrain.files.front());
    const bool is_picture =
        extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".exr";
    return is_picture ? TerrainSource::heightmap : TerrainSource::dem;
}

void declare_elevation_data(config::Table& table, TerrainSettings& terrain) {
    table.files(
        {"file", "",
         "A DEM (GeoTIFF, .hgt, .asc, VRT and others), a list or folder of its tiles, or a heightmap"},
        terrain.files);
    table.numbers({"extent", "m", "A heightmap's width and depth; by default 30 m a pixel"}, terrain.extent_m,
                  {1, 4e6});
    table.numbers({"heights", "m", "The heights of a grey heightmap's black and white"}, terrain.heights_m,
                  land_height_m);
    table.choice({"encoding", "", "How the pixels of a heightmap or a colour GeoTIFF hold heights"},
                 terrain.encoding,
                 {{"gray", HeightEncoding::grey},
                  {"grey", HeightEncoding::grey},
                  {"terrain-rgb", HeightEncoding::terrain_rgb},
                  {"terrarium", HeightEncoding::terrarium}});
    table.choice({"units", "", "Of a DEM's heights; by default as the file says, else metres"},
                 terrain.unit_m, {{"metres", 1.0}, {"meters", 1.0}, {"feet", 0.3048}});
    table.choice(
        {"surface", "", "Whether a DEM is the bare ground, or has trees and roofs in it as a radar's does"},
        terrain.has_canopy, {{"auto", std::nullopt}, {"bare", false}, {"canopy", true}});
    table.numbers({"center", "m", "Moves the data's centre to this x and z"}, terrain.centre_xz_m,
                  {-3e6, 3e6});
    table.number({"lift", "m", "Added to the data's heights"}, terrain.lift_m, land_height_m);
    table.choice({"surroundings", "",
                  "Past the data: land like its edge, a plain at `height`, land of `kind`, or the real "
                  "Earth, which needs no data"},
                 terrain.surroundings,
                 {{"matching", Surroundings::matching},
                  {"flat", Surroundings::flat},
                  {"procedural", Surroundings::procedural},
                  {"earth", Surroundings::earth}});
}

void declare_relief(config::Table& table, TerrainSettings& terrain) {
    std::optional<TerrainSource> source;
    table.choice({"source", "", "Where the heights come from; by default as `file` implies, else procedural"},
                 source,
                 {{"procedural", TerrainSource::procedural},
                  {"dem", TerrainSource::dem},
                  {"heightmap", TerrainSource::heightmap},
                  {"flat", TerrainSource::flat}});
    table.choice({"kind", "", "Of procedural land"}, terrain.kind,
                 {{"alps", LandKind::alps},
                  {"hills", LandKind::hills},
                  {"plains", LandKind::plains},
                  {"islands", LandKind::islands}});
    table.number({"height", "m", "Of flat land"}, terrain.flat_height_m, land_height_m);
    table.number({"detail", "", "Invented relief below the data's resolution; 0 draws the data alone"},
                 terrain.detail, {0, 2});
    table.list(
        {"mountain", "", "An eroded mountain, added to flat or procedural land"}, terrain.mountains,
        [](config::Table& item, MountainSettings& mountain) {
            declare_position(item, {"at", "", "Its centre"}, mountain.at);
            item.number({"radius", "m", "Of its foot"}, mountain.radius_m, {1000, 25'000});
            item.number({"height", "m", "Of its summit above the land"}, mountain.height_m, {10, 9000});
            item.require(item.has("at"), "at", "say where the mountain is, as in at = { x = 0, z = 0 }");
        });
    declare_elevation_data(table, terrain);

    terrain.source = source.value_or(implied_source(terrain));
    const bool reads_data =
        terrain.source == TerrainSource::dem || terrain.source == TerrainSource::heightmap;
    table.require(!reads_data || !terrain.files.empty(), "source", "name the elevation data with `file`");
    table.require(terrain.source != TerrainSource::heightmap || terrain.files.size() <= 1, "file",
                  "a heightmap is one picture; only DEMs join as tiles");
    const auto has_land = [&](TerrainSource own, Surroundings around) {
        return reads_data ? terrain.surroundings == around : terrain.source == own;
    };
    table.warn_unless(reads_data, {"center", "lift", "encoding"}, "elevation data in terrain.file");
    const bool is_earth = terrain.surroundings == Surroundings::earth;
    table.warn_unless(reads_data || is_earth, {"surroundings"}, "elevation data in terrain.file");
    table.require(!is_earth || reads_data || !source, "source",
                  R"(with surroundings = "earth" and no file, the land is the Earth's; remove `source`)");
    table.require(!is_earth || (!terrain.centre_xz_m && terrain.lift_m == 0), "surroundings",
                  "data that is moved by `center` or `lift` cannot meet the real Earth; remove them");
    table.require(!is_earth || terrain.mountains.empty(), "mountain",
                  R"(the real Earth takes none; set surroundings to "flat" or "procedural")");
    table.warn_unless(terrain.source == TerrainSource::heightmap, {"heights"}, "a heightmap");
    table.warn_unless(terrain.source == TerrainSource::dem, {"units"}, "a DEM");
    table.warn_unless(has_land(TerrainSource::flat, Surroundings::flat), {"height"},
                      "flat land or surroundings");
    table.warn_unless(!is_earth && has_land(TerrainSource::procedural, Surroundings::procedural), {"kind"},
                      "procedural land or surroundings");
    table.limit_count("mountain", terrain.mountains.size(), most_mountains, "mountains");
    table.require(!reads_data || terrain.mountains.empty() || terrain.surroundings != Surroundings::matching,
                  "mountain", R"(beside elevation data, set surroundings to "flat" or "procedural")");
}

void declare_climate(config::Table& table, TerrainSettings& terrain) {
    table.choice(
        {"cover", "",
         "The climate's plants, colours and lines; auto follows the real place, or on invented land the "
         "latitude; grey shows form alone"},
        terrain.cover,
        {{"auto", CoverPreset::automatic},
         {"temperate", CoverPreset::temperate},
         {"alpine", CoverPreset::alpine},
         {"arid", CoverPreset::arid},
         {"tropical", CoverPreset::tropical},
         {"desert", CoverPreset::desert},
         {"steppe", CoverPreset::steppe},
         {"mediterranean", CoverPreset::mediterranean},
         {"savanna", CoverPreset::savanna},
         {"boreal", CoverPreset::boreal},
         {"tundra", CoverPreset::tundra},
         {"ice", CoverPreset::ice},
         {"gray", CoverPreset::grey},
         {"grey", CoverPreset::grey}});
    table.choice({"season", "", "Of leaves, crops, snow and ice; auto follows the date and the hemisphere"},
                 terrain.season,
                 {{"auto", std::nullopt},
                  {"spring", SeasonName::spring},
                  {"summer", SeasonName::summer},
                  {"autumn", SeasonName::autumn},
                  {"fall", SeasonName::autumn},
                  {"winter", SeasonName::winter}});
    table.choice({"rock", "", "The colour and the beds of cliffs; auto is a mixture, in the place's colour"},
                 terrain.rock_kind,
                 {{"auto", std::nullopt},
                  {"granite", RockKind::granite},
                  {"limestone", RockKind::limestone},
                  {"sandstone", RockKind::sandstone},
                  {"volcanic", RockKind::volcanic}});
    table.table({"leaves", "", "Your own colours for trees, as linear albedos"}, [&](config::Table& leaves) {
        leaves.numbers({"spring", "", "Of young leaves"}, terrain.leaves.spring, {0, 1});
        leaves.numbers({"summer", "", "Of grown leaves"}, terrain.leaves.summer, {0, 1});
        leaves.numbers({"autumn", "", "Of leaves that have turned"}, terrain.leaves.autumn, {0, 1});
        leaves.numbers({"needles", "", "Of conifers"}, terrain.leaves.needles, {0, 1});
    });
    table.number({"tree_line", "m", "By default from the climate"}, terrain.tree_line_m, land_height_m);
    table.number({"snow_line", "m", "By default from the climate and the season"}, terrain.snow_line_m,
                 land_height_m);
}

void declare_cover(config::Table& table, TerrainSettings& terrain) {
    table.number({"forest", "", "About what share of suitable ground is wooded"}, terrain.forest, {0, 1});
    table.number({"conifers", "", "Their share of the trees; by default it grows with height"},
                 terrain.conifers, {0, 1});
    table.number({"farmland", "", "About what share of open, gentle ground is fields"}, terrain.farmland,
                 {0, 1});
    table.number(
        {"towns", "", "How thickly to invent farms, villages and roads, where no map covers the land"},
        terrain.towns, {0, 1});
    table.number({"rivers", "", "How thickly to draw the drainage as streams and rivers, likewise"},
                 terrain.rivers, {0, 1});
    table.files({"land_cover", "", "A raster of WorldCover, CORINE or NLCD classes, or a list of its tiles"},
                terrain.land_cover);
    table.choice({"land_cover_legend", "", "Whose codes it holds; auto goes by their values"},
                 terrain.land_cover_legend,
                 {{"auto", std::nullopt},
                  {"worldcover", LandCoverLegend::worldcover},
                  {"corine", LandCoverLegend::corine},
                  {"nlcd", LandCoverLegend::nlcd}});
    table.table({"layers", "", "Your own colours or textures"},
                [&](config::Table& layers) { declare_layers(layers, terrain); });
    table.list({"crop", "", "Your own crops, in place of the built-in ones"}, terrain.crops,
               [](config::Table& item, LayerSettings& crop) {
                   declare_layer_look(item, crop);
                   item.require(item.has("color") || item.has("texture"), "", "give a color or a texture");
               });
    table.limit_count("crop", terrain.crops.size(), most_crops, "crops");
    table.files(
        {"imagery", "",
         "Pictures, or folders of them, draped over the ground; one with no georeference spans the data"},
        terrain.imagery);
    table.choice({"imagery_kind", "",
                  "Display codes, or the ground's own reflectance, as a share or times 10,000; auto judges "
                  "by its samples"},
                 terrain.imagery_kind,
                 {{"auto", ImageryKind::automatic},
                  {"photo", ImageryKind::photo},
                  {"reflectance", ImageryKind::reflectance}});
    table.numbers({"imagery_bands", "", "Its red, green and blue bands, from 1; by default the first three"},
                  terrain.imagery_bands, {1, 1000});
    for (const double band : terrain.imagery_bands.value_or(std::array<double, 3>{})) {
        table.require(band == std::floor(band), "imagery_bands", "bands are whole numbers, as in [3, 2, 1]");
    }
}

void declare_runway(config::Table& table, RunwaySettings& runway) {
    declare_position(table, {"at", "", "Its middle; `alt` sets its height, which otherwise is the ground's"},
                     runway.at);
    table.number({"heading", "degrees", "Clockwise from north"}, runway.heading_deg, {-360, 360});
    table.number({"length", "m", "Of the pavement"}, runway.length_m, {200, 6000});
    table.number({"width", "m", "Of the pavement"}, runway.width_m, {15, 80});
    table.require(table.has("at"), "at", "say where the runway is, as in at = { x = 0, z = 0 }");
}

} // namespace

void declare_land_keys(config::Table& root, LandSettings& land) {
    root.optional_table({"terrain", "", "The land; without it there is none"}, land.terrain,
                        [](config::Table& table, TerrainSettings& terrain) {
                            declare_relief(table, terrain);
                            declare_climate(table, terrain);
                            declare_cover(table, terrain);
                        });
    declare_map_keys(root, land.map);
    root.require(land.map.files.empty() || land.terrain.has_value(), "map",
                 R"(a map needs land; add [terrain] with a DEM as its file, or with source = "flat")");
    root.list({"runway", "", "A paved strip on levelled ground"}, land.runways, declare_runway);
    root.require(land.runways.empty() || land.terrain.has_value(), "runway",
                 "a runway needs land; add [terrain]");
    root.limit_count("runway", land.runways.size(), max_runways, "runways");
}

} // namespace flyover
