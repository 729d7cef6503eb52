//! Quake's entity updates.

pub mod plain;
mod update;

pub use self::update::Update;
