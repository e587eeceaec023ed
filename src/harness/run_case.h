#pragma once

#include "core/process.h"
#include "harness/placeholders.h"
#include "harness/results.h"

namespace flyover {

/// How scenes become images, of which the harness knows nothing. They are rendered by a child process, so
/// that they have a timeout, an environment and a log as commands do, and a driver's crash fails one case.
struct SceneRenderer {
    /// The arguments that render into `out`. They run in the suite's folder.
    std::function<std::vector<std::string>(const SceneCase& scene, const std::filesystem::path& out)> command;
    /// Takes the driver, and any fault, from what that command printed.
    std::function<void(const std::string& output, CaseResult& result)> read_report;
};

/// A case with its placeholders filled, ready to run.
struct PreparedCase {
    TestCase test_case;
    std::filesystem::path out;
    ProcessRequest request;
};

/// Throws an InputError for an unknown placeholder or an unreadable mask.
PreparedCase prepare_case(const Suite& suite, TestCase test_case, const Placeholders& placeholders,
                          const SceneRenderer& scenes, const std::filesystem::path& out);

/// Runs the case and compares its images with the goldens, which it only reads.
CaseResult run_case(const Suite& suite, const PreparedCase& prepared, const SceneRenderer& scenes,
                    const std::string& variant);

} // namespace flyover
