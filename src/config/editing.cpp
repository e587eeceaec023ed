#include "config/editing.h"

#include "config/source.h"
#include "core/error.h"

#include <sstream>

namespace flyover::config {
namespace {

/// toml++ counts lines and characters from 1.
std::size_t byte_offset(std::string_view text, const toml::source_position& position) {
    std::size_t offset = 0;
    for (toml::source_index line = 1; line < position.line; ++line) {
        offset = text.find('\n', offset) + 1;
    }
    for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
        do {
            ++offset;
        } while (offset < text.size() && (text[offset] & 0xc0) == 0x80);
    }
    return offset;
}

/// Whether a node is written after an equals sign, and not as a section.
bool is_written_inline(const toml::node& node) {
    if (node.is_array_of_tables()) {
        return is_written_inline(node.as_array()->front());
    }
    return !node.is_table() || node.as_table()->is_inline();
}

bool has_own_header(std::string_view text, const toml::node& table, std::string_view key) {
    const std::string_view line = text.substr(byte_offset(text, table.source().begin));
    return line.starts_with(fmt::format("[{}]", key)) || (key.ends_with(']') && line.starts_with("[["));
}

/// Just after the last line of a section, before any blank lines.
std::size_t end_of_section(const std::string& text, const toml::node& table) {
    const std::size_t start = byte_offset(text, table.source().begin);
    return text.find('\n', text.find_last_not_of('\n', text.find("\n[", start))) + 1;
}

/// Rewrites the one value that holds `key`, or adds a line to the nearest section above it.
std::string edit_in_place(std::string text, const toml::table& before, const toml::table& after,
                          const std::string& key) {
    const toml::node* section = nullptr;
    std::size_t section_length = 0;
    for (std::size_t end = 0; end < key.size();) {
        end = std::min(key.find_first_of(".[", end + 1), key.size());
        const std::string part = key.substr(0, end);
        const toml::node* node = before.at_path(part).node();
        if (node == nullptr) {
            break;
        }
        if (is_written_inline(*node)) {
            const std::size_t start = byte_offset(text, node->source().begin);
            return text.replace(start, byte_offset(text, node->source().end) - start,
                                spell(*after.at_path(part).node()));
        }
        if (node->is_table() && has_own_header(text, *node, part)) {
            section = node;
            section_length = end + 1;
        }
    }
    const std::string value = spell(*after.at_path(key).node());
    const std::string rest = key.substr(std::min(section_length, key.size()));
    if (const std::size_t index = rest.find('['); index != std::string::npos) {
        return text + fmt::format("\n[[{}]]\n{} = {}\n", key.substr(0, section_length + index),
                                  rest.substr(rest.find('.', index) + 1), value);
    }
    if (section != nullptr) {
        return text.insert(end_of_section(text, *section), fmt::format("{} = {}\n", rest, value));
    }
    const std::size_t dot = key.find('.');
    return text + fmt::format("\n[{}]\n{} = {}\n", key.substr(0, dot), key.substr(dot + 1), value);
}

} // namespace

std::string edit_document(const std::string& text, const std::filesystem::path& file,
                          const std::string& assignment) {
    const toml::table before = parse_toml(text, file);
    Source after{.root = before};
    const std::string key = apply_override(after, assignment);
    std::string edited = edit_in_place(text.ends_with('\n') ? text : text + '\n', before, after.root, key);
    try {
        if (spell(parse_toml(edited, file)) == spell(after.root)) {
            return edited;
        }
    } catch (const InputError&) { // A section was replaced, and no one line can say so.
    }
    std::ostringstream afresh;
    afresh << toml::toml_formatter(after.root, toml::format_flags::allow_unicode_strings) << '\n';
    return afresh.str();
}

std::optional<std::string> quote(std::string_view text) {
    std::string spelt = spell(toml::value<std::string>(text));
    const std::optional<toml::table> parsed = parse_toml_value(spelt);
    return parsed && (*parsed)["value"].value<std::string_view>() == text ? std::optional(spelt)
                                                                          : std::nullopt;
}

} // namespace flyover::config
