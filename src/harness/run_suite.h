#pragma once

#include "harness/run_case.h"

namespace flyover {

struct SuiteOptions {
    std::vector<std::string> filters;
    /// "NAME=VALUE".
    std::vector<std::string> definitions;
    std::string variant;
    int jobs = 1;
    bool update = false;
    bool prune = false;
    /// Empty for none.
    std::filesystem::path report_folder;
    std::filesystem::path junit_file;
};

/// Runs the chosen cases and writes the reports. Only `update` and `prune` change goldens.
/// `announce` is called as each case ends, by one thread at a time.
SuiteResult run_suite(const Suite& suite, const SuiteOptions& options, const SceneRenderer& scenes,
                      const std::function<void(const CaseResult&)>& announce);

} // namespace flyover
