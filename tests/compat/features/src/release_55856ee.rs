//! Written against commit 55856ee, and frozen.

use flagpack::delta::{self, DecodeDelta};
use flagpack::{Error, Options};

pub fn with_no_feature<T: for<'de> DecodeDelta<'de>>(value: &T) -> Result<bool, Error> {
    let (mut out, options) = ([0; flagpack::max_len::<[u64; 8]>().unwrap()], Options::new());
    flagpack::encoded_len(value)?;
    flagpack::to_slice(value, &mut out)?;
    options.to_slice(value, &mut out)?;
    delta::to_slice(value, value, &mut out)?;
    flagpack::from_slice::<(&str, &[u8], Option<[f32; 2]>)>(&out)?;
    flagpack::take::<T>(&mut &out[..])?;
    options.from_slice::<T>(&out)?;
    options.take::<T>(&mut &out[..])?;
    options.delta_from_slice(value, &out)?;
    options.delta_take(value, &mut &out[..])?;
    Ok(delta::changed(&delta::from_slice(value, &out)?, &delta::take(value, &mut &out[..])?))
}

#[cfg(feature = "with-derive")]
#[derive(flagpack::FlagPack)]
#[flagpack(delta)]
pub struct Derived<'a> {
    #[flag(bit = 0, present_if = "> 0.0")]
    #[wire(as = i16, scale = 0.5)]
    pub x: f32,
    #[flag(bit = 1)]
    pub name: Option<&'a str>,
}

#[cfg(feature = "with-alloc")]
pub fn with_alloc<T: for<'de> DecodeDelta<'de> + Clone + Default>(value: &T) -> Result<u64, Error> {
    extern crate alloc;
    use alloc::{boxed::Box, string::String, vec::Vec};

    let mut bytes = flagpack::to_vec(value)?;
    delta::to_vec(value, value)?;
    Options::new().to_vec(value)?;
    Options::new().delta_to_vec(value, value)?;
    flagpack::from_slice::<Vec<Box<String>>>(&bytes)?;
    delta::Sender::new().send(value, &mut bytes)?;
    let _: Result<_, delta::Rejected> = delta::Receiver::<T>::new().receive(&bytes);
    let _ =
        [flagpack::explain::<T>(&bytes), delta::explain(value, &bytes), flagpack::layout::<T>()];
    Ok(flagpack::fingerprint::<T>())
}

#[cfg(feature = "with-std")]
extern crate std;

#[cfg(feature = "with-std")]
pub fn with_std(error: Error) -> std::io::Error {
    error.into()
}

#[cfg(feature = "with-bytes")]
pub fn with_bytes<T: delta::EncodeDelta>(value: &T) -> Result<bytes::Bytes, Error> {
    let mut buffer = bytes::BytesMut::new();
    flagpack::to_buf(value, &mut buffer)?;
    delta::to_buf(value, value, &mut buffer)?;
    Options::new().from_buf::<u8>(&mut buffer)?;
    flagpack::from_buf(&mut buffer)
}

#[cfg(feature = "tokio")]
pub fn with_tokio() -> flagpack::Codec<u8> {
    flagpack::Codec::new()
}

#[cfg(feature = "glam")]
pub fn with_glam(bytes: &[u8]) -> Result<(glam::Vec3, glam::IVec2, glam::Quat), Error> {
    flagpack::from_slice(bytes)
}

#[cfg(feature = "bitflags")]
bitflags::bitflags! {
    pub struct Sides: u8 {
        const NORTH = 1;
    }
}

#[cfg(feature = "bitflags")]
flagpack::impl_bitflags!(Sides);
