//! The types of `uuid`, `smallvec`, `arrayvec`, `heapless` and each version of `glam`.

use std::fmt::Debug;

use arrayvec::{ArrayString, ArrayVec};
use flagpack::{Decode, ErrorKind, FlagPack, Options, delta};
use smallvec::{SmallVec, smallvec};
use uuid::Uuid;

#[track_caller]
fn both_ways<T: for<'de> Decode<'de> + Debug + PartialEq>(value: T, bytes: &[u8]) {
    assert_eq!(flagpack::to_vec(&value).unwrap(), bytes);
    assert_eq!(Options::new().strict(true).from_slice(bytes), Ok(value));
}

#[test]
fn a_uuid_is_its_octets_in_any_byte_order() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(endian = big)]
    struct Login(#[flag(bit)] Uuid);

    let id = Uuid::parse_str("00010203-0405-0607-0809-0a0b0c0d0e0f").unwrap();
    both_ways(id, &Vec::from_iter(0..16));
    both_ways(Login(id), &Vec::from_iter([1].into_iter().chain(0..16)));
    both_ways(Login(Uuid::nil()), &[0]);
}

#[test]
fn a_small_vec_is_a_list() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Path(#[wire(as = u8, len = u16)] SmallVec<[u32; 2]>);

    both_ways(Path(smallvec![7]), &[1, 0, 7]);
    both_ways(Path(smallvec![7, 8, 9]), &[3, 0, 7, 8, 9]);
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
struct Sensor {
    #[flag(bit)]
    name: heapless::String<4>,
    #[flag(bit)]
    #[wire(as = i8, scale = 0.5)]
    samples: heapless::Vec<f32, 2>,
    #[flag(bit)]
    #[wire(len = nul)]
    unit: ArrayString<2>,
    #[flag(bit)]
    #[wire(len = u8)]
    ids: ArrayVec<u16, 2>,
}

const SENSOR: &[u8] = b"\x0f\x02hi\x01\xfeK\0\x02\x01\0\x02\0";

fn sensor() -> Sensor {
    Sensor {
        name: "hi".try_into().unwrap(),
        samples: [-1.0].into(),
        unit: "K".try_into().unwrap(),
        ids: [1, 2].into(),
    }
}

#[test]
fn inline_strings_and_lists_allocate_nothing() {
    both_ways(sensor(), SENSOR);
    let used = allocation_counter::measure(|| {
        let (mut buffer, options) = ([0; 32], Options::new().max_alloc(0));
        assert_eq!(flagpack::to_slice(&sensor(), &mut buffer), Ok(SENSOR.len()));
        assert_eq!(options.from_slice(SENSOR), Ok(sensor()));
        assert_eq!(options.delta_from_slice(&sensor(), &[0]), Ok(sensor()));
        assert!(flagpack::from_slice::<Sensor>(b"\x01\x05").is_err());
    });
    assert_eq!(used.count_total, 0);
    assert!(!delta::changed(&sensor(), &sensor()));
}

#[test]
fn a_capacity_is_a_max() {
    for (bytes, path) in [
        (&b"\x01\x05hello"[..], "Sensor.name"),
        (b"\x02\x03\0\0\0", "Sensor.samples"),
        (b"\x04abc\0", "Sensor.unit"),
        (b"\x08\x03\0\0\0\0\0\0", "Sensor.ids"),
    ] {
        let error = flagpack::from_slice::<Sensor>(bytes).unwrap_err();
        assert_eq!((error.kind(), error.path().to_string()), (ErrorKind::BadLength, path.into()));
    }
    assert_eq!(flagpack::max_len::<Sensor>(), Some(1 + 5 + 3 + 3 + 5));
}

#[test]
fn the_versions_of_glam_go_together() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Spots(
        #[wire(as = i8, scale = 0.5)] glam::Vec2,
        #[wire(as = i8, scale = 0.5)] glam033::Quat,
        #[wire(as = i8)] glam032::IVec2,
        #[wire(as = i8, scale = 0.5)] glam027::Vec3,
    );

    let spots =
        Spots(glam::Vec2::X, glam033::Quat::IDENTITY, glam032::IVec2::NEG_Y, glam027::Vec3::Z);
    both_ways(spots, &[2, 0, 0, 0, 0, 2, 0, 0xff, 0, 0, 2]);
}
