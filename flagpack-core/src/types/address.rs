//! Network addresses and UUIDs: their octets.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use super::Primitive;
use super::array::ArrayOf;
use super::convert::{Converted, Standard, conversion};
use super::tuple::{TupleOf, names};
use super::union::{UnionOf, union};
use crate::codec::CoderOf;
use crate::error::Cause;
use crate::format::Sealed;

/// The octets are in a tuple, so that a port has a named type for them.
macro_rules! octets {
    ($ty:ty, $names:ident = $name:literal, $len:literal, $octets:ident, $new:ident) => {
        names!($names = $name ["octets"]);
        conversion!(
            [] $ty => ([u8; $len],): TupleOf<(ArrayOf<Primitive>,), $names>,
            |it| Ok((it.$octets(),)),
            |(octets,)| Ok(<$ty>::$new(octets))
        );
        wire_form!($ty => Converted<Standard, Sealed>);
    };
}

octets!(Ipv4Addr, Ipv4Names = "Ipv4Addr", 4, octets, from);
octets!(Ipv6Addr, Ipv6Names = "Ipv6Addr", 16, octets, from);
#[cfg(feature = "uuid")]
octets!(uuid::Uuid, UuidNames = "Uuid", 16, into_bytes, from_bytes);

names!(SocketV4Names = "SocketAddrV4" ["ip", "port"]);
conversion!(
    [] SocketAddrV4 => (Ipv4Addr, u16): TupleOf<(CoderOf<Ipv4Addr>, Primitive), SocketV4Names>,
    |socket| Ok((*socket.ip(), socket.port())),
    |(ip, port)| Ok(SocketAddrV4::new(ip, port))
);
wire_form!(SocketAddrV4 => Converted<Standard>);

names!(SocketV6Names = "SocketAddrV6" ["ip", "port"]);
conversion!(
    [] SocketAddrV6 => (Ipv6Addr, u16): TupleOf<(CoderOf<Ipv6Addr>, Primitive), SocketV6Names>,
    |socket| match (socket.flowinfo(), socket.scope_id()) {
        (0, 0) => Ok((*socket.ip(), socket.port())),
        _ => Err(Cause::Unwritable("its flow label or scope is not zero, and would be lost")),
    },
    |(ip, port)| Ok(SocketAddrV6::new(ip, port, 0, 0))
);
wire_form!(SocketAddrV6 => Converted<Standard>);

union!([] IpAddr, "IpAddr", V4(Ipv4Addr) = 4, V6(Ipv6Addr) = 6);
wire_form!(IpAddr => UnionOf<CoderOf<Ipv4Addr>, CoderOf<Ipv6Addr>>);

union!([] SocketAddr, "SocketAddr", V4(SocketAddrV4) = 4, V6(SocketAddrV6) = 6);
wire_form!(SocketAddr => UnionOf<CoderOf<SocketAddrV4>, CoderOf<SocketAddrV6>>);
