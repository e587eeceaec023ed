#pragma once

#include "harness/results.h"

namespace flyover {

/// The run as JSON, in a report's folder.
inline constexpr std::string_view report_record_name = "report.json";

/// Where in a report's folder the very file that failed is kept.
std::filesystem::path reported_image(const std::string& case_name, const std::string& image_name);

/// Makes the folder. Throws an InputError if a report there would replace files that are not an earlier
/// one's.
void check_report_folder(const std::filesystem::path& folder);

/// Writes `index.html` and all that it shows, which needs no server and no network.
void write_report(const std::filesystem::path& folder, const SuiteResult& result);

} // namespace flyover
