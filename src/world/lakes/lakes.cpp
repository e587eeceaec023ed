#include "world/lakes/lakes.h"

#include "core/error.h"
#include "scene/water_settings.h"
#include "world/lakes/lake_grid.h"

#include <algorithm>

namespace flyover {
namespace {

/// How far under its outlet a basin stands when the scene gives no level.
constexpr double lake_freeboard_m = 1;
/// A DEM's lake and a map's can differ by this much, through season, survey and datum.
constexpr double deepest_drawdown_m = 30;

/// Keeps the shore where the data has it, by steepening the banks.
Lake drawn_down(Lake lake, double level_m) {
    const auto drop_m = static_cast<float>(lake.level_m - level_m);
    for (float& depth_m : lake.dredge_m.samples) {
        depth_m += drop_m * std::min(depth_m, 1.0F);
    }
    lake.level_m = level_m;
    return lake;
}

void take_bed_of(const Lake& flat, Lake& lake) {
    lake.dredge_m = Image(lake.reach.width, lake.reach.height, 1);
    for (int row = 0; row < lake.reach.height; ++row) {
        for (int column = 0; column < lake.reach.width; ++column) {
            const glm::dvec2 xz_m = grid_place_m(lake.reach, lake.bounds, column, row);
            *lake.dredge_m.at(column, row) =
                *lake.reach.at(column, row) * grid_value(flat.dredge_m, flat.bounds, xz_m);
        }
    }
}

double brim_of_basin_m(const LakeSettings& settings, const glm::dvec2& xz_m, const BasinLand& land) {
    const double level_m = std::get<Outlet>(fill_basin(land, xz_m, HUGE_VAL)).height_m - lake_freeboard_m;
    if (level_m <= land.height_m(xz_m, 1)) {
        throw InputError("{}: water would run away from x = {:.0f}, z = {:.0f}; move `at` into a hollow",
                         settings.origin, xz_m.x, xz_m.y);
    }
    return level_m;
}

Lake lake_in_basin(const LakeSettings& settings, const glm::dvec2& xz_m, const BasinLand& land) {
    const double bed_m = land.height_m(xz_m, 1);
    if (land.sea_level_m && bed_m <= *land.sea_level_m) {
        throw InputError(
            "{}: the land at this lake is at {:.1f} m, under the sea; move `at`, or set water.sea = false",
            settings.origin, bed_m);
    }
    const double level_m = settings.level_m ? *settings.level_m : brim_of_basin_m(settings, xz_m, land);
    if (level_m <= bed_m) {
        throw InputError(
            "{}: a level of {} m is under the land, which is at {:.1f} m there; raise it, or move `at`",
            settings.origin, level_m, bed_m);
    }
    std::variant<Lake, Outlet> filled = fill_basin(land, xz_m, level_m);
    if (const Outlet* outlet = std::get_if<Outlet>(&filled)) {
        throw InputError(
            "{}: a lake at {} m would overflow: its outlet is at {:.1f} m, near x = {:.0f}, z = {:.0f}; {}",
            settings.origin, level_m, std::floor(outlet->height_m * 10) / 10, outlet->xz_m.x, outlet->xz_m.y,
            outlet->height_m > bed_m ? "lower the level to that" : "move `at` into a hollow");
    }
    return std::get<Lake>(std::move(filled));
}

Lake lake_as_asked(const LakeSettings& settings, const glm::dvec2& xz_m, const BasinLand& land,
                   const DemSamples* data) {
    std::optional<Lake> flat = data != nullptr ? flat_lake_at(*data, xz_m) : std::nullopt;
    if (!flat || (land.sea_level_m && flat->level_m <= *land.sea_level_m)) {
        return lake_in_basin(settings, xz_m, land);
    }
    const double level_m = settings.level_m.value_or(flat->level_m);
    if (level_m <= flat->level_m && level_m >= flat->level_m - deepest_drawdown_m) {
        return drawn_down(*std::move(flat), level_m);
    }
    Lake lake = lake_in_basin(settings, xz_m, land);
    take_bed_of(*flat, lake);
    return lake;
}

bool is_under_any(const Lake& flat, const std::vector<Lake>& lakes) {
    const glm::dvec2 middle_m = deepest_place_m(flat);
    return std::ranges::any_of(
        lakes, [&](const Lake& lake) { return grid_value(lake.reach, lake.bounds, middle_m) >= 0.5F; });
}

} // namespace

std::vector<Lake> find_lakes(const WaterSettings& water, const std::vector<glm::dvec2>& places_m,
                             const BasinLand& land, const DemSamples* data) {
    std::vector<Lake> lakes;
    for (std::size_t index = 0; index < water.lakes.size(); ++index) {
        for (std::size_t other = 0; other < index; ++other) {
            if (grid_value(lakes[other].reach, lakes[other].bounds, places_m[index]) >= 1) {
                throw InputError("{}: this basin already holds lake[{}]; remove one of the two",
                                 water.lakes[index].origin, other);
            }
        }
        lakes.push_back(lake_as_asked(water.lakes[index], places_m[index], land, data));
    }
    if (water.natural_lakes && data != nullptr && data->flats_are_lakes) {
        std::vector<Lake> flats = find_flat_lakes(*data, land.sea_level_m.value_or(-HUGE_VAL));
        std::erase_if(flats, [&](const Lake& flat) { return is_under_any(flat, lakes); });
        std::ranges::move(flats, std::back_inserter(lakes));
    }
    return lakes;
}

} // namespace flyover
