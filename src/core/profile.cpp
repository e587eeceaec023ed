#include "core/profile.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace flyover {
namespace {

std::atomic<bool> profiling{false};
std::mutex stages_mutex;
std::vector<StageTime> stages;

} // namespace

void enable_profiling() {
    profiling = true;
}

bool is_profiling() {
    return profiling;
}

StageTimer::~StageTimer() {
    if (!profiling) {
        return;
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    const std::lock_guard lock(stages_mutex);
    auto entry = std::ranges::find(stages, stage_, &StageTime::stage);
    if (entry == stages.end()) {
        entry = stages.insert(entry, StageTime{stage_});
    }
    ++entry->calls;
    entry->total_s += elapsed.count();
}

std::vector<StageTime> stage_times() {
    const std::lock_guard lock(stages_mutex);
    return stages;
}

} // namespace flyover
