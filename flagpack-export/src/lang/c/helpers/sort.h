// @helper Sort
/** A heapsort, which needs no memory and has no slow case. Its caller does the comparing. */
typedef struct XyzSort {
    uint8_t *items;
    size_t size;
    /** The items before `end` are the heap, which is not yet in order before `unbuilt`. */
    size_t unbuilt, end;
    /** The item that is sinking to its place. */
    size_t sinking;
    /** The two items to compare, and whether the left one is below the right. */
    size_t left, right;
    bool is_below;
} XyzSort;

// @helper start_sort: Sort
static inline XyzSort xyz_start_sort(void *items, size_t count, size_t size) {
    XyzSort sort = {(uint8_t *)items, size, count / 2, count, count, count, count, false};
    return sort;
}

// @helper swap_items: Sort
static inline void xyz_swap_items(const XyzSort *sort, size_t first, size_t second) {
    uint8_t *a = sort->items + first * sort->size, *b = sort->items + second * sort->size;
    for (size_t i = 0; i < sort->size; i++) {
        uint8_t byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

// @helper needs_order: Sort, swap_items
/** Acts on the last comparison and sets up the next. It returns false once all is sorted. */
static inline bool xyz_needs_order(XyzSort *sort) {
    if (sort->left != sort->sinking) {
        /* Two children were compared. The greater one now meets their parent. */
        if (!sort->is_below) sort->right = sort->left;
        sort->left = sort->sinking;
        return true;
    }
    if (sort->is_below) xyz_swap_items(sort, sort->left, sort->right);
    sort->sinking = sort->is_below ? sort->right : sort->end;
    while (sort->sinking >= sort->end / 2) {
        if (sort->unbuilt == 0 && sort->end < 2) return false;
        if (sort->unbuilt == 0) xyz_swap_items(sort, 0, --sort->end);
        sort->sinking = sort->unbuilt == 0 ? 0 : --sort->unbuilt;
    }
    size_t child = 2 * sort->sinking + 1;
    bool has_two = child + 1 < sort->end;
    sort->left = has_two ? child : sort->sinking;
    sort->right = has_two ? child + 1 : child;
    return true;
}
