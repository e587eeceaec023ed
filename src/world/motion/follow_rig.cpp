#include "world/land/ground.h"
#include "world/motion/attitude.h"
#include "world/motion/clearance.h"
#include "world/motion/course.h"
#include "world/motion/follow_framing.h"
#include "world/motion/follow_heading.h"
#include "world/motion/rigs.h"
#include "world/motion/trajectory.h"
#include "world/space/sphere.h"

#include <memory>

// The whole film is planned at once, in the order in which a pilot would decide: what to look at, from how
// far, from which side, how high, and how far to tilt.

namespace flyover {
namespace {

constexpr double following_pitch_deg = -14;
constexpr double nearest_following_m = 400;
constexpr double above_trees_m = 45;

/// How long the camera takes to settle before a stop, and to set off after it.
constexpr double settling_s = 2.5;

/// The subject and its companions.
std::vector<glm::dvec3> group_at_m(const Shot& shot, double time_s) {
    std::vector<glm::dvec3> group_m{shot.flight->at(time_s).pose.position_m};
    for (const Companion& companion : shot.course.companions) {
        group_m.push_back(companion.flight.at(time_s).pose.position_m);
    }
    return group_m;
}

/// 1 during a stop, and 0 well before and after it.
double settled_share(const Stop& stop, double time_s) {
    return glm::smoothstep(stop.start_s - settling_s, stop.start_s, time_s) -
           glm::smoothstep(stop.end_s, stop.end_s + settling_s, time_s);
}

/// What a stop adds to the heading. Whatever is not a whole turn is swept from one side of the usual heading
/// to the other.
double circled_deg(const Stop& stop, double time_s) {
    if (stop.end_s <= stop.start_s) {
        return 0;
    }
    const double rest_deg = std::remainder(stop.circle_deg, 360.0);
    const double easing_s = settling_s + std::abs(rest_deg) / 60;
    const double aside = glm::smoothstep(stop.start_s - easing_s, stop.start_s, time_s) +
                         glm::smoothstep(stop.end_s, stop.end_s + easing_s, time_s);
    return stop.circle_deg * glm::smoothstep(stop.start_s, stop.end_s, time_s) - rest_deg * aside / 2;
}

/// Far enough that the subject takes a few seconds to cover the distance, yet no further than the route is
/// wide.
double distance_for_route_m(const Series<glm::dvec3>& subject_m, const Shot& shot) {
    const Series<glm::dvec3> smooth_m = subject_m.smoothed(2);
    const std::vector<glm::dvec3>& places_m = smooth_m.values();
    double length_m = 0;
    double width_m = 0;
    for (std::size_t i = 1; i < places_m.size(); ++i) {
        length_m += glm::distance(places_m[i - 1], places_m[i]);
        width_m = std::max(width_m, glm::distance(places_m.front(), places_m[i]));
    }
    const double distance_m = std::min(2.6 * length_m / std::max(shot.duration_s, 1.0), 0.6 * width_m);
    return std::min(std::max(distance_m, nearest_following_m) / std::sqrt(std::min(shot.aspect, 1.0)),
                    shot.settings.most_distance_m.value_or(HUGE_VAL));
}

/// The land `distance_m` beyond the focus, roughly.
glm::dvec3 backdrop_m(const Ground& ground, const Framing& view, double distance_m) {
    const glm::dvec2 xz_m =
        xz(view.focus_m + forward_of(orientation_of({view.boom.heading_deg})) * distance_m);
    return {xz_m.x, ground.surface_height_m(xz_m, 512), xz_m.y};
}

/// 1 for a view of mountains, 0 over level land, and less with its back to them or facing a wall that shuts
/// out the sky.
double backdrop_merit(const Ground& ground, const Framing& view) {
    constexpr std::array beyond_m{3000.0, 6000.0, 10'000.0, 15'000.0, 22'000.0};
    constexpr double mountain_m = 1000;
    double mean_m = 0;
    for (const double distance_m : beyond_m) {
        mean_m += backdrop_m(ground, view, distance_m).y / beyond_m.size();
    }
    double steepest = 0;
    for (const double distance_m : {600.0, 1200.0, 2000.0, 3000.0, 4500.0}) {
        steepest = std::max(steepest, (backdrop_m(ground, view, distance_m).y - view.focus_m.y) /
                                          (distance_m + view.distance_m));
    }
    return std::tanh((mean_m - backdrop_m(ground, view, 0).y) / mountain_m) -
           8 * std::max(steepest - 0.22, 0.0);
}

class FollowPlan {
public:
    explicit FollowPlan(const Shot& shot)
        : duration_s_(shot.duration_s), grid_(TimeGrid::spanning(shot.duration_s, 1.0 / 30, 30'000)),
          subject_m_(grid_, [&](double time_s) { return middle_of_places_m(group_at_m(shot, time_s)); }),
          controls_(shot.settings, following_pitch_deg, distance_for_route_m(subject_m_, shot)),
          composer_(shot.settings.fov_deg, shot.aspect), fills_(shot.settings.overview_fills),
          stops_(shot.course.stops) {
        overview_s_ = {std::min(shot.settings.overview_s[0], duration_s_ / 3),
                       std::min(shot.settings.overview_s[1], duration_s_ / 3)};
        for (std::size_t i = 0; i < grid_.count; ++i) {
            std::ranges::copy(group_at_m(shot, grid_.time_s(i)), std::back_inserter(routes_m_));
        }
        choose_focus(shot);
        choose_heading(shot.ground);
        hold_at_stops();
        overviews_ = {frame_whole_route(following(0)), frame_whole_route(following(duration_s_))};
        choose_height(shot);
        choose_tilt(shot.ground);
    }

    Pose pose(double time_s) const {
        return composer_.composed(framing(time_s), lift_m_(time_s),
                                  skyline_deg_(time_s) * (1 - overview_share(time_s)));
    }

private:
    /// The steadiest path, a little ahead of the subject, that leaves it well inside the frame. Where it
    /// would stray out even so, the camera draws back.
    void choose_focus(const Shot& shot) {
        const double leeway = 0.45 * composer_.half_side();
        for (const double reach_s : {3.0, 2.2, 1.6, 1.1, 0.7, 0.4, 0.2}) {
            const Series<glm::dvec3> smooth_m = subject_m_.smoothed(reach_s);
            focus_m_ = Series<glm::dvec3>(grid_, [&](double time_s) {
                // It closes on the subject as that comes to a stop.
                double settled = 0;
                for (const Stop& stop : stops_) {
                    settled += (1 - settled) * settled_share(stop, time_s);
                }
                return glm::mix(smooth_m(time_s + reach_s / 10), subject_m_(time_s), settled);
            });
            const Series<double> straying(grid_, [&](double time_s) {
                return std::max(glm::distance(focus_m_(time_s), subject_m_(time_s)) /
                                    (leeway * controls_.distance_m(time_s)),
                                1.0);
            });
            drawing_back_ = straying.ceiling(3);
            if (std::ranges::count_if(straying.values(), [](double share) { return share > 1; }) <=
                std::ssize(straying.values()) / 8) {
                break;
            }
        }
        if (!shot.course.companions.empty()) {
            make_room_for_group(shot);
        }
    }

    void make_room_for_group(const Shot& shot) {
        const double leeway = 0.7 * composer_.half_side();
        drawing_back_ = Series<double>(grid_, [&](double time_s) {
                            double share = drawing_back_(time_s);
                            for (const glm::dvec3& place_m : group_at_m(shot, time_s)) {
                                share = std::max(share, glm::distance(focus_m_(time_s), place_m) /
                                                            (leeway * controls_.distance_m(time_s)));
                            }
                            return share;
                        }).ceiling(2);
    }

    /// Brings a series to `value_at(stop)` for the length of each stop.
    template <typename Function>
    Series<double> held(const Series<double>& series, Function value_at) const {
        if (stops_.empty()) {
            return series;
        }
        std::vector<double> values;
        std::ranges::transform(stops_, std::back_inserter(values), value_at);
        return Series<double>(grid_, [&](double time_s) {
            double value = series(time_s);
            for (std::size_t i = 0; i < stops_.size(); ++i) {
                value = glm::mix(value, values[i], settled_share(stops_[i], time_s));
            }
            // A stop outweighs the settling of its neighbours.
            for (std::size_t i = 0; i < stops_.size(); ++i) {
                const double outside_s = std::max(stops_[i].start_s - time_s, time_s - stops_[i].end_s);
                value = glm::mix(values[i], value, glm::smoothstep(0.0, settling_s / 2, outside_s));
            }
            return value;
        });
    }

    /// The greatest that it is about each stop.
    Series<double> held_high(const Series<double>& series) const {
        return held(series, [&](const Stop& stop) {
            constexpr int looks = 32;
            double highest = -HUGE_VAL;
            for (int look = 0; look <= looks; ++look) {
                highest = std::max(highest, series(std::lerp(stop.start_s - settling_s,
                                                             stop.end_s + settling_s, 1.0 * look / looks)));
            }
            return highest;
        });
    }

    void hold_at_stops() {
        heading_deg_ = held(heading_deg_, [&](const Stop& stop) { return heading_deg_(stop.middle_s()); });
        drawing_back_ = held_high(drawing_back_);
    }

    /// Behind the subject while it is going somewhere, unless the ground is in the way there; toward high
    /// land where there is a choice; and for an overview, from the side that fits the route in from nearest.
    void choose_heading(const Ground& ground) {
        const Series<glm::dvec3> course_m = subject_m_.smoothed(4);
        const Series<double> overview_distances_m({10, 38}, [&](double heading_deg) {
            return frame_whole_route({.boom = {heading_deg}, .distance_m = controls_.distance_m(0)})
                .distance_m;
        });
        const double nearest_m = std::ranges::min(overview_distances_m.values());
        heading_deg_ = plan_headings(duration_s_, [&](double time_s, double heading_deg) {
            Framing trial = following(time_s);
            trial.boom.heading_deg = heading_deg + controls_.yaw_deg(time_s);
            const glm::dvec3 travel_m = course_m(time_s + 2.5) - course_m(time_s - 0.5);
            const double purpose = std::min(glm::length(xz(travel_m)) / trial.distance_m, 1.0);
            const double astray =
                1 - std::cos(glm::radians(heading_deg - attitude_toward(travel_m).heading_deg));
            const double rise_m =
                rise_to_see_m(ground, trial.eye().position_m, subject_m_(time_s), 8, 0.08 * trial.distance_m);
            const double remoteness =
                std::log(overview_distances_m(unwrapped_deg(trial.boom.heading_deg, 180)) / nearest_m);
            return glm::mix(purpose * astray, 6 * remoteness, overview_share(time_s)) +
                   8 * std::clamp(rise_m / trial.distance_m, 0.0, 1.0) - 0.8 * backdrop_merit(ground, trial);
        });
    }

    void choose_height(const Shot& shot) {
        const Series<double> needed_m(TimeGrid::spanning(duration_s_, 1.0 / 15, 15'000), [&](double time_s) {
            const Framing view = framing(time_s);
            const glm::dvec3 eye_m = view.eye().position_m;
            const double clear_m =
                shot.settings.clearance_m.value_or(std::max(0.06 * view.distance_m, above_trees_m));
            const double to_see_m =
                rise_to_see_m(shot.ground, eye_m, subject_m_(time_s), 24, 0.03 * view.distance_m);
            return std::max({clear_m - clearance_m(shot.ground, eye_m, clear_m / 8),
                             std::min(to_see_m, view.distance_m), 0.0});
        });
        lift_m_ = held_high(needed_m.ceiling(2.5));
    }

    void choose_tilt(const Ground& ground) {
        const Series<double> highest_deg(TimeGrid::spanning(duration_s_, 0.2, 5000), [&](double time_s) {
            const Framing view = framing(time_s);
            const glm::dvec3 eye_m = view.eye().position_m + glm::dvec3(0, lift_m_(time_s), 0);
            double pitch_deg = -90;
            for (int km = 1; km <= 24; ++km) {
                pitch_deg = std::max(
                    pitch_deg, attitude_toward(tangent_offset_m(eye_m, backdrop_m(ground, view, 1000.0 * km)))
                                   .pitch_deg);
            }
            return pitch_deg;
        });
        skyline_deg_ = held_high(highest_deg.ceiling(4));
    }

    Framing following(double time_s) const {
        return {focus_m_(time_s),
                {heading_deg_(time_s) + controls_.yaw_deg(time_s), controls_.pitch_deg(time_s),
                 controls_.roll_deg(time_s)},
                controls_.distance_m(time_s) * drawing_back_(time_s)};
    }

    Framing frame_whole_route(const Framing& near) const {
        return fills_ ? composer_.filled_by(routes_m_, near) : composer_.holding(routes_m_, near);
    }

    /// 1 at an end of the film that shows the whole route, and 0 while following.
    double overview_share(double time_s) const {
        const std::size_t end = time_s < duration_s_ / 2 ? 0 : 1;
        return overview_s_[end] > 0
                   ? 1 - glm::smoothstep(0.0, overview_s_[end], end == 0 ? time_s : duration_s_ - time_s)
                   : 0;
    }

    Framing framing(double time_s) const {
        Framing view = following(time_s);
        for (const Stop& stop : stops_) {
            view.boom.heading_deg += circled_deg(stop, time_s);
        }
        if (const double share = overview_share(time_s); share > 0) {
            const Framing& whole = overviews_[time_s < duration_s_ / 2 ? 0 : 1];
            // Distance changes by equal ratios, which looks steady. The focus moves in step with the
            // distance, so that the subject never leaves the frame.
            const double ratio = whole.distance_m / view.distance_m;
            const double growth = std::pow(ratio, share);
            view.focus_m = glm::mix(view.focus_m, whole.focus_m,
                                    std::abs(ratio - 1) > 1e-6 ? (growth - 1) / (ratio - 1) : share);
            view.distance_m *= growth;
            view.boom.pitch_deg = glm::mix(view.boom.pitch_deg, whole.boom.pitch_deg, share);
        }
        return view;
    }

    double duration_s_;
    TimeGrid grid_;
    /// With companions, the middle of the group.
    Series<glm::dvec3> subject_m_;
    RigControls controls_;
    Composer composer_;
    bool fills_;
    std::vector<Stop> stops_;
    /// Everywhere that the subject and its companions go.
    std::vector<glm::dvec3> routes_m_;
    Series<glm::dvec3> focus_m_;
    Series<double> drawing_back_;
    Series<double> heading_deg_;
    Series<double> lift_m_;
    /// The pitch of the highest land ahead.
    Series<double> skyline_deg_;
    /// At the opening and the close.
    std::array<double, 2> overview_s_{};
    std::array<Framing, 2> overviews_;
};

} // namespace

Rig follow_rig(const Shot& shot) {
    return [plan = std::make_shared<const FollowPlan>(shot)](double time_s, double /*lift_m*/) {
        return plan->pose(time_s);
    };
}

} // namespace flyover
