#include "image/fast_zlib.h"

#include "core/parallel.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <numeric>

// The format is deflate's "dynamic Huffman" block, RFC 1951 section 3.2.7.
namespace flyover {
namespace {

static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;

constexpr int symbol_count = 286;
constexpr int end_of_block = 256;
/// Four codes and an unfinished byte then fit in a word.
constexpr int longest_code_bits = 14;
constexpr int longest_run_words = 32;

struct Bits {
    std::uint32_t value = 0;
    std::uint32_t count = 0;
};

using SymbolCounts = std::array<std::uint32_t, symbol_count>;
using HuffmanCode = std::array<Bits, symbol_count>;

/// Needs a word of room beyond its last byte.
struct BitWriter {
    char* next;
    Word pending = 0;
    std::uint32_t pending_bits = 0;

    void hold(Bits bits) {
        pending |= Word{bits.value} << pending_bits;
        pending_bits += bits.count;
    }

    void flush() {
        std::memcpy(next, &pending, sizeof pending);
        next += pending_bits / 8;
        pending >>= pending_bits & ~7U;
        pending_bits %= 8;
    }

    void write(Bits bits) {
        hold(bits);
        flush();
    }
};

/// Huffman codes, unlike numbers, are written from their highest bit.
Bits reversed(Bits code) {
    Bits result{0, code.count};
    for (std::uint32_t bit = 0; bit < code.count; ++bit) {
        result.value = result.value << 1U | (code.value >> bit & 1U);
    }
    return result;
}

struct RunLength {
    std::uint32_t symbol;
    Bits extra;

