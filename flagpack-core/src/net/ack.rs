//! What a replica tells its replicator, and what the replicator makes of it.

use alloc::collections::VecDeque;

use crate::codec::{CodedBy, CoderOf, Decode, Encode, Read, Write};
use crate::format::{Format, Little, Sealed};
use crate::io::{Fail, Sink, Source};
use crate::types::Primitive;
use crate::types::array::ArrayOf;
use crate::types::convert::{Converted, Standard, conversion};
use crate::types::tuple::{TupleOf, names};

/// A sequence number has this many bits on the wire. Both sides count in 64, which never wrap.
pub(super) const SEQUENCE_BITS: u32 = 24;

/// How many packets one acknowledgement covers: the newest, and those just before it.
const COVERED: usize = 33;

/// How late, in packets, an acknowledgement may be.
const LATEST: usize = 1024;

/// How many of its latest packets a replicator can still hear about.
pub(super) const REMEMBERED: usize = LATEST + COVERED;

/// How far `wire`, a number from a packet, is ahead of `sequence`. It is negative if it is behind.
pub(super) fn lead(wire: u32, sequence: u64) -> i32 {
    let unused = 32 - SEQUENCE_BITS;
    (wire.wrapping_sub(sequence as u32) << unused) as i32 >> unused
}

/// The 32-bit FNV-1a of a packet, which can be taken a little at a time.
pub(super) struct Digest<'a> {
    hash: u32,
    rest: &'a [u8],
}

impl<'a> Digest<'a> {
    #[inline]
    pub(super) fn of(packet: &'a [u8]) -> Self {
        Self { hash: 0x811c_9dc5, rest: packet }
    }

    /// Takes in about as many bytes as an entry has.
    #[inline]
    pub(super) fn advance(&mut self) {
        if let Some((bytes, rest)) = self.rest.split_first_chunk::<4>() {
            *self = Self { hash: self.with(bytes), rest };
        }
    }

    #[inline]
    pub(super) fn finish(self) -> u32 {
        self.with(self.rest)
    }

    #[inline]
    fn with(&self, bytes: &[u8]) -> u32 {
        bytes.iter().fold(self.hash, |hash, &it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193))
    }
}

/// Which of the recent packets a [`Replica`](super::Replica) has accepted, in 12 bytes.
///
/// Send it to [`Replicator::acknowledge`](super::Replicator::acknowledge) in any way, alone or as a
/// field of a packet of yours. It may be lost, late or repeated. One that was damaged, or that is
/// about another connection's packets, is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ack {
    newest: u32,
    /// Bit `i` is for the packet `i + 1` before the newest.
    earlier: u32,
    /// The sum of the digests of all those packets.
    check: u32,
}

impl Ack {
    fn to_bytes(self) -> [u8; 12] {
        let words = [self.newest, self.earlier, self.check].map(u32::to_le_bytes);
        core::array::from_fn(|i| words.as_flattened()[i])
    }

    fn from_bytes(bytes: [u8; 12]) -> Self {
        let word = |at: usize| u32::from_le_bytes(core::array::from_fn(|i| bytes[at + i]));
        Self { newest: word(0), earlier: word(4), check: word(8) }
    }
}

// Ports give an acknowledgement as bytes, so that is what they see in a packet too.
names!(AckNames = "Ack"["bytes"]);
conversion!(
    [] Ack => ([u8; 12],): TupleOf<(ArrayOf<Primitive>,), AckNames>,
    |ack| Ok((ack.to_bytes(),)),
    |(bytes,)| Ok(Ack::from_bytes(bytes))
);

impl Encode for Ack {
    type Kind = CodedBy<Converted<Standard, Sealed>>;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        CoderOf::<Self>::write(self, Little::NEW, sink.as_writer())
    }
}

impl<'de> Decode<'de> for Ack {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        CoderOf::<Self>::read(Little::NEW, source.as_reader())
    }
}

/// The packets that a replica has accepted.
#[derive(Clone, Debug)]
pub(super) struct Accepted {
    pub(super) newest: Option<u64>,
    /// The digest of each covered packet that was accepted, from the newest back.
    digests: [Option<u32>; COVERED],
}

impl Accepted {
    pub(super) const NONE: Self = Self { newest: None, digests: [None; COVERED] };

    /// Whether the packet this far before the newest is known to have been accepted.
    pub(super) fn has(&self, age: usize) -> bool {
        self.digests.get(age).is_some_and(Option::is_some)
    }

    pub(super) fn add(&mut self, sequence: u64, packet: &[u8]) {
        let lead = self.newest.map_or(1, |newest| sequence - newest).min(COVERED as u64) as usize;
        self.digests.rotate_right(lead);
        self.digests[..lead].fill(None);
        (self.newest, self.digests[0]) = (Some(sequence), Some(Digest::of(packet).finish()));
    }

    pub(super) fn ack(&self) -> Ack {
        Ack {
            newest: self.newest.map_or(0, |newest| newest as u32 & ((1 << SEQUENCE_BITS) - 1)),
            earlier: self.digests[1..]
                .iter()
                .rev()
                .fold(0, |bits, it| bits << 1 | u32::from(it.is_some())),
            check: self.digests.iter().flatten().fold(0, |sum, &digest| sum.wrapping_add(digest)),
        }
    }
}

/// What became of a packet that is no newer than the last one acknowledged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Accepted,
    /// A replica refuses a packet once it has a newer one, so this is final.
    Lost,
    /// No acknowledgement that arrived covered it.
    Unknown,
}

/// What a true acknowledgement says.
#[derive(Clone, Copy)]
pub(super) struct Report {
    newest: u64,
    /// Bit `i` is for the packet `i` before the newest.
    accepted: u64,
}

impl Report {
    /// `None` while the packet may still be on its way.
    #[inline]
    pub(super) fn fate(self, sequence: u64) -> Option<Fate> {
        Some(match self.newest.checked_sub(sequence)? {
            age if age >= COVERED as u64 => Fate::Unknown,
            age if self.accepted >> age & 1 == 1 => Fate::Accepted,
            _ => Fate::Lost,
        })
    }
}

/// The packets that a replicator has sent.
#[derive(Clone, Debug)]
pub(super) struct Ledger {
    pub(super) next: u64,
    /// The newest that was acknowledged.
    pub(super) acknowledged: Option<u64>,
    /// Of the latest packets, from the newest back.
    digests: VecDeque<u32>,
}

impl Ledger {
    pub(super) fn starting_at(next: u64) -> Self {
        Self { next, acknowledged: None, digests: VecDeque::new() }
    }

    pub(super) fn add(&mut self, digest: u32) {
        self.digests.truncate(REMEMBERED - 1);
        self.digests.push_front(digest);
        self.next += 1;
    }

    /// `None` if `ack` is false, or is no newer than the last one.
    pub(super) fn acknowledge(&mut self, ack: Ack) -> Option<Report> {
        let age = usize::try_from(-lead(ack.newest, self.next) - 1).ok()?;
        let accepted = u64::from(ack.earlier) << 1 | 1;
        let end = age + accepted.ilog2() as usize + 1;
        if end > self.digests.len() || ack.newest >> SEQUENCE_BITS != 0 {
            return None;
        }
        let check =
            self.digests.range(age..end).enumerate().fold(0u32, |sum, (i, &digest)| {
                sum.wrapping_add(digest * (accepted >> i & 1) as u32)
            });
        let newest = self.next - 1 - age as u64;
        if check != ack.check || self.acknowledged >= Some(newest) {
            return None;
        }
        self.acknowledged = Some(newest);
        Some(Report { newest, accepted })
    }
}
