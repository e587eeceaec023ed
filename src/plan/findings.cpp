#include "plan/findings.h"

#include "core/progress.h"
#include "plan/coverage.h"
#include "world/land/landscape.h"
#include "world/models/instances.h"
#include "world/motion/course.h"
#include "world/motion/montage.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {
namespace {

constexpr double violent_turn_deg_s = 45;
constexpr std::size_t most_of_a_kind = 5;

/// Unbroken runs of frames in which something is wrong.
struct Spell {
    const FrameReport* first;
    const FrameReport* last;
    const FrameReport* worst;
};

/// `severity` is positive where something is wrong.
template <typename Severity>
std::vector<Spell> find_spells(const Inspection& inspection, Severity severity) {
    std::vector<Spell> spells;
    for (const FrameReport& frame : inspection.frames) {
        if (severity(frame) <= 0) {
            continue;
        }
        if (spells.empty() || spells.back().last + 1 != &frame) {
            spells.push_back({&frame, &frame, &frame});
        }
        spells.back().last = &frame;
        if (severity(frame) > severity(*spells.back().worst)) {
            spells.back().worst = &frame;
        }
    }
    return spells;
}

std::string spell_times(const Spell& spell) {
    return spell.first == spell.last
               ? fmt::format("at {:.2f} s (frame {})", spell.first->time_s, spell.first->index)
               : fmt::format("from {:.2f} s to {:.2f} s (frames {}-{})", spell.first->time_s,
                             spell.last->time_s, spell.first->index, spell.last->index);
}

class ProblemFinder {
public:
    ProblemFinder(const World& world, const Inspection& inspection)
        : world_(world), scene_(world.scene()), inspection_(inspection) {}

    std::vector<std::string> find() {
        check_camera();
        check_flight();
        check_coverage();
        check_map();
        check_light();
        return std::move(problems_);
    }

private:
    CameraMode mode_in(const FrameReport& frame) const { return world_.shots()[frame.shot].camera->mode; }

    std::string place(const glm::dvec3& position_m) const {
        const GeoPoint geo = geo_from_world(world_.ground().origin(), xz(position_m));
        return fmt::format("[{}, {}, {}] (lat {:.4f}, lon {:.4f})", std::lround(position_m.x),
                           std::lround(position_m.y), std::lround(position_m.z), geo.latitude_deg,
                           geo.longitude_deg);
    }

    template <typename Item, typename Describe>
    void report(const std::vector<Item>& items, Describe describe) {
        for (std::size_t i = 0; i < std::min(items.size(), most_of_a_kind); ++i) {
            problems_.push_back(describe(items[i]));
        }
        if (items.size() > most_of_a_kind) {
            problems_.back() += fmt::format(" ({} more like this follow)", items.size() - most_of_a_kind);
        }
    }

    void check_camera() {
        if (world_.ground().has_land() || scene_.water.sea) {
            report(
                find_spells(inspection_, [](const FrameReport& frame) { return -frame.camera.clearance_m; }),
                [&](const Spell& spell) {
                    const BodyReport& camera = spell.worst->camera;
                    const Ground& ground = world_.ground();
                    const bool wet = camera.position_m.y > ground.land_height_m(xz(camera.position_m)) ||
                                     !ground.has_land();
                    const bool indoors = camera.position_m.y > ground.surface_height_m(xz(camera.position_m));
                    return fmt::format(
                        "the camera is under {} {}, by {:.1f} m at {}; raise it, or set camera.clearance",
                        indoors ? "a roof"
                        : wet   ? "water"
                                : "ground",
                        spell_times(spell), -camera.clearance_m, place(camera.position_m));
                });
        }
        if (scene_.camera.mode == CameraMode::chase && scene_.models.aircraft) {
            const Instance& aircraft = world_.models().instances.front();
            const FrameState start = world_.at(0);
            if (glm::distance(start.camera.pose.position_m, aircraft.pose(0, start.subject).position_m) <
                0.6 * aircraft.figure.radius_m) {
                problems_.push_back(fmt::format(
                    "the chase camera starts within the aircraft; set camera.distance to about {:.0f}",
                    3 * aircraft.figure.radius_m));
            }
        }
        // A camera that rides with an aircraft is meant to roll with it.
        const auto excess_deg_s = [&](const FrameReport& frame) {
            const bool rides = mode_in(frame) == CameraMode::chase || mode_in(frame) == CameraMode::cockpit;
            return frame.turn_rate_deg_s - violent_turn_deg_s * (rides ? 3 : 1);
        };
        report(find_spells(inspection_, excess_deg_s), [&](const Spell& spell) {
            return fmt::format("the camera turns violently {}, at up to {:.0f} degrees a second near "
                               "{}; allow more time or distance",
                               spell_times(spell), spell.worst->turn_rate_deg_s,
                               place(spell.worst->camera.position_m));
        });
    }

