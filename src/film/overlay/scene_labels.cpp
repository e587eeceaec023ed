#include "film/overlay/scene_labels.h"

#include "world/land/landscape.h"
#include "world/motion/course.h"
#include "world/world.h"

#include <algorithm>

namespace flyover {

namespace {

void add_map_labels(const World& world, const MapFacts& map, std::vector<PinnedLabel>& labels) {
    // Each costs a look at the ground, and only the most eminent find room.
    constexpr std::size_t most_map_labels = 400;
    const std::size_t end = labels.size() + most_map_labels;
    const Style style(1, 1, world.scene().output.overlay);
    for (const MapPlace& place : map.places) {
        if (labels.size() == end ||
            std::ranges::count(world.scene().land.map.labels, place.is_peak ? "peak" : "place") == 0) {
            continue;
        }
        PinnedLabel& label = labels.emplace_back();
        label.text = place.name;
        label.position_m = {place.xz_m.x, world.ground().surface_height_m(place.xz_m, 64), place.xz_m.y};
        label.range_m = place.range_m;
        if (place.is_peak && place.elevation_m) {
            const Quantity height = style.altitude(*place.elevation_m);
            label.text += fmt::format(" · {} {}", whole_number(height.value), height.unit);
        }
    }
}

} // namespace

std::vector<PinnedLabel> scene_labels(const World& world) {
    const Scene& scene = world.scene();
    const Course& course = world.course();
    std::vector<PinnedLabel> labels;
    for (const LabelSettings& label : scene.output.overlay.labels) {
        labels.push_back({label.text, world.ground().resolve(*label.at), label.showing, label.symbol});
    }
    const auto add_marker = [&](const Waypoint& marker) {
        labels.push_back({.text = marker.name, .position_m = marker.position_m, .symbol = marker.symbol});
    };
    for (const Stop& stop : course.stops) {
        if (!stop.marker.name.empty()) {
            add_marker(stop.marker);
        }
    }
    if (!scene.flight.name.empty() || scene.flight.symbol != Symbol::none) {
        labels.push_back(
            {.text = scene.flight.name,
             .symbol = scene.flight.symbol,
             .moving_m =
                 [&world](double time_s) { return world.at(time_s).subject.value_or(Pose{}).position_m; },
             .ink = ink_of(scene.flight.route.color)});
    }
    for (const Companion& companion : course.companions) {
        if (!companion.name.empty()) {
            labels.push_back(
                {.text = companion.name,
                 .symbol = scene.flight.symbol,
                 .moving_m =
                     [&companion](double time_s) { return companion.flight.at(time_s).pose.position_m; },
                 .ink = ink_of(companion.color)});
        }
    }
    if (scene.output.overlay.waypoints) {
        std::ranges::for_each(course.waypoints, add_marker);
    }
    if (const MapFacts* map = world.ground().map_facts()) {
        add_map_labels(world, *map, labels);
    }
    return labels;
}

} // namespace flyover
