#include "support/program.h"

#include "core/process.h"
#include "support/places.h"

#include <nlohmann/json.hpp>

#include <ostream>

namespace flyover::testing {

nlohmann::json ProgramRun::json() const {
    return nlohmann::json::parse(output);
}

std::ostream& operator<<(std::ostream& stream, const ProgramRun& run) {
    return stream << "exit code " << run.exit_code << "\noutput:\n"
                  << run.output << "errors:\n"
                  << run.errors;
}

ProgramRun run_tool(std::vector<std::string> arguments, const std::filesystem::path& folder,
                    const std::map<std::string, std::string>& environment) {
    const std::string program = arguments.at(0);
    const ProcessResult result = run_process(
        {.arguments = std::move(arguments), .folder = folder, .environment = environment, .timeout_s = 500});
    if (result.ending == ProcessResult::Ending::exited) {
        return {result.code, result.output, result.errors};
    }
    return {result.ending == ProcessResult::Ending::not_started ? 127 : 128 + result.code, result.output,
            result.errors + program + " " + result.describe()};
}

ProgramRun run_flyover(std::vector<std::string> arguments, const std::filesystem::path& folder,
                       const std::map<std::string, std::string>& environment) {
    arguments.insert(arguments.begin(), flyover_program());
    return run_tool(std::move(arguments), folder, environment);
}

} // namespace flyover::testing