    void check_flight() {
        const Course& course = world_.course();
        const auto describe = [&](const Incident& incident, std::string_view cure) {
            return fmt::format("{} at {:.2f} s, at {}; {}", incident.what, incident.time_s,
                               place(incident.position_m), cure);
        };
        if (course.crash) {
            problems_.push_back(describe(*course.crash, "fly higher there"));
        }
        report(course.stalls,
               [&](const Incident& stall) { return describe(stall, "lower the nose or add power"); });

        std::vector<Spell> lost = find_spells(inspection_, [&](const FrameReport& frame) {
            return frame.subject && (frame.subject->in_frame ? frame.subject->hidden
                                                             : mode_in(frame) == CameraMode::follow)
                       ? 1
                       : 0;
        });
        // The eye does not miss a subject that passes behind a crag.
        std::erase_if(lost, [&](const Spell& spell) {
            return spell.last->time_s - spell.first->time_s < std::min(0.3, world_.duration_s() / 10);
        });
        report(lost, [&](const Spell& spell) {
            return fmt::format(
                "the subject is {} {}, near {}; raise the camera, or change its side or distance",
                spell.first->subject->in_frame ? "hidden by the ground" : "out of the frame",
                spell_times(spell), place(spell.first->subject->position_m));
        });
    }

    void check_map() {
        // From a height, the camera may well be looking at it from outside.
        constexpr double sight_per_height = 12;
        constexpr double nearby_m = 2000;
        const MapFacts* map = world_.ground().map_facts();
        const auto is_near = [&](const FrameReport& frame) {
            const glm::dvec2 eye_m = xz(frame.camera.position_m);
            return map->bounds.grown(nearby_m + sight_per_height * std::max(frame.camera.clearance_m, 0.0))
                .meets({eye_m, eye_m});
        };
        if (map != nullptr && !inspection_.frames.empty() &&
            std::ranges::none_of(inspection_.frames, is_near)) {
            problems_.push_back(fmt::format(
                "the map {} misses the flight, which begins at {}; give an extract of that place",
                scene_.land.map.files.front().string(), place(inspection_.frames.front().camera.position_m)));
        }
    }

    void check_coverage() {
        const std::optional<Bounds> bounds = world_.ground().data_bounds();
        if (const std::string advice = advise_on_coverage(world_); !advice.empty()) {
            problems_.push_back(advice);
        } else if (bounds) {
            report(find_spells(inspection_,
                               [&](const FrameReport& frame) {
                                   return is_within(*bounds, frame.camera.position_m) ? 0 : 1;
                               }),
                   [&](const Spell& spell) {
                       return fmt::format("the camera is outside the DEM {}, beginning at {}; add the next "
                                          "tile if its edge shows",
                                          spell_times(spell), place(spell.first->camera.position_m));
                   });
        }
    }

    void check_light() {
        const ToneSettings& tone = scene_.output.tone;
        const bool plain_map = scene_.sky.model == SkyModel::map && scene_.sky.map.intensity_cd_m2 == 1;
        if (tone.luminance_range && (*tone.luminance_range)[1] <= 100 && tone.metering != Metering::none &&
            !plain_map) {
            problems_.push_back(fmt::format(
                "tone.luminance_range holds the average at {} cd/m² or less, which suits a sky map at "
                "intensity 1, but daylight is thousands; remove it, or frames by day will be white",
                (*tone.luminance_range)[1]));
        }
    }

