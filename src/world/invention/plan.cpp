#include "world/invention/plan.h"

#include <utility>

namespace flyover {

namespace {

constexpr double taken_square_m = 4;
constexpr double steepest_plot = 0.33;
constexpr double lowest_plot_m = 2;
constexpr double abutment_m = 7;

template <typename Visit>
bool any_square(const glm::dvec2& xz_m, double reach_m, const Visit& visit) {
    const glm::ivec2 first(glm::floor((xz_m - reach_m) / taken_square_m));
    const glm::ivec2 last(glm::floor((xz_m + reach_m) / taken_square_m));
    for (std::int64_t z = first.y; z <= last.y; ++z) {
        for (std::int64_t x = first.x; x <= last.x; ++x) {
            if (visit(z * (std::int64_t{1} << 32) + x)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Plan::Plan(const Country& country, const std::vector<MapFeature>& rivers, const GroundHeights& heights)
    : country_(country), heights_(heights) {
    std::vector<Channel> channels;
    for (const MapFeature& river : rivers) {
        for (std::size_t index = 1; index < river.path.size(); ++index) {
            channels.push_back(
                {river.path[index - 1], river.path[index], river.tags.length_m("width").value_or(0)});
        }
    }
    channels_ = FeatureIndex(std::move(channels));
}

bool Plan::is_free(const glm::dvec2& xz_m, double reach_m) const {
    const int cell = country_.cell_at(xz_m);
    const auto is_beside = [&](const Channel* channel) {
        return distance_to_m({channel->from_m, channel->to_m}, xz_m) < channel->width_m + reach_m;
    };
    return cell >= 0 && country_.ground[cell] == Country::Ground::open &&
           glm::length(country_.slope(cell)) < steepest_plot &&
           !any_square(xz_m, reach_m, [&](std::int64_t square) { return taken_.contains(square); }) &&
           heights_.land_m(xz_m) > heights_.water_m(xz_m) + lowest_plot_m &&
           std::ranges::none_of(channels_.touching(Bounds{xz_m, xz_m}.grown(reach_m)), is_beside);
}

void Plan::take(const glm::dvec2& xz_m, double reach_m) {
    any_square(xz_m, reach_m, [&](std::int64_t square) {
        taken_.insert(square);
        return false;
    });
}

void Plan::add_road(const Tags& tags, const Path& path) {
    for (const glm::dvec2& xz_m : subdivided(path, taken_square_m)) {
        take(xz_m, 1);
    }
    Tags bridge = tags;
    bridge.add("bridge", "yes");
    std::optional<bool> was_bridge;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Path segment{path[index - 1], path[index]};
        const bool is_bridge = std::ranges::any_of(
            channels_.touching(bounds_of(segment).grown(abutment_m)), [&](const Channel* channel) {
                return crossing_share(segment[0], segment[1], channel->from_m, channel->to_m) >= 0 ||
                       std::min(distance_to_m({channel->from_m, channel->to_m}, segment[0]),
                                distance_to_m({channel->from_m, channel->to_m}, segment[1])) <
                           channel->width_m / 2 + abutment_m / 2;
            });
        if (std::exchange(was_bridge, is_bridge) != is_bridge) {
            features_.push_back({is_bridge ? bridge : tags, MapShape::line, {segment[0]}});
        }
        features_.back().path.push_back(segment[1]);
    }
}

void Plan::add_area(const Tags& tags, const glm::dvec2& centre_m, const glm::dvec2& along,
                    const glm::dvec2& half_size_m, bool has_wing) {
    Path ring = has_wing ? Path{{-1, -1}, {1, -1}, {1, 1.9}, {0.05, 1.9}, {0.05, 1}, {-1, 1}, {-1, -1}}
                         : Path{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (glm::dvec2& corner : ring) {
        corner = centre_m + glm::dmat2(along, right_of(along)) *
                                ((corner - glm::dvec2(0, has_wing ? 0.45 : 0)) * half_size_m);
    }
    for (const glm::dvec2& xz_m : subdivided(ring, taken_square_m)) {
        take(xz_m, 0);
    }
    take(centre_m, 0);
    features_.push_back({tags, MapShape::area, {}, Area({ring})});
}

bool Plan::add_building(const Tags& tags, const glm::dvec2& centre_m, const glm::dvec2& along,
                        const glm::dvec2& half_size_m, bool has_wing) {
    const double reach_m = half_size_m.y * (has_wing ? 1.3 : 0.8);
    const glm::dvec2 to_end_m = along * std::max(half_size_m.x - reach_m, 0.0);
    const bool fits = is_free(centre_m - to_end_m, reach_m) && is_free(centre_m + to_end_m, reach_m);
    if (fits) {
        add_area(tags, centre_m, along, half_size_m, has_wing);
    }
    return fits;
}

} // namespace flyover
