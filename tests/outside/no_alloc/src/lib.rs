//! A static library with no allocator, which would not link if anything in it needed one.

#![no_std]

use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(delta)]
pub struct Reading {
    #[flag(bit)]
    name: heapless::String<8>,
    #[flag(bit)]
    samples: heapless::Vec<i16, 4>,
    #[flag(bit)]
    unit: arrayvec::ArrayString<2>,
    #[flag(bit)]
    ids: arrayvec::ArrayVec<u32, 4>,
}

pub fn echo(input: &[u8], output: &mut [u8]) -> Result<usize, flagpack::Error> {
    flagpack::to_slice(&flagpack::from_slice::<Reading>(input)?, output)
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
