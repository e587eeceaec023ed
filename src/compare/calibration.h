#pragma once

#include "compare/comparison.h"
#include "compare/noise_statistics.h"

namespace flyover {

inline constexpr int least_calibration_runs = 4;
/// The chance that an unchanged image fails, all its channels together.
inline constexpr double noise_false_alarm_rate = 0.001;

/// The noise of a golden, which is kept in a file beside it.
struct Calibration {
    /// Colour is "R", "G" and "B", and alpha "A".
    std::map<std::string, ChannelNoise> channels;
    /// Sums up what the runs' samples mean: light or codes, orientation, profile, shape of pixel.
    std::string encoding;
    std::optional<double> white_luminance;

    int runs() const { return channels.begin()->second.runs; }
};

/// The bytes of a golden and of its noise file.
struct CalibratedGolden {
    std::string mean;
    std::string noise;
    NoiseMetrics metrics;
};

std::filesystem::path noise_file_of(const std::filesystem::path& golden);

/// Throws an InputError if the runs differ in size, channels or encoding. PNG and EXR give their mean as the
/// golden; other formats, which flyover cannot write, their first run.
CalibratedGolden calibrate(const std::vector<std::filesystem::path>& runs, const std::string& layer);

/// Throws an InputError if the noise file is damaged, or belongs to another image than `image`, the golden's.
Calibration read_calibration(const std::filesystem::path& golden, const StoredImage& image);

/// Judges by the noise in place of the limits on FLIP and on channels. The other settings still hold.
Comparison compare_with_noise(StoredImage golden, const Calibration& calibration, StoredImage test,
                              CompareSettings settings, const Pixels<std::uint8_t>& mask = {},
                              bool keep_lightness = false);

/// Such as "calibrated on 8 runs; ...", with what it can detect.
std::string describe_sensitivity(const NoiseMetrics& metrics);

} // namespace flyover
