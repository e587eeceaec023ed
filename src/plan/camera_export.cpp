#include "plan/camera_export.h"

#include "core/base64.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/version.h"
#include "world/motion/attitude.h"
#include "world/motion/planet_pose.h"
#include "world/world.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace flyover {

namespace {

struct ExportedFrame {
    /// As in the name of its file.
    int number;
    double time_s;
    CameraState camera;
    glm::dmat4 planet_from_camera;
    /// About X, Y and Z, applied in the order Z, X, Y. They run on past a whole turn.
    glm::dvec3 rotation_deg;
};
using ExportedFrames = std::vector<ExportedFrame>;

/// Of the two sets of angles for a rotation, the one nearer to the frame before, so that a loop is smooth.
glm::dvec3 zxy_angles_deg(const glm::dmat4& matrix, const glm::dvec3& before_deg) {
    glm::dvec3 angles;
    glm::extractEulerAngleYXZ(matrix, angles.y, angles.x, angles.z);
    angles = glm::degrees(angles);
    if (std::abs(angles.x) > 90 - 1e-6) {
        // Straight up or down, Y and Z are one turn, and Z stays as it was.
        angles.y += (angles.x > 0 ? 1 : -1) * (before_deg.z - angles.z);
        angles.z = before_deg.z;
    }
    glm::dvec3 other(180 - angles.x, angles.y + 180, angles.z + 180);
    for (int axis = 0; axis < 3; ++axis) {
        angles[axis] = unwrapped_deg(angles[axis], before_deg[axis]);
        other[axis] = unwrapped_deg(other[axis], before_deg[axis]);
    }
    constexpr double flip_deg = 90;
    return glm::distance(other, before_deg) + flip_deg < glm::distance(angles, before_deg) ? other : angles;
}

ExportedFrames exported_frames(const World& world) {
    const OutputSettings& output = world.scene().output;
    ExportedFrames frames;
    for (int frame = 0; frame < world.frame_count(); ++frame) {
        const CameraState camera = world.at(frame / output.fps).camera;
        const glm::dmat4 matrix = planet_from_body(camera.pose);
        frames.push_back(
            {output.first_number + frame, frame / output.fps, camera, matrix,
             zxy_angles_deg(matrix, frames.empty() ? glm::dvec3(0) : frames.back().rotation_deg)});
    }
    return frames;
}

/// Position, rotation and field of view.
std::string chan_columns(const ExportedFrame& frame, char separator) {
    const glm::dvec3 position_m = frame.planet_from_camera[3];
    return fmt::format("{1:.5f}{0}{2:.5f}{0}{3:.5f}{0}{4:.7f}{0}{5:.7f}{0}{6:.7f}{0}{7:.7f}", separator,
                       position_m.x, position_m.y, position_m.z, frame.rotation_deg.x, frame.rotation_deg.y,
                       frame.rotation_deg.z, frame.camera.vertical_fov_deg);
}

std::string chan_text(const World& /*world*/, const ExportedFrames& frames) {
    std::string text;
    for (const ExportedFrame& frame : frames) {
        text += fmt::format("{}\t{}\n", frame.number, chan_columns(frame, '\t'));
    }
    return text;
}

std::string camera_csv_text(const World& world, const ExportedFrames& frames) {
    std::string text =
        "frame,time,x,y,z,rotate_x,rotate_y,rotate_z,fov,scene_x,scene_z,alt,lat,lon,heading,pitch,roll\n";
    for (const ExportedFrame& frame : frames) {
        const glm::dvec3& scene_m = frame.camera.pose.position_m;
        const GeoPoint place = geo_from_world(world.ground().origin(), xz(scene_m));
        const Attitude attitude = attitude_of(frame.camera.pose.tangent_from_body);
        text += fmt::format("{},{:.6f},{},{:.5f},{:.5f},{:.5f},{:.9f},{:.9f},{:.7f},{:.7f},{:.7f}\n",
                            frame.number, frame.time_s, chan_columns(frame, ','), scene_m.x, scene_m.z,
                            scene_m.y, place.latitude_deg, place.longitude_deg, attitude.heading_deg,
                            attitude.pitch_deg, attitude.roll_deg);
    }
    return text;
}

std::string after_effects_text(const World& world, const ExportedFrames& frames) {
    const OutputSettings& output = world.scene().output;
    // Its Y runs down and its Z away, and it turns about Z, then Y, then X.
    const glm::dmat4 flip(glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1));
    std::string keys;
    for (const ExportedFrame& frame : frames) {
        const glm::dmat4 matrix = flip * frame.planet_from_camera * flip;
        glm::dvec3 angles;
        glm::extractEulerAngleXYZ(matrix, angles.x, angles.y, angles.z);
        angles = glm::mod(glm::degrees(angles), 360.0);
        keys += fmt::format(
            "{}\n        [[{:.5f}, {:.5f}, {:.5f}], [{:.7f}, {:.7f}, {:.7f}], {:.5f}]",
            keys.empty() ? "" : ",", matrix[3].x, matrix[3].y, matrix[3].z, angles.x, angles.y, angles.z,
            output.height_px / 2.0 / std::tan(glm::radians(frame.camera.vertical_fov_deg) / 2));
    }
    return fmt::format(
        R"(// In After Effects, run this with File > Scripts > Run Script File. One unit is a metre.
(function () {{
    var fps = {0};
    // Position, orientation and zoom.
    var keys = [{1}
    ];
    app.beginUndoGroup("flyover camera");
    var comp = app.project.items.addComp({2}, {3}, {4}, 1, keys.length / fps, fps);
    var camera = comp.layers.addCamera("flyover camera", [{3} / 2, {4} / 2]);
    camera.autoOrient = AutoOrientType.NO_AUTO_ORIENT;
    var transform = camera.property("ADBE Transform Group");
    var properties = [transform.property("ADBE Position"), transform.property("ADBE Orientation"),
                      camera.property("ADBE Camera Options Group").property("ADBE Camera Zoom")];
    for (var part = 0; part < properties.length; part++) {{
        var times = [];
        var values = [];
        for (var frame = 0; frame < keys.length; frame++) {{
            times.push(frame / fps);
            values.push(keys[frame][part]);
        }}
        properties[part].setValuesAtTimes(times, values);
    }}
    comp.openInViewer();
    app.endUndoGroup();
}})();
)",
        output.fps, keys, nlohmann::json(valid_utf8(world.scene().file.stem().string())).dump(-1, ' ', true),
        output.width_px, output.height_px);
}

