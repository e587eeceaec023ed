#pragma once

#include <string>
#include <vector>

namespace flyover {

void enable_profiling();
bool is_profiling();

/// Marks a stage of work while profiling. Each moment of the whole process, a driver's threads included, is
/// charged to the open stage that began last, so the stages add up to the total.
class StageTimer {
public:
    explicit StageTimer(const char* stage);
    ~StageTimer();
    StageTimer(const StageTimer&) = delete;
    StageTimer& operator=(const StageTimer&) = delete;

private:
    /// Among `stage_times`; -1 when not profiling.
    int index_ = -1;
};

struct StageTime {
    std::string stage;
    int calls = 0;
    /// These leave out the stages inside this one.
    double wall_s = 0;
    double cpu_s = 0;
    double cpu_with_inner_stages_s = 0;
};

/// Every stage so far, in the order in which each first began, after one called "other".
std::vector<StageTime> stage_times();

} // namespace flyover
