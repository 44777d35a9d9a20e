/* Linked into the copy of a program that is built with the sanitizers. Their options are given
 * here because they read the environment through /proc, which the sandbox hides. */
#include <sys/resource.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Leaks and a `delete` without its brackets break no answer. Replay's library is loaded first. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
           "detect_odr_violation=0:detect_stack_use_after_return=0:allocator_may_return_null=1:"
           "handle_abort=1:print_legend=0:verify_asan_link_order=0";
}

const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }

/* The copy has twice the memory. An endless recursion must meet the end of the stack, which is
 * reported with its lines, before it meets the limit on memory, which is not. */
__attribute__((constructor)) static void juez_halve_the_stack(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0) return;
    stack.rlim_cur = stack.rlim_cur == RLIM_INFINITY ? (rlim_t)1 << 30 : stack.rlim_cur / 2;
    setrlimit(RLIMIT_STACK, &stack);
}

#ifdef __cplusplus
}
#endif
