#include "world/cover/biome.h"

#include <glm/common.hpp>

namespace flyover {

namespace {

constexpr Palette temperate_palette{.lush_grass = {0.064F, 0.095F, 0.033F},
                                    .dry_grass = {0.140F, 0.136F, 0.058F},
                                    .turf = {0.125F, 0.112F, 0.055F},
                                    .scrub = {0.034F, 0.050F, 0.023F},
                                    .soil = {0.170F, 0.125F, 0.080F},
                                    .pale_rock = {0.205F, 0.190F, 0.162F},
                                    .dark_rock = {0.072F, 0.066F, 0.058F},
                                    .scree = {0.190F, 0.180F, 0.160F},
                                    .sand = {0.430F, 0.365F, 0.255F},
                                    .conifer = {0.026F, 0.037F, 0.020F},
                                    .broadleaf = {0.046F, 0.064F, 0.026F}};

constexpr Palette arid_palette{.lush_grass = {0.170F, 0.150F, 0.075F},
                               .dry_grass = {0.310F, 0.225F, 0.130F},
                               .turf = {0.250F, 0.190F, 0.120F},
                               .scrub = {0.085F, 0.085F, 0.045F},
                               .soil = {0.340F, 0.235F, 0.145F},
                               .pale_rock = {0.340F, 0.240F, 0.160F},
                               .dark_rock = {0.170F, 0.105F, 0.070F},
                               .scree = {0.290F, 0.220F, 0.155F},
                               .sand = {0.500F, 0.390F, 0.250F},
                               .conifer = {0.036F, 0.048F, 0.026F},
                               .broadleaf = {0.065F, 0.080F, 0.036F}};

constexpr Palette tropical_palette{.lush_grass = {0.050F, 0.105F, 0.022F},
                                   .dry_grass = {0.120F, 0.140F, 0.042F},
                                   .turf = {0.130F, 0.115F, 0.055F},
                                   .scrub = {0.022F, 0.052F, 0.016F},
                                   .soil = {0.210F, 0.115F, 0.062F},
                                   .pale_rock = {0.165F, 0.145F, 0.120F},
                                   .dark_rock = {0.075F, 0.068F, 0.060F},
                                   .scree = {0.170F, 0.140F, 0.110F},
                                   .sand = {0.580F, 0.520F, 0.400F},
                                   .conifer = {0.023F, 0.042F, 0.019F},
                                   .broadleaf = {0.037F, 0.066F, 0.022F}};

constexpr Palette scrubland_palette{.lush_grass = {0.095F, 0.108F, 0.046F},
                                    .dry_grass = {0.210F, 0.170F, 0.112F},
                                    .turf = {0.165F, 0.135F, 0.088F},
                                    .scrub = {0.040F, 0.047F, 0.030F},
                                    .soil = {0.250F, 0.185F, 0.122F},
                                    .pale_rock = {0.300F, 0.262F, 0.210F},
                                    .dark_rock = {0.115F, 0.095F, 0.074F},
                                    .scree = {0.235F, 0.205F, 0.165F},
                                    .sand = {0.460F, 0.390F, 0.275F},
                                    .conifer = {0.032F, 0.043F, 0.022F},
                                    .broadleaf = {0.048F, 0.060F, 0.030F}};

Palette with_plants(Palette palette, const glm::vec3& lush_grass, const glm::vec3& dry_grass,
                    const glm::vec3& scrub) {
    palette.lush_grass = lush_grass;
    palette.dry_grass = dry_grass;
    palette.scrub = scrub;
    return palette;
}

} // namespace

Biome biome_of(const Normals& normals) {
    const float summer_c = normals.lowland_summer_c();
    const float winter_c = normals.lowland_winter_c();
    const float moisture = normals.moisture();
    const float driest_mm = std::min(normals.summer_rain_mm, normals.winter_rain_mm);
    if (summer_c < 1) {
        return Biome::ice;
    }
    if (moisture < 0.2F && normals.greenness() < 0.3F &&
        std::max(normals.summer_rain_mm, normals.winter_rain_mm) < 42) {
        return Biome::desert;
    }
    if (normals.tree_line_m() < normals.lowland_m + 100) {
        return Biome::tundra;
    }
    if (winter_c > 15) {
        return (driest_mm > 50 && moisture > 0.7F) || normals.greenness() > 0.8F ? Biome::rain_forest
                                                                                 : Biome::savanna;
    }
    if (winter_c > 1 && normals.summer_rain_mm < 36 &&
        normals.winter_rain_mm > 1.8F * normals.summer_rain_mm) {
        return Biome::mediterranean;
    }
    if (moisture < 0.58F && normals.greenness() < 0.4F) {
        return Biome::steppe;
    }
    return (summer_c < 16.5F && winter_c < -3) || winter_c < -14 ? Biome::boreal : Biome::temperate;
}

BiomeTraits traits_of(Biome biome) {
    switch (biome) {
    case Biome::ice:
    case Biome::tundra:
        return {.palette = with_plants(temperate_palette, {0.085F, 0.095F, 0.040F}, {0.135F, 0.105F, 0.060F},
                                       {0.055F, 0.052F, 0.028F}),
                .cliff_slope = 0.8F,
                .scrubbiness = -0.4F,
                .thirst = 0.3F};
    case Biome::boreal:
        return {.palette = with_plants(temperate_palette, {0.066F, 0.092F, 0.034F}, {0.135F, 0.122F, 0.056F},
                                       {0.036F, 0.048F, 0.023F}),
                .cliff_slope = 1.05F,
                .scrubbiness = 0.3F,
                .forest = 0.8F,
                .farmland = 0.1F};
    case Biome::temperate:
        break;
    case Biome::mediterranean:
        return {.palette = scrubland_palette,
                .cliff_slope = 0.95F,
                .scrubbiness = 1.15F,
                .thirst = 0.75F,
                .forest = 0.2F,
                .farmland = 0.45F};
    case Biome::steppe:
        return {.palette = with_plants(scrubland_palette, {0.125F, 0.122F, 0.058F}, {0.215F, 0.165F, 0.098F},
                                       {0.052F, 0.050F, 0.031F}),
                .cliff_slope = 0.8F,
                .dryness = 1,
                .scrubbiness = -0.3F,
                .thirst = 0.95F,
                .forest = 0.03F,
                .farmland = 0.15F};
    case Biome::desert:
        return {.palette = with_plants(arid_palette, {0.260F, 0.195F, 0.115F}, {0.370F, 0.265F, 0.160F},
                                       {0.090F, 0.080F, 0.050F}),
                .cliff_slope = 0.6F,
                .dryness = 0.5F,
                .scrubbiness = -2.2F,
                .thirst = 1};
    case Biome::savanna:
        return {.palette = with_plants(tropical_palette, {0.080F, 0.112F, 0.036F}, {0.235F, 0.175F, 0.085F},
                                       {0.044F, 0.056F, 0.025F}),
                .cliff_slope = 1,
                .scrubbiness = -0.2F,
                .thirst = 0.7F,
                .forest = 0.14F,
                .farmland = 0.2F};
    case Biome::rain_forest:
        return {.palette = tropical_palette,
                .cliff_slope = 1.5F,
                .scrubbiness = 0.7F,
                .forest = 0.85F,
                .farmland = 0.08F};
    }
    return {.palette = temperate_palette, .forest = 0.55F, .farmland = 0.75F};
}

BiomeTraits arid_traits() {
    return {
        .palette = arid_palette, .cliff_slope = 0.8F, .dryness = 0.5F, .scrubbiness = -0.9F, .thirst = 0.9F};
}

void color_rock(RockKind kind, Palette& palette) {
    // Pale rock, dark rock and scree, in the order of the kinds.
    constexpr std::array<std::array<glm::vec3, 3>, 4> colors{
        {{{{0.310F, 0.285F, 0.255F}, {0.105F, 0.098F, 0.092F}, {0.255F, 0.240F, 0.215F}}},
         {{{0.310F, 0.290F, 0.250F}, {0.105F, 0.105F, 0.102F}, {0.270F, 0.260F, 0.235F}}},
         {{{0.380F, 0.275F, 0.195F}, {0.190F, 0.092F, 0.062F}, {0.260F, 0.168F, 0.115F}}},
         {{{0.115F, 0.078F, 0.062F}, {0.036F, 0.034F, 0.035F}, {0.078F, 0.058F, 0.050F}}}}};
    const std::array<glm::vec3, 3>& own = colors.at(static_cast<std::size_t>(kind));
    palette.pale_rock = own[0];
    palette.dark_rock = own[1];
    palette.scree = own[2];
    palette.soil = glm::mix(palette.soil, own[2], 0.5F);
}

} // namespace flyover
