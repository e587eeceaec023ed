#include "film/overlay/titles.h"

#include <algorithm>

namespace flyover {

namespace {

constexpr double title_line_spacing = 1.3;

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

TitleBlock::TitleBlock(const Style& style, const TitleSettings& title, const Rect& room) {
    double width_px = 0;
    double height_px = 0;
    const auto add = [&](const std::string& text, const TextStyle& usual) {
        for (const std::string& line : wrap_evenly(text, usual, room.width())) {
            // A single word can be too wide for the frame.
            const TextStyle fitted = usual.fitted(line, room.width());
            lines_.emplace_back(line, fitted);
            width_px = std::max(width_px, fitted.width_px(line));
            height_px += title_line_spacing * fitted.size_px;
        }
    };
    add(title.text, style.bold(52, Align::center));
    if (!title.subtitle.empty()) {
        add(title.subtitle, style.regular(24, Align::center));
    }
    const double top_px = title.place == TitlePlace::top      ? room.least.y
                          : title.place == TitlePlace::center ? (style.height - height_px) / 2
                                                              : room.most.y - height_px;
    bounds_ = {{room.middle().x - width_px / 2, top_px},
               {room.middle().x + width_px / 2, top_px + height_px}};
}

void TitleBlock::draw(Pen& pen, double opacity) const {
    double y = bounds_.least.y;
    for (auto [text, style] : lines_) {
        style.ink = style.ink.faded(opacity);
        pen.canvas.text(text, {bounds_.middle().x, y + style.size_px}, style);
        y += title_line_spacing * style.size_px;
    }
}

} // namespace flyover
