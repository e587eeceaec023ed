#include "core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace flyover {

void parallel_for(int count, const std::function<void(int)>& work) {
    // Isolation stops a waiting thread from taking outer work that needs a lock which it already holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, work); });
}

int core_count() {
    return tbb::this_task_arena::max_concurrency();
}

} // namespace flyover
