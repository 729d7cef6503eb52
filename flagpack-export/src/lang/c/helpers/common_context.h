/* Every flagpack header with a condition on `context` has this part. */
#ifndef FLAGPACK_NO_CONTEXT
/** One more status: a condition tests `context`, and nothing has set it. */
#define FLAGPACK_NO_CONTEXT ((FlagpackStatus)(FLAGPACK_DEPTH_LIMIT + 1))
#endif
