#include "world/cover/climate.h"

#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace flyover {
namespace {

struct ClimateLines {
    double latitude_deg;
    double tree_line_m;
    double summer_snow_line_m;
};

// Rounded from the world survey in Körner 1998, "A re-assessment of high elevation treeline positions".
constexpr std::array<ClimateLines, 14> lines_by_latitude{{{-90, -1500, -1000},
                                                          {-65, -500, 0},
                                                          {-55, 500, 900},
                                                          {-45, 1150, 1750},
                                                          {-35, 1900, 3200},
                                                          {-22, 3700, 5600},
                                                          {0, 3700, 4900},
                                                          {27, 3800, 5400},
                                                          {35, 2450, 3650},
                                                          {41, 2500, 3500},
                                                          {46, 2100, 2950},
                                                          {60, 950, 1650},
                                                          {70, 200, 900},
                                                          {90, -1500, -300}}};

ClimateLines lines_at(double latitude_deg) {
    const auto* north =
        std::find_if(lines_by_latitude.begin() + 1, lines_by_latitude.end() - 1,
                     [&](const ClimateLines& row) { return row.latitude_deg >= latitude_deg; });
    const auto* south = north - 1;
    const double t = (latitude_deg - south->latitude_deg) / (north->latitude_deg - south->latitude_deg);
    return {latitude_deg, std::lerp(south->tree_line_m, north->tree_line_m, t),
            std::lerp(south->summer_snow_line_m, north->summer_snow_line_m, t)};
}

/// From 0 in August to 1 in February, the other way round in the south, and 0 all year in the tropics.
float winter_at(double latitude_deg, float day) {
    constexpr double lag_days = 24;
    const double cold = 0.5 - 0.5 * std::cos(2 * std::numbers::pi * (day - lag_days) / days_in_year);
    return static_cast<float>(std::pow(cold, 1.4)) *
           land::ramp(15, 42, static_cast<float>(std::abs(latitude_deg)));
}

/// For land that is nowhere, or whose cover is named.
Normals usual_normals(double latitude_deg, Biome biome) {
    const auto from_equator_deg = static_cast<float>(std::abs(latitude_deg));
    const float summer_c =
        std::min(10.5F + lapse_c_per_m * static_cast<float>(lines_at(latitude_deg).tree_line_m), 28.0F);
    const bool has_dry_summer = biome == Biome::mediterranean;
    const bool has_dry_winter = biome == Biome::savanna;
    return {.latitude_deg = latitude_deg,
            .summer_c = summer_c,
            .winter_c = summer_c - 19 * land::ramp(5, 48, from_equator_deg),
            .summer_rain_mm = has_dry_summer ? 10.0F : 150.0F,
            .winter_rain_mm = has_dry_winter ? 5.0F : 120.0F,
            .lowland_m = 300};
}

CoverPreset preset_at(double latitude_deg) {
    const double from_equator_deg = std::abs(latitude_deg);
    return from_equator_deg < 22   ? CoverPreset::tropical
           : from_equator_deg < 33 ? CoverPreset::arid
                                   : CoverPreset::temperate;
}

Biome biome_named(CoverPreset preset) {
    static const std::map<CoverPreset, Biome> biomes{{CoverPreset::arid, Biome::steppe},
                                                     {CoverPreset::tropical, Biome::rain_forest},
                                                     {CoverPreset::desert, Biome::desert},
                                                     {CoverPreset::steppe, Biome::steppe},
                                                     {CoverPreset::mediterranean, Biome::mediterranean},
                                                     {CoverPreset::savanna, Biome::savanna},
                                                     {CoverPreset::boreal, Biome::boreal},
                                                     {CoverPreset::tundra, Biome::tundra},
                                                     {CoverPreset::ice, Biome::ice}};
    return biomes.contains(preset) ? biomes.at(preset) : Biome::temperate;
}

ClimateLines lines_of(CoverPreset preset, double latitude_deg) {
    const ClimateLines usual = lines_at(latitude_deg);
    const auto at_most = [&](double tree_line_m, double snow_line_m, double share = 1) {
        return ClimateLines{latitude_deg, share * std::min(usual.tree_line_m, tree_line_m),
                            (share < 1 ? 0.85 : 1) * std::min(usual.summer_snow_line_m, snow_line_m)};
    };
    switch (preset) {
    case CoverPreset::alpine:
        return at_most(2100, 2950, 0.8);
    case CoverPreset::boreal:
        return at_most(1100, 2000);
    case CoverPreset::tundra:
        return at_most(-100, 1400);
    case CoverPreset::ice:
        return at_most(-1500, -700);
    case CoverPreset::arid:
    case CoverPreset::desert:
    case CoverPreset::steppe:
        return {latitude_deg, usual.tree_line_m, usual.summer_snow_line_m + 800};
    case CoverPreset::tropical:
    case CoverPreset::savanna:
        return {latitude_deg, std::max(usual.tree_line_m, 3500.0),
                std::max(usual.summer_snow_line_m, 4800.0)};
    default:
        return usual;
    }
}

/// When a season is at its most typical.
float day_of(SeasonName season, const Normals& normals) {
    const float half_days = std::min(Season(normals, 0).half_days(normals.lowland_m), 125.0F);
    const std::array days{14 - half_days, 0.0F, std::min(half_days, latest_autumn_day), days_in_year / 2};
    return days.at(static_cast<std::size_t>(season));
}

/// Where plants are sparse, the ground takes the colour that it has from orbit.
void match_ground(const Normals& real, BiomeTraits& traits) {
    Palette& palette = traits.palette;
    const float brightness = real.albedo.r + real.albedo.g;
    // Dark ground has more bushes.
    traits.scrubbiness += traits.thirst * (1.0F - 2.0F * land::ramp(0.08F, 0.45F, brightness));
    const float bushes = land::ramp(-2.2F, 1.8F, traits.scrubbiness);
    const glm::vec3 expected =
        glm::mix(glm::mix(palette.lush_grass, palette.dry_grass, 0.8F), palette.scrub, bushes);
    const glm::vec3 ratio = real.albedo / expected;
    const float gain = brightness / (expected.r + expected.g);
    const glm::vec3 tint =
        glm::mix(glm::vec3(1), glm::clamp(ratio / gain, 0.85F, 1.3F) * std::clamp(gain, 0.75F, 1.3F),
                 land::ramp(0.5F, 0.9F, traits.thirst) * (1 - real.greenness()));
    for (glm::vec3* color : {&palette.lush_grass, &palette.dry_grass, &palette.turf, &palette.soil,
                             &palette.pale_rock, &palette.dark_rock, &palette.scree}) {
        *color *= tint;
    }
}

void apply_leaves(const LeafSettings& leaves, Palette& palette) {
    const auto color = [](const std::array<double, 3>& rgb) { return glm::vec3(rgb[0], rgb[1], rgb[2]); };
    palette.young_leaves = leaves.spring ? color(*leaves.spring) : palette.young_leaves;
    palette.broadleaf = leaves.summer ? color(*leaves.summer) : palette.broadleaf;
    palette.conifer = leaves.needles ? color(*leaves.needles) : palette.conifer;
    palette.autumn_leaves = leaves.autumn ? std::optional(color(*leaves.autumn)) : std::nullopt;
}

} // namespace

