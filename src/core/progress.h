#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace flyover {

inline double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Such as "42 s", "3 min 05 s" or "2 h 10 min".
std::string format_duration(double seconds);

/// Such as "830 kB" or "1.2 GB".
std::string format_bytes(double bytes);

/// Such as "1 frame" or "12 frames".
std::string counted(std::size_t count, std::string_view noun);

/// Shows how far a job is, with its rate and the time left: a bar on a terminal, and plain lines in a log.
class Progress {
public:
    /// `unit` is a plural, such as "frames".
    Progress(int total, std::string unit);
    ~Progress();

    /// Counts one more item as done. Safe from any thread.
    void advance();
    double elapsed_s() const;

private:
    const int total_;
    const std::string unit_;
    const bool on_terminal_;
    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    int done_ = 0;
    double first_done_s_ = 0;
    double shown_s_ = 0;
};

} // namespace flyover
