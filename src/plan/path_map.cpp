#include "core/parallel.h"
#include "plan/charts.h"
#include "plan/coverage.h"
#include "world/buildings/building_layer.h"
#include "world/land/landscape.h"
#include "world/motion/course.h"
#include "world/roads/road_layer.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <fmt/format.h>

#include <algorithm>

namespace flyover {
namespace {

/// The square of the world that the map shows.
struct MapWindow {
    glm::dvec2 corner_m;
    double pixel_m;
    int side_px;

    Point point(const glm::dvec3& position_m) const {
        const glm::dvec2 px = (xz(position_m) - corner_m) / pixel_m;
        return {px.x, px.y};
    }
    glm::dvec2 place_m(int x, int y) const { return corner_m + glm::dvec2(x + 0.5, y + 0.5) * pixel_m; }
};

MapWindow window_around_paths(const World& world, const Inspection& inspection, int side_px) {
    Bounds box{xz(inspection.frames.front().camera.position_m),
               xz(inspection.frames.front().camera.position_m)};
    const auto include = [&](const glm::dvec3& position_m) {
        box = box.joined({xz(position_m), xz(position_m)});
    };
    for (const FrameReport& frame : inspection.frames) {
        include(frame.camera.position_m);
        if (!frame.subject) {
            // Some of what the camera sees.
            include(frame.camera.position_m +
                    3 * frame.camera.clearance_m * forward_of(orientation_of(frame.camera.attitude)));
        }
    }
    for (const RoutePoint& point : world.course().route) {
        include(point.position_m);
    }
    const glm::dvec2 size_m = box.size_m();
    const double side_m = std::max(1.3 * std::max(size_m.x, size_m.y), 1000.0);
    return {(box.least_m + box.most_m - side_m) / 2.0, side_m / side_px, side_px};
}

/// Lit from the north-west and paler with height, as maps are; grey where the DEM has no data.
Picture shaded_relief(const Ground& ground, const MapWindow& window) {
    const int side = window.side_px;
    Image heights_m(side + 1, side + 1, 2);
    parallel_for(side + 1, [&](int y) {
        for (int x = 0; x <= side; ++x) {
            heights_m.at(x, y)[0] =
                static_cast<float>(ground.surface_height_m(window.place_m(x, y), 2 * window.pixel_m));
            heights_m.at(x, y)[1] =
                static_cast<float>(ground.land_height_m(window.place_m(x, y), 2 * window.pixel_m));
        }
    });
    const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m.samples);
    const std::optional<Bounds> bounds = ground.data_bounds();
    Image relief(side, side, 3);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float* here_m = heights_m.at(x, y);
            const glm::dvec3 normal = glm::normalize(glm::dvec3(
                *here_m - *heights_m.at(x + 1, y), window.pixel_m / 1.3, *here_m - *heights_m.at(x, y + 1)));
            const double light = 0.3 + 0.8 * std::max(glm::dot(normal, {-0.5, 0.707, -0.5}), 0.0);
            const double rise = (*here_m - lowest_m) / std::max<double>(highest_m - lowest_m, 300);
            glm::dvec3 tint = glm::mix(glm::dvec3(0.36, 0.48, 0.32), glm::dvec3(0.85, 0.8, 0.72), rise);
            if (here_m[0] > here_m[1] || !ground.has_land()) {
                tint = {0.16, 0.27, 0.4};
            } else if (const glm::dvec2 place_m = window.place_m(x, y);
                       bounds && !is_within(*bounds, {place_m.x, 0, place_m.y})) {
                tint = glm::dvec3(0.35);
            }
            for (int channel = 0; channel < 3; ++channel) {
                relief.at(x, y)[channel] = static_cast<float>(tint[channel] * light);
            }
        }
    }
    return picture_from(relief);
}

void draw_roads_and_buildings(Canvas& canvas, const Landscape& landscape, const MapWindow& window) {
    const auto point = [&](const glm::dvec2& xz_m) { return window.point({xz_m.x, 0, xz_m.y}); };
    for (std::size_t i = 0; landscape.buildings && i < landscape.buildings->buildings().size(); ++i) {
        const Area& footprint = landscape.buildings->buildings()[i].footprint;
        canvas.disc(point(footprint.bounds.centre_m()),
                    std::max(0.5 * std::sqrt(footprint.size_m2) / window.pixel_m, 0.5),
                    {0.45F, 0.2F, 0.15F, 0.8F});
    }
    for (std::size_t i = 0; landscape.roads && i < landscape.roads->roads().size(); ++i) {
        if (const Road& road = landscape.roads->roads()[i]; road.lanes > 0 && !road.is_tunnel) {
            std::vector<Point> line;
            std::ranges::transform(road.path, std::back_inserter(line), point);
            canvas.line(line, 1, {1, 1, 1, 0.7F});
        }
    }
}

void draw_map_scale(Canvas& canvas, const MapWindow& window) {
    const Ink ink{1, 1, 1, 1, 2};
    const double length_m = round_step(window.pixel_m * window.side_px / 8);
    const double y = window.side_px - 14;
    canvas.line({{14, y}, {14 + length_m / window.pixel_m, y}}, 2, ink);
    canvas.text(length_m < 1000 ? fmt::format("{:g} m", length_m) : fmt::format("{:g} km", length_m / 1000),
                {14, y - 8}, {13, ink});
    canvas.text("N \u2191", {window.side_px - 12.0, 24}, {14, ink, Align::right});
}

} // namespace

Picture draw_path_map(const World& world, const Inspection& inspection, const std::vector<int>& marked,
                      int side_px) {
    const MapWindow window = window_around_paths(world, inspection, side_px);
    Picture map = shaded_relief(world.ground(), window);
    Canvas canvas(map);
    if (world.ground().has_land()) {
        draw_roads_and_buildings(canvas, world.ground().landscape(), window);
    }
    std::vector<Point> line;
    for (const RoutePoint& point : world.course().route) {
        line.push_back(window.point(point.position_m));
    }
    canvas.line(line, 2, subject_ink);
    line.clear();
    for (const FrameReport& frame : inspection.frames) {
        line.push_back(window.point(frame.camera.position_m));
    }
    canvas.line(line, 2, camera_ink);
    for (const Checkpoint& ring : world.course().checkpoints) {
        canvas.disc(window.point(ring.pose.position_m), 4,
                    ring.passed_s ? Ink{0.3F, 1, 0.4F, 1, 1} : Ink{1, 0.9F, 0.2F, 1, 1});
    }
    for (std::size_t i = 0; i < marked.size(); ++i) {
        const Pose eye = world.at(marked[i] / world.scene().output.fps).camera.pose;
        const Point at = window.point(eye.position_m);
        const auto sight = [&](double turn_deg) {
            const double heading_deg = attitude_of(eye.tangent_from_body).heading_deg + turn_deg;
            return window.point(eye.position_m +
                                34 * window.pixel_m * forward_of(orientation_of({heading_deg})));
        };
        canvas.polygon({at, sight(-25), sight(25)}, camera_ink.faded(0.4));
        canvas.disc(at, 9, sheet_paper);
        canvas.text(std::to_string(i + 1), {at.x, at.y + 4}, {12, sheet_ink, Align::center});
    }
    draw_map_scale(canvas, window);
    return map;
}

} // namespace flyover
