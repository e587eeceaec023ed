#pragma once

#include "config/table.h"

#include <algorithm>

namespace flyover::config {

/// The numbers of a struct of settings that a document has keyed in time. The struct keeps plain numbers and
/// one of these, and gives a plain copy of itself for any time:
///
///     lens.keyed.number(table, {"f_stop", "", "The aperture"}, lens, &LensSettings::f_stop, {1, 32});
///     const LensSettings now = lens.keyed.at(lens, time_s);
template <typename Settings>
class Timeline {
public:
    /// Declares a number that may also be a list of keys, in which case it starts as the first of them.
    /// `member` is a pointer to a member, or a function of the settings that gives a reference.
    template <typename Member>
    void number(Table& table, const Key& key, Settings& settings, Member member, Range range) {
        Curve curve;
        table.either(
            key.name, Kind::number,
            [&](Table& same) { same.number(key, std::invoke(member, settings), range); },
            [&](Table& same) { same.curve(key, curve, range); });
        if (!curve.empty()) {
            std::invoke(member, settings) = curve.front().value;
            const auto set = [member](Settings& now, double value) { std::invoke(member, now) = value; };
            tracks_[std::string(key.name)] = {std::move(curve), set};
        }
    }

    /// `settings` with each keyed number at its value for this time.
    Settings at(Settings settings, double time_s) const {
        for (const auto& [name, track] : tracks_) {
            track.set(settings, value_at(track.curve, time_s));
        }
        return settings;
    }

    bool empty() const { return tracks_.empty(); }

    /// The highest and lowest keys of a number, or `plain` if it has none.
    double most(const std::string& name, double plain) const {
        const auto track = tracks_.find(name);
        return track == tracks_.end() ? plain
                                      : std::ranges::max(track->second.curve, {}, &CurveKey::value).value;
    }

    double least(const std::string& name, double plain) const {
        const auto track = tracks_.find(name);
        return track == tracks_.end() ? plain
                                      : std::ranges::min(track->second.curve, {}, &CurveKey::value).value;
    }

    /// For an option that replaces a number.
    void erase(const std::string& name) { tracks_.erase(name); }

    /// For an option that multiplies one.
    void scale(const std::string& name, double factor) {
        if (const auto track = tracks_.find(name); track != tracks_.end()) {
            for (CurveKey& key : track->second.curve) {
                key.value *= factor;
            }
        }
    }

private:
    struct Track {
        Curve curve;
        std::function<void(Settings&, double)> set;
    };

    std::map<std::string, Track> tracks_;
};

} // namespace flyover::config
