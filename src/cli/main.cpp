#include "cli/command.h"
#include "core/log.h"
#include "core/suggest.h"
#include "core/version.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <csignal>

namespace flyover {
namespace {

/// CLI11 would read 010 as eight and accept nan.
template <typename Number>
Number parse_option_number(const std::string& option, std::string_view text) {
    const std::string_view digits = text.starts_with('+') ? text.substr(1) : text;
    Number value{};
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
        throw InputError("{}: '{}' is not {}", option, text,
                         std::is_integral_v<Number> ? "a whole number" : "a number, such as 1.5");
    }
    return value;
}

/// Declares one option to CLI11, by the type of its target.
struct OptionBinder {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* flag) const { return app.add_flag(option.names, *flag, option.help); }

    CLI::Option* operator()(std::vector<std::string>* list) const {
        const bool positional = !option.names.starts_with('-');
        return app.add_option(option.names, *list, option.help)->allow_extra_args(positional);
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

void declare_command(CLI::App& program, Command& command, bool& json, bool& quiet) {
    const CommandHelp help = command.help();
    CLI::App& app = *program.add_subcommand(help.name, help.summary);
    for (const Option& option : command.options()) {
        std::visit(OptionBinder{app, option}, option.target)
            ->type_name(option.value_name)
            ->required(option.required);
    }
    app.add_flag("--json", json, "Print the result as one JSON document");
    app.add_flag("--quiet", quiet, "Print no progress or notes");
    std::string examples = "Examples:";
    for (const std::string& example : help.examples) {
        examples += "\n  " + example;
    }
    app.footer(examples);
}

/// CLI11 only says that an argument was not expected; name the one that was probably meant.
void refuse_unknown_names(const CLI::App& program, const std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments.front().starts_with('-')) {
        return;
    }
    std::vector<std::string> known;
    for (const CLI::App* command : program.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    if (std::ranges::find(known, arguments.front()) == known.end()) {
        throw InputError("unknown command '{}'; {}", arguments.front(), suggest(arguments.front(), known));
    }
    known.clear();
    for (const CLI::Option* option : program.get_subcommand(arguments.front())->get_options()) {
        for (const std::string& name : option->get_lnames()) {
            known.push_back("--" + name);
        }
    }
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

ExitCode run_program(const std::vector<std::string>& arguments) {
    CLI::App program(
        "Renders camera flights through an outdoor world, and checks frames against golden images.",
        "flyover");
    program.set_version_flag("--version", fmt::format("flyover {}", program_version()));
    program.require_subcommand(1);
    bool json = false;
    bool quiet = false;
    std::ranges::sort(all_commands(), {}, [](const auto& command) { return command->help().name; });
    for (const auto& command : all_commands()) {
        declare_command(program, *command, json, quiet);
    }
    refuse_unknown_names(program, arguments);
    try {
        program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        program.exit(request);
        return ExitCode::success;
    } catch (const CLI::ParseError& error) {
        throw InputError("{}; see flyover {}--help", error.what(),
                         program.get_subcommands().empty() ? "" : arguments.front() + " ");
    }
    set_quiet(quiet);
    const auto chosen = std::ranges::find_if(
        all_commands(), [&](const auto& command) { return program.got_subcommand(command->help().name); });
    return (*chosen)->run(json);
}

int report_failure(const std::vector<std::string>& arguments, ExitCode code, const char* message) {
    print_message("error: ", message);
    if (std::ranges::find(arguments, "--json") != arguments.end()) {
        const nlohmann::json document{{"error", message}, {"exit_code", static_cast<int>(code)}};
        std::puts(document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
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
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    try {
        return static_cast<int>(run_program(arguments));
    } catch (const Error& error) {
        return report_failure(arguments, error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return report_failure(arguments, ExitCode::machine_failed, "out of memory; try a smaller size");
    } catch (const std::exception& error) {
        return report_failure(arguments, ExitCode::machine_failed, error.what());
    }
}
