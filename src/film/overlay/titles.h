#pragma once

#include "film/overlay/pen.h"

namespace flyover {

/// Breaks text at its line ends, and between words where a line would be wider than `width_px`.
std::vector<std::string> wrap_text(const std::string& text, const TextStyle& style, double width_px);

/// A title at the bottom stands just above `bottom_px`.
void draw_title(Pen& pen, const TitleSettings& title, double opacity, double bottom_px);

} // namespace flyover
