#include "world/elevation/land_plan.h"

#include "world/tiles/noise.h"

#include <glm/geometric.hpp>

#include <array>

namespace flyover {

LandRecipe LandRecipe::of(LandKind kind) {
    switch (kind) {
    case LandKind::alps:
        return {.massif_m = 24'000,
                .steepest = 0.63F,
                .gentlest = 0.07F,
                .stream_area_m2 = 9e5,
                .shoulder_run_m = 2400,
                .valley_half_width_m = 280,
                .floor_m = 250,
                .floor_rise_m = 950,
                .lake_chance = 0.45F};
    case LandKind::hills:
        return {.massif_m = 14'000,
                .steepest = 0.34F,
                .gentlest = 0.10F,
                .stream_area_m2 = 1.2e5,
                .valley_half_width_m = 220,
                .floor_m = 110,
                .floor_rise_m = 160,
                .lake_chance = 0.3F};
    case LandKind::plains:
        return {.massif_m = 16'000,
                .steepest = 0.06F,
                .gentlest = 0.02F,
                .stream_area_m2 = 3e5,
                .valley_half_width_m = 700,
                .floor_m = 70,
                .floor_rise_m = 40,
                .lake_chance = 0.15F};
    case LandKind::islands:
        break;
    }
    return {.massif_m = 18'000,
            .steepest = 0.72F,
            .gentlest = 0.4F,
            .stream_area_m2 = 1.1e5,
            .floor_m = 30,
            .islands = true,
            .resolution_m = 64};
}

LandRecipe LandRecipe::filler(double massif_m) {
    LandRecipe recipe = of(LandKind::alps);
    recipe.stream_area_m2 *= massif_m / recipe.massif_m;
    recipe.massif_m = massif_m;
    recipe.gentlest = 0.7F * recipe.steepest;
    recipe.valley_half_width_m = 150;
    recipe.floor_m = recipe.floor_rise_m = recipe.lake_chance = 0;
    return recipe;
}

float sea_bed_m(float out_m) {
    const float shelf_m = std::min(out_m, 1000.0F);
    return -shelf_m * (0.022F + shelf_m * 1.5e-4F);
}

LandPlan::LandPlan(const LandRecipe& recipe, std::uint32_t seed, std::optional<double> sea_level_m)
    : recipe_(recipe), seed_(seed), sea_level_m_(recipe.islands ? sea_level_m.value_or(0) : sea_level_m) {}

float LandPlan::noise(const glm::dvec2& xz_m, double size_m, int use, int octaves, float persistence) const {
    return land::fractal_noise(xz_m / size_m, land::salted(seed_, use), octaves, persistence);
}

LandPlan::Place LandPlan::locate(const glm::dvec2& xz_m) const {
    const double size_m = recipe_.massif_m;
    const glm::dvec2 warp(noise(xz_m, 0.8 * size_m, 1, 3, 0.45F), noise(xz_m, 0.8 * size_m, 2, 3, 0.45F));
    const glm::dvec2 point = xz_m / size_m + 0.2 * warp;
    const glm::ivec2 home(glm::floor(point + 0.5));
    std::array<glm::vec2, 9> to_site{};
    int nearest = 0;
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 cell = home + glm::ivec2(i % 3 - 1, i / 3 - 1);
        const glm::vec2 jitter(land::random_signed(cell.x, cell.y, seed_),
                               land::random_signed(cell.x, cell.y, ~seed_));
        // The origin is always the middle of a massif, so that a new scene has something to look at.
        to_site[i] = glm::vec2(glm::dvec2(cell) - point) + jitter * (cell == glm::ivec2(0) ? 0.0F : 0.36F);
        nearest =
            glm::dot(to_site[i], to_site[i]) < glm::dot(to_site[nearest], to_site[nearest]) ? i : nearest;
    }
    float to_border = 1;
    for (int i = 0; i < 9; ++i) {
        if (i != nearest) {
            const glm::vec2 across = glm::normalize(to_site[i] - to_site[nearest]);
            to_border = std::min(to_border, glm::dot(to_site[i] + to_site[nearest], across) / 2);
        }
    }
    return {home + glm::ivec2(nearest % 3 - 1, nearest / 3 - 1),
            static_cast<float>(glm::length(to_site[nearest]) * size_m),
            static_cast<float>(to_border * size_m)};
}

float LandPlan::uplift(const glm::dvec2& xz_m) const {
    // Ranges are long and winding: they follow the zero line of a noise.
    const double range_m = 16 * recipe_.massif_m;
    const float range = land::ramp(0.24F, 0.04F, std::abs(noise(xz_m, range_m, 3, 3, 0.4F)));
    const float at_origin = land::ramp(0.3F, 0.08F, static_cast<float>(glm::length(xz_m) / range_m));
    return std::max(range, at_origin);
}

float LandPlan::inland_m(const glm::dvec2& xz_m) const {
    if (!sea_level_m_) {
        return 1e6;
    }
    if (!recipe_.islands) {
        const float at_origin = land::ramp(300e3F, 0, static_cast<float>(glm::length(xz_m)));
        return 250e3F * (land::mix(noise(xz_m, 700e3, 4, 9, 0.52F), 0.3F, at_origin) + 0.08F);
    }
    const Place place = locate(xz_m);
    const float size =
        place.cell == glm::ivec2(0) ? 0.95F : land::random_unit(place.cell.x, place.cell.y, seed_ + 1);
    const auto massif_m = static_cast<float>(recipe_.massif_m);
    const float radius_m = massif_m * (0.34F * size * size - 0.02F);
    const float coast_m =
        radius_m - place.from_site_m + 0.13F * massif_m * noise(xz_m, 0.28 * massif_m, 4, 5, 0.52F);
    return std::min(coast_m, place.to_valley_m - 1500);
}

