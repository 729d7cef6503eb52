//! The data, the contenders and the harness of the benchmarks.

pub mod chart;
pub mod data;
pub mod map;
pub mod quake;
pub mod race;
pub mod report;
pub mod tile;
