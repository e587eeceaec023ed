#include "world/motion/track_log.h"

#include "core/error.h"
#include "core/progress.h"
#include "world/motion/attitude.h"
#include "world/space/sphere.h"

#include <algorithm>

namespace flyover {
namespace {

struct RawFix {
    glm::dvec2 xz_m;
    std::optional<double> height_m;
    std::optional<double> time_s;
};

double median_of(std::vector<double>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Marks the values that lie further from their neighbours' median than the steps between those explain. The
/// median follows a jump that lasts, so a gap in the log is no spike.
void mark_spikes(const std::vector<double>& values, double least_spike, std::vector<bool>& spikes) {
    constexpr std::ptrdiff_t window = 9;
    constexpr double steps_explained = 12;
    if (std::ssize(values) < 2 * window) {
        return;
    }
    std::vector<double> near;
    for (std::ptrdiff_t i = 0; i < std::ssize(values); ++i) {
        const auto first =
            values.begin() + std::clamp<std::ptrdiff_t>(i - window / 2, 0, std::ssize(values) - window);
        near.assign(first, first + window);
        const double departure = std::abs(values[i] - median_of(near));
        if (departure > least_spike) {
            near.clear();
            std::transform(first, first + window - 1, first + 1, std::back_inserter(near),
                           [](double a, double b) { return std::abs(a - b); });
            spikes[i] = spikes[i] || departure > steps_explained * median_of(near);
        }
    }
}

std::size_t remove_stray_fixes(std::vector<RawFix>& fixes) {
    // A drawn route has long straight legs, whose far ends must not pass for spikes.
    std::vector<double> steps_m;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        steps_m.push_back(glm::distance(fixes[i - 1].xz_m, fixes[i].xz_m));
    }
    const double least_spike_m = std::max(80.0, 12 * median_of(steps_m));
    std::vector<bool> spikes(fixes.size());
    for (const int axis : {0, 1}) {
        std::vector<double> values_m(fixes.size());
        std::ranges::transform(fixes, values_m.begin(), [&](const RawFix& fix) { return fix.xz_m[axis]; });
        mark_spikes(values_m, least_spike_m, spikes);
    }
    return std::erase_if(fixes, [&](const RawFix& fix) -> bool { return spikes[&fix - fixes.data()]; });
}

std::size_t remove_stray_heights(std::vector<RawFix>& fixes) {
    std::vector<RawFix*> owners;
    std::vector<double> heights_m;
    for (RawFix& fix : fixes) {
        if (fix.height_m) {
            owners.push_back(&fix);
            heights_m.push_back(*fix.height_m);
        }
    }
    std::vector<bool> spikes(owners.size());
    mark_spikes(heights_m, 60, spikes);
    for (std::size_t i = 0; i < owners.size(); ++i) {
        if (spikes[i]) {
            owners[i]->height_m.reset();
        }
    }
    return std::ranges::count(spikes, true);
}

/// Returns whether there are any heights to fill from.
bool fill_heights(std::vector<RawFix>& fixes) {
    std::optional<std::size_t> known;
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        if (!fixes[i].height_m) {
            continue;
        }
        const std::size_t from = known.value_or(i);
        for (std::size_t j = known ? from + 1 : 0; j < i; ++j) {
            const double share = known ? static_cast<double>(j - from) / static_cast<double>(i - from) : 0;
            fixes[j].height_m = glm::mix(*fixes[from].height_m, *fixes[i].height_m, share);
        }
        known = i;
    }
    for (std::size_t j = known.value_or(0); j < fixes.size(); ++j) {
        fixes[j].height_m = known ? fixes[*known].height_m : 0;
    }
    return known.has_value();
}

/// How long the step to each fix took, or 0 where the clock does not say. Fixes that share a time, as when a
/// spreadsheet drops the seconds, share out the wait for the next.
std::vector<double> step_durations_s(const std::vector<RawFix>& fixes) {
    std::vector<double> durations_s(fixes.size());
    for (std::size_t i = 1, from = 0; i < fixes.size(); ++i) {
        const double span_s =
            fixes[i].time_s && fixes[from].time_s ? *fixes[i].time_s - *fixes[from].time_s : -1;
        if (span_s >= 0.01 && span_s < 1e8) {
            for (std::size_t j = from + 1; j <= i; ++j) {
                durations_s[j] = span_s / static_cast<double>(i - from);
            }
        }
        from = std::abs(span_s) < 0.01 ? from : i;
    }
    return durations_s;
}

/// The speed that half of the distance exceeds; none if too little of it has a believable one.
std::optional<double> typical_speed_m_s(const std::vector<RawFix>& fixes,
                                        const std::vector<double>& durations_s, double length_m) {
    constexpr double fastest_m_s = 10'000;
    std::vector<std::pair<double, double>> speeds_and_lengths;
    double timed_m = 0;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        const double step_m = glm::distance(fixes[i - 1].xz_m, fixes[i].xz_m);
        if (step_m < durations_s[i] * fastest_m_s) {
            // One long gap must not outvote the rest.
            timed_m += speeds_and_lengths
                           .emplace_back(step_m / durations_s[i],
                                         std::min(step_m, length_m * 10 / static_cast<double>(fixes.size())))
                           .second;
        }
    }
    std::ranges::sort(speeds_and_lengths);
    double slower_m = 0;
    for (const auto& [speed_m_s, step_m] : speeds_and_lengths) {
        slower_m += step_m;
        if (slower_m > timed_m / 2 && timed_m > length_m / 10) {
            return speed_m_s;
        }
    }
    return std::nullopt;
}

