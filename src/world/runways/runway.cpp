#include "world/runways/runway.h"

#include "world/cover/cover.h"
#include "world/space/sphere.h"
#include "world/tiles/noise.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace flyover {

namespace {

/// Ground that is kept in some way around the pavement.
struct Clearway {
    float beside_m;
    double beyond_ends_m;
};

constexpr Clearway level_strip{25, 30};
constexpr Clearway mown_strip{55, 60};
constexpr Clearway treeless_approach{75, 420};
/// Out to here, the ground slopes towards the level strip.
constexpr float runway_bank_m = 260;

/// How far each sample of a tile lies outside the pavement, once that is made `longer_m` longer at each end.
Field outside_runway_m(const Runway& runway, const TileAddress& address, double longer_m) {
    const glm::dvec2 along = runway.axis();
    const glm::dvec2 half_size_m = runway.size_m / 2.0 + glm::dvec2(longer_m, 0);
    Field field(0);
    for (int row = Field::first; row <= Field::last; ++row) {
        for (int column = Field::first; column <= Field::last; ++column) {
            const glm::dvec2 offset_m = address.position_m(column, row) - runway.centre_m;
            const glm::dvec2 local_m(glm::dot(offset_m, along), glm::dot(offset_m, right_of(along)));
            field[row][column] =
                static_cast<float>(glm::length(glm::max(glm::abs(local_m) - half_size_m, 0.0)));
        }
    }
    return field;
}

Plane clearway_share(const Runway& runway, const Site& site, const Clearway& clearway) {
    const float fade_m = 2 + site.spacing_m;
    const Field outside_m = outside_runway_m(runway, site.address, clearway.beyond_ends_m);
    return per_place([&](int x, int z) {
        return land::ramp(clearway.beside_m + fade_m, clearway.beside_m - fade_m, outside_m[z][x]);
    });
}

} // namespace

glm::dvec2 Runway::axis() const {
    return heading_direction(heading_deg);
}

Bounds Runway::bounds() const {
    const glm::dvec2 half_m = glm::abs(axis()) * (size_m.x / 2 + treeless_approach.beyond_ends_m);
    return Bounds{centre_m - half_m, centre_m + half_m}.grown(size_m.y / 2 + runway_bank_m);
}

Runway lay_runway(const RunwaySettings& settings, const glm::dvec2& centre_m, const HeightAt& ground_m) {
    const Position at = settings.at.value_or(Position());
    Runway runway{centre_m, settings.heading_deg, {settings.length_m, settings.width_m}, at.height_m};
    constexpr int stations = 9;
    for (int station = 0; at.above_ground && station < stations; ++station) {
        runway.level_m +=
            ground_m(centre_m + runway.axis() * settings.length_m * (station / (stations - 1.0) - 0.5)) /
            stations;
    }
    return runway;
}

void add_mapped_runways(const Map& map, const HeightAt& ground_m, std::vector<Runway>& runways) {
    constexpr double shortest_runway_m = 300;
    struct Strip {
        glm::dvec2 from_m;
        glm::dvec2 to_m;
        double width_m;
        double length_m() const { return glm::distance(from_m, to_m); }
    };
    std::vector<Strip> strips;
    for (const MapFeature& feature : map.features) {
        if (feature.shape != MapShape::line || !feature.tags.match("aeroway=runway") ||
            feature.tags.match("surface=grass surface=unpaved surface=dirt surface=gravel")) {
            continue;
        }
        Strip strip{feature.path.front(), feature.path.back(), feature.tags.length_m("width").value_or(0)};
        // A runway is often mapped in pieces, end to end.
        std::erase_if(strips, [&](const Strip& other) {
            const std::array<Strip, 4> joins{{{strip.from_m, other.from_m},
                                              {strip.from_m, other.to_m},
                                              {strip.to_m, other.from_m},
                                              {strip.to_m, other.to_m}}};
            const auto [shortest, longest] = std::ranges::minmax(joins, {}, &Strip::length_m);
            const bool continues =
                shortest.length_m() < 5 && longest.length_m() > 0.999 * (strip.length_m() + other.length_m());
            strip = continues ? Strip{longest.from_m, longest.to_m, std::max(strip.width_m, other.width_m)}
                              : strip;
            return continues;
        });
        strips.push_back(strip);
    }
    std::ranges::stable_sort(strips, std::greater(), &Strip::length_m);
    for (const Strip& strip : strips) {
        if (const glm::dvec2 run_m = strip.to_m - strip.from_m;
            runways.size() < max_runways && strip.length_m() >= shortest_runway_m) {
            const double width_m = strip.width_m > 0 ? strip.width_m : strip.length_m() > 1800 ? 45 : 25;
            runways.push_back(lay_runway({.heading_deg = glm::degrees(std::atan2(run_m.x, -run_m.y)),
                                          .length_m = strip.length_m(),
                                          .width_m = std::clamp(width_m, 15.0, 80.0)},
                                         (strip.from_m + strip.to_m) / 2.0, ground_m));
        }
    }
}

void RunwayLayer::shape(const TileAddress& address, ShapeTile& tile) const {
    // The level strip takes in the cells that the pavement touches, so coarse levels are flat under it too.
    const auto strip_m = static_cast<float>(level_strip.beside_m + std::min(1.5 * address.spacing_m(), 60.0));
    for (const Runway* runway : runways_.touching(address.bounds(tile_apron))) {
        const Field outside_m = outside_runway_m(*runway, address, level_strip.beyond_ends_m);
        std::vector<float>& heights_m = tile.heights_to_work_m().values();
        for (int i = 0; i < std::ssize(heights_m); ++i) {
            if (outside_m(i) < runway_bank_m) {
                heights_m[i] = land::mix(static_cast<float>(runway->level_m), heights_m[i],
                                         land::ramp(strip_m, runway_bank_m, outside_m(i)));
            }
        }
    }
}

void RunwayLayer::zone(Cover& cover) const {
    for (const Runway* runway : runways_.touching(cover.site.address.bounds(1))) {
        const Plane approach = clearway_share(*runway, cover.site, treeless_approach);
        cover.zones.scrub = without(cover.zones.scrub, approach);
        cover.may_have_trees = without(cover.may_have_trees, approach);
        cover.may_be_farmed = without(cover.may_be_farmed, clearway_share(*runway, cover.site, mown_strip));
    }
}

} // namespace flyover