    const World& world_;
    const Scene& scene_;
    const Inspection& inspection_;
    std::vector<std::string> problems_;
};

std::string summarise_flight(const World& world, const Inspection& inspection) {
    const Course& course = world.course();
    const auto [lowest, highest] =
        std::ranges::minmax(course.route, {}, [](const RoutePoint& point) { return point.position_m.y; });
    const Instruments end = world.at(world.duration_s()).instruments;
    return fmt::format("flight: {:.1f} km {}{}, from {:.0f} to {:.0f} m; in sight in {:.0f}% of frames",
                       end.distance_m / 1000, course.on_ground ? "on the ground" : "in the air",
                       course.timed ? " in " + format_duration(end.elapsed_s) : "", lowest.position_m.y,
                       highest.position_m.y, std::floor(100 * inspection.subject_in_sight));
}

} // namespace

std::vector<std::string> find_problems(const World& world, const Inspection& inspection) {
    return ProblemFinder(world, inspection).find();
}

std::vector<std::string> summarise_film(const World& world, const Inspection& inspection,
                                        const OutputSettings& output) {
    std::vector<std::string> lines{
        fmt::format("film: {} of {}x{}, {:.4g} s at {:.5g} a second; about {} as {}",
                    counted(world.frame_count(), "frame"), output.width_px, output.height_px,
                    world.duration_s(), output.fps, format_bytes(disk_bytes(output, world.frame_count())),
                    fmt::join(output.formats, " and ")),
        fmt::format("camera: at least {:.1f} m above the ground; turns at up to {} a second; "
                    "horizon in {:.0f}% of frames",
                    inspection.least_clearance_m,
                    counted(std::lround(inspection.fastest_turn_deg_s), "degree"),
                    std::floor(100 * inspection.horizon_in_frame))};
    const Course& course = world.course();
    if (!course.route.empty()) {
        lines.push_back(summarise_flight(world, inspection));
    }
    for (const Stop& stop : course.stops) {
        lines.push_back(fmt::format("stop: {}{}at {:.2f} km, from {:.2f} s to {:.2f} s", stop.marker.name,
                                    stop.marker.name.empty() ? "" : ", ", stop.distance_m / 1000,
                                    stop.start_s, stop.end_s));
    }
    if (const MapFacts* map = world.ground().map_facts()) {
        lines.push_back(fmt::format("map: {}, {} and {}; {} left out, as too little of them is in the file",
                                    counted(map->buildings, "building"), counted(map->roads, "road"),
                                    counted(map->waterways, "waterway"), map->left_out));
    }
    for (const std::string& repair : course.repairs) {
        lines.push_back("track: " + repair);
    }
    if (!course.checkpoints.empty()) {
        lines.push_back(fmt::format("checkpoints: {} of {} passed",
                                    world.at(world.duration_s()).checkpoints_passed,
                                    course.checkpoints.size()));
    }
    if (world.scene().sky.model != SkyModel::map) {
        const Bearing& sun = inspection.frames.front().sun;
        lines.push_back(fmt::format("sun: {} {} the horizon, at azimuth {:.0f}",
                                    counted(std::lround(std::abs(sun.elevation_deg)), "degree"),
                                    sun.elevation_deg < 0 ? "below" : "above", sun.azimuth_deg));
    }
    return lines;
}

double disk_bytes(const OutputSettings& output, int frame_count) {
    // Bytes a pixel, as measured in frames of a town among hills. Plain sky and sea take less.
    const std::map<std::string, double> aov_bytes{
        {"normal", 10}, {"motion", 7}, {"depth", 3}, {"mattes", 2}, {"level", 1}};
    const double png = output.png_bits == 16 ? 5.5 : 2;
    double exr = output.float_exr ? 10 : 4;
    for (const auto& [aov, bytes] : aov_bytes) {
        exr += output.aovs.contains(aov) ? bytes : 0;
    }
    return ((output.formats.contains("png") ? png : 0) + (output.formats.contains("exr") ? exr : 0)) *
           output.width_px * output.height_px * frame_count;
}

} // namespace flyover
