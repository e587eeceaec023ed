#include "cli/command.h"
#include "cli/manual.h"
#include "cli/print_json.h"
#include "cli/program.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/version.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

namespace flyover {
namespace {

/// CLI11 would read 010 as eight and accept nan.
template <typename Number>
Number parse_option_number(const std::string& option, std::string_view text) {
    const std::optional<Number> value = parse_number<Number>(text);
    if (!value) {
        throw InputError("{}: '{}' is not {}", option, text,
                         std::is_integral_v<Number> ? "a whole number" : "a number, such as 1.5");
    }
    return *value;
}

/// Declares one option to CLI11, by the type of its target.
struct OptionBinder {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* flag) const { return app.add_flag(option.names, *flag, option.help); }

    CLI::Option* operator()(std::vector<std::string>* list) const {
        return app.add_option(option.names, *list, option.help)
            ->allow_extra_args(option.is_positional() || option.value_name.ends_with("..."));
    }

    template <typename Target>
    CLI::Option* operator()(Target* target) const {
        const auto store = [target, names = option.names](const std::string& text) {
            if (names.starts_with('-') && text.starts_with("--")) {
                throw InputError("{}: needs a value, but is followed by {}", names, text);
            }
            if constexpr (std::is_assignable_v<Target&, std::string>) {
                *target = text;
            } else {
                *target = parse_option_number<typename Target::value_type>(names, text);
            }
        };
        return app.add_option_function<std::string>(option.names, store, option.help);
    }
};

/// In the order of their names, with the options that all of them take.
std::vector<DeclaredCommand> declared_commands(bool& json, bool& quiet) {
    std::ranges::sort(all_commands(), {}, [](const auto& command) { return command->help().name; });
    std::vector<DeclaredCommand> declared;
    for (const auto& command : all_commands()) {
        std::vector<Option> options = command->options();
        options.push_back({"--json", "", "Print the result as one JSON document", &json});
        options.push_back({"--quiet", "", "Print no progress or notes", &quiet});
        CommandHelp help = command->help();
        for (std::string& example : help.examples) {
            example.replace(0, example.find(' '), this_program().help.name);
        }
        declared.push_back({std::move(help), std::move(options)});
    }
    return declared;
}

std::string examples_text(const std::vector<std::string>& examples) {
    return fmt::format("Examples:\n  {}", fmt::join(examples, "\n  "));
}

void declare_program(CLI::App& program, const std::vector<DeclaredCommand>& commands) {
    program.set_version_flag("--version", fmt::format("{} {}", program.get_name(), program_version()));
    const auto add_document = [&](const char* flag, const char* help, auto write) {
        const auto print = [write, &commands] {
            fmt::print("{}", write(commands));
            throw CLI::Success();
        };
        // Newer versions of CLI11 would first complain that there is no command.
        program.add_flag_callback(flag, print, help)->trigger_on_parse();
    };
    add_document("--man", "Print the manual page as roff", man_page);
    add_document("--bash-completion", "Print a script that completes flyover's arguments", bash_completion);
    program.require_subcommand(1);
    for (const DeclaredCommand& command : commands) {
        CLI::App& app = *program.add_subcommand(command.help.name, command.help.summary);
        for (const Option& option : command.options) {
            std::visit(OptionBinder{app, option}, option.target)
                ->type_name(option.value_name)
                ->required(option.required);
        }
        app.footer(examples_text(command.help.examples));
    }
    program.footer(examples_text(this_program().help.examples));
}

std::vector<std::string> long_option_names(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            names.push_back("--" + name);
        }
    }
    return names;
}

/// CLI11 only says that an argument was not expected; name the one that was probably meant.
void refuse_unknown_names(const CLI::App& program, const std::vector<std::string>& arguments) {
    const std::string& first = arguments.front();
    std::vector<std::string> known = long_option_names(program);
    if (first == "-h" || std::ranges::find(known, first) != known.end()) {
        return;
    }
    for (const CLI::App* command : program.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    if (std::ranges::find(known, first) == known.end()) {
        throw InputError("{} '{}'; {}",
                         first.starts_with('-') ? "a command must come before" : "unknown command", first,
                         suggest(first, known));
    }
    known = long_option_names(*program.get_subcommand(first));
    for (const std::string& argument : arguments) {
        if (argument == "--") {
            break;
        }
        const std::string name = argument.substr(0, argument.find('='));
        if (name.starts_with("--") && std::ranges::find(known, name) == known.end()) {
            throw InputError("unknown option '{}'; {}", name, suggest(name, known));
        }
    }
}

ExitCode run_program(std::vector<std::string> arguments) {
    bool json = false;
    bool quiet = false;
    const std::vector<DeclaredCommand> commands = declared_commands(json, quiet);
    CLI::App program(this_program().help.summary, this_program().help.name);
    declare_program(program, commands);
    if (arguments.empty()) {
        fmt::print(stderr, "{}", program.help());
        return ExitCode::bad_input;
    }
    if (arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    refuse_unknown_names(program, arguments);
    try {
        program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        program.exit(request);
        return ExitCode::success;
    } catch (const CLI::ParseError& error) {
        throw InputError("{}; see {} {}--help", error.what(), program.get_name(),
                         program.get_subcommands().empty() ? "" : arguments.front() + " ");
    }
    set_quiet(quiet);
    const auto chosen = std::ranges::find_if(
        all_commands(), [&](const auto& command) { return program.got_subcommand(command->help().name); });
    return (*chosen)->run(json);
}

/// Whether standard output is a pipe whose reader has gone, as `head` does once it has its lines.
bool is_output_unread() {
    pollfd output{.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

[[noreturn]] void fail_to_print() {
    throw MachineError("cannot write to standard output; {}",
                       is_output_unread() ? "the program that was reading it has closed the pipe"
                       : fcntl(STDOUT_FILENO, F_GETFD) < 0 ? "it is closed"
                                                           : "free some disk space");
}

/// A result that was cut short must not pass for a whole one, unless its reader chose to stop.
ExitCode run_and_print(const std::vector<std::string>& arguments) {
    try {
        const ExitCode code = run_program(arguments);
        if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && !is_output_unread()) {
            fail_to_print();
        }
        return code;
    } catch (const Error&) {
        throw;
    } catch (const std::runtime_error&) {
        if (std::ferror(stdout) != 0) {
            fail_to_print();
        }
        // Such as a thread that could not start.
        blame_memory_unless_free(std::size_t{1} << 30U);
        throw;
    }
}

int report_failure(const std::vector<std::string>& arguments, ExitCode code, const char* message) {
    print_message("error: ", message);
    if (std::ranges::find(arguments, "--json") != arguments.end()) {
        print_json({{"error", message}, {"exit_code", static_cast<int>(code)}});
    }
    return static_cast<int>(code);
}

} // namespace
} // namespace flyover

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only if reporting itself fails
    using namespace flyover;
    // A closed pipe or a file size limit should come back from write() as an error that we can explain.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // Each arena keeps the tiles and frames freed in it, and with one to a thread they add a tenth to the
    // memory.
    mallopt(M_ARENA_MAX, (core_count() + 1) / 2);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    try {
        return static_cast<int>(run_and_print(arguments));
    } catch (const Error& error) {
        return report_failure(arguments, error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return report_failure(arguments, ExitCode::machine_failed, "out of memory; try a smaller size");
    } catch (const std::exception& error) {
        return report_failure(arguments, ExitCode::machine_failed, error.what());
    }
}