std::string gltf_text(const World& world, const ExportedFrames& frames) {
    using Json = nlohmann::ordered_json;
    const OutputSettings& output = world.scene().output;
    std::vector<float> times_s;
    std::vector<float> positions_m;
    std::vector<float> turns;
    std::vector<float> fovs_rad;
    glm::dquat turn(1, 0, 0, 0);
    for (const ExportedFrame& frame : frames) {
        const glm::vec3 position_m = frame.planet_from_camera[3];
        const glm::dquat next = glm::quat_cast(frame.planet_from_camera);
        turn = glm::dot(next, turn) < 0 ? -next : next;
        const glm::vec4 parts(turn.x, turn.y, turn.z, turn.w);
        times_s.push_back(static_cast<float>(frame.number / output.fps));
        positions_m.insert(positions_m.end(), {position_m.x, position_m.y, position_m.z});
        turns.insert(turns.end(), {parts.x, parts.y, parts.z, parts.w});
        fovs_rad.push_back(static_cast<float>(glm::radians(frame.camera.vertical_fov_deg)));
    }
    if (std::adjacent_find(times_s.begin(), times_s.end()) != times_s.end()) {
        throw InputError("glTF's times cannot tell frames apart that are numbered so high; add --set "
                         "output.first_number=0");
    }
    Json document{
        {"asset", {{"version", "2.0"}, {"generator", fmt::format("flyover {}", program_version())}}},
        {"scene", 0}};
    document["scenes"][0]["nodes"] = {0};
    document["nodes"][0] = {{"name", "Camera"},
                            {"camera", 0},
                            {"translation", {positions_m[0], positions_m[1], positions_m[2]}},
                            {"rotation", {turns[0], turns[1], turns[2], turns[3]}}};
    document["cameras"][0] = {{"name", "Camera"},
                              {"type", "perspective"},
                              {"perspective",
                               {{"aspectRatio", 1.0 * output.width_px / output.height_px},
                                {"yfov", fovs_rad[0]},
                                {"znear", 1},
                                {"zfar", 1e7}}}};
    std::string bytes;
    const auto add_accessor = [&](const std::vector<float>& values, const char* type) {
        const std::size_t size = values.size() * sizeof(float);
        const std::size_t index = document["accessors"].size();
        document["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", size}});
        document["accessors"].push_back(
            {{"bufferView", index}, {"componentType", 5126}, {"count", frames.size()}, {"type", type}});
        bytes.append(reinterpret_cast<const char*>(values.data()), size);
        return index;
    };
    Json animation{{"name", "Flight"}};
    const auto add_channel = [&](const Json& target, const std::vector<float>& values, const char* type) {
        const std::size_t index = animation["samplers"].size();
        animation["channels"].push_back({{"sampler", index}, {"target", target}});
        animation["samplers"].push_back(
            {{"input", 0}, {"output", add_accessor(values, type)}, {"interpolation", "LINEAR"}});
    };
    add_accessor(times_s, "SCALAR");
    document["accessors"][0]["min"] = {times_s.front()};
    document["accessors"][0]["max"] = {times_s.back()};
    add_channel({{"node", 0}, {"path", "translation"}}, positions_m, "VEC3");
    add_channel({{"node", 0}, {"path", "rotation"}}, turns, "VEC4");
    if (std::ranges::count(fovs_rad, fovs_rad[0]) != std::ssize(fovs_rad)) {
        Json target{{"path", "pointer"}};
        target["extensions"]["KHR_animation_pointer"]["pointer"] = "/cameras/0/perspective/yfov";
        add_channel(target, fovs_rad, "SCALAR");
        document["extensionsUsed"] = {"KHR_animation_pointer"};
        warn("the camera zooms, which a program without glTF's KHR_animation_pointer will miss; there, use "
             ".chan");
    }
    document["animations"].push_back(animation);
    document["buffers"][0] = {{"byteLength", bytes.size()},
                              {"uri", "data:application/octet-stream;base64," + to_base64(bytes)}};
    return json_text(document);
}

using CameraWriter = std::string (*)(const World&, const ExportedFrames&);

CameraWriter camera_writer(const std::filesystem::path& file) {
    const std::map<std::string, CameraWriter> writers{
        {".chan", chan_text}, {".gltf", gltf_text}, {".jsx", after_effects_text}, {".csv", camera_csv_text}};
    const auto writer = writers.find(lowercase_extension(file));
    if (writer == writers.end()) {
        throw InputError("{}: end the name in .chan (Nuke), .gltf (Blender), .jsx (After Effects) or .csv",
                         file.string());
    }
    return writer->second;
}

} // namespace

void require_camera_format(const std::filesystem::path& file) {
    camera_writer(file);
}

std::string export_camera(const World& world, const std::filesystem::path& file) {
    if (world.scene().camera.projection == Projection::equirect) {
        warn("no such file holds a panorama, so only the camera's place and direction are right");
    }
    return camera_writer(file)(world, exported_frames(world));
}

} // namespace flyover
