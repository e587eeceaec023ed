#include "world/life/power.h"

#include "world/space/sphere.h"
#include "world/structures/mesh_builder.h"
#include "world/tiles/noise.h"

#include <glm/trigonometric.hpp>

#include <map>
#include <numbers>

namespace flyover {

namespace {

constexpr FaceLook galvanised_look{glm::vec3(0.25F)};
constexpr FaceLook turbine_look{glm::vec3(0.75F)};
constexpr float usual_pylon_m = 34;
constexpr float usual_hub_m = 95;
constexpr double blade_per_hub_height = 0.55;
constexpr double blade_tip_m_s = 65;

} // namespace

PowerLayer::PowerLayer(const Map& map, double wind_from_deg) {
    std::map<std::pair<double, double>, glm::dvec2> line_directions;
    for (const MapFeature& feature : map.features) {
        for (std::size_t index = 1; feature.tags.match("power=line") && index < feature.path.size();
             ++index) {
            for (const glm::dvec2& end_m : {feature.path[index - 1], feature.path[index]}) {
                line_directions[{end_m.x, end_m.y}] =
                    glm::normalize(feature.path[index] - feature.path[index - 1]);
            }
        }
    }
    std::vector<Mast> pylons;
    std::vector<Mast> turbines;
    for (const MapFeature& feature : map.features) {
        if (feature.shape != MapShape::point || !feature.tags.has("power")) {
            continue;
        }
        const glm::dvec2& xz_m = feature.path.front();
        const std::optional<float> height_m = feature.tags.length_m("height");
        if (feature.tags.match("power=tower")) {
            pylons.push_back({xz_m, line_directions.try_emplace({xz_m.x, xz_m.y}, 1, 0).first->second,
                              std::min(height_m.value_or(usual_pylon_m), 300.0F)});
        } else if (feature.tags.match("generator:source=wind")) {
            // The tagged height is to the tip of a blade.
            turbines.push_back(
                {xz_m, heading_direction(wind_from_deg),
                 height_m ? std::min(*height_m, 400.0F) / (1 + blade_per_hub_height) : usual_hub_m});
        }
    }
    pylons_ = FeatureIndex(std::move(pylons));
    turbines_ = FeatureIndex(std::move(turbines));
}

void PowerLayer::build(const StructureCell& cell, MeshBuilder& mesh) const {
    for (const Mast* pylon : pylons_.touching(cell.bounds)) {
        if (!cell.is_for_small_things || !cell.owns(pylon->xz_m)) {
            continue;
        }
        const Stance stance{at_height(pylon->xz_m, cell.ground.land_m(pylon->xz_m)),
                            at_height(pylon->facing, 0)};
        const double height_m = pylon->height_m;
        const auto ground_m = static_cast<float>(stance.origin_m.y);
        mesh.begin({largest_small_thing_m, SurfaceClass::object, ground_m, ground_m + 2});
        const auto leg_m = [&](int leg, double share) {
            const double half_m = 0.1 * height_m * (1 - share);
            return stance.at(
                {(leg + 1) % 4 < 2 ? -half_m : half_m, share * height_m, leg % 4 < 2 ? -half_m : half_m});
        };
        for (int leg = 0; leg < 4; ++leg) {
            mesh.strut(leg_m(leg, -0.12), leg_m(leg, 1), {0.35, 0.25}, galvanised_look);
            for (int panel = 0; panel < 4; ++panel) {
                mesh.strut(leg_m(leg + panel % 2, 0.17 * panel),
                           leg_m(leg + 1 - panel % 2, 0.17 * (panel + 1)), {0.18, 0.18}, galvanised_look);
            }
        }
        for (const glm::dvec2 arm : {glm::dvec2(0.66, 0.19), {0.78, 0.23}, {0.9, 0.16}}) {
            for (const double side : {-1.0, 1.0}) {
                mesh.strut(stance.at({0, arm.x * height_m, 0}),
                           stance.at({0, arm.x * height_m, side * arm.y * height_m}), {0.8, 0.2},
                           galvanised_look);
            }
        }
    }
}

void PowerLayer::animate(const StructureCell& cell, double time_s, MeshBuilder& mesh) const {
    if (cell.is_for_small_things) {
        return;
    }
    for (const Mast* turbine : turbines_.touching(cell.bounds)) {
        const double foot_m = std::max(cell.ground.land_m(turbine->xz_m), cell.ground.water_m(turbine->xz_m));
        const Stance stance{at_height(turbine->xz_m, foot_m), at_height(turbine->facing, 0)};
        const double hub_m = turbine->height_m;
        const double blade_m = blade_per_hub_height * hub_m;
        mesh.begin({static_cast<float>(hub_m / 4), SurfaceClass::object, static_cast<float>(foot_m),
                    static_cast<float>(foot_m + 2)});
        mesh.strut(stance.at({0, -5, 0}), stance.at({0, hub_m, 0}), glm::dvec2(0.05, 0.03) * hub_m,
                   turbine_look);
        mesh.strut(stance.at({-0.07 * hub_m, hub_m, 0}), stance.at({0.05 * hub_m, hub_m, 0}),
                   glm::dvec2(0.045, 0.03) * hub_m, turbine_look);
        for (int blade = 0; blade < 3; ++blade) {
            const double angle =
                2 * std::numbers::pi * (blade / 3.0 + land::random_unit(0, 0, id_of_place(turbine->xz_m))) -
                time_s * blade_tip_m_s / blade_m;
            mesh.strut(
                stance.at({0.04 * hub_m, hub_m, 0}),
                stance.at({0.04 * hub_m, hub_m + blade_m * std::cos(angle), blade_m * std::sin(angle)}),
                glm::dvec2(0.055, 0.012) * blade_m, turbine_look);
        }
    }
}

} // namespace flyover
