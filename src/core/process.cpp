#include "core/process.h"

#include "core/error.h"
#include "core/progress.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace flyover {
namespace {

using Ending = ProcessResult::Ending;

/// Both ends of a connection to a child.
class ChildPipe {
public:
    enum class Direction { to_child, from_child };

    explicit ChildPipe(Direction direction) {
        // Input is a socket because send(), unlike write(), can be told not to raise SIGPIPE.
        const int failure = direction == Direction::to_child
                                ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data())
                                : pipe2(ends_.data(), O_CLOEXEC);
        if (failure != 0) {
            throw MachineError("cannot start another program: {}", std::strerror(errno));
        }
    }
    ~ChildPipe() {
        close_ours();
        close_theirs();
    }
    ChildPipe(const ChildPipe&) = delete;
    ChildPipe& operator=(const ChildPipe&) = delete;

    int ours() const { return ends_[0]; }
    int theirs() const { return ends_[1]; }
    void close_ours() { close_end(ends_[0]); }
    void close_theirs() { close_end(ends_[1]); }

private:
    static void close_end(int& end) {
        if (end >= 0) {
            close(std::exchange(end, -1));
        }
    }

    std::array<int, 2> ends_{-1, -1};
};

/// Collects one of a child's streams in bounded memory.
class CapturedStream {
public:
    explicit CapturedStream(std::size_t limit_bytes) : half_limit_bytes_(limit_bytes / 2) {}

    ChildPipe pipe{ChildPipe::Direction::from_child};

    void read_some() {
        std::array<char, 65536> buffer; // A full pipe.
        const ssize_t count = read(pipe.ours(), buffer.data(), buffer.size());
        if (count > 0) {
            text_.append(buffer.data(), count);
        } else if (count == 0 || errno != EINTR) {
            pipe.close_ours();
        }
        if (text_.size() > 4 * half_limit_bytes_) {
            drop_middle();
        }
    }

    std::string take_text() {
        if (text_.size() > 2 * half_limit_bytes_) {
            drop_middle();
        }
        if (dropped_bytes_ > 0) {
            text_.insert(half_limit_bytes_, fmt::format("\n[{} bytes left out]\n", dropped_bytes_));
        }
        return std::move(text_);
    }

private:
    void drop_middle() {
        const std::size_t excess = text_.size() - 2 * half_limit_bytes_;
        text_.erase(half_limit_bytes_, excess);
        dropped_bytes_ += excess;
    }

    std::size_t half_limit_bytes_;
    std::size_t dropped_bytes_ = 0;
    std::string text_;
};

std::vector<std::string> child_environment(const std::map<std::string, std::string>& additions) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!additions.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
            entries.emplace_back(*entry);
        }
    }
    for (const auto& [name, value] : additions) {
        entries.push_back(fmt::format("{}={}", name, value));
    }
    return entries;
}

std::vector<char*> null_terminated_pointers(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1, nullptr);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

} // namespace

struct ChildProcess::State {
    ProcessRequest request;
    ChildPipe input{ChildPipe::Direction::to_child};
    CapturedStream output{request.kept_output_bytes};
    CapturedStream errors{request.kept_output_bytes};
    pid_t id = 0;
    ProcessResult result;
    std::jthread watcher;

    /// Returns errno.
    int spawn() {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input.theirs(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output.pipe.theirs(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors.pipe.theirs(), STDERR_FILENO);
        if (!request.folder.empty()) {
            posix_spawn_file_actions_addchdir_np(&actions, request.folder.c_str());
        }
        // The child must not inherit the signals that we ignore.
        sigset_t all_signals;
        sigfillset(&all_signals);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setsigdefault(&attributes, &all_signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

        std::vector<std::string> environment = child_environment(request.environment);
        const int failure = posix_spawnp(&id, request.arguments.at(0).c_str(), &actions, &attributes,
                                         null_terminated_pointers(request.arguments).data(),
                                         null_terminated_pointers(environment).data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        input.close_theirs();
        output.pipe.close_theirs();
        errors.pipe.close_theirs();
        return failure;
    }

    void read_streams(int patience_ms) {
        std::array<pollfd, 2> streams{{{output.pipe.ours(), POLLIN, 0}, {errors.pipe.ours(), POLLIN, 0}}};
        poll(streams.data(), streams.size(), patience_ms);
        if (streams[0].revents != 0) {
            output.read_some();
        }
        if (streams[1].revents != 0) {
            errors.read_some();
        }
    }

    /// Leaves the child unreaped, so that its group's number cannot pass to another before we kill it.
    bool has_ended() const {
        siginfo_t info{};
        return waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }

    Ending wait_for_ending(const std::stop_token& stop) {
        const auto start = std::chrono::steady_clock::now();
        while (!has_ended()) {
            if (request.timeout_s && seconds_since(start) > *request.timeout_s) {
                return Ending::timed_out;
            }
            if (stop.stop_requested() || (request.cancelled && request.cancelled())) {
                return Ending::cancelled;
            }
            // Closed streams mean that the end is near.
            read_streams(output.pipe.ours() < 0 && errors.pipe.ours() < 0 ? 2 : 50);
        }
        return Ending::exited;
    }

    void watch(const std::stop_token& stop) {
        result.ending = wait_for_ending(stop);
        kill(-id, SIGKILL);
        int status = 0;
        while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
        }
        if (result.ending == Ending::exited && WIFSIGNALED(status)) {
            result.ending = Ending::signalled;
        }
        result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        read_streams(0);
    }
};

std::string ProcessResult::describe() const {
    switch (ending) {
    case Ending::exited:
        return fmt::format("exited with code {}", code);
    case Ending::signalled:
        return fmt::format("was killed by signal {} ({})", code, strsignal(code));
    case Ending::timed_out:
        return "ran out of time and was killed";
    case Ending::cancelled:
        return "was cancelled";
    case Ending::not_started:
        break;
    }
    return fmt::format("could not be started: {}", std::strerror(code));
}

ChildProcess::ChildProcess(ProcessRequest request) : state_(new State{std::move(request)}) {
    state_->result.code = state_->spawn();
    if (state_->result.code == 0) {
        state_->watcher =
            std::jthread([state = state_.get()](const std::stop_token& stop) { state->watch(stop); });
    }
}

ChildProcess::~ChildProcess() = default;

bool ChildProcess::started() const {
    return state_->id != 0;
}

bool ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = send(state_->input.ours(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

ProcessResult ChildProcess::finish() {
    state_->input.close_ours();
    if (state_->watcher.joinable()) {
        state_->watcher.join();
    }
    state_->result.output = state_->output.take_text();
    state_->result.errors = state_->errors.take_text();
    return std::move(state_->result);
}

ProcessResult run_process(ProcessRequest request) {
    return ChildProcess(std::move(request)).finish();
}

std::string shell_line(const std::vector<std::string>& arguments) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
    };
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "" : " ";
        if (!argument.empty() && std::ranges::all_of(argument, is_plain)) {
            line += argument;
            continue;
        }
        line += '\'';
        for (const char c : argument) {
            line += c == '\'' ? std::string("'\\''") : std::string(1, c);
        }
        line += '\'';
    }
    return line;
}

} // namespace flyover
