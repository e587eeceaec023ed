#include "core/progress.h"

#include "core/log.h"

#include <cmath>
#include <cstdio>
#include <unistd.h>

namespace flyover {

std::string format_duration(double seconds) {
    const long whole = std::lround(seconds);
    if (seconds < 10) {
        return fmt::format("{:.1f} s", seconds);
    }
    if (whole < 60) {
        return fmt::format("{} s", whole);
    }
    return whole < 3600 ? fmt::format("{} min {:02} s", whole / 60, whole % 60)
                        : fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string format_bytes(double bytes) {
    if (bytes < 1e6) {
        return fmt::format("{:.0f} kB", std::ceil(bytes / 1e3));
    }
    return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(int total, std::string unit)
    : total_(total), unit_(std::move(unit)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (on_terminal_ && shown_s_ > 0) {
        std::fputs("\r\033[K", stderr);
    }
}

double Progress::elapsed_s() const {
    return seconds_since(start_);
}

void Progress::advance() {
    const std::lock_guard lock(mutex_);
    const double now_s = elapsed_s();
    if (++done_ == 1) {
        first_done_s_ = now_s;
    }
    if (is_quiet() || now_s - shown_s_ < (on_terminal_ ? 0.1 : 5)) {
        return;
    }
    shown_s_ = now_s;
    // The first item pays for start-up, so it says little about the rest.
    const double per_second = done_ > 4 ? (done_ - 1) / (now_s - first_done_s_) : done_ / now_s;
    const std::string status = fmt::format("{}/{} {}, {:.2f} a second, {} left", done_, total_, unit_,
                                           per_second, format_duration((total_ - done_) / per_second));
    if (on_terminal_) {
        constexpr long bar_width = 24;
        const std::string bar(bar_width * done_ / total_, '#');
        std::fputs(fmt::format("\r\033[K[{:.<{}}] {}", bar, bar_width, status).c_str(), stderr);
    } else {
        print_message("", status);
    }
}

} // namespace flyover
