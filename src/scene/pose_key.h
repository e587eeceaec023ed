#pragma once

#include "scene/position.h"

namespace flyover {

/// When a key is reached, and how gently.
struct KeyTime {
    double time_s = 0;
    /// 0 passes through the key at speed; 1 slows to rest there.
    double ease = 0;
};

/// Where a camera, an object or the aircraft is at one time. What a key leaves out is filled in from the keys
/// around it. `PosePath` follows a list of them.
struct PoseKey {
    KeyTime when;
    std::optional<Position> position;
    std::optional<Position> look_at;
    std::optional<double> heading_deg;
    std::optional<double> pitch_deg;
    std::optional<double> roll_deg;
};

/// Declares `time` in one table of a list. `previous_s` starts empty and is shared by the list's tables, to
/// check their order.
void declare_rising_time(config::Table& table, double& time_s, std::optional<double>& previous_s);

/// The same with `ease`.
void declare_key_time(config::Table& table, KeyTime& when, std::optional<double>& previous_s);

/// Declares `heading`, `pitch` and `roll`.
void declare_key_angles(config::Table& table, PoseKey& key);

/// Declares the list `key`, whose tables have a time, a position, and `look_at` or angles.
void declare_pose_keys(config::Table& table, std::vector<PoseKey>& keys);

} // namespace flyover
