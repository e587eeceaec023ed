#include "world/waterways/river_network.h"

#include "world/features/feature_index.h"
#include "world/features/network.h"

namespace flyover {

namespace {

constexpr double river_step_m = 24;
constexpr double widest_half_river_m = 600;
constexpr float widest_river_bank_m = 45;
/// A DEM's errors along a valley are mostly bumps, so the water keeps nearer to the lowest ground upstream.
constexpr float cut_share = 0.75F;
constexpr int river_smoothings = 16;
/// A waterway that ends this much higher than it begins was drawn backwards.
constexpr double backwards_rise_m = 25;

struct RiverKind {
    std::string_view tags;
    float width_m;
    bool is_dug;
};

constexpr std::array<RiverKind, 4> river_kinds{{{"waterway=river", 11, false},
                                                {"waterway=stream", 2.2F, false},
                                                {"waterway=canal", 7, true},
                                                {"waterway=drain waterway=ditch", 1.2F, true}}};

/// One outline of a river's water, without its islands.
struct BankedArea {
    Area area;
    Bounds bounds() const { return area.bounds; }
};

/// How far the water's outline is from a place within it, along a direction.
double distance_to_bank_m(const Area& area, const glm::dvec2& xz_m, const glm::dvec2& direction) {
    double nearest = HUGE_VAL;
    const Path& ring = area.rings.front();
    for (std::size_t index = 1; index < ring.size(); ++index) {
        const double share =
            crossing_share(xz_m, xz_m + direction * widest_half_river_m, ring[index - 1], ring[index]);
        nearest = share >= 0 ? std::min(nearest, share) : nearest;
    }
    return nearest <= 1 ? nearest * widest_half_river_m : 0;
}

void find_banks(const FeatureIndex<BankedArea>& areas, River& river) {
    const Path& path = river.path;
    std::vector<float> widths_m;
    for (std::size_t index = 0; index < path.size(); ++index) {
        const glm::dvec2& xz_m = path[index];
        const glm::dvec2 right = right_of(glm::normalize(path[std::min(index + 1, path.size() - 1)] -
                                                         path[std::max<std::size_t>(index, 1) - 1] + 1e-9));
        glm::dvec2 level_m(river.width_m / 2);
        bool is_banked = false;
        for (const BankedArea* banks : areas.touching({xz_m, xz_m})) {
            if (banks->area.contains(xz_m)) {
                is_banked = true;
                // A side stream that joins a river would look along it, and not across.
                level_m = glm::min(glm::max(level_m, {distance_to_bank_m(banks->area, xz_m, -right),
                                                      distance_to_bank_m(banks->area, xz_m, right)}),
                                   river.width_m < river_kinds[0].width_m ? 4.0 * river.width_m
                                                                          : widest_half_river_m);
            }
        }
        river.is_banked.push_back(is_banked);
        river.stations.push_back({xz_m, 0, level_m, 0});
        widths_m.push_back(static_cast<float>(level_m.x + level_m.y));
    }
    std::ranges::sort(widths_m);
    river.usual_width_m = widths_m[widths_m.size() / 2];
    river.along_m = distances_along_m(path);
}

/// Fits heights that never rise along any link, by way of the highest and lowest such fits.
std::vector<float> falling_levels_m(const Network& network, const std::vector<float>& ground_m) {
    const int count = network.node_count();
    std::vector<int> inflows(count);
    std::vector<int> order;
    for (int node = 0; node < count; ++node) {
        inflows[node] =
            static_cast<int>(std::ranges::count(network.links(node), false, &Network::Link::is_forwards));
        if (inflows[node] == 0) {
            order.push_back(node);
        }
    }
    std::vector<float> cut_m = ground_m;
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Network::Link& link : network.links(order[next])) {
            if (link.is_forwards) {
                cut_m[link.node] = std::min(cut_m[link.node], cut_m[order[next]]);
                if (--inflows[link.node] == 0) {
                    order.push_back(link.node);
                }
            }
        }
    }
    // The highest of the next levels downstream, or the lowest of those upstream.
    const auto next_level_m = [&](int node, const std::vector<float>& levels_m, bool is_forwards) {
        float found_m = is_forwards ? -HUGE_VALF : HUGE_VALF;
        for (const Network::Link& link : network.links(node)) {
            if (link.is_forwards == is_forwards) {
                found_m = is_forwards ? std::max(found_m, levels_m[link.node])
                                      : std::min(found_m, levels_m[link.node]);
            }
        }
        return found_m;
    };
    std::vector<float> levels_m = ground_m;
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
        levels_m[*node] = std::max(levels_m[*node], next_level_m(*node, levels_m, true));
    }
    for (int node = 0; node < count; ++node) {
        levels_m[node] = glm::mix(levels_m[node], cut_m[node], cut_share);
    }
    for (int pass = 0; pass < river_smoothings; ++pass) {
        for (const int node : order) {
            // The mean of its nearest neighbours upstream and down lies between them. On steep ground it
            // would leave the bed.
            const float mean_m =
                (next_level_m(node, levels_m, true) + next_level_m(node, levels_m, false)) / 2;
            if (std::abs(mean_m - ground_m[node]) < std::abs(levels_m[node] - ground_m[node]) + 0.3F) {
                levels_m[node] = mean_m;
            }
        }
    }
    return levels_m;
}

} // namespace

