#include "world/map/map_survey.h"

#include "world/cover/cover.h"
#include "world/tiles/noise.h"

namespace flyover {

namespace {

constexpr double finest_survey_m = 40;
constexpr int most_survey_samples = 1200;
/// Gaps between mapped things count as mapped up to twice this width.
constexpr double widest_gap_m = 700;
/// Within this distance of a mapped wood or field, the mappers have drawn them all.
constexpr double mapped_kind_reach_m = 2500;
/// A radar sees about half way down into a forest (Kellndorfer et al. 2004), and a town as its mean height.
constexpr float radar_canopy_m = 9;
constexpr float radar_roof_m = 11;
/// Between these shares under roofs, land turns from country to village, and from suburb to paved city.
constexpr glm::vec2 village_share(0.01F, 0.06F);
constexpr glm::vec2 city_share(0.2F, 0.34F);
constexpr glm::vec3 city_paving_albedo(0.19F, 0.182F, 0.168F);
/// Invented fields lie within this distance of their houses.
constexpr double farmed_reach_m = 360;
/// In a town, ground this little above the water is quay.
constexpr float highest_quay_m = 4.5F;
constexpr float garden_tree_density = 0.13F;
constexpr float garden_tree_stature = 0.55F;

Lattice survey_lattice(const Bounds& bounds) {
    const Bounds padded = bounds.grown(2 * widest_gap_m);
    const double spacing_m =
        std::max(finest_survey_m, std::max(padded.size_m().x, padded.size_m().y) / most_survey_samples);
    return {padded.least_m, spacing_m, glm::ivec2(padded.size_m() / spacing_m) + 2};
}

} // namespace

MapSurvey::MapSurvey(const Map& map, bool has_canopy, bool speaks_of_cover) {
    const Lattice lattice = survey_lattice(map.bounds);
    const Bounds inside = map.bounds.grown(lattice.spacing_m);
    Stencil stencil(lattice);
    LandMask present(lattice);
    LandMask woods(lattice);
    LandMask fields(lattice);
    LandMask roofs(lattice);
    LandMask even(lattice);
    LandMask coasts(lattice);
    LandMask homes(lattice);
    LandMask airfields(lattice);
    for (const MapFeature& feature : map.features) {
        const Tags& tags = feature.tags;
        LandMask* own = tags.has("building")                            ? &roofs
                        : tags.has("aeroway")                           ? &airfields
                        : tags.match("landuse=forest natural=wood")     ? &woods
                        : tags.match("landuse=farmland landuse=meadow") ? &fields
                        : tags.match("natural=glacier")                 ? &even
                        : tags.match("natural=coastline")               ? &coasts
                                                                        : nullptr;
        const auto note = [&](int sample, float share) {
            const glm::dvec2 xz_m = lattice.position_m(sample);
            if (feature.is_invented) {
                homes[sample] += own == &roofs ? 1 : 0;
            } else if (inside.meets({xz_m, xz_m})) {
                present[sample] = 1;
            }
            if (own != nullptr) {
                (*own)[sample] = std::min((*own)[sample] + share, 1.0F);
            }
        };
        if (feature.shape == MapShape::line && (tags.has("highway") || tags.has("waterway") ||
                                                tags.has("aeroway") || tags.match("natural=coastline"))) {
            for (const Stencil::Stroked& near : stencil.stroke(feature.path, lattice.spacing_m)) {
                note(near.sample, tags.match("aeroway=runway aeroway=taxiway natural=coastline") ? 1 : 0);
            }
        } else if (feature.shape == MapShape::area &&
                   (own != nullptr || tags.has("landuse") || tags.has("natural"))) {
            for (const Stencil::Filled& part : stencil.fill(feature.area)) {
                note(part.sample, part.share);
            }
        }
    }
    farmed_ = homes.dilated(farmed_reach_m).blurred(farmed_reach_m / 2);
    airfields_ = airfields.closed(250).dilated(0).blurred(0);
    covered_ = present.closed(widest_gap_m).dilated(0).blurred(100);
    if (speaks_of_cover) {
        near_woods_ = woods.dilated(mapped_kind_reach_m).blurred(400);
        near_fields_ = fields.dilated(mapped_kind_reach_m).blurred(400);
    }
    built_ = roofs.blurred(0);
    LandMask district_built = built_.blurred(200);
    waterfronts_ = coasts.dilated(0).blurred(0);
    LandMask excess_m(lattice);
    for (int sample = 0; sample < lattice.size.x * lattice.size.y; ++sample) {
        even[sample] =
            std::max({even[sample], airfields_[sample], land::ramp(0, village_share.y, built_[sample])});
        waterfronts_[sample] *= land::ramp(0.02F, 0.06F, district_built[sample]);
        excess_m[sample] = radar_canopy_m * woods[sample] + radar_roof_m * roofs[sample] * present[sample];
    }
    even_ = even.blurred(0);
    if (has_canopy) {
        excess_m_ = excess_m.blurred(0).blurred(0);
    }
}

bool MapSurvey::is_in_town(const glm::dvec2& xz_m) const {
    return built_.at(xz_m) > 0.7F * village_share.y;
}

void MapSurvey::smooth(const TileAddress& address, Field& relief_m) const {
    const Lattice lattice = Lattice::of(address, tile_apron);
    for (int i = 0; even_.meets(lattice.bounds()) && i < std::ssize(relief_m.values()); ++i) {
        relief_m.values()[i] *= 1 - even_.at(lattice.position_m(i));
    }
}

void MapSurvey::shape(const TileAddress& address, ShapeTile& tile) const {
    if (const Lattice lattice = Lattice::of(address, tile_apron); excess_m_.meets(lattice.bounds())) {
        std::vector<float>& heights_m = tile.heights_to_work_m().values();
        for (int i = 0; i < std::ssize(heights_m); ++i) {
            // Low land must not sink under the sea.
            heights_m[i] -= std::min(excess_m_.at(lattice.position_m(i)),
                                     std::max((heights_m[i] - tile.sea_m) / 2, 0.0F));
        }
    }
}

void MapSurvey::zone(Cover& cover) const {
    const Site& site = cover.site;
    const Lattice lattice = Lattice::of(site.address);
    if (!covered_.meets(lattice.bounds())) {
        return;
    }
    for (int i = 0; i < tile_samples * tile_samples; ++i) {
        const glm::dvec2 xz_m = lattice.position_m(i);
        const float covered = covered_.at(xz_m);
        const float farmed = farmed_.at(xz_m) * land::ramp(0.24F, 0.14F, site.steepness(i));
        if (covered == 0 && farmed == 0) {
            continue;
        }
        cover.is_farmed.values()[i] = farmed * (1 - covered) * cover.farming;
        // Invented woods end along a ragged line, as real ones do.
        const auto spoken = [&](const LandMask& near) {
            return land::ramp(0.35F, 0.65F, covered * near.at(xz_m) * (1 + 0.12F * site.ragged(i)));
        };
        const float built = built_.at(xz_m);
        const float village = land::ramp(village_share.x, village_share.y, built);
        const float quay =
            waterfront_at(xz_m) * land::ramp(highest_quay_m + 1, highest_quay_m, site.above_water_m(i));
        const float city =
            std::max(land::ramp(city_share.x, city_share.y, built * (1 + 0.06F * site.ragged(i))), quay);
        const float no_woods = spoken(near_woods_);
        cover.woods.density.values()[i] *= 1 - 0.985F * no_woods;
        // Where it is dry, ground that nobody has mapped is scrub and no meadow.
        cover.zones.scrub.values()[i] *= 1 - 0.75F * no_woods * land::ramp(0.7F, 0.3F, cover.thirst);
        cover.may_be_farmed.values()[i] *= 1 - spoken(near_fields_);
        cover.settle(i, std::max(village, quay),
                     {.trees = garden_tree_density * (1 - 0.8F * city) * (1 - quay),
                      .stature = garden_tree_stature,
                      .conifers = 0.15F});
        cover.settle(i, airfields_.at(xz_m), {});
        cover.lay_ground(i, city, city_paving_albedo * (1 + 0.05F * site.tone(i)), SurfaceClass::paved);
    }
}

} // namespace flyover
