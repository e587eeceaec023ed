#include "world/models/instances.h"

#include "core/error.h"
#include "core/profile.h"
#include "scene/scene.h"
#include "world/models/spin_blur.h"
#include "world/motion/course.h"
#include "world/space/sphere.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// The object's own position and angles fill in for those that none of its keys gives.
PosePath path_of_object(const ObjectSettings& object, double default_agl_m, const Ground& ground) {
    std::vector<PoseKey> keys = object.keys.empty() ? std::vector<PoseKey>(1) : object.keys;
    const auto fill_in = [&](auto member, const auto& value) {
        if (std::ranges::none_of(keys, [&](const PoseKey& key) { return (key.*member).has_value(); })) {
            keys.front().*member = value;
        }
    };
    fill_in(&PoseKey::position, object.rest.position.value_or(Position{.height_m = default_agl_m}));
    if (!keys.front().look_at) {
        fill_in(&PoseKey::heading_deg, object.rest.heading_deg);
        fill_in(&PoseKey::pitch_deg, object.rest.pitch_deg);
    }
    fill_in(&PoseKey::roll_deg, object.rest.roll_deg);
    return {keys, ground};
}

/// The cockpit camera sits where the built-in pilot's head is.
ObjectSettings aircraft_for_cameras(ObjectSettings aircraft, const Scene& scene) {
    const auto takes_seat = [](const CameraSettings& camera) {
        return camera.mode == CameraMode::cockpit && !camera.seat_m;
    };
    if (aircraft.built_in == BuiltInModel::light_plane &&
        (takes_seat(scene.camera) || std::ranges::any_of(scene.shots, takes_seat, &ShotSettings::camera))) {
        aircraft.parts.push_back({.node = "pilot", .material = {.opacity = 0}});
    }
    return aircraft;
}

ObjectSettings aircraft_of_companion(ObjectSettings aircraft, const Companion& companion) {
    if (aircraft.built_in > BuiltInModel::light_plane) {
        const glm::dvec3 color =
            glm::convertSRGBToLinear(glm::dvec3(companion.color[0], companion.color[1], companion.color[2]));
        std::erase_if(aircraft.parts, [](const PartSettings& part) { return part.node == "livery"; });
        aircraft.parts.push_back({.node = "livery", .material = {.color = {{color.r, color.g, color.b}}}});
    }
    return aircraft;
}

std::size_t triangles_of(const Figure& figure) {
    std::size_t count = 0;
    for (const Piece& piece : figure.pieces) {
        for (const Mesh& mesh : piece.meshes) {
            count += mesh.indices.size() / 3;
        }
    }
    return count;
}

/// Bakes what does not change from frame to frame.
void finish_instance(Instance& instance, const OutputSettings& output) {
    bake_ambient_occlusion(instance.figure);
    instance.occluder = occluder_of(instance.figure);
    for (Piece& piece : instance.figure.pieces) {
        if (piece.spin) {
            smear_blades(piece, smear_deg(piece.spin->rate_deg_s, output.fps, output.shutter));
        }
    }
}

} // namespace

Pose Instance::pose(double time_s, const std::optional<Pose>& subject) const {
    return flight != nullptr ? flight->at(time_s).pose : path ? path->at(time_s) : subject.value();
}

SceneModels read_scene_models(const Scene& scene, const Ground& ground, const Course& course) {
    const StageTimer timer("read models");
    ModelCache cache;
    std::size_t triangle_count = 0;
    const auto assemble = [&](const ObjectSettings& settings, bool is_aircraft) {
        Figure figure = assemble_figure(settings, is_aircraft, cache);
        triangle_count += triangles_of(figure);
        if (triangle_count > most_model_triangles) {
            throw InputError(
                "{}: takes the scene past its limit of {} triangles; use fewer or simpler models",
                settings.origin, most_model_triangles);
        }
        return figure;
    };
    std::vector<Instance> instances;
    if (const std::optional<ObjectSettings>& aircraft = scene.models.aircraft) {
        instances.push_back({id_aircraft, assemble(aircraft_for_cameras(*aircraft, scene), true),
                             aircraft->dynamic_reflections});
        if (!scene.flight.exists()) {
            instances.back().path = path_of_object(*aircraft, scene.flight.gear_height_m, ground);
        }
    }
    int id = id_aircraft;
    for (const ObjectSettings& object : scene.models.objects) {
        instances.push_back(
            {++id, assemble(object, false), object.dynamic_reflections, path_of_object(object, 0, ground)});
    }
    for (const Companion& companion : course.companions) {
        if (const std::optional<ObjectSettings>& aircraft = scene.models.aircraft;
            aircraft && companion.on_ground == course.on_ground) {
            instances.push_back({.id = ++id,
                                 .figure = assemble(aircraft_of_companion(*aircraft, companion), true),
                                 .flight = &companion.flight});
        }
    }
    for (Instance& instance : instances) {
        finish_instance(instance, scene.output);
    }
    return {std::move(instances), cache.files_by_model()};
}

} // namespace flyover
