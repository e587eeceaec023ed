#include "cli/command.h"
#include "cli/print_json.h"
#include "core/suggest.h"
#include "scene/scene_reference.h"

#include <fmt/ranges.h>

#include <cstdio>

namespace flyover {
namespace {

constexpr std::string_view commands_introduction = R"(# Commands

`flyover reference commands` writes this page from the same declarations as `flyover COMMAND --help`.

Every command also takes `--json`, which prints one JSON document on standard output, and `--quiet`, which drops
progress and notes. Progress, notes, warnings and errors go to standard error. With `--json`, a failure prints
`{"error": MESSAGE, "exit_code": CODE}`. Put `--` before a file name that begins with a dash, or write it as
`./-name`.

| Exit code | Meaning |
|---|---|
| 0 | Success, perhaps with warnings |
| 1 | Images differ, or a test failed |
| 2 | Bad usage or bad input |
| 3 | The machine failed: no OpenGL, no ffmpeg, a full disk |
| 130 | Interrupted |

| Command | Job |
|---|---|
)";

/// Such as "-o, --output DIR", with `separator` between its names.
std::string spell_option(const Option& option, std::string_view separator) {
    std::string text = option.names;
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
        text = separator.empty() ? text.substr(0, comma) : text.replace(comma, 1, separator);
    }
    return text + (option.value_name.empty() ? "" : " ") + option.value_name +
           (option.takes_the_rest() ? "..." : "");
}

std::string command_section(Command& command) {
    const CommandHelp help = command.help();
    std::string usage = "flyover " + help.name;
    std::string rows;
    for (const Option& option : command.options()) {
        if (option.required || option.is_positional()) {
            usage += fmt::format(fmt::runtime(option.required ? " {}" : " [{}]"), spell_option(option, ""));
        }
        rows += fmt::format("| `{}` | {} |\n", config::table_cell(spell_option(option, ", ")),
                            config::table_cell(option.help));
    }
    return fmt::format("\n## {}\n\n{}.\n\n    {} [OPTIONS]\n\n{}{}{}Examples:\n\n    {}\n", help.name,
                       help.summary, usage, rows.empty() ? "" : "| Argument | Meaning |\n|---|---|\n", rows,
                       rows.empty() ? "" : "\n", fmt::join(help.examples, "\n    "));
}

std::string commands_page() {
    std::string contents(commands_introduction);
    std::string sections;
    for (const auto& command : all_commands()) {
        contents += fmt::format("| [`{0}`](#{0}) | {1} |\n", command->help().name, command->help().summary);
        sections += command_section(*command);
    }
    return contents + sections;
}

nlohmann::ordered_json commands_json() {
    nlohmann::ordered_json commands;
    for (const auto& command : all_commands()) {
        const CommandHelp help = command->help();
        nlohmann::ordered_json options = nlohmann::ordered_json::array();
        for (const Option& option : command->options()) {
            options.push_back({{"names", option.names},
                               {"value", option.value_name},
                               {"help", option.help},
                               {"required", option.required}});
        }
        commands.push_back({{"name", help.name},
                            {"summary", help.summary},
                            {"options", options},
                            {"examples", help.examples}});
    }
    return {{"commands", commands}};
}

class ReferenceCommand : public Command {
public:
    CommandHelp help() const override {
        return {"reference",
                "Print every key of a scene, its JSON Schema, or every command",
                {"flyover reference", "flyover reference schema > scene.schema.json",
                 "flyover reference commands --json"}};
    }

    std::vector<Option> options() override {
        return {{"TOPIC", "",
                 "scene (the default) or commands, as Markdown; or schema, which scene --json also gives",
                 &topic_}};
    }

    ExitCode run(bool json) override {
        if (topic_ == "commands" && json) {
            print_json(commands_json());
        } else if (topic_ == "commands") {
            std::fputs(commands_page().c_str(), stdout);
        } else if (topic_ == "schema" || (topic_ == "scene" && json)) {
            std::fputs(config::json_schema(scene_reference()).c_str(), stdout);
        } else if (topic_ == "scene") {
            std::fputs(config::markdown_page(scene_reference()).c_str(), stdout);
        } else {
            throw InputError("unknown topic '{}'; {}", topic_,
                             suggest(topic_, {"scene", "schema", "commands"}));
        }
        return ExitCode::success;
    }

private:
    std::string topic_ = "scene";
};

const Registration<ReferenceCommand> reference_command;

} // namespace
} // namespace flyover
