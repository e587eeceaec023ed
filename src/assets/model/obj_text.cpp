#include "assets/model/obj_text.h"

#include <algorithm>

namespace flyover {

void protect_obj_names(std::string& text) {
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line(text.data() + start, end - start);
        if (line.starts_with("o ")) {
            const std::size_t last = line.find_last_not_of(" \t");
            const std::size_t first = std::min(line.find_first_not_of(" \t", 1), last);
            std::replace(&text[start + first], &text[start + last], ' ', space_in_name);
        }
        start = end + 1;
    }
}

std::string tidied_obj_text(std::string_view text) {
    std::string tidy;
    tidy.reserve(text.size() + 16);
    bool is_vertex = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char before = at == 0 ? '\n' : text[at - 1];
        is_vertex = before == '\n' || before == '\r' ? text[at] == 'v' : is_vertex;
        if (is_vertex && text[at] == '.' && (before == ' ' || before == '\t')) {
            tidy += '0';
        }
        tidy += text[at];
    }
    return tidy.append(16, '\n');
}

} // namespace flyover
