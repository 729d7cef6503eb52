//! Minecraft Java, as minecraft-protocol 1.54.0 writes and reads it.

use flagpack_test_kit::formats::minecraft::*;

use crate::all_vectors;

#[test]
fn packets() {
    let location = BlockPosition { x: -5, z: 7, y: -60 };
    let player = PlayerInfo { uuid: 1u128.to_be_bytes(), latency: Some(20), ..Default::default() };
    let helmet = Equipment { slot: 5, item: ItemStack::default(), next: None };
    let first = Equipment { slot: 0, item: ItemStack::default(), next: Some(Box::new(helmet)) };
    let entries = vec![
        Metadata { key: 0, value: MetadataValue::Byte(-1) },
        Metadata { key: 1, value: MetadataValue::Int(300) },
    ];
    all_vectors(&[
        ("stop_sound_both", JavaPacket::StopSound { source: Some(2), sound: Some("a:b".into()) }),
        ("stop_sound_none", JavaPacket::StopSound { source: None, sound: None }),
        ("destroy_positive", JavaPacket::DestroyEntities { entities: vec![1, 2, 300] }),
        ("destroy_negative", JavaPacket::DestroyEntities { entities: vec![-1] }),
        ("block_change", JavaPacket::BlockChange { location, state: 1 }),
        ("player_info_latency", JavaPacket::PlayerInfo { actions: 16, players: vec![player] }),
        ("player_info_empty", JavaPacket::PlayerInfo { actions: 16, players: vec![] }),
        ("equipment", JavaPacket::EntityEquipment { entity: 5, first }),
        ("metadata", JavaPacket::EntityMetadata { entity: 5, entries }),
    ]);
}

#[test]
fn a_key_that_would_end_the_metadata_is_refused() {
    let entries = vec![Metadata { key: 0xff, value: MetadataValue::Byte(0) }];
    let error = flagpack::to_vec(&JavaPacket::EntityMetadata { entity: 5, entries }).unwrap_err();
    assert!(error.path().to_string().contains(".entries"), "{error}");
}
