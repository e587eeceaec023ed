#include "core/log.h"

#include <atomic>
#include <cstdio>
#include <mutex>
#include <set>
#include <unistd.h>

namespace flyover {
namespace {

std::atomic<bool> quiet_requested{false};

} // namespace

void set_quiet(bool quiet) {
    quiet_requested = quiet;
}

bool is_quiet() {
    return quiet_requested;
}

void print_message(std::string_view prefix, std::string_view text) {
    const std::string_view erase_line = isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
    std::fputs(fmt::format("{}{}{}\n", erase_line, prefix, text).c_str(), stderr);
}

void print_warning(const std::string& text) {
    static std::mutex mutex;
    static std::set<std::string> printed;
    const std::lock_guard lock(mutex);
    if (printed.insert(text).second) {
        print_message("warning: ", text);
    }
}

} // namespace flyover
