//! Minecraft Bedrock, as bedrock-protocol 3.59.0 writes and reads it.

use flagpack_test_kit::formats::bedrock::{BedrockPacket, MoveEntityDelta};

use crate::all_vectors;

#[test]
fn move_entity_delta() {
    let some = MoveEntityDelta {
        entity: 300,
        position: [Some(1.5), None, None],
        rotation: [None, Some(64), None],
        on_ground: true,
        ..MoveEntityDelta::default()
    };
    let all = MoveEntityDelta {
        entity: 1,
        position: [0.0, 64.0, -3.25].map(Some),
        rotation: [1, 2, 255].map(Some),
        force_move: true,
        ..MoveEntityDelta::default()
    };
    let none = MoveEntityDelta { entity: 2, ..MoveEntityDelta::default() };
    all_vectors(&[
        ("x_rot", BedrockPacket::MoveEntityDelta(some)),
        ("all", BedrockPacket::MoveEntityDelta(all)),
        ("none", BedrockPacket::MoveEntityDelta(none)),
    ]);
}
