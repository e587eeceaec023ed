#include "world/invention/highways.h"

#include <map>
#include <queue>
#include <set>

namespace flyover {

namespace {

/// A road this steep costs twice what a level one does, and none is steeper than the second.
constexpr float costly_grade = 0.05F;
constexpr float steepest_grade = 0.22F;
constexpr float costly_side_slope = 0.45F;
/// What a bridge adds to the cost of a step.
constexpr float bridge_cost_m = 250;
/// A link is left out if the way round by others is less than this much longer.
constexpr float bearable_detour = 1.7F;
constexpr float dearest_link_m = 40e3;

/// The cheapest way from each cell to its nearest place.
struct Hinterlands {
    std::vector<float> costs_m;
    std::vector<int> homeward;
    std::vector<int> places;
};

float step_cost_m(const Country& country, int from, int to, const glm::ivec2& step) {
    const int between = country.neighbour(from, step / 2);
    const auto length_m = static_cast<float>(glm::length(glm::dvec2(step)) * country.lattice.spacing_m);
    const float grade = std::abs(country.heights_m[to] - country.heights_m[from]) / length_m;
    if (country.ground[to] != Country::Ground::open || country.ground[between] != Country::Ground::open ||
        grade > steepest_grade) {
        return HUGE_VALF;
    }
    const float aside = glm::length(country.slope(to)) / costly_side_slope;
    return length_m * (1 + grade * grade / (costly_grade * costly_grade) + aside * aside) +
           (country.rivers_m[to] + country.rivers_m[between] > 0 ? bridge_cost_m : 0);
}

Hinterlands hinterlands_of(const Country& country, const std::vector<int>& places) {
    const int count = country.cell_count();
    Hinterlands lands{std::vector<float>(count, dearest_link_m / 2), std::vector<int>(count, -1),
                      std::vector<int>(count, -1)};
    std::priority_queue<std::pair<float, int>> nearest;
    for (int place = 0; place < std::ssize(places); ++place) {
        lands.costs_m[places[place]] = 0;
        lands.places[places[place]] = place;
        nearest.emplace(0, places[place]);
    }
    while (!nearest.empty()) {
        const auto [negated_m, cell] = nearest.top();
        nearest.pop();
        if (lands.costs_m[cell] != -negated_m) {
            continue;
        }
        for (const glm::ivec2& step : country_steps) {
            const int next = country.neighbour(cell, step);
            if (next < 0 || lands.costs_m[next] <= -negated_m) {
                continue;
            }
            if (const float cost_m = step_cost_m(country, cell, next, step) - negated_m;
                cost_m < lands.costs_m[next]) {
                lands.costs_m[next] = cost_m;
                lands.homeward[next] = cell;
                lands.places[next] = lands.places[cell];
                nearest.emplace(-cost_m, next);
            }
        }
    }
    return lands;
}

/// The cost of the cheapest way between two neighbouring places, and the cells at which it passes from one's
/// land to the other's.
using Crossing = std::tuple<float, int, int>;

std::vector<Crossing> crossings_of(const Country& country, const Hinterlands& lands) {
    std::map<std::pair<int, int>, Crossing> cheapest;
    for (int cell = 0; cell < country.cell_count(); ++cell) {
        for (const glm::ivec2& step : std::span(country_steps).first(8)) {
            const int next = country.neighbour(cell, step);
            if (next >= 0 && lands.places[cell] >= 0 && lands.places[cell] < lands.places[next]) {
                const Crossing crossing{lands.costs_m[cell] + step_cost_m(country, cell, next, step) +
                                            lands.costs_m[next],
                                        cell, next};
                Crossing& best =
                    cheapest.try_emplace({lands.places[cell], lands.places[next]}, crossing).first->second;
                best = std::min(best, crossing);
            }
        }
    }
    std::vector<Crossing> crossings;
    crossings.reserve(cheapest.size());
    for (const auto& [ends, crossing] : cheapest) {
        crossings.push_back(crossing);
    }
    std::ranges::sort(crossings);
    return crossings;
}

/// Whether the links so far lead from one place to another within a cost.
bool are_near(const std::multimap<int, std::pair<int, float>>& links, int from, int to, float within_m) {
    std::set<int> visited;
    std::priority_queue<std::pair<float, int>> nearest;
    for (nearest.emplace(within_m, from); !nearest.empty() && nearest.top().first > 0;) {
        const auto [left_m, place] = nearest.top();
        nearest.pop();
        if (place == to) {
            return true;
        }
        if (visited.insert(place).second) {
            for (auto [link, end] = links.equal_range(place); link != end; ++link) {
                nearest.emplace(left_m - link->second.second, link->second.first);
            }
        }
    }
    return false;
}

} // namespace

std::vector<Path> invent_highways(const Country& country, const std::vector<int>& places) {
    const Hinterlands lands = hinterlands_of(country, places);
    std::multimap<int, std::pair<int, float>> links;
    std::map<int, std::set<int>> paved;
    const auto pave = [&](int one, int other) {
        paved[one].insert(other);
        paved[other].insert(one);
    };
    for (const auto& [cost_m, one, other] : crossings_of(country, lands)) {
        if (cost_m < dearest_link_m &&
            !are_near(links, lands.places[one], lands.places[other], bearable_detour * cost_m)) {
            links.insert({lands.places[one], {lands.places[other], cost_m}});
            links.insert({lands.places[other], {lands.places[one], cost_m}});
            pave(one, other);
            for (int cell : {one, other}) {
                for (; lands.homeward[cell] >= 0; cell = lands.homeward[cell]) {
                    pave(cell, lands.homeward[cell]);
                }
            }
        }
    }
    const auto is_end = [&](int cell) { return paved.at(cell).size() != 2 || lands.homeward[cell] < 0; };
    std::vector<Path> roads;
    for (const auto& [start, ways] : paved) {
        for (const int second : is_end(start) ? ways : std::set<int>()) {
            std::vector<int> cells{start, second};
            while (!is_end(cells.back())) {
                const std::set<int>& both = paved.at(cells.back());
                cells.push_back(*both.begin() + *both.rbegin() - cells[cells.size() - 2]);
            }
            // Each is walked from both of its ends.
            if (start < cells.back()) {
                roads.push_back(country.path_through(cells));
            }
        }
    }
    return roads;
}

} // namespace flyover
