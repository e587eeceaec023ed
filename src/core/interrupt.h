#pragma once

namespace flyover {

/// From now on Ctrl-C and SIGTERM only ask the program to stop, so that it can finish the files that it is
/// writing. A second signal ends it at once.
void catch_interrupts();

bool is_interrupted();

/// Throws an Error with ExitCode::interrupted once a stop has been asked for. Safe from any thread.
void throw_if_interrupted();

} // namespace flyover
