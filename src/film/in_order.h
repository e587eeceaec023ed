#pragma once

#include "core/interrupt.h"

#include <deque>
#include <future>

namespace flyover {

/// For each index in [0, count), calls `start(index)`, which returns a future, and later `finish` with its
/// result. Both are called in order on this thread, with at most `in_flight` items between them, so memory
/// does not grow with the count. Ctrl-C stops it between items.
template <typename Start, typename Finish>
void run_in_order(int count, int in_flight, Start start, Finish finish) {
    std::deque<decltype(start(0))> running;
    for (int next = 0; next < count || !running.empty();) {
        throw_if_interrupted();
        if (next < count && std::ssize(running) < in_flight) {
            running.push_back(start(next++));
        } else {
            finish(running.front().get());
            running.pop_front();
        }
    }
}

} // namespace flyover
