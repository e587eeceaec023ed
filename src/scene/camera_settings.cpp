#include "scene/camera_settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace flyover {
namespace {

constexpr config::Range camera_fov_deg{0.1, 175};
constexpr config::Range camera_yaw_deg{-36'000, 36'000};
constexpr config::Range camera_distance_m{0.01, 2e6};
constexpr std::size_t most_shots = 200;

/// A key that the mode would ignore is a mistake, most likely a forgotten `mode`.
void require_mode(config::Table& table, std::initializer_list<std::string_view> names, bool applies,
                  std::string_view modes) {
    for (const std::string_view name : names) {
        table.require(
            applies || !table.has(name), name,
            fmt::format("applies only where camera.mode is {}; remove it or change the mode", modes));
    }
}

void declare_camera_key(config::Table& table, CameraKey& key, CameraMode mode, bool has_flight) {
    declare_position(table, {"position", "", "Path: where the camera is"}, key.pose.position);
    table.either(
        "look_at", config::Kind::text,
        [&](config::Table& same) {
            same.choice({"look_at", "", "Path: keeps the flight's subject in the middle"},
                        key.looks_at_subject, {{"aircraft", true}, {"subject", true}});
        },
        [&](config::Table& same) {
            declare_position(same, {"look_at", "", "Path: the point in the middle of the picture"},
                             key.pose.look_at);
        });
    declare_key_angles(table, key.pose);
    table.number({"fov", "degrees", "By default camera.fov"}, key.fov_deg, camera_fov_deg);
    table.number({"yaw", "degrees", "As camera.yaw; 0 to 360 makes a whole turn"}, key.yaw_deg,
                 camera_yaw_deg);
    table.number({"distance", "m", "As camera.distance"}, key.distance_m, camera_distance_m);
    table.require(has_flight || !key.looks_at_subject, "look_at",
                  "there is nothing to look at; add a [flight]");
    require_mode(table, {"position", "look_at", "heading"}, mode == CameraMode::path, "\"path\"");
    require_mode(table, {"yaw", "distance"}, mode != CameraMode::path, "not \"path\"");
}

void declare_camera_rig(config::Table& table, CameraSettings& camera) {
    table.either(
        "center", config::Kind::text,
        [&](config::Table& same) {
            same.choice({"center", "", "Orbit: circles the flight's subject as it moves"},
                        camera.circles_subject, {{"aircraft", true}, {"subject", true}});
        },
        [&](config::Table& same) {
            declare_position(
                same, {"center", "", "Orbit: the point to circle; by default the origin, on the ground"},
                camera.center);
        });
    table.number(
        {"yaw", "degrees",
         "Turns the view clockwise: from north in an orbit, else from the subject's heading; by default 0"},
        camera.yaw_deg, camera_yaw_deg);
    table.number({"pitch", "degrees",
                  "Negative looks down; by default -15 in an orbit, -8 in a chase, -4 in the cockpit and -14 "
                  "when following"},
                 camera.pitch_deg, {-90, 90});
    table.number({"distance", "m",
                  "To the center or subject; by default 2000 in an orbit, 18 in a chase (in step with any "
                  "wingspan), and to suit the route when following"},
                 camera.distance_m, camera_distance_m);
    table.number({"rate", "degrees/s", "Orbit: clockwise from above, unless yaw is keyed"},
                 camera.orbit_rate_deg_s, {-3600, 3600});
    table.numbers({"zoom_range", "m", "Chase: the least and most distance"}, camera.zoom_range_m,
                  camera_distance_m);
    table.number({"lag", "s", "Chase: how long the camera takes to follow a turn"}, camera.lag_s, {0, 10});
    table.boolean({"level_horizon", "", "Chase and cockpit: do not bank with the aircraft"},
                  camera.level_horizon);
    table.number({"clearance", "m",
                  "Rise smoothly to stay this far above the ground; by default 1.5 in a chase, to suit the "
                  "route when following, and off otherwise"},
                 camera.clearance_m, {0, 100'000});
    table.numbers({"seat", "m",
                   "Cockpit: the eye, right of, above and behind the aircraft's origin; by default the "
                   "built-in aircraft's left seat"},
                  camera.seat_m, {-1000, 1000});
    table.numbers(
        {"overview", "s", "Follow: time spent opening from, and closing to, a view of the whole route"},
        camera.overview_s, {0, 600});
    table.boolean({"overview_fill", "", "Follow: that view looks down more steeply, and the route fills it"},
                  camera.overview_fills);
    table.number({"max_distance", "m",
                  "Follow: the most that it stays behind, however long the route; by default no limit"},
                 camera.most_distance_m, camera_distance_m);
    table.boolean(
        {"even_pace", "",
         "Between keys, slow down as the land or the center comes near, so that the picture changes evenly"},
        camera.even_pace);

    const CameraMode mode = camera.mode;
    table.require(camera.zoom_range_m[0] <= camera.zoom_range_m[1], "zoom_range",
                  "put the smaller distance first");
    require_mode(table, {"center", "rate"}, mode == CameraMode::orbit, "\"orbit\"");
    require_mode(table, {"yaw", "pitch", "distance"}, mode != CameraMode::path, "not \"path\"");
}

void declare_camera(config::Table& table, CameraSettings& camera, bool has_flight) {
    table.choice({"mode", "",
                  "Along keys, about a point, behind the aircraft, inside it, or after a route as a "
                  "helicopter would"},
                 camera.mode,
                 {{"path", CameraMode::path},
                  {"orbit", CameraMode::orbit},
                  {"chase", CameraMode::chase},
                  {"cockpit", CameraMode::cockpit},
                  {"follow", CameraMode::follow}});
    table.choice({"projection", "", "The middle of an equirect frame faces the heading"}, camera.projection,
                 {{"perspective", Projection::perspective}, {"equirect", Projection::equirect}});
    table.number({"fov", "degrees", "Vertical field of view"}, camera.fov_deg, camera_fov_deg);
    table.file({"file", "", "Path: a .chan, .gltf or .glb camera from another program, in place of keys"},
               camera.file);
    require_mode(table, {"file"}, camera.mode == CameraMode::path, "\"path\"");
    declare_camera_rig(table, camera);
    std::optional<double> previous_s;
    table.list({"key", "", "The camera at one time; what a key leaves out comes from the keys around it"},
               camera.keys, [&](config::Table& inner, CameraKey& key) {
                   declare_key_time(inner, key.pose.when, previous_s);
                   declare_camera_key(inner, key, camera.mode, has_flight);
               });
    table.require(camera.file.empty() || camera.keys.empty(), "file",
                  "the camera has keys too; remove one or the other");
    const bool placed = !camera.file.empty() || std::ranges::any_of(camera.keys, [](const CameraKey& key) {
        return key.pose.position.has_value();
    });
    table.require(camera.mode != CameraMode::path || placed, "",
                  "the camera is nowhere; add a [[camera.key]] with a position, or choose another mode");
    table.require(camera.mode == CameraMode::path || camera.mode == CameraMode::orbit || has_flight, "mode",
                  "there is nothing to follow; add a [flight]");
    table.require(has_flight || !camera.circles_subject, "center",
                  "there is nothing to circle; add a [flight]");
}

} // namespace

void declare_shot_keys(config::Table& root, std::vector<ShotSettings>& shots, const CameraSettings& first,
                       bool has_flight) {
    double previous_s = 0;
    root.list({"shot", "", "A cut to another camera; [camera] films until the first"}, shots,
              [&](config::Table& table, ShotSettings& shot) {
                  shot.origin = table.origin("start");
                  table.number({"start", "s", "When the cut comes; later than the one before"}, shot.start_s,
                               {0, 86'400});
                  table.require(shot.start_s >= previous_s + 1e-3, "start",
                                fmt::format("give a start later than {} s", previous_s));
                  previous_s = shot.start_s;
                  shot.camera = {.projection = first.projection,
                                 .fov_deg = first.fov_deg,
                                 .chase_distance_m = first.chase_distance_m};
                  shot.camera.fps = first.fps;
                  table.table(
                      {"camera", "",
                       "As [camera], whose fov it takes; its keys' times count from the start of the film"},
                      [&](config::Table& inner) { declare_camera(inner, shot.camera, has_flight); });
                  table.require(table.has("camera"), "",
                                "give the shot a camera, such as camera = { mode = \"orbit\" }");
                  table.require(shot.camera.projection == first.projection, "camera",
                                "a film has one projection; give it in [camera] alone");
              });
    root.limit_count("shot", shots.size(), most_shots, "shots");
}

void declare_camera_keys(config::Table& root, CameraSettings& camera, bool has_flight) {
    root.table({"camera", "", "The point of view; required"},
               [&](config::Table& table) { declare_camera(table, camera, has_flight); });
    root.require(root.has("camera"), "",
                 "has no camera; add a [[camera.key]] with a position, or [camera] with mode = \"orbit\"");
}

} // namespace flyover
