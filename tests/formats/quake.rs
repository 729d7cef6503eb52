//! Quake's protocol 15, against records from the demos of the LibreQuake project.

use std::fmt::Debug;
use std::str::FromStr;

use flagpack::{Decode, FlagPack};
use flagpack_workspace::examples::quake_entity::EntityUpdate;

use crate::{both_ways, corpus};

#[derive(FlagPack, Debug, PartialEq)]
#[flagpack(magic = b"\x0f", flags = u16, always = [9])]
#[rustfmt::skip]
struct ClientData {
    #[flag(bit = 0)]                   view_height: Option<i8>,
    #[flag(bit = 1)]                   ideal_pitch: Option<i8>,
    /// Punch and velocity, for each axis in turn.
    #[flag(bits = [2, 5, 3, 6, 4, 7])] motion: [Option<i8>; 6],
                                       items: u32,
    #[flag(bit = 10)]                  on_ground: bool,
    #[flag(bit = 11)]                  in_water: bool,
    #[flag(bit = 12)]                  weapon_frame: Option<u8>,
    #[flag(bit = 13)]                  armor: Option<u8>,
    #[flag(bit = 14)]                  weapon: Option<u8>,
                                       health: i16,
    /// The current weapon's, then shells, nails, rockets and cells.
                                       ammo: [u8; 5],
                                       active_weapon: u8,
}

/// The cells of a row of a CSV file, which hold the integers on the wire.
struct Cells<'a>(std::str::Split<'a, char>);

impl Cells<'_> {
    fn optional<T: FromStr<Err: Debug>>(&mut self) -> Option<T> {
        let cell = self.0.next().expect("another column");
        (!cell.is_empty()).then(|| cell.parse().unwrap())
    }

    fn required<T: FromStr<Err: Debug>>(&mut self) -> T {
        self.optional().expect("a value")
    }

    fn flag(&mut self) -> bool {
        self.required::<u8>() == 1
    }

    fn coordinate(&mut self) -> Option<f32> {
        self.optional::<i16>().map(|eighths| f32::from(eighths) / 8.0)
    }

    fn angle(&mut self) -> Option<f32> {
        self.optional::<i8>().map(|steps| f32::from(steps) * 360.0 / 256.0)
    }
}

fn entity(cells: &mut Cells<'_>) -> EntityUpdate {
    EntityUpdate {
        entity: cells.required(),
        model: cells.optional(),
        frame: cells.optional(),
        colormap: cells.optional(),
        skin: cells.optional(),
        effects: cells.optional(),
        x: cells.coordinate(),
        pitch: cells.angle(),
        y: cells.coordinate(),
        yaw: cells.angle(),
        z: cells.coordinate(),
        roll: cells.angle(),
        no_lerp: cells.flag(),
    }
}

fn client_data(cells: &mut Cells<'_>) -> ClientData {
    ClientData {
        view_height: cells.optional(),
        ideal_pitch: cells.optional(),
        motion: std::array::from_fn(|_| cells.optional()),
        items: cells.required(),
        on_ground: cells.flag(),
        in_water: cells.flag(),
        weapon_frame: cells.optional(),
        armor: cells.optional(),
        weapon: cells.optional(),
        health: cells.required(),
        ammo: std::array::from_fn(|_| cells.required()),
        active_weapon: cells.required(),
    }
}

/// Checks each record of `name.bin` against its row of `name.csv`, both ways, and counts them.
fn check<T>(name: &str, parse: fn(&mut Cells<'_>) -> T) -> usize
where
    T: for<'de> Decode<'de> + Debug + PartialEq,
{
    let bytes = corpus(&format!("quake/{name}.bin"));
    let csv = String::from_utf8(corpus(&format!("quake/{name}.csv"))).unwrap();
    let (mut rest, mut records) = (bytes.as_slice(), 0);
    for row in csv.lines().skip(1) {
        let mut cells = Cells(row.split(','));
        let (expected, before) = (parse(&mut cells), rest);
        assert_eq!(cells.0.next(), None, "{name}, record {records}");
        assert_eq!(flagpack::take::<T>(&mut rest).unwrap(), expected, "{name}, record {records}");
        let record = &before[..before.len() - rest.len()];
        assert_eq!(flagpack::to_vec(&expected).unwrap(), record, "{name}, record {records}");
        records += 1;
    }
    assert_eq!(rest.len(), 0, "{name} has bytes left");
    records
}

#[test]
#[ignore = "needs FLAGPACK_CORPUS"]
fn entity_records() {
    assert_eq!(check("entities-a", entity), 103_023);
    assert_eq!(check("entities-b", entity), 61_436);
}

#[test]
#[ignore = "needs FLAGPACK_CORPUS"]
fn client_data_records() {
    assert_eq!(check("clientdata", client_data), 2_204);
}

#[test]
fn an_entity_with_no_fields_and_with_all() {
    both_ways("80 06", &EntityUpdate { entity: 6, ..EntityUpdate::default() });
    let all = entity(&mut Cells("300,1,2,3,4,5,8,64,-8,-128,1839,-1,1".split(',')));
    both_ways("ff7f 2c01 01 02 03 04 05 0800 40 f8ff 80 2f07 ff", &all);
}

#[test]
fn client_data_interleaves_punch_and_velocity() {
    let data = client_data(&mut Cells("22,,,-3,4,,,,4353,1,0,,,19,100,25,25,0,0,0,1".split(',')));
    both_ways("0f 2946 16 fd 04 01110000 13 6400 19 19 00 00 00 01", &data);
}
