#include "world/invention/settlements.h"

#include "world/invention/highways.h"
#include "world/invention/plan.h"
#include "world/tiles/noise.h"

namespace flyover {

namespace {

/// Villages are this far apart when `abundance` is 1, and wider by its root.
constexpr double nearest_villages_m = 1500;
constexpr double steepest_site = 0.16;
constexpr double street_spacing_m = 75;
constexpr double street_step_m = 18;
constexpr double frontage_m = 21;
constexpr double farm_spacing_m = 420;

struct Settlement {
    int cell;
    glm::dvec2 xz_m;
    double radius_m;

    /// From 1 in its middle to 0 at its edge.
    double centrality(const glm::dvec2& place_m) const { return 1 - glm::distance(place_m, xz_m) / radius_m; }
};

/// People build on level, low ground, beside a river or the sea.
float appeal_of(const Country& country, int cell, const Peopling& people) {
    float steepest = 0;
    float waterside = 0;
    for (const glm::ivec2& step : country_steps) {
        const int near = country.neighbour(cell, step);
        const int far = country.neighbour(cell, 2 * step);
        if (far < 0 || country.ground[cell] != Country::Ground::open ||
            country.ground[near] == Country::Ground::barred || country.rivers_m[cell] > 0) {
            return 0;
        }
        steepest += glm::length(country.slope(near)) / country_steps.size();
        waterside = std::max(waterside, country.ground[far] == Country::Ground::water
                                            ? 1
                                            : std::min(country.rivers_m[near] / 8, 1.0F));
    }
    return land::ramp(steepest_site, 0, steepest) *
           land::ramp(people.highest_m, people.highest_m - 900, country.heights_m[cell]) *
           (1 + waterside + 0.6F * land::random_unit(cell, 0, people.seed));
}

std::vector<Settlement> site_settlements(const Country& country, const Peopling& people) {
    constexpr float least_appeal = 0.2F;
    std::vector<std::pair<float, int>> sites;
    for (int cell = 0; cell < country.cell_count(); cell += 2) {
        if (const float appeal = appeal_of(country, cell, people); appeal > least_appeal) {
            sites.emplace_back(appeal, cell);
        }
    }
    std::ranges::sort(sites, std::greater());
    std::vector<Settlement> settlements;
    for (const auto& [appeal, cell] : sites) {
        const glm::dvec2 xz_m = country.lattice.position_m(cell);
        const auto is_too_near = [&](const Settlement& other) {
            return glm::distance(other.xz_m, xz_m) <
                   nearest_villages_m / std::sqrt(people.abundance) + other.radius_m;
        };
        if (std::ranges::none_of(settlements, is_too_near)) {
            // Sizes follow rank, as Zipf found, and the best site gets the town.
            const double rank = 1 + static_cast<double>(settlements.size() % 24);
            settlements.push_back(
                {cell, xz_m, (150 + 60 * appeal + 420 / rank) * (0.8 + 0.4 * people.abundance)});
        }
    }
    return settlements;
}

class Builder {
public:
    Builder(const Country& country, const std::vector<Settlement>& settlements, Plan& plan)
        : country_(country), settlements_(settlements), plan_(plan) {}

    /// Side streets leave a road to both sides, and bend to follow the contours.
    void add_streets(const Path& road, double least_centrality, std::vector<Path>& streets) {
        double since_m = street_spacing_m / 2;
        for (std::size_t index = 1; index + 1 < road.size(); ++index) {
            since_m += glm::distance(road[index - 1], road[index]);
            const Settlement* home = home_of(road[index]);
            if (since_m < street_spacing_m || home == nullptr ||
                home->centrality(road[index]) < least_centrality) {
                continue;
            }
            since_m = 25 * chance(road[index], 0);
            for (const double side : {-1.0, 1.0}) {
                Path street = walk(road[index],
                                   right_of(glm::normalize(road[index + 1] - road[index - 1])) * side, *home);
                if (street.size() > 3) {
                    plan_.add_road({{"highway", "residential"}}, street);
                    streets.push_back(std::move(street));
                }
            }
        }
    }

