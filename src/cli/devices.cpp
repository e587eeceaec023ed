#include "cli/command.h"
#include "cli/print_json.h"
#include "gl/context.h"

#include <algorithm>

namespace flyover {
namespace {

class DevicesCommand : public Command {
public:
    CommandHelp help() const override {
        return {"devices", "List the EGL devices, and say why any is unusable", {"flyover devices"}};
    }

    std::vector<Option> options() override { return {}; }

    ExitCode run(bool json) override {
        const std::vector<gl::DeviceReport> devices = gl::list_devices();
        nlohmann::ordered_json rows = nlohmann::ordered_json::array();
        for (const gl::DeviceReport& device : devices) {
            const bool usable = device.problem.empty();
            const char* kind = device.is_software ? "cpu" : "gpu";
            rows.push_back({{"index", device.index},
                            {"kind", kind},
                            {"usable", usable},
                            {"driver", device.driver},
                            {"problem", device.problem}});
            if (!json) {
                fmt::print("{}  {}  {}\n", device.index, kind,
                           usable ? device.driver : "unusable: " + device.problem);
            }
        }
        if (std::ranges::none_of(devices, [](const auto& device) { return device.problem.empty(); })) {
            // Opening one gives the error that says what to install.
            const gl::Context context({"auto"});
        }
        if (json) {
            print_json({{"devices", rows}});
        }
        return ExitCode::success;
    }
};

const Registration<DevicesCommand> devices_registration;

} // namespace
} // namespace flyover
