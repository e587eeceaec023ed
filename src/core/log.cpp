#include "core/log.h"

#include <atomic>
#include <cstdio>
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

} // namespace flyover
