#include "world/motion/camera.h"

#include "assets/camera/camera_file.h"
#include "world/motion/clearance.h"
#include "world/motion/planet_pose.h"
#include "world/motion/rigs.h"

namespace flyover {
namespace {

constexpr double chase_clearance_m = 1.5;

std::shared_ptr<const CameraFile> camera_file_of(const CameraSettings& settings) {
    return settings.file.empty()
               ? nullptr
               : std::make_shared<CameraFile>(read_camera_file(settings.file, settings.fps));
}

Rig file_rig(const std::shared_ptr<const CameraFile>& file) {
    return [file](double time_s, double lift_m) {
        const CameraFile::Placement placement = file->at(file->start_s + time_s);
        Pose pose = pose_from_planet(placement.position_m, placement.turn);
        pose.position_m.y += lift_m;
        return pose;
    };
}

Rig make_rig(const Shot& shot) {
    switch (shot.settings.mode) {
    case CameraMode::orbit:
        return orbit_rig(shot);
    case CameraMode::chase:
        return chase_rig(shot);
    case CameraMode::follow:
        return follow_rig(shot);
    case CameraMode::cockpit:
        return cockpit_rig(shot);
    case CameraMode::path:
        break;
    }
    return path_rig(shot);
}

/// Begins to rise before the ground comes near, as a pilot who sees it coming would.
Series<double> lift_over_ground(const Shot& shot, const Rig& rig) {
    const bool chases = shot.settings.mode == CameraMode::chase;
    if (shot.settings.mode == CameraMode::follow || (!chases && !shot.settings.clearance_m)) {
        return {};
    }
    const double wanted_m = shot.settings.clearance_m.value_or(chase_clearance_m);
    const Series<double> needed_m(TimeGrid::spanning(shot.duration_s, 1.0 / 60, 100'000), [&](double time_s) {
        return std::max(wanted_m - clearance_m(shot.ground, rig(time_s, 0).position_m, wanted_m / 16), 0.0);
    });
    return needed_m.ceiling(chases ? 1.0 : 3.0);
}

Curve<double> field_of_view_deg(const CameraSettings& settings) {
    std::vector<Knot<double>> knots;
    for (const CameraKey& key : settings.keys) {
        knots.push_back({key.pose.when, key.fov_deg.value_or(settings.fov_deg)});
    }
    return Curve<double>(knots, settings.fov_deg);
}

} // namespace

Camera::Camera(const Shot& shot)
    : file_(camera_file_of(shot.settings)), rig_(file_ ? file_rig(file_) : make_rig(shot)),
      lift_m_(lift_over_ground(shot, rig_)), fov_deg_(field_of_view_deg(shot.settings)),
      projection_(shot.settings.projection) {}

CameraState Camera::at(double time_s) const {
    const bool file_has_fov = file_ && !file_->fov_rad.values.empty();
    return {rig_(time_s, lift_m_(time_s)),
            file_has_fov ? glm::degrees(file_->fov_rad.at(file_->start_s + time_s).x) : fov_deg_(time_s),
            projection_};
}

} // namespace flyover
