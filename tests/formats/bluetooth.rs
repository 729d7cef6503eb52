//! Packets of real Bluetooth fitness devices, which their owners posted in the issue threads of
//! simcline, gymnasticon, qdomyos-zwift, web-bluetooth and Polar-H7-HRM.

use flagpack::ErrorKind;
use flagpack_workspace::examples::fitness_sensor::{Contact, Energy, HeartRate, IndoorBike};

use crate::{both_ways, hex};

#[test]
fn indoor_bike_data() {
    both_ways(
        "fe02990bc707b2007200f70000140046005d0000",
        &IndoorBike {
            speed: Some(29.69),
            average_speed: Some(19.91),
            cadence: Some(89.0),
            average_cadence: Some(57.0),
            distance: Some(247),
            resistance: Some(20),
            power: Some(70),
            average_power: Some(93),
            heart_rate: Some(0),
            ..IndoorBike::default()
        },
    );
    both_ways(
        "54086f0596005c030022009403",
        &IndoorBike {
            speed: Some(13.91),
            cadence: Some(75.0),
            distance: Some(860),
            power: Some(34),
            elapsed: Some(916),
            ..IndoorBike::default()
        },
    );
    let slow = IndoorBike { speed: Some(22.78), elapsed: Some(31), ..IndoorBike::default() };
    both_ways("0008e6081f00", &slow);
}

#[test]
fn a_stray_byte_is_left_by_take_and_named_by_from_slice() {
    let expected = IndoorBike {
        speed: Some(24.79),
        cadence: Some(75.0),
        resistance: Some(27),
        power: Some(48),
        heart_rate: Some(0),
        ..IndoorBike::default()
    };
    both_ways("6402af0996001b00300000", &expected);

    let bytes = hex("6402af0996001b0030000000");
    let mut rest = bytes.as_slice();
    assert_eq!(flagpack::take::<IndoorBike>(&mut rest).unwrap(), expected);
    assert_eq!(rest, [0]);
    let error = flagpack::from_slice::<IndoorBike>(&bytes).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingBytes, 11));
}

#[test]
fn heart_rate_measurement() {
    let (contact, intervals) = (Contact::Unsupported, Some(vec![722, 712]));
    both_ways("104ed202c802", &HeartRate { rate: 78, contact, energy: None, intervals });
    let contact = Contact::Lost;
    both_ways("045b", &HeartRate { rate: 91, contact, energy: None, intervals: None });
}

#[test]
fn half_an_interval_names_the_list() {
    let error = flagpack::from_slice::<HeartRate>(&hex("103eb103de")).unwrap_err();
    assert!(error.to_string().starts_with("HeartRate.intervals[1] at byte 4: "), "{error}");
    assert!(!error.is_incomplete());
}

/// These bytes are worked out from the layouts, for the bits that no device above sets.
#[test]
fn the_other_fields() {
    let energy = Some(Energy { total: 300, per_hour: 600, per_minute: 10 });
    let bike = IndoorBike { energy, met: Some(8.5), remaining: Some(60), ..IndoorBike::default() };
    both_ways("0115 2c01 5802 0a 55 3c00", &bike);
    let contact = Contact::Detected;
    both_ways("0f 0001 0500", &HeartRate { rate: 256, contact, energy: Some(5), intervals: None });
}
