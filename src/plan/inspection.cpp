#include "plan/inspection.h"

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "core/parallel.h"
#include "image/sound_track.h"
#include "world/motion/clearance.h"
#include "world/motion/course.h"
#include "world/motion/montage.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <algorithm>

namespace flyover {
namespace {

BodyReport report_body(const Pose& pose, const Ground& ground, double finest_m) {
    return {pose.position_m, attitude_of(pose.tangent_from_body),
            clearance_m(ground, pose.position_m, finest_m)};
}

bool is_in_frame(const CameraState& camera, double aspect, const glm::dvec3& place_m) {
    const glm::dvec3 seen_m =
        glm::conjugate(camera.pose.tangent_from_body) * tangent_offset_m(camera.pose.position_m, place_m);
    const double half_height_m = -seen_m.z * std::tan(glm::radians(camera.vertical_fov_deg) / 2);
    return camera.projection == Projection::equirect ||
           (std::abs(seen_m.y) <= half_height_m && std::abs(seen_m.x) <= half_height_m * aspect);
}

FrameReport report_frame(const World& world, const Almanac& almanac, int index) {
    const OutputSettings& output = world.scene().output;
    const FrameState state = world.at(index / output.fps);
    const Pose& eye = state.camera.pose;
    FrameReport report{.index = index,
                       .time_s = state.time_s,
                       .camera = report_body(eye, world.ground(), Ground::finest_query_m),
                       .fov_deg = state.camera.vertical_fov_deg};
    report.turn_rate_deg_s =
        output.fps *
        turn_between_deg(eye.tangent_from_body,
                         world.at((index + 1) / output.fps, state.time_s).camera.pose.tangent_from_body);
    const double dip_deg =
        glm::degrees(std::acos(earth_radius_m / (earth_radius_m + std::max(eye.position_m.y, 0.0))));
    report.horizon_in_frame = state.camera.projection == Projection::equirect ||
                              std::abs(report.camera.attitude.pitch_deg + dip_deg) < report.fov_deg / 2;
    const ShotSpan& shot = world.shot_at(state.time_s);
    report.shot = shot.index;
    const auto report_traveller = [&](const Pose& pose, const Instruments& instruments, bool aboard) {
        return TravellerReport{
            report_body(pose, world.ground(), world.course().ground_spacing_m), instruments.speed_m_s,
            aboard || is_in_frame(state.camera, static_cast<double>(output.width_px) / output.height_px,
                                  pose.position_m),
            !aboard && world.ground().has_land() &&
                rise_to_see_m(world.ground(), eye.position_m, pose.position_m, 64) > 0};
    };
    if (state.subject) {
        report.subject =
            report_traveller(*state.subject, state.instruments, shot.camera->mode == CameraMode::cockpit);
    }
    for (const Companion& companion : world.course().companions) {
        const FlightSample sample = companion.flight.at(state.time_s);
        report.companions.push_back(report_traveller(sample.pose, sample.instruments, false));
    }
    const Heavens heavens = almanac.at(state.time_s, eye.position_m);
    report.sun = bearing_of(heavens.sun.direction);
    report.moon = bearing_of(heavens.moon.direction);
    report.moon_illuminated = heavens.moon_illuminated;
    return report;
}

} // namespace

void try_drawing_inputs(const World& world) {
    const Scene& scene = world.scene();
    for (const auto& [key, file] : scene.summary.files) {
        if (!std::filesystem::is_directory(file)) {
            require_regular_file(file);
        }
    }
    if (!scene.output.audio_file.empty()) {
        require_sound(scene.output.audio_file);
    }
    world.models();
    world.sky();
}

Inspection inspect(const World& world, const std::vector<int>& frames) {
    constexpr std::size_t most_inspected_frames = 200'000;
    if (frames.size() > most_inspected_frames) {
        throw InputError(
            "{}: {} frames are past the limit of {} that can be reported; choose some with --frames",
            world.scene().file.string(), frames.size(), most_inspected_frames);
    }
    const Almanac almanac(world.scene(), world.ground().origin());
    Inspection inspection{std::vector<FrameReport>(frames.size())};
    parallel_for(static_cast<int>(frames.size()),
                 [&](int i) { inspection.frames[i] = report_frame(world, almanac, frames[i]); });
    const auto share = [&](auto test) {
        return static_cast<double>(std::ranges::count_if(inspection.frames, test)) /
               static_cast<double>(frames.size());
    };
    inspection.least_clearance_m = std::ranges::min(inspection.frames, {}, [](const FrameReport& frame) {
                                       return frame.camera.clearance_m;
                                   }).camera.clearance_m;
    inspection.fastest_turn_deg_s =
        std::ranges::max(inspection.frames, {}, &FrameReport::turn_rate_deg_s).turn_rate_deg_s;
    inspection.subject_in_sight = share(&FrameReport::subject_in_sight);
    inspection.horizon_in_frame = share(&FrameReport::horizon_in_frame);
    return inspection;
}

std::vector<int> frames_to_inspect(const World& world) {
    std::vector<int> frames;
    for (int frame = 0; frame < world.frame_count(); frame += world.frame_count() / 20'000 + 1) {
        frames.push_back(frame);
    }
    return frames;
}

} // namespace flyover
