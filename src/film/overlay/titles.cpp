#include "film/overlay/titles.h"

#include <algorithm>

namespace flyover {
namespace {

/// As few lines, but as even as they can be, so that no word is left alone on the last.
std::vector<std::string> wrap_evenly(const std::string& text, const TextStyle& style, double width_px) {
    std::vector<std::string> lines = wrap_text(text, style, width_px);
    for (int percent = 96; percent >= 50 && lines.size() > 1; percent -= 4) {
        std::vector<std::string> narrower = wrap_text(text, style, width_px * percent / 100);
        if (narrower.size() > lines.size()) {
            break;
        }
        lines = std::move(narrower);
    }
    return lines;
}

} // namespace

void draw_title(Pen& pen, const TitleSettings& title, double opacity, double bottom_px) {
    constexpr double line_spacing = 1.3;
    const double width_px = 0.88 * pen.canvas.width();
    std::vector<std::pair<std::string, TextStyle>> lines;
    double height_px = 0;
    const auto add = [&](const std::string& text, TextStyle style) {
        style.ink = style.ink.faded(opacity);
        for (const std::string& line : wrap_evenly(text, style, width_px)) {
            // A single word can be too wide for the frame.
            TextStyle fitted = style;
            fitted.size_px *= width_px / std::max(style.width_px(line), width_px);
            lines.emplace_back(line, fitted);
            height_px += line_spacing * fitted.size_px;
        }
    };
    add(title.text, pen.bold(50, Align::center));
    if (!title.subtitle.empty()) {
        add(title.subtitle, pen.regular(25, Align::center));
    }
    double y = title.place == TitlePlace::top      ? 0.15 * pen.canvas.height()
               : title.place == TitlePlace::center ? (pen.canvas.height() - height_px) / 2
                                                   : bottom_px - pen.px(10) - height_px;
    for (const auto& [text, style] : lines) {
        pen.canvas.text(text, {pen.canvas.width() / 2.0, y + style.size_px}, style);
        y += line_spacing * style.size_px;
    }
}

} // namespace flyover
