#include "world/motion/curve.h"

#include "world/motion/attitude.h"

#include <algorithm>

namespace flyover {
namespace {

/// The rates that give a cubic spline continuous acceleration, and none at its ends, by Thomas's algorithm.
/// An eased knot, or one beside a rest, is held to its own rate, and the others adapt to it.
template <typename Value>
std::vector<Value> spline_rates(const std::vector<double>& spans_s, const std::vector<Value>& slopes,
                                const std::vector<std::optional<Value>>& held) {
    const std::size_t count = held.size();
    std::vector<double> upper(count);
    std::vector<Value> rates(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (held[i]) {
            rates[i] = *held[i];
            continue;
        }
        const std::size_t previous = i > 0 ? i - 1 : 0;
        const std::size_t next = std::min(i, count - 2);
        const double before = i > 0 ? 1 / spans_s[previous] : 0;
        const double after = i + 1 < count ? 1 / spans_s[next] : 0;
        const double pivot = 2 * (before + after) - before * upper[previous];
        upper[i] = after / pivot;
        rates[i] =
            (3.0 * (before * slopes[previous] + after * slopes[next]) - before * rates[previous]) / pivot;
    }
    for (std::size_t i = count - 1; i-- > 0;) {
        rates[i] -= upper[i] * rates[i + 1];
    }
    return rates;
}

/// Fritsch and Carlson's limit of three times the neighbouring slopes keeps a cubic from doubling back.
template <typename Value>
Value limited_rate(const Value& rate, const Value& slope_before, const Value& slope_after) {
    const bool turns_back = std::is_same_v<Value, double> && glm::dot(slope_before, slope_after) <= 0;
    const bool opposes = glm::dot(rate, slope_before) <= 0 && glm::dot(rate, slope_after) <= 0;
    if (turns_back || opposes) {
        return Value{};
    }
    const double most = 3 * std::min(glm::length(slope_before), glm::length(slope_after));
    return rate * std::min(1.0, most / glm::length(rate));
}

template <typename Value>
Value gentler_of(const Value& a, const Value& b) {
    return glm::dot(a, b) <= 0 ? Value{} : glm::length(a) < glm::length(b) ? a : b;
}

} // namespace

template <typename Value>
Curve<Value>::Curve(const std::vector<Knot<Value>>& knots, const Value& fallback) {
    if (knots.size() < 2) {
        times_s_ = {0};
        states_ = {{.value = knots.empty() ? fallback : knots.front().value}};
        return;
    }
    const std::size_t count = knots.size();
    std::vector<double> spans_s;
    std::vector<Value> slopes;
    for (std::size_t i = 0; i + 1 < count; ++i) {
        spans_s.push_back(knots[i + 1].when.time_s - knots[i].when.time_s);
        slopes.push_back((knots[i + 1].value - knots[i].value) / spans_s.back());
    }
    const auto limited = [&](const std::vector<Value>& rates, std::size_t i) {
        return limited_rate(rates[i], slopes[i > 0 ? i - 1 : 0], slopes[std::min(i, count - 2)]);
    };
    std::vector<std::optional<Value>> held(count);
    std::vector<Value> rates = spline_rates(spans_s, slopes, held);
    for (std::size_t i = 0; i < count; ++i) {
        if (const Value allowed = limited(rates, i) * (1 - knots[i].when.ease); allowed != rates[i]) {
            held[i] = allowed;
        }
    }
    rates = spline_rates(spans_s, slopes, held);
    for (std::size_t i = 0; i < count; ++i) {
        times_s_.push_back(knots[i].when.time_s);
        states_.push_back({.value = knots[i].value, .rate = limited(rates, i)});
    }
    // Where a rate was held, the cubics on either side disagree about the acceleration.
    for (std::size_t i = 0; i + 1 < count; ++i) {
        const Value leaving =
            (6.0 * slopes[i] - 4.0 * states_[i].rate - 2.0 * states_[i + 1].rate) / spans_s[i];
        states_[i].acceleration = i > 0 ? gentler_of(states_[i].acceleration, leaving) : leaving;
        states_[i + 1].acceleration =
            (2.0 * states_[i].rate + 4.0 * states_[i + 1].rate - 6.0 * slopes[i]) / spans_s[i];
    }
}

template <typename Value>
Kinematics<Value> Curve<Value>::motion(double time_s) const {
    if (time_s <= times_s_.front() || time_s >= times_s_.back()) {
        return time_s <= times_s_.front() ? states_.front() : states_.back();
    }
    const std::size_t next = std::ranges::upper_bound(times_s_, time_s) - times_s_.begin();
    const Kinematics<Value>& from = states_[next - 1];
    const Kinematics<Value>& to = states_[next];
    const double span_s = times_s_[next] - times_s_[next - 1];
    const double u = (time_s - times_s_[next - 1]) / span_s;

    // The quintic in u that meets both states. Its first three terms come from `from`; the rest make up what
    // those lack at `to`.
    const Value c1 = from.rate * span_s;
    const Value c2 = from.acceleration * (span_s * span_s / 2);
    const Value value_gap = to.value - from.value - c1 - c2;
    const Value rate_gap = to.rate * span_s - c1 - 2.0 * c2;
    const Value bend_gap = to.acceleration * (span_s * span_s / 2) - c2;
    const Value c3 = 10.0 * value_gap - 4.0 * rate_gap + bend_gap;
    const Value c4 = -15.0 * value_gap + 7.0 * rate_gap - 2.0 * bend_gap;
    const Value c5 = 6.0 * value_gap - 3.0 * rate_gap + bend_gap;
    Kinematics<Value> state{from.value + u * (c1 + u * (c2 + u * (c3 + u * (c4 + u * c5)))),
                            (c1 + u * (2.0 * c2 + u * (3.0 * c3 + u * (4.0 * c4 + u * 5.0 * c5)))) / span_s,
                            (2.0 * c2 + u * (6.0 * c3 + u * (12.0 * c4 + u * 20.0 * c5))) /
                                (span_s * span_s)};
    if constexpr (std::is_same_v<Value, double>) {
        state.value = std::clamp(state.value, std::min(from.value, to.value), std::max(from.value, to.value));
    }
    return state;
}

template class Curve<double>;
template class Curve<glm::dvec2>;

SpaceCurve::SpaceCurve(const std::vector<Knot<glm::dvec3>>& knots) {
    std::vector<Knot<glm::dvec2>> across;
    std::vector<Knot<double>> heights;
    for (const auto& [when, position] : knots) {
        across.push_back({when, {position.x, position.z}});
        heights.push_back({when, position.y});
    }
    across_ = Curve<glm::dvec2>(across);
    height_ = Curve<double>(heights);
}

Kinematics<glm::dvec3> SpaceCurve::motion(double time_s) const {
    const Kinematics<glm::dvec2> across = across_.motion(time_s);
    const Kinematics<double> height = height_.motion(time_s);
    return {{across.value.x, height.value, across.value.y},
            {across.rate.x, height.rate, across.rate.y},
            {across.acceleration.x, height.acceleration, across.acceleration.y}};
}

Curve<double> angle_curve(std::vector<Knot<double>> knots_deg) {
    for (std::size_t i = 1; i < knots_deg.size(); ++i) {
        knots_deg[i].value = unwrapped_deg(knots_deg[i].value, knots_deg[i - 1].value);
    }
    return Curve<double>(knots_deg);
}

} // namespace flyover