    void line_with_houses(const Path& road) {
        const std::vector<float> along_m = distances_along_m(road);
        for (int plot = 1; plot < 2 * along_m.back() / frontage_m; ++plot) {
            const PathPlace place = place_along(road, along_m, plot * frontage_m / 2);
            const glm::dvec2 inward = right_of(place.direction) * (plot % 2 == 0 ? 1.0 : -1.0);
            if (const Settlement* home = home_of(place.xz_m)) {
                add_house(place, inward, *home);
            } else if (chance(place.xz_m, 0) < frontage_m / 2 / farm_spacing_m) {
                add_farm(place, inward);
            }
        }
    }

    void add_church(const Settlement& settlement) {
        for (const glm::ivec2& step : country_steps) {
            if (plan_.add_building({{"building", "church"}}, settlement.xz_m + 22.0 * glm::dvec2(step),
                                   {1, 0}, glm::dvec2(13, 5.5) * std::cbrt(settlement.radius_m / 300))) {
                return;
            }
        }
    }

private:
    static double chance(const glm::dvec2& xz_m, int use) {
        return land::random_unit(use, 0, id_of_place(xz_m));
    }

    const Settlement* home_of(const glm::dvec2& xz_m) const {
        const auto home = std::ranges::find_if(
            settlements_, [&](const Settlement& one) { return one.centrality(xz_m) > 0; });
        return home != settlements_.end() ? &*home : nullptr;
    }

    Path walk(const glm::dvec2& from_m, glm::dvec2 heading, const Settlement& home) const {
        Path street{from_m};
        const double bend = 0.16 * (chance(from_m, 1) - 0.5);
        while (home.centrality(street.back()) > 0.35 * chance(from_m, 2) && street.size() < 30) {
            const glm::dvec2 next_m = street.back() + heading * street_step_m;
            if (!plan_.is_free(next_m + heading * street_step_m, 14) ||
                (street.size() > 1 && !plan_.is_free(next_m, 8))) {
                break;
            }
            street.push_back(next_m);
            const glm::dvec2 slope = country_.slope(country_.cell_at(next_m));
            heading = glm::normalize(heading + right_of(heading) *
                                                   (bend - std::clamp(30 * glm::dot(slope, heading) *
                                                                          glm::dot(slope, right_of(heading)),
                                                                      -0.25, 0.25)));
        }
        return street;
    }

    void add_house(const PathPlace& place, const glm::dvec2& inward, const Settlement& home) {
        const double centrality = home.centrality(place.xz_m);
        if (chance(place.xz_m, 1) > 0.25 + 1.6 * centrality) {
            return;
        }
        const bool is_block = centrality * home.radius_m * chance(place.xz_m, 2) > 190;
        const glm::dvec2 half_m =
            glm::dvec2(4.8 + 2.6 * chance(place.xz_m, 3), 3.9 + 1.3 * chance(place.xz_m, 4)) *
            (is_block ? 1.3 : 1);
        const double setback_m = 8.5 + (1.1 - centrality) * 9 * chance(place.xz_m, 5);
        const bool is_gable_on = chance(place.xz_m, 6) < 0.3;
        plan_.add_building({{"building", is_block ? "apartments" : "house"}},
                           place.xz_m + inward * (setback_m + half_m[is_gable_on ? 0 : 1]),
                           is_gable_on ? inward : place.direction, half_m, chance(place.xz_m, 7) < 0.35);
    }

    void add_farm(const PathPlace& place, const glm::dvec2& inward) {
        const glm::dvec2 yard_m = place.xz_m + inward * (45 + 90 * chance(place.xz_m, 1));
        if (!plan_.is_free(yard_m, 26) || !plan_.is_free((yard_m + place.xz_m) / 2.0, 5) ||
            glm::length(country_.slope(country_.cell_at(yard_m))) > steepest_site) {
            return;
        }
        plan_.add_building({{"building", "farm"}}, yard_m + place.direction * 19.0, inward, {7.5, 5},
                           chance(yard_m, 0) < 0.5);
        plan_.add_building({{"building", "barn"}}, yard_m + inward * 19.0, place.direction,
                           {11 + 5 * chance(yard_m, 1), 6.5});
        plan_.add_building({{"building", "barn"}}, yard_m - place.direction * 20.0, inward, {8, 4.5});
        plan_.add_area({{"landuse", "farmyard"}}, yard_m, inward, {15, 16});
        plan_.add_road({{"highway", "track"}, {"tracktype", "grade2"}}, {place.xz_m, yard_m});
    }

