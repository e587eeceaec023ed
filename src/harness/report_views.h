#pragma once

#include "harness/results.h"

namespace flyover {

inline constexpr std::string_view report_views_folder = "views";

/// The files through which a report shows one image, named relative to the report.
struct ReportViews {
    /// Captions and small PNGs, which show even where a CI server forbids scripts.
    std::vector<std::pair<std::string, std::string>> stills;
    /// Hands every pixel to the page's viewer. Empty for an image that passed or cannot be read.
    std::string script;
};

ReportViews write_report_views(const std::filesystem::path& report_folder, int number,
                               const ImageResult& image, const CompareSettings& settings);

} // namespace flyover
