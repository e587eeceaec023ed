#include "core/json_input.h"

#include "core/error.h"

#include <nlohmann/json.hpp>

namespace flyover {

nlohmann::json parse_json_within_limits(std::string_view text, const std::string& name) {
    constexpr int deepest_nesting = 256;
    constexpr int most_values = 15'000'000;
    // The parser's own callback could count these, but it makes a list of objects take quadratic time.
    int depth = 0;
    int values = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (is_quoted || letter == '"') {
            is_quoted = is_quoted != (letter == '"');
            at += letter == '\\' ? 1 : 0;
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if (letter == '[' || letter == '{' || letter == ',') {
            if (letter != ',' && ++depth > deepest_nesting) {
                throw InputError("{}: its JSON nests over {} deep; export it again", name, deepest_nesting);
            }
            if (++values > most_values) {
                throw InputError("{}: its JSON holds more than the limit of {} values; thin or split it",
                                 name, most_values);
            }
        }
    }
    return nlohmann::json::parse(text);
}

} // namespace flyover
