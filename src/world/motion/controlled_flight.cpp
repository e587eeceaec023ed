#include "world/motion/controlled_flight.h"

#include "core/error.h"
#include "scene/scene.h"
#include "world/land/ground.h"
#include "world/motion/attitude.h"
#include "world/motion/clearance.h"
#include "world/motion/course.h"
#include "world/motion/light_plane.h"
#include "world/motion/series.h"
#include "world/space/sphere.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr double flight_step_s = 1.0 / 120;
constexpr double longest_controlled_flight_s = 3600;
constexpr double cruise_m_s = 50;
constexpr double hardest_landing_m_s = 4;

/// One step of an exponential approach.
void approach(double& value, double goal, double time_constant_s) {
    value += (goal - value) * (flight_step_s / time_constant_s);
}

/// Sines of unrelated periods, from 17 s down to 1.3 s, with a root mean square of 1 on each axis.
glm::dvec3 unit_gusts(double time_s, int seed) {
    constexpr std::array amplitudes{0.9, 0.75, 0.6, 0.42, 0.3};
    glm::dvec3 sum(0);
    double frequency_rad_s = 0.37;
    for (const double amplitude : amplitudes) {
        const glm::dvec3 frequencies = frequency_rad_s * glm::dvec3(1, 1.23, 0.83);
        sum += amplitude * glm::sin(frequencies * (time_s + 1000.0 * (seed % 100'000 + 1)));
        frequency_rad_s *= 1.9;
    }
    return sum;
}

bool is_due(const FlightControl& control, double time_s) {
    return control.time_s < time_s + flight_step_s / 2;
}

/// Rates of pitch, yaw and roll. The stick takes a moment to move, as much before a control's time as after
/// it, so 30 degrees/s for 1 s is still 30 degrees.
Series<glm::dvec3> stick_deg_s(const std::vector<FlightControl>& controls, double duration_s) {
    constexpr double moving_s = 0.4;
    auto next = controls.begin();
    glm::dvec3 rates(0);
    const TimeGrid grid{flight_step_s, static_cast<std::size_t>((duration_s + 2 * moving_s) / flight_step_s)};
    const auto rates_at = [&](double time_s) {
        for (; next != controls.end() && is_due(*next, time_s); ++next) {
            rates = {next->pitch_deg_s.value_or(rates.x), next->yaw_deg_s.value_or(rates.y),
                     next->roll_deg_s.value_or(rates.z)};
        }
        return rates;
    };
    return Series<glm::dvec3>(grid, rates_at).smoothed(moving_s);
}

/// The aircraft, advanced one step at a time.
class Simulation {
public:
    Simulation(const Scene& scene, const Ground& ground, double duration_s, Course& course)
        : flight_(scene.flight), world_(scene.world), ground_(ground), course_(course),
          stick_deg_s_(stick_deg_s(flight_.controls, duration_s)) {
        place(scene);
        set_power();
        on_wheels_ = clearance_m(ground_, position_m_) <= flight_.gear_height_m + 0.01;
        if (on_wheels_) {
            position_m_.y = ground_.surface_height_m(xz(position_m_)) + flight_.gear_height_m;
        }
        speed_m_s_ = flight_.speed_m_s.value_or(on_wheels_ ? 0 : wanted_speed_m_s_.value_or(cruise_m_s));
        if (!wanted_speed_m_s_ && !wanted_throttle_) {
            wanted_speed_m_s_ = speed_m_s_ > 0 ? speed_m_s_ : cruise_m_s;
        }

        velocity_m_s_ = forward_of(orientation_) * speed_m_s_;
        if (flight_.physics && !on_wheels_) {
            velocity_m_s_ += wind_m_s();
            orientation_ *= orientation_of({.pitch_deg = level_attack_deg(speed_m_s_, position_m_.y)});
            throttle_ = throttle_goal(airflow());
        }
    }

    FlightSample sample() const {
        return {{position_m_, orientation_}, velocity_m_s_, {speed_m_s_, throttle_, distance_m_, time_s_}};
    }

    void step() {
        set_power();
        const glm::dvec3 from_m = position_m_;
        const glm::dvec3 before_m_s = velocity_m_s_;
        if (flight_.physics) {
            fly_by_forces(stick_deg_s_(time_s_));
        } else {
            fly_directly(stick_deg_s_(time_s_));
        }
        position_m_ += (before_m_s + velocity_m_s_) * (flight_step_s / 2);
        time_s_ += flight_step_s;
        meet_ground(from_m);
        distance_m_ += glm::distance(from_m, position_m_);
    }

private:
    void place(const Scene& scene) {
        position_m_ = ground_.resolve(flight_.start.value_or(Position{.height_m = 300}));
        double heading_deg = 0;
        if (flight_.runway >= 0) {
            const RunwaySettings& runway = scene.land.runways.at(flight_.runway);
            heading_deg = runway.heading_deg;
            // Asked to face the other way, it starts from the other end.
            const double facing =
                std::cos(glm::radians(flight_.heading_deg.value_or(heading_deg) - heading_deg)) < 0 ? -1 : 1;
            position_m_ = ground_.resolve(runway.at.value_or(Position{})) -
                          forward_of(orientation_of({heading_deg})) * (facing * 0.45 * runway.length_m);
            position_m_.y = ground_.surface_height_m(xz(position_m_));
        }
        orientation_ = orientation_of({.heading_deg = flight_.heading_deg.value_or(heading_deg)});
    }

    void set_power() {
        for (; next_control_ < flight_.controls.size() && is_due(flight_.controls[next_control_], time_s_);
             ++next_control_) {
            const FlightControl& control = flight_.controls[next_control_];
            if (control.speed_m_s || control.throttle) {
                wanted_speed_m_s_ = control.speed_m_s;
                wanted_throttle_ = control.throttle;
            }
        }
    }

    /// By rates of pitch, yaw and roll about the aircraft's own axes.
    void turn(const glm::dvec3& rates_deg_s) {
        const glm::dvec3 turn_rad = glm::radians(rates_deg_s) * glm::dvec3(1, -1, -1) * flight_step_s;
        if (const double angle = glm::length(turn_rad); angle > 0) {
            orientation_ = glm::normalize(orientation_ * glm::angleAxis(angle, turn_rad / angle));
        }
    }

    void fly_directly(const glm::dvec3& rates_deg_s) {
        turn(rates_deg_s);
        approach(speed_m_s_, *wanted_speed_m_s_, 1.5);
        throttle_ = std::min(*wanted_speed_m_s_ / 70, 1.0);
        velocity_m_s_ = forward_of(orientation_) * speed_m_s_;
    }

    glm::dvec3 wind_m_s() const {
        const glm::dvec3 steady_m_s =
            -forward_of(orientation_of({.heading_deg = world_.wind_from_deg})) * world_.wind_speed_m_s;
        return steady_m_s +
               flight_.gusts_m_s * unit_gusts(time_s_, world_.seed) * glm::dvec3(0.64, 0.42, 0.64);
    }

    Airflow airflow() const {
        return {glm::conjugate(orientation_) * (velocity_m_s_ - wind_m_s()), position_m_.y};
    }

    double throttle_goal(const Airflow& air) const {
        if (wanted_throttle_ || *wanted_speed_m_s_ == 0) {
            return wanted_throttle_.value_or(0);
        }
        const double climb_deg = attitude_toward(orientation_ * air.velocity_m_s).pitch_deg;
        return std::clamp(steady_throttle(air.speed_m_s(), air.height_m, climb_deg) +
                              0.2 * (*wanted_speed_m_s_ - air.speed_m_s()),
                          0.0, 1.0);
    }

    /// The flow leaves the wing past the stalling angle, and comes back only well below it.
    void track_stall(const Airflow& air) {
        const bool stalled =
            !on_wheels_ && std::abs(air.attack_deg()) > plane_stall_angle_deg * (stalled_ ? 0.6 : 1);
        if (stalled && !stalled_) {
            course_.stalls.push_back({time_s_, position_m_, "the aircraft stalls"});
        }
        stalled_ = stalled;
        approach(separation_, stalled ? 1.0 : 0.0, 0.4);
    }

    void fly_by_forces(const glm::dvec3& rates_deg_s) {
        const Airflow air = airflow();
        speed_m_s_ = air.speed_m_s();
        approach(throttle_, throttle_goal(air), 0.5);
        track_stall(air);
        const glm::dvec3 acceleration_m_s2 =
            orientation_ * plane_acceleration_m_s2(air, throttle_, separation_) -
            glm::dvec3(0, gravity_m_s2, 0);
        velocity_m_s_ += acceleration_m_s2 * flight_step_s;

        const double authority = std::min(std::pow(speed_m_s_ / plane_stall_speed_m_s, 2), 1.0);
        if (on_wheels_) {
            turn(rates_deg_s * glm::dvec3(authority, std::min(glm::length(velocity_m_s_) / 3, 1.0), 0));
            roll_on_wheels(std::max(-acceleration_m_s2.y, 0.0));
            return;
        }
        // With the stick centred the pilot holds pitch and bank, and lets the heading follow the path. The
        // tail turns the nose into a slip, and a stall drops it.
        const glm::dvec3 path_m_s = orientation_ * air.velocity_m_s;
        const double turning_rad_s =
            glm::cross(acceleration_m_s2, path_m_s).y /
            std::max({glm::dot(xz(path_m_s), xz(path_m_s)), speed_m_s_ * speed_m_s_ / 2, 100.0});
        orientation_ =
            orientation_of({.heading_deg = glm::degrees(turning_rad_s) * flight_step_s}) * orientation_;
        const double rocking_deg_s =
            2 * flight_.gusts_m_s * std::sin(1.9 * time_s_) * std::cos(0.7 * time_s_);
        turn(rates_deg_s * authority * (1 - 0.7 * separation_) +
             glm::dvec3(-1.5 * separation_ * air.attack_deg(), 2 * air.slip_deg(), rocking_deg_s));
    }

    /// Wheels do not slide sideways, and the brakes are on while the throttle is closed.
    void roll_on_wheels(double load_m_s2) {
        const glm::dvec3 ahead =
            forward_of(orientation_of({.heading_deg = attitude_of(orientation_).heading_deg}));
        const double friction = throttle_ < 0.05 ? 0.3 : 0.03;
        const double rolling_m_s =
            std::max(glm::dot(velocity_m_s_, ahead) - friction * load_m_s2 * flight_step_s, 0.0);
        velocity_m_s_ = ahead * rolling_m_s + glm::dvec3(0, velocity_m_s_.y, 0);
    }

    void meet_ground(const glm::dvec3& from_m) {
        const double height_m = clearance_m(ground_, position_m_) - flight_.gear_height_m;
        // The undercarriage's travel carries the wheels over small dips.
        on_wheels_ = height_m <= 0 || (on_wheels_ && height_m < 0.1);
        if (height_m > 0) {
            return;
        }
        const double surface_m = ground_.surface_height_m(xz(position_m_));
        const double rising_m_s = (surface_m - ground_.surface_height_m(xz(from_m))) / flight_step_s;
        const Attitude attitude = attitude_of(orientation_);
        const bool on_water = surface_m > ground_.land_height_m(xz(position_m_)) + 0.01;
        position_m_.y = surface_m + flight_.gear_height_m;
        if (on_water || rising_m_s - velocity_m_s_.y > hardest_landing_m_s ||
            std::abs(attitude.roll_deg) > 20 || attitude.pitch_deg < -10) {
            course_.crash = {time_s_, position_m_,
                             fmt::format("the aircraft crashes into the {} at {:.0f} m/s",
                                         on_water ? "water" : "ground", glm::length(velocity_m_s_))};
            velocity_m_s_ = glm::dvec3(0);
            speed_m_s_ = throttle_ = 0;
            return;
        }
        // A bump lifts the aircraft but does not throw it: the gear's dampers take that.
        velocity_m_s_.y = std::max(velocity_m_s_.y, std::min(rising_m_s, 0.0));
        Attitude settled = attitude;
        approach(settled.roll_deg, 0.0, 0.2);
        const bool nose_can_stay_up = speed_m_s_ > 0.8 * plane_stall_speed_m_s;
        approach(settled.pitch_deg, nose_can_stay_up ? std::clamp(attitude.pitch_deg, 0.0, 11.0) : 0.0,
                 nose_can_stay_up ? 0.1 : 0.8);
        orientation_ = orientation_of(settled);
    }

    const FlightSettings& flight_;
    const WorldSettings& world_;
    const Ground& ground_;
    Course& course_;

    std::size_t next_control_ = 0;
    Series<glm::dvec3> stick_deg_s_;
    std::optional<double> wanted_speed_m_s_;
    std::optional<double> wanted_throttle_;

    double time_s_ = 0;
    glm::dvec3 position_m_{0};
    glm::dvec3 velocity_m_s_{0};
    glm::dquat orientation_{1, 0, 0, 0};
    double speed_m_s_ = 0;
    double throttle_ = 0;
    double distance_m_ = 0;
    double separation_ = 0;
    bool stalled_ = false;
    bool on_wheels_ = false;
};

} // namespace

Trajectory fly_controls(const Scene& scene, const Ground& ground, double duration_s, Course& course) {
    if (duration_s > longest_controlled_flight_s) {
        throw InputError(
            "{}: a flight by controls may last {} s at most; shorten the film, or use keys or a track",
            scene.flight.origin, longest_controlled_flight_s);
    }
    if (scene.flight.physics &&
        scene.flight.speed_m_s.value_or(scene.flight.controls.front().speed_m_s.value_or(0)) > 300) {
        throw InputError("{}: the light plane of physics = true cannot start faster than 300 m/s; slow it or "
                         "turn physics off",
                         scene.flight.origin);
    }
    Simulation simulation(scene, ground, duration_s, course);
    std::vector<FlightSample> samples{simulation.sample()};
    while (static_cast<double>(samples.size() - 1) * flight_step_s < duration_s && !course.crash) {
        simulation.step();
        samples.push_back(simulation.sample());
    }
    return {flight_step_s, std::move(samples)};
}

} // namespace flyover
