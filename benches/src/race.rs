//! Times contenders on the same values, after checking that each gives them back.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use bytes::BytesMut;
use criterion::{Criterion, SamplingMode};

/// A shared machine is slow for seconds at a time, so each contender's passes are spread over the
/// whole run, and a slow spell cannot fall on one of them alone.
const ROUNDS: usize = 12;

/// One way to write values of type `V`, one a call.
pub trait Contender<V>: Default {
    const NAME: &str;
    /// Whether it writes the format of the corpus, so that its bytes must equal flagpack's.
    const MATCHES_FORMAT: bool;

    /// The value as this contender's users would hold it. Converting is not timed.
    type Item: PartialEq + Debug;

    fn item(value: &V) -> Self::Item;

    /// Writes at the start of `out`, and returns the length.
    fn encode(&mut self, item: &Self::Item, out: &mut [u8]) -> usize;

    /// Reads the packet of `len` bytes at the start of `rest`, and moves past it. A format that
    /// finds its own end ignores `len`. The item goes to `keep`, from wherever it was built.
    fn decode(&mut self, rest: &mut &[u8], len: usize, keep: impl FnOnce(&Self::Item));

    /// Reads a packet that is all of `packet`.
    #[inline(always)]
    fn decode_exact(&mut self, mut packet: &[u8], keep: impl FnOnce(&Self::Item)) {
        let len = packet.len();
        self.decode(&mut packet, len, keep);
        assert!(packet.is_empty());
    }
}

/// What one contender did on one workload, for each value.
pub struct Score {
    pub workload: &'static str,
    pub name: &'static str,
    pub bytes: f64,
    /// Nanoseconds in the best pass, unless it was not run.
    pub encode: Option<f64>,
    pub decode: Option<f64>,
}

pub struct Race {
    criterion: Criterion,
    workload: &'static str,
    /// What flagpack wrote for the current workload.
    reference: Option<Vec<u8>>,
    /// How many contenders have entered in this round.
    entered: usize,
    scores: Vec<Score>,
}

/// Makes the compiler build all of `item`.
#[inline(always)]
pub fn keep<T>(item: &T) {
    black_box(item);
}

impl Race {
    /// Runs `round` again and again, and returns the best of each contender that it enters.
    pub fn run(mut round: impl FnMut(&mut Self)) -> Vec<Score> {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(20))
            .measurement_time(Duration::from_millis(250))
            .configure_from_args();
        let mut race =
            Self { criterion, workload: "", reference: None, entered: 0, scores: Vec::new() };
        for _ in 0..ROUNDS {
            race.entered = 0;
            round(&mut race);
        }
        race.scores
    }

    /// Starts a workload. Its first contender is flagpack.
    pub fn workload(&mut self, name: &'static str) {
        (self.workload, self.reference) = (name, None);
    }

    /// Checks `bytes` against flagpack's where they should match, and adds a row for `name`.
    pub fn enter(&mut self, name: &'static str, bytes: &[u8], matches_format: bool, values: usize) {
        let reference = self.reference.get_or_insert_with(|| bytes.to_vec());
        assert!(!matches_format || reference == bytes, "{name} writes other bytes than flagpack");
        if self.entered == self.scores.len() {
            let (workload, bytes) = (self.workload, bytes.len() as f64 / values as f64);
            self.scores.push(Score { workload, name, bytes, encode: None, decode: None });
        }
        self.entered += 1;
    }

    pub fn time_encode(&mut self, values: usize, mut pass: impl FnMut()) {
        self.time("encode", |score| &mut score.encode, values, &mut pass);
    }

    pub fn time_decode(&mut self, values: usize, mut pass: impl FnMut()) {
        self.time("decode", |score| &mut score.decode, values, &mut pass);
    }

    /// Other work on the machine only ever adds time, so the best pass is the one reported.
    fn time(
        &mut self,
        direction: &str,
        best: fn(&mut Score) -> &mut Option<f64>,
        values: usize,
        pass: &mut dyn FnMut(),
    ) {
        let score = &mut self.scores[self.entered - 1];
        let mut group =
            self.criterion.benchmark_group(format!("{}/{}", score.workload, score.name));
        let best = best(score);
        group.sampling_mode(SamplingMode::Flat).bench_function(direction, |bencher| {
            bencher.iter_custom(|passes| {
                let times = (0..passes).map(|_| {
                    let start = Instant::now();
                    pass();
                    let time = start.elapsed();
                    let each = time.as_secs_f64() * 1e9 / values as f64;
                    *best = Some(best.map_or(each, |best| best.min(each)));
                    time
                });
                times.sum()
            });
        });
    }

    /// Encodes and decodes once, checks the result, and returns the items, bytes and lengths.
    fn check<V, C: Contender<V>>(&mut self, values: &[V]) -> (Vec<C::Item>, Vec<u8>, Vec<usize>) {
        let items: Vec<_> = values.iter().map(C::item).collect();
        let (mut contender, mut bytes, mut lens) = (C::default(), Vec::new(), Vec::new());
        for item in &items {
            let mut packet = [0; 512];
            let len = contender.encode(item, &mut packet);
            contender.decode_exact(&packet[..len], |back| assert_eq!(back, item, "{}", C::NAME));
            bytes.extend(&packet[..len]);
            lens.push(len);
        }
        self.enter(C::NAME, &bytes, C::MATCHES_FORMAT, items.len());
        (items, bytes, lens)
    }

    /// Values back to back in one reused buffer, with each call free to be inlined.
    pub fn stream<V, C: Contender<V>>(&mut self, values: &[V]) {
        let (items, bytes, lens) = self.check::<V, C>(values);
        let (mut contender, mut out) = (C::default(), vec![0; bytes.len() + 512]);
        self.time_encode(items.len(), || {
            let (out, mut end) = (black_box(&mut out[..]), 0);
            for item in &items {
                end += contender.encode(item, &mut out[end..]);
            }
            black_box(&out[..end]);
        });
        self.time_decode(items.len(), || {
            let mut rest = black_box(&bytes[..]);
            for &len in &lens {
                contender.decode(&mut rest, len, keep);
            }
        });
    }

    /// Each packet in a slice of exactly its size, behind a call that is not inlined.
    pub fn datagrams<V, C: Contender<V>>(&mut self, values: &[V]) {
        #[inline(never)]
        fn send<V, C: Contender<V>>(contender: &mut C, item: &C::Item, out: &mut [u8]) -> usize {
            contender.encode(item, out)
        }

        #[inline(never)]
        fn receive<V, C: Contender<V>>(contender: &mut C, packet: &[u8]) {
            contender.decode_exact(packet, keep);
        }

        let (items, bytes, lens) = self.check::<V, C>(values);
        let (mut contender, mut out) = (C::default(), [0; 512]);
        self.time_encode(items.len(), || {
            for (item, &len) in items.iter().zip(&lens) {
                black_box(send(&mut contender, item, &mut out[..len]));
            }
        });
        self.time_decode(items.len(), || {
            let mut rest = black_box(&bytes[..]);
            for &len in &lens {
                receive(&mut contender, rest.split_off(..len).expect("it was written"));
            }
        });
    }

    /// Values appended to one reused `BytesMut`.
    pub fn buffered<V>(
        &mut self,
        name: &'static str,
        values: &[V],
        put: impl Fn(&V, &mut BytesMut),
    ) {
        let mut buf = BytesMut::new();
        values.iter().for_each(|value| put(value, &mut buf));
        self.enter(name, &buf, true, values.len());
        self.time_encode(values.len(), || {
            buf.clear();
            for value in values {
                put(value, &mut buf);
            }
            black_box(&buf);
        });
    }
}
