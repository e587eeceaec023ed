#pragma once

#include "config/table.h"

namespace flyover {

enum class Quality { draft, standard, high };

struct OutputSettings {
    int width_px = 1280;
    int height_px = 720;
    double fps = 30;
    std::optional<double> duration_s;
    Quality quality = Quality::standard;
};

/// Declares `[output]`, `[tone]` and the overlays.
inline void declare_output_keys(config::Table&, OutputSettings&) {}

} // namespace flyover
