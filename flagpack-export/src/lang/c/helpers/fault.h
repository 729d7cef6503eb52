/** One step of a path: a name, an index, or a name and then an index. */
typedef struct XyzStep {
    /** It starts at its dot, and ends before the next dot or bracket. NULL if there is none. */
    const char *name;
    /** SIZE_MAX if there is none. */
    size_t index;
} XyzStep;

/** A failure on its way out. Nothing touches it, or even clears it, until there is one. */
typedef struct XyzFault {
    FlagpackStatus status;
    size_t offset;
    /** The format of the message, and its two numbers. */
    const char *cause;
    uint64_t a, b;
    /** The innermost steps of the path, the innermost first. */
    XyzStep steps[6];
    size_t length;
    bool is_shortened;
} XyzFault;

// @helper record
XYZ_COLD void xyz_record(
    XyzFault *fault, size_t offset, FlagpackStatus status, const char *cause, uint64_t a, uint64_t b
) {
    fault->status = status;
    fault->offset = offset;
    fault->cause = cause;
    fault->a = a;
    fault->b = b;
    fault->length = 0;
    fault->is_shortened = false;
}

// @helper add_step
/** Puts a name, or else an index, in front of the path. */
static inline void xyz_add_step(XyzFault *fault, const char *name, size_t index) {
    if (fault->is_shortened) return;
    if (name && fault->length > 0 && !fault->steps[fault->length - 1].name) {
        fault->steps[fault->length - 1].name = name;
    } else if (fault->length < sizeof fault->steps / sizeof *fault->steps) {
        fault->steps[fault->length].name = name;
        fault->steps[fault->length++].index = index;
    } else {
        fault->is_shortened = true;
    }
}

// @helper add_steps: add_step
static inline void xyz_add_steps(XyzFault *fault, const char *steps, va_list *indices) {
    if (!*steps) return;
    const char *next = steps + 1 + strcspn(steps + 1, ".[");
    size_t index = SIZE_MAX;
    if (*steps == '[') {
        index = steps[1] == ']' ? va_arg(*indices, size_t) : 0;
        for (const char *c = steps + 1; *c != ']'; c++) index = index * 10 + (size_t)(*c - '0');
    }
    xyz_add_steps(fault, next, indices);
    xyz_add_step(fault, *steps == '.' ? steps : NULL, index);
}

// @helper locate: add_steps
/** Puts steps such as `.rows[].cells[2]` in front of the path. Each `[]` takes a `size_t`. */
XYZ_COLD void xyz_locate(XyzFault *fault, const char *steps, ...) {
    va_list indices;
    va_start(indices, steps);
    xyz_add_steps(fault, steps, &indices);
    va_end(indices);
}

// @helper Line
/** A zero-terminated string being written. What does not fit is left out. */
typedef struct XyzLine {
    char *next;
    size_t room;
} XyzLine;

// @helper print_char: Line
static inline void xyz_print_char(XyzLine *line, char c) {
    if (line->room > 1) {
        *line->next++ = c;
        line->room--;
    }
    *line->next = '\0';
}

// @helper print: Line, print_char
static inline void xyz_print(XyzLine *line, const char *string) {
    while (*string) xyz_print_char(line, *string++);
}

// @helper print_number: Line, print_char
static inline void xyz_print_number(XyzLine *line, uint64_t number) {
    uint64_t unit = 1;
    while (number / unit >= 10) unit *= 10;
    for (; unit > 0; unit /= 10) xyz_print_char(line, (char)('0' + number / unit % 10));
}

// @helper format: Line, print_char, print, print_number
/** Prints `%u` as unsigned, `%d` as signed and `%b` as a count of bytes. */
static inline void xyz_format(XyzLine *line, const char *format, uint64_t a, uint64_t b) {
    for (; *format; format++) {
        if (format[0] != '%' || format[1] == '\0') {
            xyz_print_char(line, *format);
            continue;
        }
        format++;
        bool negative = *format == 'd' && a >> 63 != 0;
        if (negative) xyz_print_char(line, '-');
        xyz_print_number(line, negative ? 0 - a : a);
        if (*format == 'b') xyz_print(line, a == 1 ? " byte" : " bytes");
        a = b;
    }
}

// @helper print_path: Line, print_char, print, format
static inline void xyz_print_path(XyzLine *line, const char *root, const XyzFault *fault) {
    xyz_print(line, root);
    if (fault->is_shortened) xyz_print(line, "..");
    for (size_t i = fault->length; i > 0; i--) {
        XyzStep step = fault->steps[i - 1];
        size_t length = step.name ? 1 + strcspn(step.name + 1, ".[") : 0;
        for (size_t n = 0; n < length; n++) xyz_print_char(line, step.name[n]);
        if (step.index != SIZE_MAX) xyz_format(line, "[%u]", step.index, 0);
    }
}

// @helper describe: Line, print, format, print_path
XYZ_COLD void xyz_describe(const XyzFault *fault, const char *root, FlagpackError *error) {
    XyzLine path = {error->path, sizeof error->path};
    XyzLine message = {error->message, sizeof error->message};
    error->status = fault->status;
    error->offset = fault->offset;
    xyz_print_path(&path, root, fault);
    xyz_print(&message, error->path);
    xyz_format(&message, " at byte %u: ", error->offset, 0);
    xyz_format(&message, fault->cause, fault->a, fault->b);
}

// @helper report: describe
/** Ends a call that failed: zeroes its `length`, and describes the fault in its context. */
XYZ_HOT FlagpackStatus xyz_report(
    const XyzFault *fault, const char *root, size_t *length, FlagpackContext *context
) {
    if (length) *length = 0;
    if (context) xyz_describe(fault, root, &context->error);
    /* It is never OK. A compiler that cannot see so warns the caller of values left unset. */
    return fault->status != FLAGPACK_OK ? fault->status : FLAGPACK_TRUNCATED;
}

// @helper clear_error
XYZ_HOT void xyz_clear_error(FlagpackContext *context) {
    if (!context || context->error.status == FLAGPACK_OK) return;
    context->error.status = FLAGPACK_OK;
    context->error.offset = 0;
    context->error.path[0] = context->error.message[0] = '\0';
}
