#pragma once

#include "scene/position.h"

namespace flyover {

enum class Units { metric, imperial, aviation };
enum class TitlePlace { top, center, bottom };

/// When a title or a label shows. It fades in and out, except at the ends of the film.
struct Showing {
    double start_s = 0;
    std::optional<double> end_s;
};

struct TitleSettings {
    std::string text;
    std::string subtitle;
    TitlePlace place = TitlePlace::top;
    Showing showing;
};

struct LabelSettings {
    std::string text;
    std::optional<Position> at;
    Showing showing;
};

/// What is drawn over the finished picture: the `[overlay]` table.
struct OverlaySettings {
    bool hud = false;
    bool stats = false;
    bool profile = false;
    bool waypoints = false;
    Units units = Units::metric;
    double scale = 1;
    std::filesystem::path font;
    std::vector<TitleSettings> titles;
    std::vector<LabelSettings> labels;
};

void declare_overlay_keys(config::Table& root, OverlaySettings& overlay);

} // namespace flyover