Bounds River::bounds() const {
    float widest_m = 0;
    for (const Station& station : stations) {
        widest_m = std::max({widest_m, station.level_m.x, station.level_m.y});
    }
    return bounds_of(path).grown(3 * widest_m + widest_river_bank_m);
}

bool is_river_area(const MapFeature& feature) {
    return feature.shape == MapShape::area && !feature.tags.has("tunnel") &&
           feature.tags.match("waterway=riverbank water=river water=stream water=canal water=ditch "
                              "water=drain water=rapids");
}

std::vector<River> lay_rivers(const Map& map, const GroundHeights& ground, double lowest_m) {
    constexpr float sunk_m = 0.8F;
    const auto ground_m = [&](const glm::dvec2& xz_m) {
        return std::max(ground.land_m(xz_m), ground.water_m(xz_m) + 1.1 * sunk_m);
    };
    std::vector<BankedArea> banked;
    std::vector<River> rivers;
    for (const MapFeature& feature : map.features) {
        const Tags& tags = feature.tags;
        if (is_river_area(feature)) {
            for (const Path& ring : feature.area.rings) {
                if (signed_area_m2(ring) > 0) {
                    banked.push_back({Area({ring})});
                }
            }
        }
        const auto* kind = std::ranges::find_if(river_kinds, [&](const RiverKind& one) {
            return feature.shape == MapShape::line && tags.match(one.tags);
        });
        if (kind != river_kinds.end()) {
            rivers.push_back({.path = subdivided(feature.path, river_step_m),
                              .width_m = std::min(tags.length_m("width").value_or(kind->width_m), 400.0F),
                              .is_dug = kind->is_dug,
                              .is_dry = tags.has("intermittent"),
                              .is_hidden = tags.has("tunnel") || tags.has("covered")});
        }
    }
    const FeatureIndex areas(std::move(banked));
    Network network;
    std::vector<std::vector<int>> nodes;
    for (River& river : rivers) {
        if (ground_m(river.path.back()) > ground_m(river.path.front()) + backwards_rise_m) {
            std::ranges::reverse(river.path);
        }
        find_banks(areas, river);
        nodes.push_back(network.add(river.path));
    }
    std::vector<float> beds_m(network.node_count());
    for (int node = 0; node < network.node_count(); ++node) {
        beds_m[node] = static_cast<float>(ground_m(network.place_m(node)));
    }
    const std::vector<float> levels_m = falling_levels_m(network, beds_m);
    for (std::size_t index = 0; index < rivers.size(); ++index) {
        for (std::size_t point = 0; point < nodes[index].size(); ++point) {
            const int node = nodes[index][point];
            Station& station = rivers[index].stations[point];
            station.height_m = std::max(levels_m[node] - sunk_m, static_cast<float>(lowest_m));
            if (const double bed_m = ground.land_m(station.xz_m); bed_m < ground.water_m(station.xz_m)) {
                station.height_m = static_cast<float>(bed_m);
            }
            station.bank_m = std::min(4 + 0.25F * (station.level_m.x + station.level_m.y) +
                                          2.5F * std::abs(beds_m[node] - levels_m[node]),
                                      widest_river_bank_m);
        }
    }
    return rivers;
}

} // namespace flyover
