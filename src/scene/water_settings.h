#pragma once

#include "scene/position.h"

namespace flyover {

enum class WaterModel { spectrum, cosine };

/// Height is amplitude * cos(2 pi * distance along `toward_deg` / wavelength - frequency * time + phase).
struct CosineWave {
    double amplitude_m = 0.5;
    double wavelength_m = 50;
    double toward_deg = 90;
    /// By default that of deep water.
    std::optional<double> frequency_rad_s;
    double phase_deg = 0;
};

/// Long waves from a distant storm, which add to the wind's own.
struct Swell {
    /// Significant height: four standard deviations.
    double height_m = 1;
    double period_s = 11;
    /// By default 30 degrees clockwise of the wind.
    std::optional<double> from_deg;
};

struct SeaSettings {
    static constexpr int most_cosine_waves = 32;

    double level_m = 0;
    WaterModel model = WaterModel::spectrum;
    /// For the cosine model; empty for a set that suits the wind.
    std::vector<CosineWave> waves;
    /// Without one the sea is fully developed.
    std::optional<double> fetch_m;
    std::optional<Swell> swell;
    double choppiness = 1;
    double foam = 1;
    /// Linear reflectance of water too deep to show its bed.
    std::array<double, 3> color{0.002, 0.011, 0.026};
    double clarity_m = 20;
};

struct LakeSettings {
    std::optional<Position> at;
    /// Without one, the lake that a DEM shows as a flat, else as high as the basin holds.
    std::optional<double> level_m;
    /// Starts any message about this lake.
    std::string origin;
};

struct WaterSettings {
    std::optional<SeaSettings> sea;
    std::vector<LakeSettings> lakes;
    /// Whether to fill the flats of a DEM and the hollows of procedural land.
    bool natural_lakes = false;
    std::array<double, 3> lake_color{0.003, 0.014, 0.015};
    double lake_clarity_m = 8;
};

/// Declares `[water]` and `[[lake]]`.
void declare_water_keys(config::Table& root, WaterSettings& water);

} // namespace flyover
