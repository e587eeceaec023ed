#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace flyover::testing {

struct ProgramRun {
    /// As a shell reports it: 128 plus the signal if the program was killed, 127 if it could not start.
    int exit_code = 0;
    std::string output;
    std::string errors;

    /// Standard output, parsed. The caller includes <nlohmann/json.hpp>.
    nlohmann::json json() const;
};

/// For `EXPECT_EQ(run.exit_code, 0) << run`.
std::ostream& operator<<(std::ostream& stream, const ProgramRun& run);

/// Runs any program, named first, in `folder` and with additions to the environment.
ProgramRun run_tool(std::vector<std::string> arguments, const std::filesystem::path& folder = {},
                    const std::map<std::string, std::string>& environment = {});

/// The same for the flyover that was just built.
ProgramRun run_flyover(std::vector<std::string> arguments, const std::filesystem::path& folder = {},
                       const std::map<std::string, std::string>& environment = {});

} // namespace flyover::testing
