use flagpack::FlagPack;

#[derive(FlagPack)]
#[flagpack(delta)]
struct Text(#[flag(bit, relative)] String);

#[derive(FlagPack)]
struct Three(#[wire(smallest_three = 10)] [f32; 3]);

#[derive(FlagPack)]
struct Lone(#[wire(mask = u8)] u32);

fn main() {}