/// Marks the fixes that stay near one place for far longer than it takes to pass it: a receiver wandering at
/// rest.
std::vector<bool> find_stops(const std::vector<RawFix>& fixes, const std::vector<double>& durations_s,
                             double radius_m, double speed_m_s) {
    std::vector<bool> resting(fixes.size());
    for (std::size_t first = 0, end = 1; end < fixes.size(); first = end++) {
        double stayed_s = 0;
        for (; end + 1 < fixes.size() && glm::distance(fixes[first].xz_m, fixes[end].xz_m) < radius_m;
             ++end) {
            stayed_s += durations_s[end];
        }
        for (std::size_t i = first + 1; i < end && stayed_s > 6 * radius_m / speed_m_s; ++i) {
            resting[i] = true;
        }
    }
    return resting;
}

/// Keeps a fix only once the track has really moved, and holds the pace near the typical speed, which skips
/// the stop's time and crosses gaps in the log.
void pace_fixes(const std::vector<RawFix>& fixes, const std::vector<double>& durations_s, double length_m,
                TrackLog& log) {
    const double speed_m_s = log.typical_speed_m_s;
    const double least_step_m = std::clamp(std::max(6.0, 1.2 * speed_m_s), length_m / 40'000, length_m / 50);
    const std::vector<bool> resting =
        find_stops(fixes, durations_s, std::min(25.0, length_m / 50), speed_m_s);
    LogFix fix;
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        fix.position_m = {fixes[i].xz_m.x, *fixes[i].height_m, fixes[i].xz_m.y};
        if (i > 0) {
            fix.elapsed_s += log.timed && durations_s[i] > 0
                                 ? durations_s[i]
                                 : glm::distance(fixes[i - 1].xz_m, fixes[i].xz_m) / speed_m_s;
            const LogFix& last = log.fixes.back();
            const double step_m = glm::distance(xz(last.position_m), fixes[i].xz_m);
            if (resting[i] || step_m < (i + 1 < fixes.size() ? least_step_m : least_step_m / 100)) {
                continue;
            }
            fix.distance_m += step_m;
            fix.moving_s +=
                std::clamp(fix.elapsed_s - last.elapsed_s, step_m / speed_m_s / 3, step_m / speed_m_s * 2);
        }
        log.fixes.push_back(fix);
    }
}

/// A single step counts for little, since a receiver's height jumps when it finds more satellites.
double fastest_climb_m_s(const std::vector<RawFix>& fixes, const std::vector<double>& durations_s) {
    constexpr double window_s = 20;
    double fastest_m_s = 0;
    for (std::size_t first = 0; first < fixes.size(); first += fixes.size() / 20'000 + 1) {
        double gained_m = 0;
        double taken_s = 0;
        for (std::size_t i = first + 1;
             i < fixes.size() && durations_s[i] > 0 && taken_s < window_s && gained_m < least_climb_m; ++i) {
            gained_m += std::min(fixes[i].height_m.value_or(0) - fixes[i - 1].height_m.value_or(0),
                                 0.6 * least_climb_m * std::max(durations_s[i] / 3, 1.0));
            taken_s += durations_s[i];
        }
        fastest_m_s = gained_m >= least_climb_m ? std::max(fastest_m_s, gained_m / taken_s) : fastest_m_s;
    }
    return fastest_m_s;
}

