#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace flyover {

void enable_profiling();
bool is_profiling();

/// Adds its lifetime to the named stage while profiling. Stages on different threads overlap.
class StageTimer {
public:
    explicit StageTimer(const char* stage) : stage_(stage), start_(std::chrono::steady_clock::now()) {}
    ~StageTimer();
    StageTimer(const StageTimer&) = delete;
    StageTimer& operator=(const StageTimer&) = delete;

private:
    const char* stage_;
    std::chrono::steady_clock::time_point start_;
};

struct StageTime {
    std::string stage;
    int calls = 0;
    double total_s = 0;
};

/// Every stage timed so far, in the order in which each first ended.
std::vector<StageTime> stage_times();

} // namespace flyover
