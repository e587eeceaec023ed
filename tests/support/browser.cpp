#include "support/browser.h"

#include "core/files.h"
#include "support/places.h"
#include "support/program.h"

#include <nlohmann/json.hpp>

#include <sstream>
#include <unistd.h>

namespace flyover::testing {

nlohmann::json probe_page(const std::filesystem::path& page, const std::filesystem::path& script) {
    write_file(page.parent_path() / "probe.js", read_file(script));
    write_file(page, read_file(page) + "<script defer src=probe.js></script>");
    const ScratchFolder profile;
    std::vector<std::string> arguments{"chromium",
                                       "--headless",
                                       "--disable-gpu",
                                       "--disable-dev-shm-usage",
                                       "--disable-quic",
                                       "--no-first-run",
                                       "--disable-sync",
                                       "--disable-component-update",
                                       "--disable-background-networking",
                                       "--host-resolver-rules=MAP * ~NOTFOUND",
                                       "--window-size=1200,900",
                                       "--user-data-dir=" + profile.path().string(),
                                       "--virtual-time-budget=60000",
                                       "--dump-dom",
                                       "file://" + page.string()};
    if (geteuid() == 0) {
        arguments.emplace_back("--no-sandbox"); // It will not start as root otherwise.
    }
    const ProgramRun browser = run_tool(arguments);
    const std::string marker = "FINDINGS";
    const std::size_t start = browser.output.find(marker);
    if (start == std::string::npos) {
        throw std::runtime_error("the page's script did not finish:\n" + browser.errors + browser.output);
    }
    nlohmann::json findings;
    std::istringstream(browser.output.substr(start + marker.size())) >> findings;
    return findings;
}

} // namespace flyover::testing
