#include "core/interrupt.h"

#include "core/error.h"

#include <atomic>
#include <csignal>

namespace flyover {
namespace {

std::atomic<bool> stop_requested{false};

} // namespace

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { stop_requested = true; };
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool is_interrupted() {
    return stop_requested;
}

void throw_if_interrupted() {
    if (is_interrupted()) {
        throw Error(ExitCode::interrupted, "interrupted; every file written so far is whole");
    }
}

} // namespace flyover
