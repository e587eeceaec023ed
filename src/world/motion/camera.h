#pragma once

#include "world/motion/curve.h"
#include "world/motion/pose.h"
#include "world/motion/series.h"

#include <functional>
#include <memory>

namespace flyover {

struct CameraFile;
class Ground;
class Trajectory;
struct Course;

/// What a camera is set to film.
struct Shot {
    const CameraSettings& settings;
    const Ground& ground;
    /// Null in a scene with no flight.
    const Trajectory* flight = nullptr;
    const Course& course;
    /// Of the whole film.
    double duration_s = 0;
    /// The frame's width over its height.
    double aspect = 1;
    double start_s = 0;
};

/// One way of moving a camera: its pose at a time, had it been raised by some height.
using Rig = std::function<Pose(double time_s, double lift_m)>;

/// The camera of any mode. It refers to the shot's flight, which must outlive it.
class Camera {
public:
    explicit Camera(const Shot& shot);

    CameraState at(double time_s) const;

private:
    /// Null unless the camera comes from a file.
    std::shared_ptr<const CameraFile> file_;
    Rig rig_;
    Series<double> lift_m_;
    Curve<double> fov_deg_;
    Projection projection_;
};

} // namespace flyover