/// Whether the first or the last seconds pass at less than a run, and level.
bool rests_at(const std::vector<RawFix>& fixes, const std::vector<double>& durations_s, bool start) {
    constexpr double window_s = 4;
    const RawFix& end = start ? fixes.front() : fixes.back();
    double taken_s = 0;
    for (std::size_t step = 1; step < fixes.size(); ++step) {
        taken_s += durations_s[start ? step : fixes.size() - step];
        if (const RawFix& fix = fixes[start ? step : fixes.size() - 1 - step]; taken_s >= window_s) {
            return glm::distance(fix.xz_m, end.xz_m) < 3 * taken_s &&
                   std::abs(fix.height_m.value_or(0) - end.height_m.value_or(0)) < 0.8 * taken_s;
        }
    }
    return false;
}

} // namespace

LogFix fix_where(const TrackLog& log, double LogFix::*member, double value) {
    const auto next = std::ranges::lower_bound(log.fixes.begin() + 1, log.fixes.end() - 1, value, {}, member);
    const LogFix& a = next[-1];
    const LogFix& b = *next;
    const double share = std::clamp((value - a.*member) / (b.*member - a.*member), 0.0, 1.0);
    return {glm::mix(a.position_m, b.position_m, share), glm::mix(a.moving_s, b.moving_s, share),
            glm::mix(a.elapsed_s, b.elapsed_s, share), glm::mix(a.distance_m, b.distance_m, share)};
}

TrackLog mend_track(const Track& track, const GeoPoint& origin, const std::filesystem::path& file) {
    TrackLog log{.repairs = track.notes};
    std::vector<RawFix> fixes;
    for (const TrackPoint& point : track.points) {
        fixes.push_back({world_from_geo(origin, point.place), point.height_m, point.time_s});
    }
    if (const std::size_t count = remove_stray_fixes(fixes); count > 0) {
        log.repairs.push_back(fmt::format("left out {}", counted(count, "stray point")));
    }
    if (const std::size_t count = remove_stray_heights(fixes); count > 0) {
        log.repairs.push_back(fmt::format("smoothed over {}", counted(count, "stray height")));
    }
    log.has_heights = fill_heights(fixes);
    double length_m = 0;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        length_m += glm::distance(fixes[i - 1].xz_m, fixes[i].xz_m);
    }
    const std::vector<double> durations_s = step_durations_s(fixes);
    const std::optional<double> speed_m_s = typical_speed_m_s(fixes, durations_s, length_m);
    log.timed = speed_m_s.has_value();
    log.typical_speed_m_s = speed_m_s.value_or(1);
    const auto first_timed =
        std::ranges::find_if(fixes, [](const RawFix& fix) { return fix.time_s.has_value(); });
    if (first_timed != fixes.end() && !log.timed) {
        log.repairs.emplace_back("its timestamps are unusable, so it is flown at an even pace");
    } else if (log.timed && track.dated) {
        log.start_unix_s = first_timed->time_s;
    }
    if (length_m >= 1) {
        pace_fixes(fixes, durations_s, length_m, log);
    }
    if (log.fixes.size() < 2) {
        throw InputError("{}: the track never moves; name a log of a journey", file.string());
    }
    // A drone lands straight down, which is no step along the ground.
    log.fixes.back().position_m.y = fixes.back().height_m.value_or(0);
    log.fastest_climb_m_s = fastest_climb_m_s(fixes, durations_s);
    log.at_rest = {rests_at(fixes, durations_s, true), rests_at(fixes, durations_s, false)};
    const auto is_gap = [&](const LogFix& a, const LogFix& b) {
        return b.distance_m - a.distance_m >
               std::max(500.0, 100 * length_m / static_cast<double>(log.fixes.size()));
    };
    if (const auto gap = std::ranges::adjacent_find(log.fixes, is_gap); gap != log.fixes.end()) {
        log.repairs.push_back(fmt::format("bridged a gap of {:.1f} km that begins {:.1f} km along it",
                                          (gap[1].distance_m - gap->distance_m) / 1000,
                                          gap->distance_m / 1000));
    }
    return log;
}

GeoPoint middle_of(const Track& track) {
    std::vector<double> latitudes_deg;
    std::vector<double> longitudes_deg;
    const double near_deg = track.points[track.points.size() / 2].place.longitude_deg;
    for (const TrackPoint& point : track.points) {
        latitudes_deg.push_back(point.place.latitude_deg);
        longitudes_deg.push_back(unwrapped_deg(point.place.longitude_deg, near_deg));
    }
    return {median_of(latitudes_deg), unwrapped_deg(median_of(longitudes_deg), 0)};
}

} // namespace flyover
