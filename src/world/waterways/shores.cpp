#include "world/waterways/shores.h"

#include "core/log.h"
#include "world/cover/cover.h"
#include "world/map/rings.h"
#include "world/tiles/noise.h"

namespace flyover {

namespace {

constexpr double smallest_lake_m2 = 25'000;
constexpr int most_lake_cells = 512;
/// The land is changed this far from a shore.
constexpr float shore_reach_m = 70;
constexpr float beach_reach_m = 45;
constexpr float pier_freeboard_m = 1.3F;
constexpr glm::vec3 pier_albedo(0.27F, 0.26F, 0.235F);

/// How the ground meets the water.
struct Bank {
    /// The land rises at this slope to at least this height.
    float slope;
    float freeboard_m;
    /// The bed falls likewise.
    float bed_slope;
    float depth_m;
    /// The land may be no steeper than this, where the DEM has a hill in the water.
    float steepest;
};

constexpr Bank wild_bank{0.35F, 2.4F, 0.22F, 14, 1.3F};
constexpr Bank quay_bank{4, 2.4F, 2, 18, 0.35F};
constexpr Bank beach_bank{0.07F, 2.4F, 0.06F, 4, 0.14F};
constexpr Bank lake_bank{0.3F, 0.7F, 0.18F, 11, 0.8F};

/// `inside_m` is the distance into the water, and `above_m` the ground's height over it.
float banked_m(const Bank& bank, float inside_m, float above_m, float spacing_m) {
    // Both sides have one slope across a cell, so that the waterline lies where it should between the
    // samples.
    const float most_slope = std::min(bank.freeboard_m / spacing_m, 4.0F);
    if (inside_m > 0) {
        return std::min(above_m, -std::min(inside_m * std::min(bank.bed_slope, std::max(most_slope, 0.3F)),
                                           bank.depth_m));
    }
    const float least_m = std::min(-inside_m * std::min(bank.slope, most_slope), bank.freeboard_m);
    const float most_m = land::mix(least_m - inside_m * bank.steepest, above_m,
                                   land::ramp(0.3F * shore_reach_m, shore_reach_m, -inside_m));
    return std::max(std::min(above_m, most_m), least_m);
}

} // namespace

bool is_still_water(const MapFeature& feature) {
    const Tags& tags = feature.tags;
    return feature.shape == MapShape::area &&
           tags.match("natural=water landuse=reservoir landuse=basin waterway=dock leisure=swimming_pool") &&
           !tags.match("water=river water=stream water=canal water=ditch water=drain water=rapids "
                       "location=indoor location=underground location=roof") &&
           !tags.has("building") && !tags.has("covered") && !tags.has("indoor") && !tags.has("tunnel");
}

bool is_large_lake(const MapFeature& feature) {
    return feature.area.size_m2 >= smallest_lake_m2 && is_still_water(feature);
}

double still_level_m(const Area& area, const HeightAt& ground_m) {
    constexpr int looks = 9;
    std::vector<double> heights_m{ground_m(area.rings.front().front())};
    for (int look = 0; look < looks * looks; ++look) {
        const glm::dvec2 xz_m =
            area.bounds.least_m +
            area.bounds.size_m() * (glm::dvec2(glm::ivec2(look % looks, look / looks)) + 0.5) / (1.0 * looks);
        if (area.contains(xz_m)) {
            heights_m.push_back(ground_m(xz_m));
        }
    }
    std::ranges::sort(heights_m);
    return heights_m[heights_m.size() / 3];
}

Bounds ShoreLayer::Basin::bounds() const {
    return area.bounds.grown(shore_reach_m + 4 * cell_m);
}

Bounds ShoreLayer::Edging::bounds() const {
    return area.bounds.grown(beach_reach_m);
}

ShoreLayer::ShoreLayer(const Map& map, std::shared_ptr<const MapSurvey> survey,
                       std::optional<double> sea_level_m, const HeightAt& ground_m)
    : survey_(std::move(survey)) {
    std::vector<Path> coastlines;
    std::vector<Basin> basins;
    std::vector<Edging> beaches;
    std::vector<Edging> piers;
    Bounds frame = map.bounds;
    for (const MapFeature& feature : map.features) {
        const bool is_area = feature.shape == MapShape::area;
        if (feature.shape == MapShape::line && feature.tags.match("natural=coastline")) {
            coastlines.push_back(feature.path);
            frame = frame.joined(bounds_of(feature.path));
        } else if (is_large_lake(feature)) {
            const glm::dvec2 size_m = feature.area.bounds.size_m();
            basins.push_back(
                {feature.area,
                 std::max(still_level_m(feature.area, ground_m), sea_level_m.value_or(-HUGE_VAL) + 0.3),
                 std::max(std::max(size_m.x, size_m.y) / most_lake_cells, 4.0)});
        } else if (is_area && feature.tags.match("natural=beach")) {
            beaches.push_back({feature.area});
        } else if (feature.shape != MapShape::point &&
                   feature.tags.match("man_made=pier man_made=breakwater man_made=groyne")) {
            const double width_m = std::min(
                feature.tags.length_m("width").value_or(feature.tags.match("man_made=pier") ? 3 : 9), 60.0F);
            piers.push_back({is_area ? feature.area : ribbon_around(feature.path, width_m)});
        }
    }
    basins_ = FeatureIndex(std::move(basins));
    beaches_ = FeatureIndex(std::move(beaches));
    piers_ = FeatureIndex(std::move(piers));
    if (!coastlines.empty() && sea_level_m) {
        sea_ = sea_beside(std::move(coastlines), frame.grown(2000));
    } else if (!coastlines.empty()) {
        warn("the map has a coast, but the scene has no sea; add a [water] table");
    }
}

std::vector<Lake> ShoreLayer::lakes() const {
    std::vector<Lake> lakes;
    for (const Basin& basin : basins_.all()) {
        const Bounds padded = basin.area.bounds.grown(3 * basin.cell_m);
        Stencil stencil({padded.least_m, basin.cell_m, glm::ivec2(padded.size_m() / basin.cell_m) + 2});
        Lake lake{basin.level_m, stencil.lattice().bounds(),
                  Image(stencil.lattice().size.x, stencil.lattice().size.y, 1)};
        for (const Stencil::Filled& part : stencil.fill(basin.area, 1.5 * basin.cell_m)) {
            lake.reach.samples[part.sample] = 1;
        }
        lakes.push_back(std::move(lake));
    }
    return lakes;
}

bool ShoreLayer::has_lake_at(const glm::dvec2& xz_m) const {
    return std::ranges::any_of(basins_.touching({xz_m, xz_m}),
                               [&](const Basin* basin) { return basin->area.contains(xz_m); });
}

void ShoreLayer::shape_coast(Stencil& stencil, ShapeTile& tile) const {
    const Lattice& lattice = stencil.lattice();
    const auto spacing_m = static_cast<float>(lattice.spacing_m);
    const float reach_m = std::max(shore_reach_m, 2 * spacing_m);
    Field inside_m(-reach_m);
    for (const Stencil::Filled& part : stencil.fill(*sea_, reach_m)) {
        inside_m.values()[part.sample] = part.inside_m;
    }
    Field beach(0);
    for (const Edging* edging : beaches_.touching(lattice.bounds())) {
        for (const Stencil::Filled& part : stencil.fill(edging->area, beach_reach_m)) {
            beach.values()[part.sample] =
                std::max(beach(part.sample), land::ramp(-beach_reach_m, 0, part.inside_m));
        }
    }
    std::vector<float>& heights_m = tile.heights_to_work_m().values();
    for (int i = 0; i < std::ssize(heights_m); ++i) {
        const glm::dvec2 xz_m = lattice.position_m(i);
        const float known = land::saturate(3 * survey_->coverage_at(xz_m));
        const auto with = [&](const Bank& bank) {
            return tile.sea_m + banked_m(bank, inside_m(i), heights_m[i] - tile.sea_m, spacing_m);
        };
        const float walled = survey_->waterfront_at(xz_m);
        heights_m[i] = land::mix(
            heights_m[i],
            land::mix(land::mix(with(wild_bank), with(quay_bank), walled), with(beach_bank), beach(i)),
            known);
        tile.hold_as_water(i, known * land::ramp(-4, 0, inside_m(i)));
    }
    tile.coast.make_sandy(beach);
}

void ShoreLayer::shape(const TileAddress& address, ShapeTile& tile) const {
    Stencil stencil(Lattice::of(address, tile_apron));
    const Bounds near = stencil.lattice().bounds().grown(2 * address.spacing_m());
    const auto spacing_m = static_cast<float>(address.spacing_m());
    if (sea_ && sea_->bounds.meets(near)) {
        shape_coast(stencil, tile);
    }
    Field water_m(tile.sea_m);
    for (const Basin* basin : basins_.touching(near)) {
        const auto level_m = static_cast<float>(basin->level_m);
        // The land must stand above the water as far as the lake's grid reaches.
        const auto rim_m = static_cast<float>(2.5 * basin->cell_m);
        const float reach_m = shore_reach_m + rim_m;
        for (const Stencil::Filled& part : stencil.fill(basin->area, reach_m)) {
            float& height_m = tile.heights_to_work_m().values()[part.sample];
            height_m = land::mix(height_m,
                                 level_m + banked_m(lake_bank, part.inside_m, height_m - level_m, spacing_m),
                                 land::ramp(-reach_m, -rim_m, part.inside_m));
            water_m.values()[part.sample] = level_m;
            tile.hold_as_water(part.sample, land::ramp(-4, 0, part.inside_m));
        }
    }
    for (const Edging* pier : piers_.touching(near)) {
        for (const Stencil::Filled& part : stencil.fill(pier->area)) {
            float& height_m = tile.heights_to_work_m().values()[part.sample];
            height_m = std::max(height_m, land::mix(height_m, water_m(part.sample) + pier_freeboard_m,
                                                    land::saturate(2 * part.share)));
        }
    }
}

void ShoreLayer::paint(Cover& cover) const {
    Stencil stencil(Lattice::of(cover.site.address));
    for (const Edging* pier : piers_.touching(cover.site.address.bounds(1))) {
        for (const Stencil::Filled& part : stencil.fill(pier->area)) {
            cover.lay(part.sample, part.share, pier_albedo * (1 + 0.05F * cover.site.tone(part.sample)),
                      SurfaceClass::paved);
            cover.clear_trees(part.sample, land::saturate(9 * part.share));
        }
    }
}

} // namespace flyover