float LandPlan::floor_m(const glm::dvec2& xz_m) const {
    const float from_coast_m = inland_m(xz_m);
    const auto sea_m = static_cast<float>(sea_level_m_.value_or(0));
    if (from_coast_m < 0) {
        return sea_m + sea_bed_m(-from_coast_m);
    }
    const float beach_m = 3.5F * from_coast_m / (from_coast_m + 110);
    const float plateau_m =
        recipe_.floor_m + (recipe_.floor_rise_m > 0 ? recipe_.floor_rise_m * uplift(xz_m) : 0);
    return sea_m + beach_m + plateau_m * from_coast_m / (from_coast_m + 60 * plateau_m + 1);
}

float LandPlan::steepness_in(const Place& place, const glm::dvec2& xz_m) const {
    const float width_m = recipe_.valley_half_width_m * (1 + 2 * noise(xz_m, 0.3 * recipe_.massif_m, 5, 2));
    const float from_valley = (place.to_valley_m - std::max(width_m, 40.0F)) / (0.03F * recipe_.massif_m);
    // Some shores are cliffs; behind others lie a beach and a plain that rises slowly.
    const float lowland = land::ramp(-0.15F, 0.3F, noise(xz_m, 4500, 6, 2));
    const float from_shore = (inland_m(xz_m) + 25 - 260 * lowland) / (50 + 2600 * lowland * lowland);
    const float foot = std::clamp(std::min(from_valley, from_shore), -1.0F, 1.0F);
    const float rock = 1 + 0.65F * noise(xz_m, 0.16 * recipe_.massif_m, 7, 4, 0.7F);
    return land::mix(recipe_.gentlest, recipe_.steepest, uplift(xz_m)) * std::max(rock, 0.4F) * foot;
}

float LandPlan::steepness(const glm::dvec2& xz_m) const {
    return steepness_in(locate(xz_m), xz_m);
}

MassifPlan LandPlan::massif(const glm::ivec2& cell) const {
    const auto within = [this, cell](const glm::dvec2& xz_m) {
        const Place place = locate(xz_m);
        return place.cell == cell ? steepness_in(place, xz_m) : -0.1F;
    };
    // Tight bounds save most of the work, so find them by a coarse search.
    constexpr int reach = 8;
    const double step_m = 0.14 * recipe_.massif_m;
    const glm::dvec2 middle_m = glm::dvec2(cell) * recipe_.massif_m;
    Bounds bounds{middle_m, middle_m};
    for (int z = -reach; z <= reach; ++z) {
        for (int x = -reach; x <= reach; ++x) {
            const glm::dvec2 xz_m = middle_m + glm::dvec2(x, z) * step_m;
            if (bounds.nearest_m(xz_m) != xz_m && locate(xz_m).cell == cell &&
                (!recipe_.islands || inland_m(xz_m) > -step_m / 2)) {
                bounds = bounds.joined({xz_m, xz_m});
            }
        }
    }
    return {land::hash(cell.x, cell.y, seed_), bounds.grown(step_m), within, recipe_.stream_area_m2,
            recipe_.shoulder_run_m};
}

std::optional<LakeBasin> LandPlan::lake(const glm::ivec2& lake_cell) const {
    const auto random = [&](int use) {
        return land::random_unit(lake_cell.x, lake_cell.y, land::salted(seed_, use));
    };
    if (random(20) >= recipe_.lake_chance) {
        return std::nullopt;
    }
    LakeBasin basin{.radius_m = 1400 + 1700 * random(21)};
    constexpr float farthest_from_valley_m = 600;
    float least_m = farthest_from_valley_m;
    for (int attempt = 0; attempt < 12; ++attempt) {
        const glm::dvec2 jitter(random(22 + 2 * attempt), random(23 + 2 * attempt));
        const glm::dvec2 xz_m = (glm::dvec2(lake_cell) + 0.3 + 0.4 * jitter) * lake_cell_m;
        const float to_valley_m = locate(xz_m).to_valley_m;
        if (to_valley_m < least_m) {
            least_m = to_valley_m;
            basin.centre_m = xz_m;
        }
    }
    if (least_m == farthest_from_valley_m || inland_m(basin.centre_m) < 8000) {
        return std::nullopt;
    }
    basin.level_m = std::round(floor_m(basin.centre_m)) - 6;
    return basin;
}

float LandPlan::with_basin_m(float floor_m, const LakeBasin& lake, const glm::dvec2& xz_m) const {
    const auto radii = static_cast<float>(glm::distance(xz_m, lake.centre_m) / lake.radius_m);
    if (radii > 1.5F) {
        return floor_m;
    }
    // A level rim holds the water in, however the floor around it slopes.
    const float rim_m = land::mix(floor_m, static_cast<float>(lake.level_m) + 6, land::ramp(1.5F, 1, radii));
    const float bays = std::abs(noise(xz_m, lake.radius_m, 8, 4));
    return rim_m - 55 * recipe_.steepest * land::ramp(0.95F, 0.2F, radii + 0.7F * bays) -
           8 * land::ramp(0.95F, 0.6F, radii + 0.7F * bays);
}

} // namespace flyover
