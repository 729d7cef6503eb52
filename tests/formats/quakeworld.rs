//! QuakeWorld, as `SV_WriteDelta` writes it in id Software's source at bf4ac42.

use flagpack_test_kit::formats::quakeworld::{Coordinate, EntityState, PacketEntities};

use crate::all_vectors;

#[test]
fn entity_list() {
    let entities = vec![
        EntityState { number: 5, x: Some(Coordinate(1.5)), ..EntityState::default() },
        EntityState { number: 300, frame: Some(7), ..EntityState::default() },
    ];
    all_vectors(&[("list", PacketEntities(entities))]);
}

#[test]
fn an_entity_that_would_end_the_list_is_refused() {
    let error = flagpack::to_vec(&PacketEntities(vec![EntityState::default()])).unwrap_err();
    assert!(error.path().to_string().starts_with("PacketEntities.0"), "{error}");
}
