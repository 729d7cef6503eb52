use flagpack::FlagPack;

#[derive(FlagPack)]
struct Numbers {
    #[wire(clamp)]
    no_range: u8,
    #[wire(as = u8, scale = 0.5, wrap, clamp)]
    both: f32,
    #[wire(offset = 0.5)]
    fraction: u8,
    #[wire(smallest_three = 10, as = u8)]
    twice: [f32; 4],
    #[wire(mask = u8, len = rest)]
    endless: Vec<u8>,
    #[flag(relative)]
    no_delta: u8,
}

#[derive(FlagPack)]
struct Fine(#[wire(smallest_three = 21)] [f32; 4]);

fn main() {}
