#pragma once

#include "scene/pose_key.h"

namespace flyover {

enum class CameraMode { path, orbit, chase, cockpit, follow };
enum class Projection { perspective, equirect };

/// `[[camera.key]]`. A `path` camera uses the pose; the other modes use its pitch and roll with the rest.
struct CameraKey {
    PoseKey pose;
    bool looks_at_subject = false;
    std::optional<double> fov_deg;
    std::optional<double> yaw_deg;
    std::optional<double> distance_m;
};

/// The `[camera]` table. An empty value takes a default that depends on the mode.
struct CameraSettings {
    CameraMode mode = CameraMode::path;
    Projection projection = Projection::perspective;
    double fov_deg = 45;
    std::vector<CameraKey> keys;
    /// A camera from another program, in place of keys.
    std::filesystem::path file;
    /// The film's, at which that file's frames are played.
    double fps = 30;

    /// Whether speed follows the distance from the land, so that a long descent looks even.
    bool even_pace = false;

    std::optional<Position> center;
    bool circles_subject = false;
    std::optional<double> yaw_deg;
    std::optional<double> pitch_deg;
    std::optional<double> distance_m;
    /// Stands in for `distance_m` in a chase.
    double chase_distance_m = 18;
    double orbit_rate_deg_s = 6;
    std::array<double, 2> zoom_range_m{4, 2000};
    double lag_s = 0.4;
    bool level_horizon = false;
    std::optional<double> clearance_m;
    std::optional<std::array<double, 3>> seat_m;
    std::array<double, 2> overview_s{0, 0};
    bool overview_fills = false;
    std::optional<double> most_distance_m;
};

/// `[[shot]]`: from its start, the film is seen through its camera.
struct ShotSettings {
    std::string origin;
    double start_s = 0;
    CameraSettings camera;
};

void declare_camera_keys(config::Table& root, CameraSettings& camera, bool has_flight);

/// A shot's camera takes its projection and field of view from the `first`.
void declare_shot_keys(config::Table& root, std::vector<ShotSettings>& shots, const CameraSettings& first,
                       bool has_flight);

} // namespace flyover
