#include "world/motion/pacing.h"

#include "world/motion/series.h"

namespace flyover {

namespace {

constexpr double longest_ramp_s = 2;

/// From 0 to 1 at a steady rate, but for a share `ramp` of the time at each end.
double eased_progress(double u, double ramp) {
    const double near_end = std::min(u, 1 - u);
    const double done =
        (near_end < ramp ? near_end * near_end / (2 * ramp) : near_end - ramp / 2) / (1 - ramp);
    return u < 0.5 ? done : 1 - done;
}

std::vector<double> sum_efforts(const std::vector<Pacing::Change>& changes, double moving_s) {
    constexpr std::size_t steps = 20'000;
    std::vector<double> log_speeds(steps);
    for (const Pacing::Change& change : changes) {
        std::fill(log_speeds.begin() + std::lround(change.share * steps), log_speeds.end(),
                  std::log(change.speed));
    }
    // The pace changes over about a second.
    const Series<double> smooth =
        Series(1.0 / steps, std::move(log_speeds)).smoothed(0.6 / std::max(moving_s, 6.0));
    std::vector<double> efforts{0};
    for (const double log_speed : smooth.values()) {
        efforts.push_back(efforts.back() + std::exp(-log_speed));
    }
    const double whole = efforts.back();
    for (double& effort : efforts) {
        effort /= whole;
    }
    return efforts;
}

} // namespace

Pacing::Pacing(const std::array<double, 2>& span_s, const std::vector<Wait>& waits,
               const std::vector<Change>& changes) {
    double moving_s = span_s[1] - span_s[0];
    for (const Wait& wait : waits) {
        moving_s -= wait.duration_s;
    }
    efforts_ = changes.empty() ? std::vector{0.0, 1.0} : sum_efforts(changes, moving_s);
    for (std::size_t i = 0; i <= waits.size(); ++i) {
        legs_.push_back(
            {0, 0, i == 0 ? 0 : legs_.back().last_effort, i < waits.size() ? effort_at(waits[i].share) : 1});
    }
    const auto moves = [](const Leg& leg) { return leg.last_effort > leg.first_effort; };
    const auto moving_legs = static_cast<double>(std::ranges::count_if(legs_, moves));
    ramp_s_ = moving_s * std::min(longest_ramp_s / std::max(moving_s, 1.0), 0.25 / moving_legs);
    // Each leg loses the time of one ramp, and all then cruise at one pace.
    const double cruising_s = moving_s - moving_legs * ramp_s_;
    double time_s = span_s[0];
    for (std::size_t i = 0; i < legs_.size(); ++i) {
        Leg& leg = legs_[i];
        leg.start_s = time_s;
        leg.duration_s = moves(leg) ? ramp_s_ + cruising_s * (leg.last_effort - leg.first_effort) : 0;
        time_s += leg.duration_s + (i < waits.size() ? waits[i].duration_s : 0);
    }
}

double Pacing::effort_at(double share) const {
    const double place = share * static_cast<double>(efforts_.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), efforts_.size() - 2);
    return std::lerp(efforts_[index], efforts_[index + 1], place - static_cast<double>(index));
}

double Pacing::share_at(double time_s) const {
    const Leg& leg = std::ranges::upper_bound(legs_.begin() + 1, legs_.end(), time_s, {}, &Leg::start_s)[-1];
    const double done = leg.duration_s > 0
                            ? eased_progress(std::clamp((time_s - leg.start_s) / leg.duration_s, 0.0, 1.0),
                                             std::min(ramp_s_ / leg.duration_s, 0.5))
                            : 0;
    const double effort = std::lerp(leg.first_effort, leg.last_effort, done);
    const auto next = std::upper_bound(efforts_.begin() + 1, efforts_.end() - 1, effort);
    return (static_cast<double>(next - efforts_.begin() - 1) + (effort - next[-1]) / (*next - next[-1])) /
           static_cast<double>(efforts_.size() - 1);
}

} // namespace flyover
