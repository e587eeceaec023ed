#include "core/profile.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <mutex>
#include <set>

namespace flyover {
namespace {

double read_clock_s(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct StageLedger {
    std::mutex mutex;
    std::vector<StageTime> stages{{"other"}};
    /// In the order in which they began.
    std::vector<int> open;
    double charged_wall_s = read_clock_s(CLOCK_MONOTONIC);
    double charged_cpu_s = 0;

    void charge_until_now() {
        const double wall_s = read_clock_s(CLOCK_MONOTONIC) - charged_wall_s;
        const double cpu_s = read_clock_s(CLOCK_PROCESS_CPUTIME_ID) - charged_cpu_s;
        charged_wall_s += wall_s;
        charged_cpu_s += cpu_s;
        const int innermost = open.empty() ? 0 : open.back();
        stages[innermost].wall_s += wall_s;
        stages[innermost].cpu_s += cpu_s;
        std::set<int> enclosing(open.begin(), open.end());
        enclosing.insert(innermost);
        for (const int index : enclosing) {
            stages[index].cpu_with_inner_stages_s += cpu_s;
        }
    }
};

std::atomic<bool> profiling{false};
StageLedger ledger;

} // namespace

void enable_profiling() {
    profiling = true;
}

bool is_profiling() {
    return profiling;
}

StageTimer::StageTimer(const char* stage) {
    if (!profiling) {
        return;
    }
    const std::lock_guard lock(ledger.mutex);
    ledger.charge_until_now();
    auto entry = std::ranges::find(ledger.stages, stage, &StageTime::stage);
    if (entry == ledger.stages.end()) {
        entry = ledger.stages.insert(entry, StageTime{stage});
    }
    ++entry->calls;
    index_ = static_cast<int>(entry - ledger.stages.begin());
    ledger.open.push_back(index_);
}

StageTimer::~StageTimer() {
    if (index_ < 0) {
        return;
    }
    const std::lock_guard lock(ledger.mutex);
    ledger.charge_until_now();
    ledger.open.erase(std::find(ledger.open.rbegin(), ledger.open.rend(), index_).base() - 1);
}

std::vector<StageTime> stage_times() {
    const std::lock_guard lock(ledger.mutex);
    ledger.charge_until_now();
    return ledger.stages;
}

} // namespace flyover
