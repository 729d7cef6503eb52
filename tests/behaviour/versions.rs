//! Three versions of one protocol read each other.
