//! World of Warcraft, as wow_world_messages 0.3.0 writes and reads it.

use flagpack_test_kit::formats::wow::*;

use crate::all_vectors;

fn guid(id: u64) -> PackedGuid {
    PackedGuid(id.to_le_bytes())
}

fn heartbeat(movement: Movement) -> WowPacket {
    WowPacket(WowMessage::MoveHeartbeat { guid: guid(16_777_220), movement })
}

fn update(fields: &[(u16, u32)]) -> WowPacket {
    let values = ObjectUpdate::Values { guid: guid(4), fields: fields.iter().copied().collect() };
    WowPacket(WowMessage::UpdateObject { count: 1, has_transport: false, objects: vec![values] })
}

#[test]
fn packets() {
    let position = [1.0, 2.0, 3.0];
    let still = Movement { time: 1000, position, orientation: 1.5, ..Movement::default() };
    let forward = Movement { forward: true, ..still.clone() };
    let jump = Some(Jump { z_speed: -7.5, cos_angle: 1.0, sin_angle: 0.0, xy_speed: 7.0 });
    let ship = guid(2_287_828_610_704_211_973);
    let transport = Some(Transport { guid: ship, position, orientation: 0.5, time: 9 });
    all_vectors(&[
        ("move_forward", heartbeat(forward.clone())),
        ("move_jump_swim", heartbeat(Movement { jump, swim_pitch: Some(0.25), ..forward })),
        ("move_transport", heartbeat(Movement { transport, ..still })),
        ("mask_item", update(&[(0, 4), (1, 0), (2, 3), (14, 20)])),
        ("mask_unit", update(&[(2, 9), (22, 100), (34, 60)])),
    ]);
}
