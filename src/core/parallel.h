#pragma once

#include <functional>

namespace flyover {

/// Calls `work` for each index in [0, count) on all cores, in no fixed order. It may be nested, and a lock
/// may be held across it. For a sum, fill one slot per index and add the slots in order afterwards.
void parallel_for(int count, const std::function<void(int)>& work);

/// The number of cores that this process may use.
int core_count();

} // namespace flyover

/// Compiles a hot loop once per vector width and chooses at run time. With no fused operations, all widths
/// give the same bits.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FLYOVER_VECTORISED                                                                                   \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define FLYOVER_VECTORISED
#endif
