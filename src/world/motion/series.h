#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace flyover {

/// Evenly spaced times from 0 to the end of a film. They depend on its length alone, never on its frame rate.
struct TimeGrid {
    double step_s = 1;
    std::size_t count = 1;

    /// A long film takes longer steps, so as to have no more than `most_steps`.
    static TimeGrid spanning(double duration_s, double finest_step_s, double most_steps) {
        const double steps = std::min(std::ceil(duration_s / finest_step_s), most_steps);
        return {steps > 0 ? duration_s / steps : finest_step_s, static_cast<std::size_t>(steps) + 1};
    }

    double time_s(std::size_t index) const { return static_cast<double>(index) * step_s; }
};

/// Values at even steps from 0, for filters that look ahead as well as back. Past its ends it holds still.
template <typename Value>
class Series {
public:
    Series() : values_(1) {}
    Series(double step, std::vector<Value> values) : step_(step), values_(std::move(values)) {}

    template <typename Function>
    Series(const TimeGrid& grid, Function value_at) : step_(grid.step_s) {
        values_.reserve(grid.count);
        for (std::size_t i = 0; i < grid.count; ++i) {
            values_.push_back(value_at(grid.time_s(i)));
        }
    }

    const std::vector<Value>& values() const { return values_; }

    /// The cubic B-spline whose control points are the values.
    Value operator()(double where) const {
        const double place = std::clamp(where / step_, -2.0, static_cast<double>(values_.size()) + 1);
        const auto i = static_cast<std::ptrdiff_t>(std::floor(place));
        const double u = place - static_cast<double>(i);
        const double v = 1 - u;
        return (held(i - 1) * (v * v * v) + held(i) * (4 - 3 * u * u * (1 + v)) +
                held(i + 1) * (4 - 3 * v * v * (1 + u)) + held(i + 2) * (u * u * u)) /
               6.0;
    }

    /// A bell-shaped average, from three box filters, that reaches `reach` to either side.
    Series smoothed(double reach) const {
        const auto radius = static_cast<std::ptrdiff_t>(reach / step_ / 3);
        return boxed(radius).boxed(radius).boxed(radius);
    }

    /// A smooth curve that is nowhere below the values: their running maximum, averaged over no wider a span.
    Series ceiling(double reach) const {
        const auto radius = static_cast<std::ptrdiff_t>(reach / step_) + 2;
        Series highest = *this;
        for (std::ptrdiff_t i = 0; i < std::ssize(values_); ++i) {
            highest.values_[i] =
                *std::max_element(values_.begin() + std::max<std::ptrdiff_t>(i - radius, 0),
                                  values_.begin() + std::min(i + radius + 1, std::ssize(values_)));
        }
        return highest.smoothed(reach);
    }

private:
    const Value& held(std::ptrdiff_t index) const {
        return values_[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(values_) - 1)];
    }

    Series boxed(std::ptrdiff_t radius) const {
        radius = std::min(radius, std::ssize(values_));
        Series result = *this;
        Value sum{};
        for (std::ptrdiff_t i = -radius; i < radius; ++i) {
            sum += held(i);
        }
        for (std::ptrdiff_t i = 0; i < std::ssize(values_); ++i) {
            sum += held(i + radius);
            result.values_[i] = sum / static_cast<double>(2 * radius + 1);
            sum -= held(i - radius);
        }
        return result;
    }

    double step_ = 1;
    std::vector<Value> values_;
};

} // namespace flyover
