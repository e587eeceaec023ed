#pragma once

#include "lens/settings.h"
#include "scene/overlay_settings.h"
#include "tone/settings.h"

#include <set>

namespace flyover {

enum class Quality { draft, standard, high };

inline constexpr config::Range fps_range{0.01, 1000};

struct OutputSettings {
    int width_px = 1280;
    int height_px = 720;
    double fps = 30;
    std::optional<double> duration_s;
    Quality quality = Quality::standard;
    int samples = 1;
    /// The share of a frame's time over which samples and motion blur are spread.
    double shutter = 0.5;
    /// Of "png", "exr" and "overlay".
    std::set<std::string> formats{"png", "exr"};
    std::set<std::string> aovs;
    bool float_exr = false;
    int png_bits = 8;
    std::string name = "frame";
    int first_number = 0;
    /// Whether the EXR is in ACEScg, and not Rec. 709.
    bool acescg = false;
    LensSettings lens;
    std::filesystem::path audio_file;
    double audio_start_s = 0;
    double audio_fade_s = 2;
    ToneSettings tone;
    OverlaySettings overlay;
};

/// Declares `[output]`, `[lens]`, `[tone]` and the overlays.
void declare_output_keys(config::Table& root, OutputSettings& output);

/// The options that replace `[output]` keys, as typed. Those not given are empty.
struct OutputOptions {
    std::string size;
    std::string quality;
    std::optional<int> samples;
    std::string format;
    std::string aov;
    std::optional<int> png_bits;
    ToneValues tone;
};

void apply_output_options(const OutputOptions& options, OutputSettings& output);

/// Width and height from text such as "1280x720".
std::array<int, 2> parse_size(const std::string& text);

/// Gives back the value of `--png-bits`, if it is 8 or 16.
int checked_png_bits(int bits);

/// 23.976, 29.97 and 59.94 stand for N/1001.
double exact_fps(double fps);

std::string quality_name(Quality quality);

} // namespace flyover
