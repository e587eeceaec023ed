#include "core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace flyover {

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see the locks inside a prebuilt TBB, and would call every hand-over a race.
void parallel_for(int count, const std::function<void(int)>& work) {
    std::atomic<int> next = 0;
    const auto take_work = [&] {
        for (int index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
            work(index);
        }
    };
    std::vector<std::future<void>> threads(std::clamp(count, 0, 2));
    std::ranges::generate(threads, [&] { return std::async(std::launch::async, take_work); });
    std::ranges::for_each(threads, &std::future<void>::get);
}
#else
void parallel_for(int count, const std::function<void(int)>& work) {
    // Isolation stops a waiting thread from taking outer work that needs a lock which it already holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, work); });
}
#endif

int core_count() {
    return tbb::this_task_arena::max_concurrency();
}

} // namespace flyover
