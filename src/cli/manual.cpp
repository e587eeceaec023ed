#include "cli/manual.h"

#include "cli/program.h"
#include "core/text.h"
#include "core/version.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {
namespace {

constexpr std::string_view man_opening = R"(.TH {0} 1 "" "flyover {1}" "User Commands"
.nh
.ad l
.SH NAME
{0} \- {2}
.SH SYNOPSIS
\fB{0}\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.br
\fB{0}\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fB{0} \-\-version\fR | \fB\-\-man\fR | \fB\-\-bash\-completion\fR
.SH DESCRIPTION
{3}
.PP
Results go to standard output, and progress and messages to standard error.
Put \fB\-\-\fR before a file name that begins with a dash.
.SH COMMANDS
)";

constexpr std::string_view man_closing = R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
Images differ, or a test failed.
.TP
.B 2
Bad usage or bad input.
.TP
.B 3
The machine failed: no OpenGL, no ffmpeg, or a full disk.
.TP
.B 130
Interrupted.
.SH ENVIRONMENT
.TP
.B FLYOVER_SHADERS
A folder to read shaders from, in place of the built\-in ones.
.TP
.B FLYOVER_DUMP_SHADERS
A folder to keep the assembled shaders in.
.SH SEE ALSO
\fBffmpeg\fR(1), and the manual in \fIshare/doc/flyover\fR under the installation's prefix.
)";

constexpr std::string_view completion_script = R"(# shellcheck shell=bash
# Made by {0} --bash-completion.
_{0}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} kind=value words=
    if ((COMP_CWORD == 1)) || [[ ${{COMP_WORDS[1]}} == help ]]; then
        words="{1} --help --version"
    else
        [[ $word == -* ]] && kind=option
        case "$kind ${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{2}        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _{0} {0}
)";

std::string roff_text(std::string_view text) {
    // A leading dot or quote would begin a request.
    std::string escaped = "\\&";
    for (const char c : text) {
        switch (c) {
        case '\\':
            escaped += "\\e";
            break;
        case '-':
            escaped += "\\-";
            break;
        case '\'':
            escaped += "\\(aq";
            break;
        default:
            escaped += c;
        }
    }
    return escaped;
}

std::string man_synopsis(const DeclaredCommand& command) {
    std::string words;
    for (const Option& option : command.options) {
        if (option.is_positional()) {
            const std::string name = option.names + (option.takes_the_rest() ? "..." : "");
            words += option.required ? " " + name : " [" + name + "]";
        } else if (option.required) {
            words += fmt::format(" {} {}", split_trimmed(option.names, ',').front(), option.value_name);
        }
    }
    return roff_text(fmt::format("{} {}{} [OPTIONS]", this_program().help.name, command.help.name, words));
}

std::string man_section(const DeclaredCommand& command) {
    std::string text = fmt::format(".SS {}\n{}.\n", man_synopsis(command), roff_text(command.help.summary));
    for (const Option& option : command.options) {
        const std::string names = fmt::to_string(fmt::join(split_trimmed(option.names, ','), ", "));
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(names),
                            roff_text(option.value_name), roff_text(option.help));
    }
    text += ".PP\nExamples:\n";
    for (const std::string& example : command.help.examples) {
        text += fmt::format(".IP \"\" 4\n{}\n", roff_text(example));
    }
    return text;
}

/// The words of a help line that is nothing but a list, such as "draft, standard or high".
std::vector<std::string> listed_choices(std::string help) {
    const std::size_t last_gap = help.rfind(" or ");
    if (last_gap == std::string::npos) {
        return {};
    }
    std::vector<std::string> choices = split_trimmed(help.replace(last_gap, 4, ","), ',');
    const auto is_phrase = [](const std::string& choice) { return choice.find(' ') != std::string::npos; };
    return std::ranges::any_of(choices, is_phrase) ? std::vector<std::string>() : choices;
}

std::string completion_cases(const DeclaredCommand& command) {
    std::string cases;
    std::vector<std::string> names{"--help"};
    for (const Option& option : command.options) {
        if (option.is_positional()) {
            continue;
        }
        names.push_back(split_trimmed(option.names, ',').back());
        if (const std::vector<std::string> choices = listed_choices(option.help); !choices.empty()) {
            cases += fmt::format("        \"value {} {}\") words=\"{}\" ;;\n", command.help.name,
                                 names.back(), fmt::join(choices, " "));
        }
    }
    return cases + fmt::format("        \"option {} \"*) words=\"{}\" ;;\n", command.help.name,
                               fmt::join(names, " "));
}

} // namespace

std::string man_page(const std::vector<DeclaredCommand>& commands) {
    const Program program = this_program();
    std::string page = fmt::format(man_opening, program.help.name, program_version(), program.help.summary,
                                   program.description);
    for (const DeclaredCommand& command : commands) {
        page += man_section(command);
    }
    return page.append(man_closing);
}

std::string bash_completion(const std::vector<DeclaredCommand>& commands) {
    std::vector<std::string> names;
    std::string cases;
    for (const DeclaredCommand& command : commands) {
        names.push_back(command.help.name);
        cases += completion_cases(command);
    }
    return fmt::format(completion_script, this_program().help.name, fmt::join(names, " "), cases);
}

} // namespace flyover