Climate::Climate(const TerrainSettings& terrain, double latitude_deg, std::optional<double> time_unix_s,
                 const std::optional<Normals>& real, double wind_from_deg)
    : shady_side(static_cast<float>(std::clamp(latitude_deg / 25, -1.0, 1.0))),
      downwind(-heading_direction(wind_from_deg)), rock(terrain.rock_kind) {
    const bool is_real = real && terrain.cover == CoverPreset::automatic;
    const CoverPreset preset =
        terrain.cover == CoverPreset::automatic ? preset_at(latitude_deg) : terrain.cover;
    biome = is_real ? biome_of(*real) : biome_named(preset);
    BiomeTraits& traits = *this;
    traits = !is_real && preset == CoverPreset::arid ? arid_traits() : traits_of(biome);
    const Normals normals = is_real ? *real
                                    : usual_normals(biome == Biome::rain_forest || biome == Biome::savanna
                                                        ? std::clamp(latitude_deg, -15.0, 15.0)
                                                        : latitude_deg,
                                                    biome);
    lowland_m = normals.lowland_m;
    day = terrain.season ? day_of(*terrain.season, normals)
          : time_unix_s  ? days_since_midsummer(latitude_deg, *time_unix_s)
                         : 0;
    season = Season(normals, day);

    ClimateLines lines = lines_of(preset, latitude_deg);
    double lying_snow_m =
        lines.summer_snow_line_m - (terrain.season || time_unix_s ? 1750 * winter_at(latitude_deg, day) : 0);
    if (is_real) {
        match_ground(normals, traits);
        // Young lava and ash hold little soil.
        lines.tree_line_m = normals.tree_line_m() - (rock == RockKind::volcanic ? 350.0F : 0);
        lying_snow_m = biome == Biome::ice ? lines_of(CoverPreset::ice, latitude_deg).summer_snow_line_m
                                           : normals.snow_line_m(day);
        const float usual_greenness = biome == Biome::temperate ? 0.55F : forest;
        forest = std::clamp(forest * (1 + 0.7F * (normals.greenness() - usual_greenness)), 0.0F, 0.93F) *
                 (1 - 0.45F * normals.lights);
    } else if (preset == CoverPreset::alpine) {
        cliff_slope = 1;
    }
    tree_line_m = static_cast<float>(terrain.tree_line_m.value_or(lines.tree_line_m));
    snow_line_m =
        static_cast<float>(terrain.rock.up_to_m.value_or(terrain.snow_line_m.value_or(lying_snow_m)));
    // Ice takes a month of hard frost to form, and as long to go.
    constexpr float freezing_c = -3.5F;
    ice_line_m = std::max((normals.air_c(day - 25) - freezing_c) / lapse_c_per_m, snow_line_m);
    // Turf reaches farther above the trees toward the poles.
    const double turf_m = biome == Biome::tundra ? 900 : std::abs(latitude_deg) < 40 ? 220 : 400;
    bare_line_m = static_cast<float>(terrain.grass.up_to_m.value_or(tree_line_m + turf_m));
    // Where there is warmer land below, people farm that.
    field_line_m =
        std::max(std::min(tree_line_m - 500, is_real ? 1.3F * lowland_m + 1100 : HUGE_VALF), 200.0F);
    conifer_line_m = tree_line_m - (biome == Biome::boreal        ? 2000.0F
                                    : biome == Biome::rain_forest ? 900.0F
                                                                  : 1350.0F);
    if (rock) {
        color_rock(*rock, palette);
    }
    apply_leaves(terrain.leaves, palette);
}

} // namespace flyover
