#pragma once

#include "harness/suite.h"

namespace flyover {

struct AcceptedGoldens {
    /// The goldens written.
    std::vector<std::filesystem::path> accepted;
    /// Why a failure of the report was not cured, a sentence each.
    std::vector<std::string> refusals;
};

/// Makes the failing images of a report the goldens of the chosen cases, with the driver that made them.
/// It runs nothing. Without a `variant` they go to that of the report.
AcceptedGoldens accept_report(const Suite& suite, const std::vector<std::string>& filters,
                              const std::optional<std::string>& variant,
                              const std::filesystem::path& report_folder);

} // namespace flyover