    explicit RunLength(int words) {
        const std::uint32_t over_least = sizeof(Word) * words - 3;
        const std::uint32_t extra_bits = std::bit_width(over_least) - 3;
        symbol = end_of_block + 1 + 4 * extra_bits + (over_least >> extra_bits);
        extra = {over_least & ((1U << extra_bits) - 1), extra_bits};
    }
};

/// Splits whole words into those to spell out and runs that repeat the word before.
template <typename Spell, typename Repeat>
void scan_words(std::span<const std::uint8_t> bytes, Spell spell, Repeat repeat) {
    const std::uint8_t* const end = bytes.data() + bytes.size() / sizeof(Word) * sizeof(Word);
    for (const std::uint8_t* word = bytes.data(); word != end;) {
        int repeats = 0;
        while (word != bytes.data() && word != end && repeats < longest_run_words &&
               std::memcmp(word, word - sizeof(Word), sizeof(Word)) == 0) {
            ++repeats;
            word += sizeof(Word);
        }
        if (repeats > 0) {
            repeat(RunLength(repeats));
        } else {
            spell(word);
            word += sizeof(Word);
        }
    }
}

/// From a sample of the block, so every symbol counts at least once.
SymbolCounts estimate_counts(std::span<const std::uint8_t> block) {
    constexpr std::size_t sample_bytes = 520;
    constexpr std::uint32_t spacing = 7;
    SymbolCounts counts;
    counts.fill(1);
    for (std::size_t start = 0; start < block.size(); start += spacing * sample_bytes) {
        scan_words(
            block.subspan(start, std::min(sample_bytes, block.size() - start)),
            [&](const std::uint8_t* word) {
                std::for_each_n(word, sizeof(Word), [&](std::uint8_t byte) { counts[byte] += spacing; });
            },
            [&](RunLength run) { counts[run.symbol] += spacing; });
    }
    return counts;
}

/// Huffman's depths. Joined nodes arise in order of weight, so they and the sorted leaves are two queues.
HuffmanCode code_lengths(const SymbolCounts& counts) {
    std::array<int, symbol_count> leaves{};
    std::iota(leaves.begin(), leaves.end(), 0);
    std::ranges::sort(leaves, {}, [&](int symbol) { return std::pair(counts[symbol], symbol); });
    constexpr int root = 2 * symbol_count - 2;
    std::array<std::uint32_t, root + 1> weights{};
    std::array<int, root> parents{};
    std::ranges::copy(counts, weights.begin());
    int leaf = 0;
    int joined = symbol_count;
    for (int node = symbol_count; node <= root; ++node) {
        for (int side = 0; side < 2; ++side) {
            const bool is_leaf =
                leaf < symbol_count && (joined == node || weights[leaves[leaf]] <= weights[joined]);
            const int child = is_leaf ? leaves[leaf++] : joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    HuffmanCode code{};
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
        for (int node = symbol; node != root; node = parents[node]) {
            ++code[symbol].count;
        }
    }
    return code;
}

HuffmanCode huffman_code(SymbolCounts counts) {
    HuffmanCode code = code_lengths(counts);
    for (std::uint32_t least = 4; std::ranges::max(code, {}, &Bits::count).count > longest_code_bits;
         least *= 4) {
        std::ranges::replace_if(
            counts, [&](std::uint32_t count) { return count < least; }, least);
        code = code_lengths(counts);
    }
    std::uint32_t next = 0;
    for (std::uint32_t length = 1; length <= longest_code_bits; ++length, next *= 2) {
        for (Bits& bits : code) {
            bits = bits.count == length ? reversed({next++, length}) : bits;
        }
    }
    return code;
}

void write_block_header(const HuffmanCode& code, bool is_last, BitWriter& writer) {
    // The only distance, one word, is symbol 5. Symbol 4 completes its code.
    constexpr std::array<std::uint32_t, 6> distance_lengths{0, 0, 0, 0, 1, 1};
    constexpr std::uint32_t length_symbols = 19;
    for (const Bits field : {Bits{is_last ? 1U : 0U, 1}, Bits{2, 2}, Bits{symbol_count - 257, 5},
                             Bits{distance_lengths.size() - 1, 5}, Bits{length_symbols - 4, 4}}) {
        writer.write(field);
    }
    // Each length is spelt in four bits. The three symbols that would repeat one come first, and go unused.
    for (std::uint32_t index = 0; index < length_symbols; ++index) {
        writer.write({index < 3 ? 0U : 4U, 3});
    }
    for (const Bits& bits : code) {
        writer.write(reversed({bits.count, 4}));
    }
    for (const std::uint32_t length : distance_lengths) {
        writer.write(reversed({length, 4}));
    }
}

/// The writer is passed by value so that it can stay in registers.
FLYOVER_VECTORISED BitWriter write_symbols(std::span<const std::uint8_t> block, const HuffmanCode& code,
                                           BitWriter writer) {
    const auto spell_four = [&](const std::uint8_t* bytes) {
        writer.hold(code[bytes[0]]);
        writer.hold(code[bytes[1]]);
        writer.hold(code[bytes[2]]);
        writer.write(code[bytes[3]]);
    };
    scan_words(
        block,
        [&](const std::uint8_t* word) {
            spell_four(word);
            spell_four(word + 4);
        },
        [&](RunLength run) {
            constexpr Bits one_word_back{0b11, 2};
            writer.hold(code[run.symbol]);
            writer.hold(run.extra);
            writer.write(one_word_back);
        });
    for (const std::uint8_t byte : block.last(block.size() % sizeof(Word))) {
        writer.write(code[byte]);
    }
    writer.write(code[end_of_block]);
    return writer;
}

} // namespace

void append_fast_zlib(std::span<const std::uint8_t> bytes, std::size_t block_bytes, std::string& stream) {
    constexpr std::size_t most_header_bytes = 256;
    const auto buffer = std::make_unique_for_overwrite<char[]>(2 * block_bytes + most_header_bytes);
    const std::uint32_t checksum = libdeflate_adler32(1, bytes.data(), bytes.size());
    BitWriter writer{};
    stream += "\x78\x01";
    do {
        const std::span block = bytes.first(std::min(block_bytes, bytes.size()));
        bytes = bytes.subspan(block.size());
        const HuffmanCode code = huffman_code(estimate_counts(block));
        writer.next = buffer.get();
        write_block_header(code, bytes.empty(), writer);
        writer = write_symbols(block, code, writer);
        stream.append(buffer.get(), writer.next + (bytes.empty() && writer.pending_bits > 0 ? 1 : 0));
    } while (!bytes.empty());
    for (const unsigned shift : {24, 16, 8, 0}) {
        stream += static_cast<char>(checksum >> shift);
    }
}

} // namespace flyover
