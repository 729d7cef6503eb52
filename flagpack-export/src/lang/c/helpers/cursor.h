/** How far a cursor is within one value. */
typedef struct XyzFrame {
    const char *variant;
    const char *field;
    /** SIZE_MAX unless it is at an element. */
    size_t index;
    size_t start;
    size_t word;
} XyzFrame;

/** How many of the innermost frames a cursor keeps. The path of an error shows fewer. */
#define XYZ_FRAMES 16

/** A place in the input or the output, and the path to the value there. */
typedef struct XyzCursor {
    const uint8_t *input;
    /** NULL if the bytes are only counted. */
    uint8_t *output;
    size_t position;
    size_t end;
    /** The first failure. Whatever is read after it is zero or empty. */
    FlagpackStatus failed;
    bool strict;
    /** Whether a field with `len = rest` has been written. */
    bool ended;
    /** How many length prefixes are around the position. */
    size_t bounds;
    size_t levels;
    size_t budget;
    uint8_t *memory;
    size_t capacity;
    size_t used;
    FlagpackContext *context;
    const char *root;
    size_t depth;
    /** A ring. Whoever opens a frame keeps the one that it replaces, and puts that back. */
    XyzFrame frames[XYZ_FRAMES];
} XyzCursor;

// @helper top
static inline XyzFrame *xyz_top(XyzCursor *cursor) {
    return &cursor->frames[cursor->depth % XYZ_FRAMES];
}

// @helper begin
static inline void xyz_begin(XyzCursor *cursor, const char *root, FlagpackContext *context) {
    memset(cursor, 0, sizeof *cursor);
    cursor->frames[0].index = SIZE_MAX;
    cursor->root = root;
    cursor->context = context;
    cursor->levels = context ? context->max_depth : 100;
    cursor->budget = context ? context->max_alloc : (size_t)64 << 20;
    if (context) {
        context->error.status = FLAGPACK_OK;
        context->error.offset = 0;
        context->error.path[0] = context->error.message[0] = '\0';
    }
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

// @helper Path
/** The innermost steps to a failure. Each is a name, an index, or a name and then an index. */
typedef struct XyzPath {
    const char *names[6];
    size_t indices[6];
    size_t length;
    bool elided;
} XyzPath;

// @helper add_step: Path
/** Adds a name, or else an index, outside the steps that are there. */
static inline void xyz_add_step(XyzPath *path, const char *name, size_t index) {
    if (path->elided || (!name && index == SIZE_MAX)) return;
    if (name && path->length > 0 && !path->names[path->length - 1]) {
        path->names[path->length - 1] = name;
    } else if (path->length < sizeof path->names / sizeof *path->names) {
        path->names[path->length] = name;
        path->indices[path->length++] = index;
    } else {
        path->elided = true;
    }
}

// @helper print_path: Line, print_char, print, format, Path, add_step
static inline void xyz_print_path(XyzLine *line, const XyzCursor *cursor) {
    XyzPath path = {{NULL}, {0}, 0, false};
    for (size_t i = 0; i <= cursor->depth && i < XYZ_FRAMES; i++) {
        const XyzFrame *frame = &cursor->frames[(cursor->depth - i) % XYZ_FRAMES];
        xyz_add_step(&path, frame->field, frame->index);
        xyz_add_step(&path, frame->variant, SIZE_MAX);
    }
    xyz_print(line, cursor->root);
    if (path.elided) xyz_print(line, "..");
    for (size_t i = path.length; i > 0; i--) {
        if (path.names[i - 1]) {
            xyz_print_char(line, '.');
            xyz_print(line, path.names[i - 1]);
        }
        if (path.indices[i - 1] != SIZE_MAX) xyz_format(line, "[%u]", path.indices[i - 1], 0);
    }
}

// @helper report: top, Line, print, format, print_path
/** Keeps the first failure, with `a` and `b` in the format of its cause. */
static inline void xyz_report(
    XyzCursor *cursor, FlagpackStatus status, const char *cause, uint64_t a, uint64_t b
) {
    if (cursor->failed) return;
    cursor->failed = status;
    if (!cursor->context) return;
    FlagpackError *error = &cursor->context->error;
    XyzLine path = {error->path, sizeof error->path};
    XyzLine message = {error->message, sizeof error->message};
    error->status = status;
    error->offset = xyz_top(cursor)->start;
    xyz_print_path(&path, cursor);
    xyz_print(&message, error->path);
    xyz_format(&message, " at byte %u: ", error->offset, 0);
    xyz_format(&message, cause, a, b);
}

// @helper fail: report
static inline void xyz_fail(XyzCursor *cursor, FlagpackStatus status, const char *cause) {
    xyz_report(cursor, status, cause, 0, 0);
}

// @helper fail_with: report
static inline void xyz_fail_with(
    XyzCursor *cursor, FlagpackStatus status, const char *cause, uint64_t number
) {
    xyz_report(cursor, status, cause, number, 0);
}

// @helper open: top
static inline void xyz_open(XyzCursor *cursor, XyzFrame *saved) {
    const XyzFrame *outer = xyz_top(cursor);
    XyzFrame inner = {NULL, NULL, SIZE_MAX, outer->start, outer->word};
    cursor->depth++;
    *saved = *xyz_top(cursor);
    *xyz_top(cursor) = inner;
}

// @helper close: top
static inline void xyz_close(XyzCursor *cursor, const XyzFrame *saved) {
    *xyz_top(cursor) = *saved;
    cursor->depth--;
}

// @helper enter: fail, open
/** Opens a frame as a level of nesting. */
static inline void xyz_enter(XyzCursor *cursor, XyzFrame *saved) {
    if (cursor->levels == 0) {
        const char *cause = "nested too deeply; raise the limit with `max_depth`";
        xyz_fail(cursor, FLAGPACK_DEPTH_LIMIT, cause);
    }
    cursor->levels--;
    xyz_open(cursor, saved);
}

// @helper leave: close
static inline void xyz_leave(XyzCursor *cursor, const XyzFrame *saved) {
    xyz_close(cursor, saved);
    cursor->levels++;
}

// @helper field: top
/** Says that a field, or with NULL something else, starts here. */
static inline void xyz_field(XyzCursor *cursor, const char *name) {
    XyzFrame *frame = xyz_top(cursor);
    frame->field = name;
    frame->index = SIZE_MAX;
    frame->start = cursor->position;
}

// @helper mark: field
static inline void xyz_mark(XyzCursor *cursor) {
    xyz_field(cursor, NULL);
}

// @helper element: top, mark
static inline void xyz_element(XyzCursor *cursor, size_t index) {
    xyz_mark(cursor);
    xyz_top(cursor)->index = index;
}

// @helper variant: top, mark
static inline void xyz_variant(XyzCursor *cursor, const char *name) {
    xyz_mark(cursor);
    xyz_top(cursor)->variant = name;
}

// @helper mark_word: top, mark
static inline void xyz_mark_word(XyzCursor *cursor) {
    xyz_mark(cursor);
    xyz_top(cursor)->word = cursor->position;
}

// @helper point_at_word: top
static inline void xyz_point_at_word(XyzCursor *cursor) {
    xyz_top(cursor)->start = xyz_top(cursor)->word;
}

// @helper remaining
static inline size_t xyz_remaining(const XyzCursor *cursor) {
    return cursor->end - cursor->position;
}
