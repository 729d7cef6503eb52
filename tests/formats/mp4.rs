//! Fragments that FFmpeg 8.1.3 wrote through av 18.1.1, against the packets that it reads from them.

use flagpack_test_kit::formats::Format;
use flagpack_test_kit::formats::mp4::*;

use crate::both_ways;

const NOT_A_KEY_FRAME: u32 = 0x1_0000;

/// What a demuxer reports of a sample.
#[derive(Debug, PartialEq)]
struct Demuxed {
    track: u32,
    size: u32,
    dts: i64,
    pts: i64,
    key: bool,
}

fn demux(fragment: &Mp4Box) -> Vec<Demuxed> {
    let Mp4Box::Fragment(boxes) = fragment else { panic!("{fragment:?}") };
    let [Mp4Box::FragmentHeader { sequence: 1 }, Mp4Box::Track(track)] = &boxes[..] else {
        panic!("{boxes:?}")
    };
    let [
        Mp4Box::TrackHeader(header),
        Mp4Box::DecodeTime(DecodeTime::V1(start)),
        Mp4Box::TrackRun(TrackRun::V0(run)),
    ] = &track[..]
    else {
        panic!("{track:?}")
    };

    let (mut dts, mut first_flags) = (i64::try_from(*start).unwrap(), run.first_flags);
    let mut packets = Vec::new();
    for sample in &run.samples {
        let flags = first_flags.take().or(sample.flags).or(header.default_flags).unwrap();
        packets.push(Demuxed {
            track: header.track,
            size: sample.size.or(header.default_size).unwrap(),
            dts,
            pts: dts + i64::from(sample.composition_offset.unwrap_or(0)),
            key: flags & NOT_A_KEY_FRAME == 0,
        });
        dts += i64::from(sample.duration.or(header.default_duration).unwrap());
    }
    packets
}

#[test]
fn fragments() {
    let packet = |size, dts, pts, key| Demuxed { track: 1, size, dts, pts, key };
    let b_frames = vec![
        packet(699, 0, 1024, true),
        packet(20, 512, 1536, false),
        packet(24, 1024, 2048, false),
        packet(25, 1536, 2560, false),
    ];
    let demuxed = Mp4Box::vectors().zip(Mp4Box::VECTORS).map(|((name, bytes), (_, text))| {
        let fragment: Mp4Box = flagpack::from_slice(&bytes).unwrap();
        both_ways(text, &fragment);
        (name, demux(&fragment))
    });
    assert_eq!(
        demuxed.collect::<Vec<_>>(),
        [
            ("bframes", b_frames),
            ("plain", vec![packet(19, 0, 0, true)]),
            ("no_per_sample_fields", vec![packet(19, 0, 0, true)]),
        ]
    );
}

/// These bytes are worked out from the layout of a box.
#[test]
fn unknown_boxes_are_kept_at_any_depth() {
    let fragment = Mp4Box::Fragment(vec![
        Mp4Box::Track(vec![Mp4Box::Unknown(four_cc(b"sdtp"), vec![0, 0, 0, 0, 0x20])]),
        Mp4Box::Unknown(four_cc(b"free"), vec![]),
    ]);
    let text =
        "00000025 6d6f6f66  00000015 74726166  0000000d 73647470 0000000020  00000008 66726565";
    both_ways(text, &fragment);
}

#[test]
fn a_version_1_run_has_signed_offsets() {
    let samples = vec![Sample { composition_offset: Some(-512), ..Sample::default() }];
    let run = SampleRun { count: 1, data_offset: None, first_flags: None, parts: 8, samples };
    both_ways(
        "00000014 7472756e 01 000800 00000001 fffffe00",
        &Mp4Box::TrackRun(TrackRun::V1(run)),
    );
}
