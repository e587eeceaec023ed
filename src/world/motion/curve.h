#pragma once

#include "scene/pose_key.h"

#include <glm/vec3.hpp>

#include <vector>

namespace flyover {

template <typename Value>
struct Knot {
    KeyTime when;
    Value value{};
};

/// A value, and its first and second derivatives with respect to time.
template <typename Value>
struct Kinematics {
    Value value{};
    Value rate{};
    Value acceleration{};
};

/// Passes through its knots with continuous speed and acceleration. It rests between equal knots and never
/// doubles back between two; a number never leaves the range of its two neighbours. Outside the knots' times
/// it gives what it gives at the nearest one. `Value` is `double` or `glm::dvec2`.
template <typename Value>
class Curve {
public:
    /// The knots must be in order of time. With none, the curve is always `fallback`.
    explicit Curve(const std::vector<Knot<Value>>& knots = {}, const Value& fallback = Value{});

    Kinematics<Value> motion(double time_s) const;
    Value operator()(double time_s) const { return motion(time_s).value; }

private:
    std::vector<double> times_s_;
    std::vector<Kinematics<Value>> states_;
};

/// A curve of positions whose height is a curve of its own, so that it never sags below both neighbours.
class SpaceCurve {
public:
    explicit SpaceCurve(const std::vector<Knot<glm::dvec3>>& knots = {});

    Kinematics<glm::dvec3> motion(double time_s) const;
    glm::dvec3 operator()(double time_s) const { return motion(time_s).value; }

private:
    Curve<glm::dvec2> across_;
    Curve<double> height_;
};

/// A curve of angles that takes the short way round from each knot to the next.
Curve<double> angle_curve(std::vector<Knot<double>> knots_deg);

} // namespace flyover
