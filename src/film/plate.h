#pragma once

#include "tone/metering.h"
#include "tone/tone_map.h"

namespace flyover {

/// One way to turn a plate into a picture.
struct PlateLook {
    ToneSettings tone;
    Exposure exposure;
};

/// Light, drawn or read from a file, with what is needed to give it any look.
struct Plate {
    Image light;
    /// The settings that options change: the scene's, the file's, or those of a plain viewer.
    ToneSettings tone;
    ExrType precision = ExrType::full;
    /// Only in flyover's own files, whose light has had the gain of `tone` applied: the cd/m² of a value
    /// of 1.
    std::optional<double> white_cd_m2;
    /// Of the PNG that was written beside it, if one was.
    int png_bits = 8;
    std::map<Metering, LightReading> readings;
    /// The cover that `light` is multiplied by; empty if it is opaque.
    Image alpha;
    /// A pixel's width over its height.
    double pixel_aspect = 1;

    /// The settings after `changes`.
    ToneSettings tone_with(const ToneValues& changes) const;
    /// Whether that look needs the reading of its metering.
    bool is_metered_for(const ToneValues& changes) const;
    PlateLook look(const ToneValues& changes) const;
    /// A PNG's colours are not multiplied by its alpha, as an EXR's are.
    void divide_by_alpha();
};

/// At the largest size of its shape that fits a box.
Image resized_within(const Image& image, int box_width, int box_height);

} // namespace flyover