    const Country& country_;
    const std::vector<Settlement>& settlements_;
    Plan& plan_;
};

/// Returns the cell from which its road leaves, or -1.
int add_airfield(const Runway& runway, const Country& country, const GroundHeights& heights, Plan& plan) {
    const auto unevenness_m = [&](const glm::dvec2& aside) {
        return std::abs(heights.land_m(runway.centre_m + aside * 260.0) - runway.level_m);
    };
    const glm::dvec2 along = runway.axis();
    const glm::dvec2 aside =
        unevenness_m(right_of(along)) <= unevenness_m(-right_of(along)) ? right_of(along) : -right_of(along);
    const glm::dvec2 stand_m = runway.centre_m + aside * (runway.size_m.y / 2 + 62);
    plan.add_area({{"aeroway", "apron"}}, stand_m, along, {60, 22});
    for (const double end : {-1.0, 1.0}) {
        plan.add_area({{"aeroway", "taxiway"}},
                      runway.centre_m + along * (48 * end) + aside * (runway.size_m.y / 2 + 20), along,
                      {6, 21});
    }
    plan.add_area({{"building", "hangar"}, {"roof:shape", "gabled"}}, stand_m + aside * 36.0 - along * 25.0,
                  aside, {14, 13});
    plan.add_area({{"building", "office"}, {"building:levels", "2"}}, stand_m + aside * 30.0 + along * 14.0,
                  along, {9, 5});
    const glm::dvec2 gate_m = stand_m + aside * 22.0 + along * 45.0;
    const int cell = country.cell_at(gate_m + aside * 130.0);
    if (cell < 0 || country.ground[cell] != Country::Ground::open) {
        return -1;
    }
    plan.add_road({{"highway", "unclassified"}}, {gate_m, country.lattice.position_m(cell)});
    return cell;
}

} // namespace

std::vector<MapFeature> invent_settlements(const Country& country, const std::vector<MapFeature>& rivers,
                                           const std::vector<Runway>& runways, const Peopling& people,
                                           const GroundHeights& heights) {
    Plan plan(country, rivers, heights);
    const std::vector<Settlement> settlements = site_settlements(country, people);
    std::vector<int> places;
    std::ranges::transform(settlements, std::back_inserter(places), &Settlement::cell);
    for (const Runway& runway : runways) {
        places.push_back(add_airfield(runway, country, heights, plan));
    }
    std::erase(places, -1);
    std::vector<Path> roads = invent_highways(country, places);
    for (const Path& road : roads) {
        plan.add_road({{"highway", id_of_place(road.front()) % 3 == 0 ? "secondary" : "tertiary"}}, road);
    }
    Builder builder(country, settlements, plan);
    // A place that no road reaches, as on an island, still has its own street.
    for (const Settlement& settlement : settlements) {
        if (plan.is_free(settlement.xz_m, 3)) {
            const glm::dvec2 level =
                right_of(glm::normalize(glm::dvec2(country.slope(settlement.cell)) + 1e-6));
            roads.push_back(
                {settlement.xz_m - level * 40.0, settlement.xz_m, settlement.xz_m + level * 40.0});
            plan.add_road({{"highway", "residential"}}, roads.back());
        }
    }
    // Streets off the roads, and then, in the larger places, streets off those.
    std::size_t first = 0;
    for (const double least_centrality : {0.15, 0.45}) {
        std::vector<Path> streets;
        for (; first < roads.size(); ++first) {
            builder.add_streets(roads[first], least_centrality, streets);
        }
        std::ranges::move(streets, std::back_inserter(roads));
    }
    for (const Settlement& settlement : settlements) {
        builder.add_church(settlement);
    }
    for (const Path& road : roads) {
        builder.line_with_houses(road);
    }
    return std::move(plan).features();
}

} // namespace flyover
