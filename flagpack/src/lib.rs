//! Derive compact binary packets: a flags word, then only the fields that are present.
//!
//! ```
//! use flagpack::FlagPack;
//!
//! #[derive(FlagPack, Debug, PartialEq)]
//! struct Tile {
//!     #[flag(bit = 4)]
//!     mailbox: bool,
//!     #[flag(bit = 5, present_if = "> 0")]
//!     graphic: i16,
//!     #[flag(bit = 6)]
//!     sign: Option<String>,
//! }
//!
//! let tile = Tile { mailbox: true, graphic: 300, sign: None };
//! let bytes = flagpack::to_vec(&tile)?;
//! assert_eq!(bytes, [0b0011_0000, 0x2c, 0x01]);
//! assert_eq!(flagpack::from_slice::<Tile>(&bytes)?, tile);
//! # Ok::<(), flagpack::Error>(())
//! ```
//!
//! Each bit is stated once, and the word is computed from the values. Nothing is added to the
//! bytes, so an existing format can be matched. What encodes decodes to the same value, unless
//! `scale`, `skip` or `lossy` says otherwise; anything else is an [`Error`] that names the field.
//!
//! [`FlagPack`](macro@FlagPack) lists every attribute. [`Options`] sets the limits, and [`delta`]
//! sends only what changed.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `derive` | yes | the derive macro |
//! | `alloc` | yes | pointers, lists, strings, `BTreeMap` and `BTreeSet`; `to_vec`, `explain`, `layout`, `fingerprint`; `Sender` and `Receiver` |
//! | `std` | yes | `HashMap`, `HashSet` and `SystemTime`; `to_writer`, `from_reader`, and `From<Error> for std::io::Error` |
//! | `bytes` | yes | `Bytes`, `to_buf` and `from_buf` |
//! | `tokio` | no | `Codec`, for tokio-util |
//! | `glam`, `glam033`, `glam032`, `glam027` | no | the vectors and quaternions of `glam` 0.34, 0.33 (Bevy), 0.32 (godot-rust) and 0.27 (macroquad) |
//! | `uuid`, `smallvec`, `arrayvec`, `heapless` | no | the types of that crate; the last two need no allocator |
//! | `bitflags` | no | `impl_bitflags!` |
//!
//! With none of them the crate is `no_std` and needs no allocator.

#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[doc(inline)]
pub use flagpack_core::*;
/// Derives [`Encode`] and [`Decode`] for a struct or an enum.
///
#[doc = include_str!("attributes.md")]
#[cfg(feature = "derive")]
pub use flagpack_derive::FlagPack;
