#include "world/life/traffic.h"

#include "world/life/vehicles.h"
#include "world/tiles/noise.h"

#include <map>

namespace flyover {

namespace {

/// A car comes and goes over this much of the ends of its drive.
constexpr double arrival_m = 15;
/// It goes on only by a road that turns no more than this cosine.
constexpr double least_onward_cosine = 0.5;

/// Longitudes and latitudes that roughly hold the lands that drive on the left: the British Isles, Japan,
/// South Asia, Thailand to Indonesia, Australasia, and southern and eastern Africa.
constexpr std::array<Bounds, 8> left_driving_deg{{{{-11, 50}, {1.5, 61}},
                                                  {{129.5, 30}, {146, 45.5}},
                                                  {{68, 5}, {92, 30}},
                                                  {{98, 5}, {102.5, 19}},
                                                  {{95, -11}, {141, 5}},
                                                  {{112, -48}, {179, -9}},
                                                  {{12, -35}, {41, -17}},
                                                  {{31, -17}, {42, 4}}}};

bool drives_on_the_left(const GeoPoint& place) {
    const glm::dvec2 place_deg(place.longitude_deg, place.latitude_deg);
    const Bounds spot{place_deg, place_deg};
    return std::ranges::any_of(left_driving_deg, [&](const Bounds& land) { return land.meets(spot); });
}

/// One way along a road.
struct Leg {
    const Road* road;
    bool is_reversed;

    std::size_t point(std::size_t step) const { return is_reversed ? road->path.size() - 1 - step : step; }
    const glm::dvec2& place_m(std::size_t step) const { return road->path[point(step)]; }
};

} // namespace

TrafficLayer::TrafficLayer(const std::vector<Road>& roads, const GeoPoint& place) {
    const float side = drives_on_the_left(place) ? -1 : 1;
    std::vector<Leg> legs;
    std::multimap<std::pair<double, double>, std::size_t> starts;
    for (auto road = roads.rbegin(); road != roads.rend(); ++road) {
        for (const bool is_reversed : {false, true}) {
            if (road->kind->headway_m > 0 && !(is_reversed && road->is_one_way)) {
                legs.push_back({&*road, is_reversed});
                starts.insert({{legs.back().place_m(0).x, legs.back().place_m(0).y}, legs.size() - 1});
            }
        }
    }
    std::vector<bool> is_driven(legs.size());
    const auto onward_from = [&](const Road& so_far) {
        const glm::dvec2 heading = glm::normalize(so_far.path.back() - so_far.path[so_far.path.size() - 2]);
        std::optional<std::size_t> best;
        double best_cosine = least_onward_cosine;
        for (auto [start, end] = starts.equal_range({so_far.path.back().x, so_far.path.back().y});
             start != end; ++start) {
            const Leg& leg = legs[start->second];
            const double cosine = glm::dot(heading, glm::normalize(leg.place_m(1) - leg.place_m(0)));
            if (!is_driven[start->second] && leg.road->kind == so_far.kind && cosine > best_cosine) {
                best = start->second;
                best_cosine = cosine;
            }
        }
        return best;
    };
    std::vector<Drive> drives;
    for (std::size_t first = 0; first < legs.size(); ++first) {
        if (is_driven[first]) {
            continue;
        }
        Drive& drive = drives.emplace_back();
        drive.road = {.kind = legs[first].road->kind,
                      .width_m = legs[first].road->width_m,
                      .id = legs[first].road->id + (legs[first].is_reversed ? 1 : 0)};
        for (std::optional<std::size_t> next = first; next; next = onward_from(drive.road)) {
            is_driven[*next] = true;
            const Leg& leg = legs[*next];
            const Road& road = *leg.road;
            for (std::size_t step = drive.road.path.empty() ? 0 : 1; step < road.path.size(); ++step) {
                drive.road.path.push_back(leg.place_m(step));
                drive.road.heights_m.push_back(road.heights_m[leg.point(step)]);
                drive.is_hidden.push_back(road.is_tunnel);
                drive.offsets_m.push_back(road.is_one_way && road.lanes < 2
                                              ? 0
                                              : side * (road.width_m / 2 - std::min(road.width_m / 4, 2.0F)));
            }
        }
        drive.road.along_m = distances_along_m(drive.road.path);
    }
    drives_ = FeatureIndex(std::move(drives));
}

void TrafficLayer::animate(const StructureCell& cell, double time_s, MeshBuilder& mesh) const {
    if (!cell.is_for_small_things) {
        return;
    }
    for (const Drive* drive : drives_.touching(cell.bounds)) {
        const Road& road = drive->road;
        const double length_m = road.along_m.back();
        const double headway_m = road.kind->headway_m;
        const double driven_m = time_s * road.kind->speed_m_s;
        // An endless file of cars passes along the drive, each at its own place within its share of the file.
        for (auto car = static_cast<int>(std::floor(-driven_m / headway_m)) - 1;
             car * headway_m + driven_m < length_m; ++car) {
            const double along_m =
                (car + (1 - 8 / headway_m) * land::random_unit(car, 0, road.id)) * headway_m + driven_m;
            const auto wheel_m = [&](double ahead_m) {
                return road.place_m(place_along(road.path, road.along_m, along_m + ahead_m));
            };
            const PathPlace place = place_along(road.path, road.along_m, along_m);
            if (along_m < 2 || along_m > length_m - 2 || drive->is_hidden[place.segment + 1] ||
                !cell.owns(place.xz_m)) {
                continue;
            }
            Stance stance{(wheel_m(-2.5) + wheel_m(2.5)) / 2.0,
                          glm::normalize(wheel_m(2.5) - wheel_m(-2.5) + 1e-9)};
            stance.origin_m = stance.at({0, 0,
                                         glm::mix(drive->offsets_m[place.segment],
                                                  drive->offsets_m[place.segment + 1], place.share)});
            const double presence = std::min(std::min(along_m, length_m - along_m) / arrival_m, 1.0);
            build_car(stance, land::hash(car, 1, road.id), true, static_cast<float>(presence * presence),
                      mesh);
        }
    }
}

} // namespace flyover
