#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace flyover {

/// Appends a zlib stream (RFC 1950) of filtered pixels. Their grain leaves a search for matches little to
/// find, so this only counts bytes and skips flat runs, which is 2.6 times as fast as libdeflate's lightest
/// level on a frame, for 5% more bytes. Each `block_bytes` get a Huffman code of their own.
void append_fast_zlib(std::span<const std::uint8_t> bytes, std::size_t block_bytes, std::string& stream);

} // namespace flyover
