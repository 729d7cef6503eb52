//! Names that C, C++ or commonly included headers already use.

/// Keywords of C23 and C++23, the types of members, and macros that take no arguments: those of
/// compilers, the C library, POSIX, Windows and Qt.
pub const KEYWORDS: &str = "
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq

    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t uintptr_t size_t

    i386 linux mips sparc sun unix
    complex errno imaginary math_errhandling noreturn stderr stdin stdout
    d_fileno h_addr h_errno s6_addr sa_handler sa_sigaction sched_priority si_addr si_pid si_status
    si_uid si_value st_atime st_ctime st_mtime
    cdecl environ far hyper interface near pascal s_addr s_host s_imp s_impno s_lh s_net small
    emit forever signals slots";

/// What the shared part of a header declares, and what generated functions name.
pub const GLOBALS: &str = "
    FlagpackBytes FlagpackContext FlagpackError FlagpackStatus FlagpackText
    flagpack_bytes flagpack_context flagpack_text
    FLAGPACK_ALLOC_LIMIT FLAGPACK_BAD_BOOL FLAGPACK_BAD_LENGTH FLAGPACK_BAD_MAGIC FLAGPACK_BAD_TAG
    FLAGPACK_BAD_UTF8 FLAGPACK_BUFFER_FULL FLAGPACK_COMMON_1 FLAGPACK_CONFLICT FLAGPACK_DEPTH_LIMIT
    FLAGPACK_LOST FLAGPACK_MISSING_BIT FLAGPACK_NON_CANONICAL FLAGPACK_OK FLAGPACK_OUT_OF_RANGE
    FLAGPACK_TRAILING_BYTES FLAGPACK_TRUNCATED FLAGPACK_UNCLAIMED_BIT

    result

    memcpy memset";
