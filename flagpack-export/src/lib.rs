//! Generates codecs in other languages from types that derive `FlagPack`.
//!
//! Each is one source file with no dependency. It reads and writes the same bytes as the Rust
//! type, deltas included, and refuses the same input with the same kind, path and offset.
//!
//! ```
//! use flagpack::FlagPack;
//! use flagpack_export::{Export, Lang};
//!
//! #[derive(FlagPack)]
//! struct Tile {
//!     #[flag(bit = 4)]
//!     mailbox: bool,
//!     #[flag(bit = 5, present_if = "> 0")]
//!     top_graphic: i16,
//! }
//!
//! let source = Export::new("Game").add::<Tile>().generate(Lang::TypeScript)?;
//! assert!(source.contains("export function encodeTile(value: Tile"));
//! assert!(source.contains("topGraphic: number;"));
//! # Ok::<(), flagpack_export::Error>(())
//! ```
//!
//! [`Lang::Json`] records the types themselves, and [`Export::changes_since`] later tells whether
//! two versions of a program still read each other's data.

#![warn(missing_docs)]

mod changes;
mod error;
mod lang;
mod lower;
mod plan;
mod print;
#[cfg(feature = "probes")]
#[doc(hidden)]
pub mod probe;
mod schema;
mod type_name;

use flagpack::Encode;
use flagpack::delta::EncodeDelta;
use flagpack::private::{reflect, shape_of};
use flagpack::schema::registry::{Registry, Value};
use flagpack::schema::{KeyedShape, Shape};

pub use self::changes::Changes;
pub use self::error::Error;
pub use self::lang::{CSharpVectors, Lang};
use self::schema::Schema;

/// The types to export, and a name for the whole.
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    name: String,
    roots: Vec<Added>,
    csharp_vectors: CSharpVectors,
    #[cfg(feature = "probes")]
    probes: bool,
}

/// A type that was given to an [`Export`].
#[derive(Clone, Debug)]
struct Added {
    name: &'static str,
    shape: &'static Shape,
    fingerprint: fn() -> u64,
    /// Its `Default`, if it was given to [`Export::state`].
    default: Option<Value>,
    /// The type of its key, if it was given to [`Export::replica`].
    key: Option<&'static Shape>,
}

impl Added {
    fn new<T: Encode>() -> Self {
        let (name, shape) = (std::any::type_name::<T>(), shape_of::<T>());
        Self { name, shape, fingerprint: flagpack::fingerprint::<T>, default: None, key: None }
    }
}

impl Export {
    /// An export with no types. `name` becomes the namespace, class or prefix, where the language
    /// needs one.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            roots: Vec::new(),
            csharp_vectors: CSharpVectors::default(),
            #[cfg(feature = "probes")]
            probes: false,
        }
    }

    /// Adds a derived type, which gets functions to encode and decode it, and its
    /// [`fingerprint`](flagpack::fingerprint). The types that it contains are declared too.
    pub fn add<T: Encode>(mut self) -> Self {
        self.roots.push(Added::new::<T>());
        self
    }

    /// Adds a type as [`add`](Self::add) does, along with its Rust `Default`, a sender and a
    /// receiver. They exchange packets with Rust's [`Sender`](flagpack::delta::Sender) and
    /// [`Receiver`](flagpack::delta::Receiver), which start from that default.
    ///
    /// ```
    /// # use flagpack::FlagPack;
    /// # use flagpack_export::{Export, Lang};
    /// #[derive(FlagPack, Default)]
    /// #[flagpack(delta)]
    /// struct World {
    ///     #[flag(bit = 0)]
    ///     tick: u32,
    /// }
    ///
    /// let source = Export::new("Game").state::<World>().generate(Lang::CSharp)?;
    /// # Ok::<(), flagpack_export::Error>(())
    /// ```
    pub fn state<T: Encode + EncodeDelta + Default>(mut self) -> Self {
        let shape = KeyedShape::plain(shape_of::<T>());
        let default = Value::new(Some(shape), |visit| reflect(&T::default(), visit));
        self.roots.push(Added { default: Some(default), ..Added::new::<T>() });
        self
    }

    /// Adds the entity `T` as [`add`](Self::add) does, along with a replica that follows a Rust
    /// [`Replicator<K, T>`](flagpack::delta::Replicator). `K` is an integer of up to 64 bits, or a
    /// `transparent` struct of one.
    pub fn replica<K: Encode, T: Encode + EncodeDelta>(mut self) -> Self {
        self.roots.push(Added { key: Some(shape_of::<K>()), ..Added::new::<T>() });
        self
    }

    /// Makes the C# file use an engine's vectors and quaternions for those of `glam`.
    pub fn csharp_vectors(self, csharp_vectors: CSharpVectors) -> Self {
        Self { csharp_vectors, ..self }
    }

    /// The text of the file for `lang`. The same declarations always give the same text.
    ///
    /// # Errors
    ///
    /// If an added type is not derived. A codec also cannot be generated if a field has `with` or a
    /// hand-written codec, or holds an integer or a flags word that is too wide for the language.
    /// [`Lang::Markdown`] and [`Lang::Json`] describe all of those.
    pub fn generate(&self, lang: Lang) -> Result<String, Error> {
        self.check_roots()?;
        lang.generate(self, &Registry::new(self.roots.iter().map(|root| root.shape)))
    }

    /// What has changed since an earlier version of the program wrote `json` with [`Lang::Json`],
    /// and whether the two versions read each other's data.
    ///
    /// ```
    /// # use flagpack::FlagPack;
    /// # use flagpack_export::{Export, Lang};
    /// #[derive(FlagPack)]
    /// struct Old {
    ///     #[flag(bit = 0)] health: u8,
    /// }
    ///
    /// #[derive(FlagPack)]
    /// struct Player {
    ///     #[flag(bit = 0)] health: u8,
    ///     #[flag(bit = 1)] mana: u8,
    /// }
    ///
    /// let json = Export::new("Game").add::<Old>().generate(Lang::Json)?;
    /// let changes = Export::new("Game").add::<Player>().changes_since(&json)?;
    /// assert!(changes.reads_old(), "{changes}");
    /// assert!(!changes.read_by_old()); // it refuses bit 1
    /// # Ok::<(), flagpack_export::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `json` is damaged or in a newer format, or if an added type is not derived.
    pub fn changes_since(&self, json: &str) -> Result<Changes, Error> {
        self.check_roots()?;
        Changes::between(&Schema::from_json(json)?, &Schema::of(self)?)
    }

    fn check_roots(&self) -> Result<(), Error> {
        match self.roots.iter().find(|root| !matches!(root.shape, Shape::Derived(_))) {
            Some(root) => Err(Error::new(
                root.name,
                "only a type that derives `FlagPack` can be added, and not one that is \
                 `transparent` or has `via`; add a struct that holds this type",
            )),
            None => Ok(()),
        }
    }
}
